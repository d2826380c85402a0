"""How alike dictionaries and background text translate, define and use two words."""

from collections.abc import Iterator

import numpy as np

from thesaurus.scoring import sparse, vectors
from thesaurus.scoring.sparse import pair_dots, values_at
from thesaurus.scoring.words.candidates import Candidates

USUAL_LANGUAGES = 7  # with more, each counts for less


class BackgroundLikeness:
    def __init__(self, candidates: Candidates) -> None:
        background = self._background = candidates.vocab.background
        general, used = candidates.general, candidates.active
        self._pivot = general.forward, general.backward.T.tocsr()
        self._counts, step = background.translations, sparse.probabilities(general.pivoted)
        self._steps = step, step.T.tocsr()
        self._languages = background.dictionaries + background.corpora
        self._weight = USUAL_LANGUAGES / max(len(self._languages), USUAL_LANGUAGES)
        self._cosines = {
            "profile": general.profiles,
            "smoothed_profile": general.smoothed,
            "neighbours": sparse.unit_rows(general.alike),
            "definitions": vectors.ppmi_vectors(background.definitions, used),
            "contexts": vectors.ppmi_vectors(background.contexts, used),
        }
        self._properties = {
            "commonness": background.commonness,
            "translations": np.log1p(sparse.row_sums(self._counts)),
            "languages": self._weight
            * sum(np.diff(matrix.indptr) > 0 for matrix in self._languages)
            + 0 * used,
            "crowding": np.log1p(sparse.row_sums(general.alike)),
            "defined": np.log1p(np.diff(background.definitions.indptr)),
            "contexts": np.log1p(sparse.row_sums(background.contexts)),
        }

    def __call__(self, words: np.ndarray, others: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        return ((f"general_{name}", values) for name, values in self._of(words, others))

    def _of(self, words: np.ndarray, others: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        background = self._background
        for name, matrices in ("pivot", self._pivot), ("two_steps", self._steps):
            yield name, np.log1p(1000 * pair_dots(*matrices, words, others))
            yield f"{name}_reversed", np.log1p(1000 * pair_dots(*matrices[::-1], words, others))
        shared = [pair_dots(m, m, words, others, overlap=True) for m in self._languages]
        yield "shared_pivots", np.log1p(sum(shared, np.zeros(len(words))))
        yield (
            "shared_languages",
            np.sqrt(self._weight * sum((s > 0 for s in shared), np.zeros(len(words)))),
        )
        for name, matrix in self._cosines.items():
            yield name, np.sqrt(pair_dots(matrix, matrix, words, others))
        yield "listed_together", np.log1p(values_at(background.listed_together, words, others))
        defining = background.definitions, background.as_defining
        yield "defined_by", pair_dots(*defining, words, others)
        yield "defines", pair_dots(*defining[::-1], words, others)
        yield "paraphrased_by", values_at(background.paraphrases, words, others)
        yield "paraphrases", values_at(background.paraphrases, others, words)
        for name, values in self._properties.items():
            yield f"word_{name}", values[words]
            yield f"candidate_{name}", values[others]
