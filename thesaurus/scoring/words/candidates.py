"""Which pairs of words are worth scoring, by the pivot method (Bannard and Callison-Burch 2005)."""

import numpy as np
from scipy.sparse import csr_array

from thesaurus.arrays.column import number
from thesaurus.arrays.tokens import CONTENT
from thesaurus.language import profile_of
from thesaurus.scoring import sparse
from thesaurus.scoring.threads import cached_property
from thesaurus.scoring.vectors import root_vectors
from thesaurus.scoring.vocabulary import Vocabulary
from thesaurus.scoring.words.spelling import Spelling

LEAST_OCCURRENCES = 1.5  # of a candidate; a phrase's are its soft links
CLOSEST = 15  # neighbours through which the two-step pivot goes


class Candidates:
    def __init__(self, vocab: Vocabulary) -> None:
        self.vocab = vocab
        self.linked = sparse.row_sums(vocab.translations)
        self.queries = vocab.listed & (vocab.frequency >= vocab.settings.min_frequency)
        occurrences = np.maximum(vocab.frequency, self.linked * vocab.is_phrase)
        usable = (occurrences >= LEAST_OCCURRENCES) | self.queries
        self.active = usable & vocab.pos.isin(CONTENT) & (self.linked > 0) & ~self._mistagged()
        classes = vocab.pos
        if profile_of(vocab.lang).adjectives_are_adverbs:
            classes = classes.fill(classes.isin({"ADV"}), "ADJ").compact()
        self.groups = np.where(self.active, classes.ids, -1)
        self.folded = vocab.folded.fill(~self.active, "").tolist()
        self.spelling = Spelling(vocab, self.folded)

    def _mistagged(self) -> np.ndarray:
        """A name or function word now and then gets the tag of a content word."""
        vocab = self.vocab
        lemma = number(vocab.folded.values)[vocab.folded.ids]
        as_name = np.bincount(lemma, vocab.frequency * vocab.pos.isin({"PROPN"}))[lemma]
        is_name = vocab.lemma_column.test(lambda word: word[:1].isupper())
        return is_name & (vocab.frequency < as_name)

    @cached_property
    def pivoted(self) -> csr_array:
        """p(e2|e1) = the sum over pivots f of p(f|e1) p(e2|f)."""
        vocab = self.vocab
        return self._best(vocab.forward, vocab.backward, vocab.settings.candidates)

    @cached_property
    def profiles(self) -> csr_array:
        """Square-rooted translation counts of length 1."""
        return root_vectors(self.vocab.translations)

    @cached_property
    def alike(self) -> csr_array:
        """The nearest words by the cosine of their profiles, which rare words can win too."""
        return self._best(self.profiles, self.profiles.T.tocsr(), 2 * CLOSEST)

    def _best(self, left: csr_array, right: csr_array, limit: int) -> csr_array:
        right = sparse.keep(right, self.active[right.indices])
        return sparse.best_products(left, right, self.groups, limit)

    def pairs(self, wanted: np.ndarray, beyond_the_paper: bool) -> tuple[np.ndarray, np.ndarray]:
        """Words and their candidates, in order of word."""
        found = self.pivoted
        if beyond_the_paper:
            first = sparse.places(sparse.row_of(found)) < CLOSEST
            step = sparse.probabilities(sparse.keep(found, first))
            found = found + self.alike + self._best(step, step, CLOSEST + 5)
        found = sparse.keep(found, (wanted & self.queries)[sparse.row_of(found)])
        found.sort_indices()
        return sparse.row_of(found), found.indices
