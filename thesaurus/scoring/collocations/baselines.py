"""Wu and Zhou's three baselines."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np
from scipy.sparse import coo_array, csr_array, hstack

from thesaurus.arrays import evidence
from thesaurus.arrays.tally import positions
from thesaurus.arrays.tokens import CERTAIN, CONTENT, Relation, Tokens
from thesaurus.scoring import sparse, vectors
from thesaurus.scoring.collocations.extract import Collocations, weighted_mutual_information
from thesaurus.scoring.text import StoredText, sides_in
from thesaurus.scoring.vocabulary import Vocabulary

_FEATURES = (Relation.OBJECT, Relation.ADJECTIVE, Relation.ADVERB, Relation.SUBJECT)


class LinSimilarity:
    """The WMI of shared dependency features, summed over both words, over that of all theirs."""

    def __init__(self, vocab: Vocabulary) -> None:
        parts = []
        for relation in _FEATURES:
            triples = vocab.dependencies(relation)
            wmi = sparse.with_values(triples, weighted_mutual_information(triples))
            wmi = sparse.keep(wmi, wmi.data > 0)
            parts += [wmi, wmi.T.tocsr()]
        self._wmi = hstack(parts, format="csr")
        self._has, self._totals = self._wmi.sign(), sparse.row_sums(self._wmi)

    def __call__(self, words: np.ndarray, others: np.ndarray) -> np.ndarray:
        pairs, inverse = np.unique(words.astype(np.int64) << 32 | others, return_inverse=True)
        a, b = pairs >> 32, pairs & 0xFFFFFFFF
        shared = sparse.pair_dots(self._wmi, self._has, a, b)
        shared += sparse.pair_dots(self._has, self._wmi, a, b)
        return (shared / np.maximum(self._totals[a] + self._totals[b], 1e-9))[inverse]


def _occurrences(
    vocab: Vocabulary, found: Collocations, tokens: Tokens
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each token's word; and of each occurrence of a collocation, its dependent and its index."""
    words = positions(vocab.keys, tokens.words.values)[tokens.words.ids]
    dependents = np.flatnonzero(tokens.relations == evidence.COLLOCATIONS[found.relation])
    index = found.find(words[tokens.heads[dependents]], words[dependents])
    return words, dependents[index >= 0], index[index >= 0]


def context_vectors(vocab: Vocabulary, found: Collocations, text: StoredText) -> csr_array:
    """The other content words of the sentences in which each collocation occurs."""
    counts = csr_array((len(found), vocab.size), dtype=np.float32)
    for tokens in sides_in(text, vocab.lang):
        words, dependents, index = _occurrences(vocab, found, tokens)
        content, sentences = tokens.pos.isin(CONTENT), len(tokens.lengths)
        where = _ones(index, tokens.sentences[dependents], (len(found), sentences))
        counts += where @ _ones(tokens.sentences[content], words[content], (sentences, vocab.size))
    rows = sparse.row_of(counts)
    own = (counts.indices == found.heads[rows]) | (counts.indices == found.dependents[rows])
    return vectors.ppmi_vectors(sparse.keep(counts, ~own), np.ones(len(found), bool))


def _ones(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    return coo_array((np.ones(len(rows), np.float32), (rows, columns)), shape).tocsr()


def bilingual_pairs(
    vocab: Vocabulary, found: Collocations, text: StoredText
) -> set[tuple[int, int]]:
    """Collocations that are each linked to the same foreign collocation more than once."""
    by_foreign = defaultdict(list)
    for (index, foreign), count in Counter(_linked(vocab, found, text)).items():
        if count > 1:
            by_foreign[foreign].append(index)
    return {pair for group in by_foreign.values() for pair in combinations(sorted(group), 2)}


def _linked(
    vocab: Vocabulary, found: Collocations, text: StoredText
) -> Iterator[tuple[int, tuple[str, ...]]]:
    pivots = {via.lang for via in vocab.pivot_languages}
    for langs, sides, links in text(vocab.lang):
        side = langs.index(vocab.lang)
        if links is None or langs[1 - side] not in pivots:
            continue
        ours, theirs = sides[side], sides[1 - side]
        firm = links.weights > CERTAIN / 2
        partner = np.full(len(ours.moves), -1)
        partner[links.tokens[side, firm]] = links.tokens[1 - side, firm]
        _, dependents, index = _occurrences(vocab, found, ours)
        head, dependent = partner[ours.heads[dependents]], partner[dependents]
        same = (dependent >= 0) & (theirs.heads[dependent] == head)
        same &= theirs.relations[dependent] == evidence.COLLOCATIONS[found.relation]
        for i, h, d in zip(index[same].tolist(), head[same], dependent[same], strict=True):
            yield i, (langs[1 - side], theirs.lemmas.at(h), theirs.lemmas.at(d))
