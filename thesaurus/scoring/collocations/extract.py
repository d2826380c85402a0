"""Which dependency triples are collocations, and which pairs of them might be synonymous."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy.sparse import csr_array, eye_array

from thesaurus.arrays import evidence
from thesaurus.scoring import sparse
from thesaurus.scoring.headwords import counted_as_phrases
from thesaurus.scoring.sparse import selector
from thesaurus.scoring.threads import cached_property
from thesaurus.scoring.vocabulary import Vocabulary


@dataclass(frozen=True)
class Collocations:
    """The collocations of one relation, in order of head and dependent."""

    relation: str
    counts: csr_array  # heads by dependents
    wmi: np.ndarray
    log_dice: np.ndarray

    @cached_property
    def heads(self) -> np.ndarray:
        return sparse.row_of(self.counts)

    @property
    def dependents(self) -> np.ndarray:
        return self.counts.indices

    def __len__(self) -> int:
        return self.counts.nnz

    def parts(self, first: np.ndarray, second: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
        """The heads of these pairs of collocations, then their dependents."""
        return [(words[first], words[second]) for words in (self.heads, self.dependents)]

    def find(self, heads: np.ndarray, dependents: np.ndarray) -> np.ndarray:
        """The index of each pair of words among the collocations, or -1."""
        size = self.counts.shape[1]
        keys = np.append(self.heads.astype(np.int64) * size + self.dependents, -1)
        wanted = heads.astype(np.int64) * size + dependents
        at = np.searchsorted(keys[:-1], wanted)
        return np.where(keys[at] == wanted, at, -1)


def weighted_mutual_information(triples: csr_array) -> np.ndarray:
    """count(h,r,d) log2( p(h,r,d) / (p(h|r) p(d|r) p(r)) ), for the triples of one relation."""
    return triples.data * sparse.pmi(triples) / np.log(2)


def extract(vocab: Vocabulary, relation: str) -> Collocations:
    """The pairs of words in this relation that are frequent and associated enough."""
    triples = vocab.dependencies(evidence.COLLOCATIONS[relation])
    is_word = ~counted_as_phrases(vocab.tally, vocab.lang)
    triples = sparse.keep(triples, is_word[sparse.row_of(triples)] & is_word[triples.indices])
    if relation == "verb-adverb":
        triples = triples @ selector(_usual_reading(vocab, sparse.column_sums(triples)), vocab.size)
        triples.sort_indices()
    wmi = weighted_mutual_information(triples)
    heads, dependents = sparse.row_of(triples), triples.indices
    totals = sparse.row_sums(triples)[heads] + sparse.column_sums(triples)[dependents]
    log_dice = 14 + np.log2(2 * triples.data / totals)  # Rychlý 2008
    settings = vocab.settings
    one_short = triples.data == max(settings.collocation_count - 1, 2)
    kept = (triples.data >= settings.collocation_count) & (wmi >= settings.collocation_wmi)
    kept |= one_short & (wmi >= 3 * settings.collocation_wmi)
    kept &= vocab.listed[heads] & vocab.listed[dependents]
    return Collocations(relation, sparse.keep(triples, kept), wmi[kept], log_dice[kept])


def _usual_reading(vocab: Vocabulary, counts: np.ndarray) -> np.ndarray:
    """An adverb may be tagged as an adjective too. Each word maps to its lemma's commoner tag."""
    order = np.argsort(-counts, kind="stable")
    _, first = np.unique(vocab.lemma_column.ids[order], return_index=True)
    return order[first][vocab.lemma_column.ids]


def expand(found: Collocations, synonyms: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Replace the head, the dependent or both, and keep what is a collocation. Each pair once."""
    choices = (synonyms + synonyms.T + eye_array(synonyms.shape[0], dtype=np.float32)).tocsr()
    reached = through(found, choices, choices, found.counts)
    first, second = sparse.row_of(reached), reached.indices
    return first[first < second], second[first < second]


def through(
    found: Collocations, heads: csr_array, dependents: csr_array, target: csr_array
) -> csr_array:
    """For each collocation (h, d) and each stored entry (i, j) of `target`, the product
    heads[h, i] * dependents[d, j]. The columns of the result are the entries of `target`."""
    arrays = (array for m in (heads, dependents, target) for array in sparse.arrays(m))
    starts, cells, values = _through(
        found.heads, found.dependents.astype(np.int32), target.shape[1], *arrays
    )
    return csr_array((values, cells, starts), (len(found), target.nnz))


@njit(cache=True, nogil=True)
def _through(
    heads: np.ndarray,
    dependents: np.ndarray,
    width: int,
    head_starts: np.ndarray,
    head_choices: np.ndarray,
    head_weights: np.ndarray,
    dependent_starts: np.ndarray,
    dependent_choices: np.ndarray,
    dependent_weights: np.ndarray,
    starts: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    # The entries that a head reaches are chained by column, once for all its collocations.
    latest, owner = np.empty(width, np.int32), np.full(width, -1, np.int32)
    earlier, weight = np.empty(len(values), np.int32), np.empty(len(values), np.float32)
    bounds = np.zeros(len(heads) + 1, np.int32)
    cells, products = [np.int32(x) for x in range(0)], [np.float32(x) for x in range(0)]
    for n in range(len(heads)):
        head = heads[n]
        if n == 0 or head != heads[n - 1]:
            for k in range(head_starts[head], head_starts[head + 1]):
                for cell in range(starts[head_choices[k]], starts[head_choices[k] + 1]):
                    column = columns[cell]
                    earlier[cell] = latest[column] if owner[column] == head else -1
                    latest[column], owner[column], weight[cell] = cell, head, head_weights[k]
        for k in range(dependent_starts[dependents[n]], dependent_starts[dependents[n] + 1]):
            column = dependent_choices[k]
            cell = latest[column] if owner[column] == head else -1
            while cell >= 0:
                cells.append(np.int32(cell))
                products.append(weight[cell] * dependent_weights[k])
                cell = earlier[cell]
        bounds[n + 1] = len(cells)
    return bounds, np.array(cells), np.array(products)
