"""Which pairs of words are worth scoring: those that any kind of evidence brings together."""

import numpy as np
from scipy.sparse import csr_array

from thesaurus.arrays.column import number
from thesaurus.arrays.tokens import CONTENT
from thesaurus.scoring import sparse, vectors
from thesaurus.scoring.headwords import counted_as_phrases
from thesaurus.scoring.threads import cached_property
from thesaurus.scoring.vocabulary import Vocabulary
from thesaurus.scoring.words.pivots import Pivoting
from thesaurus.scoring.words.spelling import Spelling

LEAST_OCCURRENCES = 1.5  # of a candidate; a phrase's are its soft links
NEAREST_COMMON, NEAREST_RARE = 20, 12  # by the encoder
MOST, MOST_FOR_RARE = 100, 16  # candidates from the background; fewer if the user hardly has a word


class Candidates:
    """`own` pivots through the user's translations, and `general` through the background's."""

    def __init__(self, vocab: Vocabulary, with_background: bool = True) -> None:
        self.vocab, settings = vocab, vocab.settings
        self.linked = sparse.row_sums(vocab.translations)
        self.queries = vocab.listed & (vocab.frequency >= settings.min_frequency)
        occurrences = np.maximum(vocab.frequency, self.linked * vocab.is_phrase)
        usable = (occurrences >= LEAST_OCCURRENCES) | self.queries
        self.active = usable & (self.linked > 0)
        self.has_background = with_background and vocab.background.exists
        if self.has_background:
            known = vocab.background.knows
            self.queries |= known
            self.active |= known | (usable & vocab.listed)
        self.active &= vocab.pos.isin(CONTENT) & ~self._mistagged()
        self.is_expression = counted_as_phrases(vocab.tally, vocab.lang)
        self._groups = np.where(self.active, vocab.classes.ids, -1)
        self.folded = vocab.folded.fill(~self.active, "").tolist()
        self.spelling = Spelling(vocab, self.folded)
        self.own = Pivoting(vocab.translations, self._groups, settings.candidates)

    @cached_property
    def general(self) -> Pivoting:
        return Pivoting(self.vocab.background.translations, self._groups, 20, rare_first=True)

    def _mistagged(self) -> np.ndarray:
        """A name or function word now and then gets the tag of a content word."""
        vocab = self.vocab
        lemma = number(vocab.folded.values)[vocab.folded.ids]
        as_name = np.bincount(lemma, vocab.frequency * vocab.pos.isin({"PROPN"}))[lemma]
        is_name = vocab.lemma_column.test(lambda word: word[:1].isupper())
        return is_name & (vocab.frequency < as_name)

    def pairs(self, wanted: np.ndarray, beyond_the_paper: bool) -> tuple[np.ndarray, np.ndarray]:
        """The wanted words and their candidates, in order of word."""
        wanted = wanted & self.queries
        found = sparse.only_rows(self.own.pivoted, wanted)
        if beyond_the_paper:
            found = found + sparse.only_rows(self.own.alike + self.own.two_steps(wanted), wanted)
        if self.has_background:
            found = found + self._from_background(wanted)
        found.sort_indices()
        return sparse.row_of(found), found.indices

    def _from_background(self, wanted: np.ndarray) -> csr_array:
        background, general, is_general = self.vocab.background, self.general, self.vocab.is_general
        is_rare = self.vocab.frequency * ~is_general < self.vocab.settings.min_frequency
        named = background.listed_together + background.paraphrases + background.paraphrases.T
        found = general.pivoted + general.alike + general.two_steps(wanted & ~is_rare)
        found = found + named.sign() * 0.3 + background.wordnet.sign()
        if (embedding := background.embedding) is not None:
            groups = np.where(embedding.any(axis=1), self._groups, -1)
            # A rare word is compared with the common ones alone, as those are few.
            for group in np.unique(groups[groups >= 0]):
                common, rare = (np.flatnonzero((groups == group) & m) for m in (~is_rare, is_rare))
                asked, asked_rare = common[wanted[common]], rare[wanted[rare]]
                found = found + 0.3 * (
                    vectors.nearest(embedding, asked, common, NEAREST_COMMON)
                    + vectors.nearest(embedding, asked, rare, NEAREST_RARE)
                    + vectors.nearest(embedding, asked_rare, common, 3)
                )
        rows, others = sparse.row_of(found), found.indices
        fitting = (
            (self._groups[rows] == self._groups[others]) & self.active[rows] & (rows != others)
        )
        found = sparse.keep(found, wanted[rows] & fitting)
        rows = sparse.row_of(found)
        limits = np.where(is_rare, MOST_FOR_RARE, MOST)
        return sparse.keep(found, sparse.ranks(rows, found.data) < limits[rows])
