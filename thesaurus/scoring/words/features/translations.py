"""How alike the user's sources translate two words, directly and through their neighbours."""

from collections.abc import Iterator

import numpy as np

from thesaurus.arrays.column import number
from thesaurus.scoring import sparse, vectors
from thesaurus.scoring.sparse import pair_dots, probabilities, selector, unit_rows, with_values
from thesaurus.scoring.words.candidates import Candidates


class Translations:
    def __init__(self, candidates: Candidates) -> None:
        vocab, own = candidates.vocab, candidates.own
        counts, links = vocab.translations, vocab.links
        back, step = own.backward.T.tocsr(), probabilities(own.pivoted)
        self._products = {
            "pivot": (own.forward, back),
            "pivot_reversed": (back, own.forward),
            "same_pivot": (own.forward, own.forward),
            "word_pivot": (probabilities(links), probabilities(links.T.tocsr()).T.tocsr()),
            "two_steps_reversed": (step.T.tocsr(), step),
        }
        self._overlaps = {
            "shared_links": (counts, 0.05),
            "shared_pivots": (with_values(counts, counts.data.clip(0, 1)), 0.1),
            "shared_firm_pivots": (with_values(counts, (counts.data - 1).clip(0, 2) / 2), 0.1),
        }
        profiles = sparse.only_rows(candidates.own.profiles, candidates.active)
        self._cosines = {
            "profile_ppmi": vectors.ppmi_vectors(counts, candidates.active),
            "smoothed_profile": own.smoothed,
            "neighbours": unit_rows(own.alike),
            "pivoted_neighbours": vectors.root_vectors(step),
        }
        # Words that begin alike (decide, decision) pool their translations, cut likewise.
        self._stem = number(lemma[: min(max(len(lemma) - 2, 4), 7)] for lemma in candidates.folded)
        stems = number(pivot[:5].lower() for via in vocab.pivot_languages for pivot in via.pivots)
        pooled = selector(self._stem, vocab.size).T.tocsr() @ profiles @ selector(stems, len(stems))
        self._stems = vectors.root_vectors(sparse.strongest(pooled, 60))

    def __call__(self, words: np.ndarray, others: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        for name, (left, right) in self._products.items():
            yield name, np.log(pair_dots(left, right, words, others) + 1e-5)
        for name, (matrix, floor) in self._overlaps.items():
            yield name, np.log(pair_dots(matrix, matrix, words, others, overlap=True) + floor)
        for name, matrix in self._cosines.items():
            yield name, np.sqrt(pair_dots(matrix, matrix, words, others))
        stems = self._stem[words], self._stem[others]
        yield "family_profile", np.sqrt(pair_dots(self._stems, self._stems, *stems))
