"""The few sparse-matrix operations that scoring is made of."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array, hstack


def row_of(matrix: csr_array) -> np.ndarray:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def with_values(matrix: csr_array, values: np.ndarray) -> csr_array:
    return csr_array((values.astype(np.float32), matrix.indices, matrix.indptr), matrix.shape)


def keep(matrix: csr_array, wanted: np.ndarray) -> csr_array:
    """Only the stored entries marked in `wanted`."""
    at = np.flatnonzero(wanted)
    starts = np.searchsorted(at, matrix.indptr).astype(np.int32)
    return csr_array((matrix.data[at], matrix.indices[at], starts), matrix.shape)


def only_rows(matrix: csr_array, wanted: np.ndarray) -> csr_array:
    return keep(matrix, np.repeat(wanted, np.diff(matrix.indptr)))


def selector(columns: np.ndarray, width: int) -> csr_array:
    """A 1 in each row's column, or an empty row where that is -1."""
    present = columns >= 0
    starts = np.concatenate([[0], present.cumsum()]).astype(np.int32)
    ones = np.ones(starts[-1], np.float32)
    return csr_array((ones, columns[present].astype(np.int32), starts), (len(columns), width))


def tidy(matrix: csr_array) -> csr_array:
    """In float32, with sorted columns and no stored zeros."""
    matrix = matrix.astype(np.float32)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    return matrix


def side_by_side(rows: int, matrices: list[csr_array]) -> csr_array:
    """One matrix with the columns of all, of which there may be none."""
    return tidy(hstack([csr_array((rows, 0)), *matrices], format="csr"))


def row_sums(matrix: csr_array) -> np.ndarray:
    return matrix @ np.ones(matrix.shape[1], np.float32)


def column_sums(matrix: csr_array) -> np.ndarray:
    return np.ones(matrix.shape[0], np.float32) @ matrix


def scale_rows(matrix: csr_array, factors: np.ndarray) -> csr_array:
    return with_values(matrix, matrix.data * np.repeat(factors, np.diff(matrix.indptr)))


def probabilities(counts: csr_array) -> csr_array:
    """p(column | row)."""
    return scale_rows(counts, 1 / np.maximum(row_sums(counts), 1e-9))


def entropy(distributions: csr_array) -> np.ndarray:
    return row_sums(with_values(distributions, -distributions.data * np.log(distributions.data)))


def unit_rows(matrix: csr_array) -> csr_array:
    lengths = np.sqrt(row_sums(with_values(matrix, matrix.data**2)))
    return scale_rows(matrix, 1 / np.maximum(lengths, 1e-9))


def pmi(counts: csr_array, smoothing: float = 1.0) -> np.ndarray:
    """log p(row, column) / (p(row) p(column)) for each stored entry."""
    columns = column_sums(counts) ** np.float32(smoothing)
    rows = np.repeat(row_sums(counts), np.diff(counts.indptr))
    return np.log(counts.data * columns.sum() / (rows * columns[counts.indices]))


def arrays(matrix: csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One type for every call, so that each kernel is compiled once."""
    return (
        matrix.indptr.astype(np.int32, copy=False),
        matrix.indices.astype(np.int32, copy=False).view(np.uint32),
        matrix.data.astype(np.float32, copy=False),
    )


def pair_dots(
    left: csr_array, right: csr_array, rows: np.ndarray, others: np.ndarray, overlap: bool = False
) -> np.ndarray:
    """left[row] . right[other] for each pair; with `overlap`, the sum of minima. Quickest when
    equal rows are adjacent."""
    pairs = rows.astype(np.int32, copy=False), others.astype(np.int32, copy=False)
    return _pair_dots(*arrays(left), *arrays(right), left.shape[1], *pairs, overlap)


def values_at(matrix: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    steps = np.arange(len(rows) + 1, dtype=np.int32)
    picks = np.ones(len(rows), np.float32), columns.astype(np.int32, copy=False), steps
    return pair_dots(matrix, csr_array(picks, (len(rows), matrix.shape[1])), rows, steps[:-1])


@njit(cache=True, nogil=True, fastmath=True)
def _pair_dots(
    starts: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    other_starts: np.ndarray,
    other_columns: np.ndarray,
    other_values: np.ndarray,
    width: int,
    rows: np.ndarray,
    others: np.ndarray,
    overlap: bool,
) -> np.ndarray:
    dense, result = np.zeros(width, np.float32), np.zeros(len(rows), np.float32)
    pair = 0
    while pair < len(rows):
        row = rows[pair]
        if starts[row] == starts[row + 1]:
            pair += 1
            continue
        for k in range(starts[row], starts[row + 1]):
            dense[columns[k]] = values[k]
        while pair < len(rows) and rows[pair] == row:
            begin, end = other_starts[others[pair]], other_starts[others[pair] + 1]
            at, weights, total = other_columns[begin:end], other_values[begin:end], np.float32(0)
            if overlap:
                for k in range(len(at)):
                    total += min(dense[at[k]], weights[k])
            else:
                for k in range(len(at)):
                    total += dense[at[k]] * weights[k]
            result[pair] = total
            pair += 1
        for k in range(starts[row], starts[row + 1]):
            dense[columns[k]] = 0
    return result


def best_products(left: csr_array, right: csr_array, groups: np.ndarray, limit: int) -> csr_array:
    """The `limit` largest entries in each row of the square matrix `left @ right`, off the
    diagonal and within the row's group. Group -1 takes no part."""
    found = _best_products(*arrays(left), *arrays(right), groups.astype(np.int32), limit)
    return csr_array(found, (len(groups), len(groups)))


@njit(cache=True, nogil=True)
def _best_products(
    starts: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    other_starts: np.ndarray,
    other_columns: np.ndarray,
    other_values: np.ndarray,
    groups: np.ndarray,
    limit: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    size = len(groups)
    room = limit * np.sum(starts[1:] > starts[:-1])
    best, best_columns = np.empty(room, np.float32), np.empty(room, np.int32)
    bounds = np.zeros(size + 1, np.int32)
    sums, touched = np.zeros(size, np.float32), np.empty(size, np.int32)
    for row in range(size):
        count, first, end = 0, bounds[row], bounds[row]
        for k in range(starts[row], starts[row + 1] if groups[row] >= 0 else 0):
            for j in range(other_starts[columns[k]], other_starts[columns[k] + 1]):
                column, product = other_columns[j], values[k] * other_values[j]
                if groups[column] == groups[row] and column != row and product > 0:
                    if sums[column] == 0:
                        touched[count] = column
                        count += 1
                    sums[column] += product
        for column in touched[:count]:
            value = sums[column]
            sums[column] = 0
            if end - first < limit:
                end += 1
            elif value <= best[end - 1]:
                continue
            place = end - 1
            while place > first and best[place - 1] < value:
                best[place], best_columns[place] = best[place - 1], best_columns[place - 1]
                place -= 1
            best[place], best_columns[place] = value, column
        bounds[row + 1] = end
    return best[: bounds[-1]].copy(), best_columns[: bounds[-1]].copy(), bounds


def order_within(rows: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The order by row, then by falling score, then by position. Scores are not negative."""
    falling = ~scores.astype(np.float32).view(np.uint32)
    return np.argsort(rows.astype(np.int64) << 32 | falling, kind="stable")


def millionths(values: np.ndarray) -> np.ndarray:
    """Scores and probabilities as a file holds them."""
    return np.rint(values.clip(0, 1) * 1e6).astype(np.int32)


def places(rows: np.ndarray) -> np.ndarray:
    """0, 1, 2, ... along each run of equal rows."""
    index = np.arange(len(rows))
    return index - np.maximum.accumulate(np.where(np.diff(rows, prepend=-1) != 0, index, 0))


def ranks(rows: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Each score's place within its row, from 0."""
    order = order_within(rows, scores)
    result = np.empty(len(rows), np.int32)
    result[order] = places(rows[order])
    return result


def strongest(matrix: csr_array, limit: int) -> csr_array:
    """Each row's `limit` largest positive entries."""
    wanted = matrix.data > 0
    for row in np.flatnonzero(np.diff(matrix.indptr) > limit).tolist():
        span = slice(matrix.indptr[row], matrix.indptr[row + 1])
        wanted[span] &= matrix.data[span] >= np.partition(matrix.data[span], -limit)[-limit]
    return keep(matrix, wanted)


def word_dots(matrix: csr_array, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    """`pair_dots` of a matrix with itself, for pairs that recur and come in no order."""
    size = matrix.shape[0]
    pairs, inverse = np.unique(rows.astype(np.int64) * size + others, return_inverse=True)
    return pair_dots(matrix, matrix, *np.divmod(pairs, size))[inverse]
