"""How translators rendered a collocation as a whole, where it was counted as a phrase too."""

import numpy as np
from scipy.sparse import coo_array

from thesaurus.arrays import evidence
from thesaurus.scoring import sparse
from thesaurus.scoring.collocations.extract import Collocations
from thesaurus.scoring.vocabulary import Vocabulary

LEAST_SHARED_LINKS = 1.5


class Renderings:
    """The translations of the collocations of one relation, from the links of their phrases."""

    def __init__(self, vocab: Vocabulary, found: Collocations) -> None:
        words = vocab.tally.get(evidence.phrase_words(vocab.lang))
        phrases = np.flatnonzero(np.diff(words.indptr))
        one, other = (words.indices[words.indptr[phrases + end] - end] for end in (0, 1))
        index = np.maximum(found.find(one, other), found.find(other, one))
        phrases, index = phrases[index >= 0], index[index >= 0]
        ones = np.ones(len(index), np.float32)
        as_phrases = coo_array((ones, (index, phrases)), (len(found), vocab.size)).tocsr()
        self._links = as_phrases @ (vocab.translations - vocab.dictionary_counts)

        # A pivot of two words is taken for a word-by-word translation.
        is_pair = [np.zeros(0, bool)]
        for via in vocab.pivot_languages:
            pairs = np.diff(vocab.tally.get(evidence.phrase_words(via.lang)).indptr) > 0
            is_pair.append(np.isin(np.arange(len(via.pivots)), via.pivot_of[pairs]))
        literal = self._links @ np.concatenate(is_pair)
        is_expression = as_phrases @ (vocab.listed & vocab.pos.isin({"VERB"})) > 0
        # "Take place" is an idiom. "Make a decision" is more often translated word by word.
        self.is_idiom = is_expression & (2 * literal <= sparse.row_sums(self._links))

    def pairs(self) -> tuple[np.ndarray, np.ndarray]:
        """The collocations that recur with the same translation. Each pair once."""
        firm = sparse.keep(self._links, self._links.data >= LEAST_SHARED_LINKS)
        first, second = (firm @ firm.T).tocoo().coords
        return first[first < second], second[first < second]

    def overlaps(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The share of their translations that each two have in common, trusted as it recurs."""
        shares = sparse.scale_rows(self._links, 1 / (sparse.row_sums(self._links) + 1))
        return sparse.pair_dots(shares, shares, first, second, overlap=True)
