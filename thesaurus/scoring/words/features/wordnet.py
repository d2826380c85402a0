"""How much of their meaning a wordnet says that two words share. The ranker is not fitted on this,
as its gold comes from wordnets."""

from collections.abc import Iterator

import numpy as np

from thesaurus.scoring import sparse
from thesaurus.scoring.words.candidates import Candidates


class SharedSynsets:
    def __init__(self, candidates: Candidates) -> None:
        self._shared = candidates.vocab.wordnet
        self._senses = self._shared.diagonal().clip(1)

    def __call__(self, words: np.ndarray, others: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        shared = sparse.values_at(self._shared, words, others)
        yield "wordnet", shared / np.sqrt(self._senses[words] * self._senses[others])
