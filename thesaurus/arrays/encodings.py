"""The encoder's vectors for one language.

A word is encoded after a cue to its part of speech, as "to face" is not "a face".
"""

from collections.abc import Iterable, Sequence

import numpy as np

from thesaurus.arrays.tally import positions
from thesaurus.language import profile_of

SAMPLE = 10_000  # of the vectors, for their means
FEW = 20  # with so few vectors, a cue's mean is halfway to that of all


def cued(lang: str, lemmas: Iterable[str], pos: Iterable[str]) -> list[str]:
    """The text that is encoded for each word."""
    cues = profile_of(lang).cues
    return [cues.get(tag, "") + lemma for lemma, tag in zip(lemmas, pos, strict=False)]


class Encodings:
    """`texts` are sorted, and each has a row of signed bytes."""

    def __init__(self, lang: str, texts: Sequence[str], rows: np.ndarray) -> None:
        self._lang, self._texts, self._rows = lang, texts, rows
        cues = sorted(set(profile_of(lang).cues.values()))
        self._cue = np.zeros(len(texts), int)
        for number, cue in enumerate(cues, 1):
            self._cue[[text.startswith(cue) for text in texts]] = number
        some = slice(None, None, 1 + len(texts) // SAMPLE)
        sample, members = unit(rows[some]), np.eye(len(cues) + 1, dtype="f4")[:, self._cue[some]]
        overall = sample.sum(axis=0) / max(len(sample), 1)
        self._means = (members @ sample + FEW * overall) / (members.sum(axis=1)[:, None] + FEW)

    def __len__(self) -> int:
        return len(self._texts)

    def places(self, lemmas: Iterable[str], pos: Iterable[str]) -> np.ndarray:
        """Where each word's vector is, or -1."""
        return positions(self._texts, cued(self._lang, lemmas, pos))

    def centred(self, places: np.ndarray) -> np.ndarray:
        """The vectors of length 1, less the mean of those with their cue; or zeros, for -1."""
        found, at = np.zeros((len(places), self._rows.shape[1]), np.float32), places[places >= 0]
        found[places >= 0] = unit(self._rows[at]) - self._means[self._cue[at]]
        return found


def unit(rows: np.ndarray) -> np.ndarray:
    """The rows, scaled to length 1."""
    rows = rows.astype(np.float32, copy=False)
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(1e-9)
