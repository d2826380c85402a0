"""What two words' spellings say: one may be a part, a copy or the opposite of the other."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from thesaurus.arrays import evidence
from thesaurus.arrays.column import number, offsets
from thesaurus.arrays.tally import positions
from thesaurus.language import profile_of
from thesaurus.language.profile import Affixes
from thesaurus.scoring import sparse
from thesaurus.scoring.sparse import selector
from thesaurus.scoring.threads import cached_property
from thesaurus.scoring.vocabulary import Vocabulary

# Latin gave these to many languages.
_NEGATING_PREFIXES = (
    ("", "un"), ("", "in"), ("", "im"), ("", "il"), ("", "ir"), ("", "non"), ("", "non-"),
    ("", "anti"), ("", "anti-"), ("", "dis"), ("", "des"), ("", "mis"),
    ("im", "ex"), ("in", "ex"), ("in", "de"), ("en", "de"),
)  # fmt: skip
SHORTEST_STEM = 3


class Spelling:
    def __init__(self, vocab: Vocabulary, folded: list[str]) -> None:
        self._vocab, self._profile = vocab, profile_of(vocab.lang)
        self._folded = folded
        self.lengths = np.fromiter(map(len, self._folded), np.int64, vocab.size)
        self._starts = offsets(self.lengths)
        self._letters = np.frombuffer("".join(self._folded).encode("utf-32-le"), np.uint32)

    @cached_property
    def parts(self) -> np.ndarray:
        """The modifier and the head of each compound; -1 where there is none."""
        vocab = self._vocab
        common = np.flatnonzero((self.lengths > 0) & ((vocab.frequency >= 3) | vocab.is_general))
        common = common[np.argsort(vocab.frequency[common], kind="stable")].tolist()
        pos = vocab.pos.ids.tolist()
        heads = {(self._folded[i], pos[i]): i for i in common}
        modifiers = {self._folded[i]: i for i in common}
        parts = np.full((2, vocab.size), -1)
        for word in np.flatnonzero(self.lengths >= 2 * SHORTEST_STEM).tolist():
            text = self._folded[word]
            for cut in range(SHORTEST_STEM, len(text) - SHORTEST_STEM):
                if (head := heads.get((text[cut:], pos[word]))) is not None:
                    stems = (
                        text[:cut].removesuffix(joint) for joint in self._profile.compound_joints
                    )
                    if stem := next((stem for stem in stems if stem in modifiers), None):
                        parts[:, word] = modifiers[stem], head
                        break
        return parts

    def shared_ends(self, words: np.ndarray, others: np.ndarray) -> np.ndarray:
        """The lengths of the common prefix and of the common suffix."""
        return _shared_ends(self._letters, self._starts, words.astype(int), others.astype(int))

    @cached_property
    def identity(self) -> np.ndarray:
        """Equal for terms that differ only in case, hyphens or the order of their words."""
        return number(
            "".join(sorted(term.replace("-", " ").split())) if " " in term or "-" in term else term
            for term in self._folded
        )

    def repeats(self, words: np.ndarray, others: np.ndarray) -> np.ndarray:
        """One term is the other, or is a whole word of it."""
        shorter = np.minimum(self.lengths[words], self.lengths[others])
        longer = np.where(self.lengths[words] > shorter, words, others)
        prefix, suffix = self.shared_ends(words, others)
        unequal = self.lengths[words] != self.lengths[others]
        gaps = np.append(np.isin(self._letters, (ord(" "), ord("-"))), False)
        opens = (prefix == shorter) & gaps[self._starts[longer] + shorter]
        closes = (suffix == shorter) & gaps[self._starts[longer + 1] - shorter - 1]
        return (self.identity[words] == self.identity[others]) | (unequal & (opens | closes))

    def copies(self, words: np.ndarray, others: np.ndarray) -> np.ndarray:
        """One is an inflected form of the other, or a rare slip of one letter."""
        vocab = self._vocab
        key = evidence.forms(vocab.lang)
        forms, spellings = vocab.tally.get(key), vocab.tally.axes.get(key.columns, [])
        lemma_of_form = positions(vocab.lemma_column.values, spellings)
        as_lemmas = forms.astype(np.float32) @ selector(lemma_of_form, vocab.size)
        lemma = vocab.lemma_column.ids
        inflected = sparse.values_at(as_lemmas, words, lemma[others])
        inflected += sparse.values_at(as_lemmas, others, lemma[words])
        longest = np.maximum(self.lengths[words], self.lengths[others])
        one_off = (self.shared_ends(words, others).sum(axis=0) >= longest - 1) & (longest > 5)
        rarer = np.minimum(vocab.frequency[words], vocab.frequency[others])
        commoner = np.maximum(vocab.frequency[words], vocab.frequency[others])
        return (inflected > 0) | (one_off & (rarer < np.maximum(commoner / 10, 5)))

    def opposed(self, words: np.ndarray, others: np.ndarray) -> np.ndarray:
        by_particle = self._relatives(self._profile.opposed_prefixes, ())
        return (
            sparse.values_at(
                self.negations + by_particle, self.identity[words], self.identity[others]
            )
            > 0
        )

    @cached_property
    def negations(self) -> csr_array:
        """Between identities: a word and its negation or its inflected copy."""
        return self._relatives(_NEGATING_PREFIXES, self._profile.opposed_suffixes)

    def _relatives(self, prefixes: Affixes, suffixes: Affixes) -> csr_array:
        known = dict(zip(self._folded, self.identity.tolist(), strict=True))
        texts = np.array(list(known), np.dtypes.StringDType())
        found = [
            (text, x + text[len(y) :])
            for x, y in prefixes
            for text in texts[np.strings.startswith(texts, y)]
        ] + [
            (text, text[: -len(y)] + x)
            for x, y in suffixes
            for text in texts[np.strings.endswith(texts, y)]
        ]
        pairs = [(known[a], known[b]) for a, b in found if b in known and len(b) >= SHORTEST_STEM]
        cells = tuple(np.array(pairs, np.int32).reshape(-1, 2).T)
        one_way = csr_array((np.ones(len(pairs), np.float32), cells), (self._vocab.size,) * 2)
        return one_way + one_way.T


@njit(cache=True, nogil=True)
def _shared_ends(
    letters: np.ndarray, starts: np.ndarray, words: np.ndarray, others: np.ndarray
) -> np.ndarray:
    ends = np.zeros((2, len(words)), np.int32)
    for i in range(len(words)):
        a = letters[starts[words[i]] : starts[words[i] + 1]]
        b = letters[starts[others[i]] : starts[others[i] + 1]]
        shorter, prefix, suffix = min(len(a), len(b)), 0, 0
        while prefix < shorter and a[prefix] == b[prefix]:
            prefix += 1
        while suffix < shorter and a[-1 - suffix] == b[-1 - suffix]:
            suffix += 1
        ends[0, i], ends[1, i] = prefix, suffix
    return ends
