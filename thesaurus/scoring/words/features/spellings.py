"""What two words' spellings share: their starts, their ends, or a part of a compound."""

from collections.abc import Iterator

import numpy as np

from thesaurus.scoring import sparse
from thesaurus.scoring.words.candidates import Candidates


class Spellings:
    def __init__(self, candidates: Candidates) -> None:
        self._spelling, self._profiles = candidates.spelling, [candidates.own.profiles]
        self._parts = candidates.spelling.parts
        if candidates.has_background:
            self._profiles.append(candidates.general.smoothed)

    def __call__(self, words: np.ndarray, others: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        spelling, profiles = self._spelling, self._profiles
        shorter = np.minimum(spelling.lengths[words], spelling.lengths[others])
        prefix, suffix = spelling.shared_ends(words, others)
        yield "suffix_share", suffix / shorter
        for name, shared in ("prefix", prefix), ("suffix", suffix):
            yield f"{name}_length", np.minimum(shared, 7)
            yield f"is_{name}", shared == shorter
        # A word that is no compound is its own head, and its own modifier.
        either = np.flatnonzero((self._parts[0, words] >= 0) | (self._parts[0, others] >= 0))
        for name, part in zip(("modifier", "head"), self._parts, strict=True):
            a, b = (
                np.where(part[ids] < 0, ids, part[ids]) for ids in (words[either], others[either])
            )
            same, similarity = np.zeros((2, len(words)), np.float32)
            same[either], similarity[either] = (
                a == b,
                np.max([sparse.word_dots(p, a, b) for p in profiles], axis=0),
            )
            yield f"same_{name}", same
            yield f"{name}_similarity", np.sqrt(similarity)
