"""A collocation as a vector over its translations into one pivot language.

The weight of (c1, r, c2) for (e1, r, e2) is p(e1|c1) p(e2|c2) p(c1,r,c2), where

    p(c1,r,c2) = lambda count(c1,r,c2) / N + (1 - lambda) p(c1|r) p(c2|r) p(r).

The second term factors into a part for the head and a part for the dependent, so only the triples
that occur are held one by one. N and p(r) scale both terms alike, and a cosine ignores them.
"""

import numpy as np
from scipy.sparse import csr_array

from thesaurus.arrays import evidence
from thesaurus.scoring import sparse
from thesaurus.scoring.collocations.extract import Collocations, through
from thesaurus.scoring.sparse import selector
from thesaurus.scoring.vocabulary import PivotLanguage, Vocabulary

LEAST_LINKS = 0.5


def translation_probabilities(vocab: Vocabulary, via: PivotLanguage) -> csr_array:
    """p(e|c) = (count(e,c) + 0.5) / (count(c) + 0.5 * the number of translations of c).

    Counted by lemma, as a dictionary has no parts of speech, and given for each pair of words.
    """
    lemmas = selector(vocab.lemma_column.ids, len(vocab.lemma_column.values))
    pivots = selector(via.pivot_of, len(via.pivots))
    links = (lemmas.T @ via.links @ pivots).tocsr()
    allowed = (sparse.keep(links, links.data >= LEAST_LINKS) + lemmas.T @ via.entries).sign()
    smoothed = (links * allowed + 0.5 * allowed).tocsr()
    totals = sparse.column_sums(smoothed)
    return (
        lemmas
        @ sparse.with_values(smoothed, smoothed.data / totals[smoothed.indices])
        @ pivots.T.tocsr()
    )


class Translated:
    """The collocations of one relation as vectors over one pivot language's triples."""

    def __init__(
        self, vocab: Vocabulary, via: PivotLanguage, probabilities: csr_array, found: Collocations
    ) -> None:
        self.lang, self._found = via.lang, found
        key = evidence.dependencies(via.lang, evidence.COLLOCATIONS[found.relation])
        self.triples = vocab.tally.get(key).astype(np.float32)
        total = max(self.triples.sum(), 1)
        share = vocab.settings.collocation_lambda
        p_head, p_dependent = (
            sparse.row_sums(self.triples) / total,
            sparse.column_sums(self.triples) / total,
        )
        # Everything is multiplied by `total`, which keeps the squares within float32.
        background = (
            (1 - share)
            * total
            * p_head[sparse.row_of(self.triples)]
            * p_dependent[self.triples.indices]
        )
        weight = share * self.triples.data + background

        products = through(found, probabilities, probabilities, self.triples)
        self._weights = _scale_columns(products, weight)
        self._beyond = _scale_columns(products, np.sqrt(weight**2 - background**2))
        self._heads = _scale_columns(probabilities, p_head * (1 - share) * total)
        self._dependents = _scale_columns(probabilities, p_dependent)
        each = np.arange(len(found))
        self.lengths = np.sqrt(self._dots(each, each))

    def _dots(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        heads, dependents = self._found.heads, self._found.dependents
        return sparse.pair_dots(self._beyond, self._beyond, first, second) + (
            sparse.word_dots(self._heads, heads[first], heads[second])
            * sparse.word_dots(self._dependents, dependents[first], dependents[second])
        )

    def cosines(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The cosine of each pair of collocations, given by their indices."""
        lengths = self.lengths[first].astype(float) * self.lengths[second]
        return self._dots(first, second) / np.maximum(lengths, 1e-30)

    @property
    def attested(self) -> csr_array:
        """The weights of the translations that occur, as parts of a vector of length 1."""
        return sparse.scale_rows(self._weights, 1 / np.maximum(self.lengths, 1e-30))


def _scale_columns(matrix: csr_array, factors: np.ndarray) -> csr_array:
    return sparse.with_values(matrix, matrix.data * factors[matrix.indices])
