"""How close the encoder puts two words, against how close it puts each to words at large."""

from collections.abc import Iterator

import numpy as np

from thesaurus.scoring import vectors
from thesaurus.scoring.words.candidates import Candidates

SAMPLE = 1000  # words against which each word's hubness is measured


class EncoderLikeness:
    def __init__(self, candidates: Candidates) -> None:
        embedding, active = candidates.vocab.embedding, candidates.active
        assert embedding is not None
        self._embedding, used = embedding, np.flatnonzero(active & embedding.any(axis=1))
        nearest = vectors.nearest(embedding, used, used[:: 1 + len(used) // SAMPLE], 5)
        self._hubness = nearest.sum(axis=1) / 5

    def __call__(self, words: np.ndarray, others: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        yield "encoder", vectors.row_dots(self._embedding, self._embedding, words, others)
        yield "encoder_word_hubness", self._hubness[words]
        yield "encoder_candidate_hubness", self._hubness[others]
