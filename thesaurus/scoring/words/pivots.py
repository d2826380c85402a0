"""Words that share translations, by the pivot method (Bannard and Callison-Burch 2005)."""

import numpy as np
from scipy.sparse import csr_array

from thesaurus.scoring import sparse
from thesaurus.scoring.threads import cached_property

CLOSEST = 15  # neighbours through which the two-step pivot goes


class Pivoting:
    """From words by pivots. A word's neighbours are in its group, and group -1 takes no part."""

    def __init__(
        self, translations: csr_array, groups: np.ndarray, limit: int, rare_first: bool = False
    ) -> None:
        self.translations, self._groups, self._limit = translations, groups, limit
        self._rare_first = rare_first

    @cached_property
    def forward(self) -> csr_array:
        """p(pivot | word)."""
        return sparse.probabilities(self.translations)

    @cached_property
    def backward(self) -> csr_array:
        """p(word | pivot), with a row for each pivot."""
        return sparse.probabilities(self.translations.T.tocsr())

    @cached_property
    def pivoted(self) -> csr_array:
        """p(e2|e1) = the sum over pivots f of p(f|e1) p(e2|f)."""
        return self._best(self.forward, self.backward, self._limit)

    @cached_property
    def profiles(self) -> csr_array:
        """Square-rooted translation counts of length 1."""
        counts = self.translations
        weights = np.sqrt(counts.data)
        if self._rare_first:  # a pivot with many meanings says less
            weights /= np.log(2 + sparse.column_sums(counts))[counts.indices] ** 0.5
        return sparse.unit_rows(sparse.with_values(counts, weights))

    @cached_property
    def alike(self) -> csr_array:
        """The nearest words by the cosine of their profiles, which rare words can win too."""
        return self._best(self.profiles, self.profiles.T.tocsr(), self._limit * 3 // 4)

    @cached_property
    def smoothed(self) -> csr_array:
        """Profiles that borrow from those of the nearest words."""
        profiles = sparse.only_rows(self.profiles, self._groups >= 0)
        borrowed = sparse.strongest(self.alike @ sparse.strongest(profiles, 10), 40)
        return sparse.unit_rows(profiles + 0.7 * sparse.unit_rows(borrowed))

    def two_steps(self, wanted: np.ndarray) -> csr_array:
        """The neighbours' neighbours of the wanted words."""
        first = sparse.places(sparse.row_of(self.pivoted)) < CLOSEST
        step = sparse.probabilities(sparse.keep(self.pivoted, first))
        return self._best(sparse.only_rows(step, wanted), step, self._limit // 2)

    def _best(self, left: csr_array, right: csr_array, limit: int) -> csr_array:
        right = sparse.keep(right, self._groups[right.indices] >= 0)
        return sparse.best_products(left, right, self._groups, max(limit, 1))
