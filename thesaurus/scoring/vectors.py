"""Context vectors."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from thesaurus.arrays.encodings import Encodings, unit
from thesaurus.scoring import sparse
from thesaurus.scoring.threads import in_parallel

DIMENSIONS = 64
ENCODER_DIMENSIONS = 192
CELLS_AT_ONCE = 4_000_000  # of a block of similarities


def of_rows(counts: csr_array, wanted: np.ndarray, weights: np.ndarray, limit: int) -> csr_array:
    weighted = sparse.with_values(counts, weights)
    wanted_entries = np.repeat(wanted, np.diff(counts.indptr)) & (weights > 0)
    vectors = sparse.unit_rows(sparse.strongest(sparse.keep(weighted, wanted_entries), limit))
    # Most columns are now empty, and without them a dense row fits in cache.
    used = np.zeros(counts.shape[1] + 1, np.int32)
    used[vectors.indices + 1] = 1
    place = used.cumsum(dtype=np.int32)
    parts = vectors.data, place[vectors.indices], vectors.indptr
    return csr_array(parts, (counts.shape[0], int(place[-1])))


def lmi_vectors(counts: csr_array, wanted: np.ndarray) -> csr_array:
    """Local mutual information, count times PMI. Its root keeps a few contexts from dominating."""
    return of_rows(counts, wanted, np.sqrt(counts.data * sparse.pmi(counts).clip(0)), 1000)


def ppmi_vectors(counts: csr_array, wanted: np.ndarray) -> csr_array:
    """PMI with smoothed contexts (Levy et al. 2015), trusted more as the count grows."""
    return of_rows(counts, wanted, np.log1p(counts.data) * sparse.pmi(counts, 0.75), 200)


def root_vectors(counts: csr_array) -> csr_array:
    return sparse.unit_rows(sparse.with_values(counts, np.sqrt(counts.data)))


def embed(matrix: csr_array, jobs: int) -> np.ndarray:
    """Unit rows of U sqrt(S), from a randomised SVD (Halko et al. 2011).

    It works on the side of the words alone, which is several times smaller than the contexts'.
    """
    size, rows = matrix.shape[0], np.flatnonzero(np.diff(matrix.indptr))
    shared = np.bincount(matrix.indices, minlength=matrix.shape[1]) > 2
    matrix = matrix[rows][:, np.flatnonzero(shared)]
    transposed = matrix.T.tocsr()
    basis = np.random.default_rng(0).standard_normal((len(rows), DIMENSIONS), np.float32)
    for _ in range(3):
        # A narrow strip of the basis stays in cache.
        strips = np.array_split(basis, 2, axis=1)
        basis = np.hstack(in_parallel(jobs, lambda strip: matrix @ (transposed @ strip), strips))
        squares, rotation = np.linalg.eigh((basis.T @ basis).astype(np.float64))
        strong = squares > squares.max(initial=0) * 1e-6
        basis = basis @ (rotation[:, strong] / np.sqrt(squares[strong])).astype(np.float32)
    # `basis` was orthonormal before its last product, so `squares` are singular values ** 4.
    basis *= squares[strong] ** (1 / 8)
    vectors = np.zeros((size, basis.shape[1]), np.float32)
    vectors[rows] = unit(basis)
    return vectors


def principal_directions(encodings: Encodings, places: np.ndarray) -> np.ndarray:
    """The centred vectors at these places, cut to their principal components, with length 1."""
    known = np.flatnonzero(places >= 0)
    sample = encodings.centred(places[known[:: 1 + len(known) // 10_000]])
    axes = np.linalg.eigh(sample.T @ sample)[1][:, -ENCODER_DIMENSIONS:]
    directions = np.zeros((len(places), axes.shape[1]), np.float32)
    for block in np.array_split(known, 1 + len(known) // 5000):
        directions[block] = unit(encodings.centred(places[block]) @ axes)
    return directions


def nearest(dense: np.ndarray, rows: np.ndarray, among: np.ndarray, limit: int) -> csr_array:
    """For each of the sorted rows, its largest positive products with the others `among`."""
    size, targets = len(dense), dense[among].T
    best, places = np.zeros((len(rows), limit), np.float32), np.zeros((len(rows), limit), np.int32)
    step = 1 + CELLS_AT_ONCE // (len(among) + 1)
    for block in (slice(start, start + step) for start in range(0, len(rows), step)):
        _largest(dense[rows[block]] @ targets, rows[block], among, best[block], places[block])
    found = np.nonzero(best)
    return csr_array((best[found], (rows[found[0]], places[found])), (size, size))


@njit(cache=True, nogil=True)
def _largest(
    products: np.ndarray, rows: np.ndarray, among: np.ndarray, best: np.ndarray, places: np.ndarray
) -> None:
    for i in range(len(rows)):
        least = np.float32(0)
        for j, value in enumerate(products[i]):
            if value > least and among[j] != rows[i]:
                slot = best[i].argmin()
                best[i, slot], places[i, slot] = value, among[j]
                least = best[i].min()


@njit(cache=True, nogil=True, fastmath=True)
def row_dots(
    left: np.ndarray, right: np.ndarray, rows: np.ndarray, others: np.ndarray
) -> np.ndarray:
    """left[row] . right[other] for each pair, of dense matrices."""
    dots = np.empty(len(rows), np.float32)
    for pair in range(len(rows)):
        a, b, total = left[rows[pair]], right[others[pair]], np.float32(0)
        for k in range(len(a)):
            total += a[k] * b[k]
        dots[pair] = total
    return dots
