"""Sparse integer matrices over named vocabularies, which add up in any order to the same result."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array

from thesaurus.arrays import blobs
from thesaurus.arrays.column import Column
from thesaurus.arrays.tokens import split_keys

MERGE_ENTRIES = 12_000_000  # how many entries wait before they are merged into a running total


class Key(NamedTuple):
    """A matrix's name and the names of its two axes."""

    name: str
    rows: str
    columns: str

    @property
    def keeps_best(self) -> bool:
        """Examples are combined by keeping the greater value instead of adding."""
        return self.name.startswith("example")


Cell = tuple[Key, str, str, int]  # a matrix, the names of a row and a column, and a value


@dataclass
class Tally:
    """Each axis is a sorted list of distinct strings."""

    axes: dict[str, Sequence[str]] = field(default_factory=dict)
    matrices: dict[Key, csr_array] = field(default_factory=dict)
    _words: dict[str, tuple[Column, Column]] = field(default_factory=dict, compare=False)

    def __getstate__(self) -> Any:
        """An axis travels between processes as one string, which is several times quicker."""
        return {name: blobs.from_strings(axis) for name, axis in self.axes.items()}, self.matrices

    def __setstate__(self, state: Any) -> None:
        (axes, self.matrices), self._words = state, {}
        self.axes = {name: blobs.to_strings(axis) for name, axis in axes.items()}

    def words(self, axis: str) -> tuple[Column, Column]:
        """The lemmas and parts of speech on a finished axis of word keys."""
        if axis not in self._words:
            self._words[axis] = split_keys(self.axes.get(axis, ()))
        return self._words[axis]

    @staticmethod
    def of(cells: Iterable[Cell]) -> "Tally":
        """The matrices that these cells add up to, on axes of just the names that they use."""
        by_key: dict[Key, list[Any]] = defaultdict(list)
        for key, *cell in cells:
            by_key[key] += cell
        tallies = []
        for key, flat in by_key.items():
            rows, columns = flat[::3], flat[1::3]
            axes = {key.rows: set(rows)}
            axes[key.columns] = axes.get(key.columns, set()).union(columns)
            tally = Tally({axis: sorted(names) for axis, names in axes.items()})
            places = (
                positions(tally.axes[key.rows], rows),
                positions(tally.axes[key.columns], columns),
            )
            tally.count(key, *places, np.array(flat[2::3], np.int64))
            tallies.append(tally)
        return add_up(tallies)

    def count(
        self, key: Key, rows: np.ndarray, columns: np.ndarray, values: np.ndarray | None = None
    ) -> None:
        values = np.ones(len(rows), np.int32) if values is None else values
        if key.keeps_best:
            cells = rows.astype(np.int64) * len(self.axes[key.columns]) + columns
            cells, inverse = np.unique(cells, return_inverse=True)
            best = np.zeros(len(cells), np.int64)
            np.maximum.at(best, inverse, values)
            values, (rows, columns) = best, np.divmod(cells, max(len(self.axes[key.columns]), 1))
        coordinates = rows.astype(np.int32), columns.astype(np.int32)
        self.matrices[key] = coo_array((values, coordinates), self._shape(key)).tocsr()

    def get(self, key: Key) -> csr_array:
        found = self.matrices.get(key)
        return csr_array(self._shape(key), dtype=np.int64) if found is None else found

    def _shape(self, key: Key) -> tuple[int, int]:
        return len(self.axes.get(key.rows, ())), len(self.axes.get(key.columns, ()))

    @property
    def entries(self) -> int:
        return sum(matrix.nnz for matrix in self.matrices.values())

    def slice(self, key: Key, rows: Sequence[str], columns: Sequence[str]) -> csr_array:
        """The matrix on other axes. Strings that it does not know get zeros."""
        return self.take(key, *self.places(key, rows, columns))

    def places(self, key: Key, rows: Sequence[str], columns: Sequence[str]) -> list[np.ndarray]:
        """Where strings stand on a matrix's two axes, or -1."""
        wanted = (key.rows, rows), (key.columns, columns)
        return [positions(self.axes.get(axis, ()), strings) for axis, strings in wanted]

    def take(self, key: Key, rows: np.ndarray, columns: np.ndarray) -> csr_array:
        """`slice`, given the `places` of its strings."""
        known_rows, known_columns = np.flatnonzero(rows >= 0), np.flatnonzero(columns >= 0)
        part = self.get(key)[rows[known_rows]][:, columns[known_columns]]
        return _spread(part, known_rows, known_columns, (len(rows), len(columns)))

    def pack(self) -> Iterator[tuple[str, bytes]]:
        """Named blobs: one for each axis, and for each matrix as many as its size needs."""
        for axis, strings in self.axes.items():
            yield f"axis {axis}", blobs.pack({"strings": blobs.from_strings(strings)})
        for key, matrix in self.matrices.items():
            for piece, start in enumerate(range(0, max(matrix.nnz, 1), MERGE_ENTRIES)):
                span = slice(start, start + MERGE_ENTRIES)
                arrays = {
                    "lengths": np.diff(matrix.indptr.clip(span.start, span.stop)).astype(np.int32),
                    "steps": np.diff(matrix.indices[span], prepend=0).astype(np.int32),
                    "values": matrix.data[span],
                }
                yield f"matrix {' '.join(key)} {piece:04}", blobs.pack(arrays)

    @staticmethod
    @blobs.intact()
    def unpack(parts: Iterable[tuple[str, bytes]]) -> "Tally":
        """The inverse of `pack`, given the blobs in order of name."""
        tally = Tally()
        for name, blob in parts:
            kind, *names = name.split(" ")
            arrays = blobs.unpack(blob)
            if kind == "axis":
                tally.axes[names[0]] = blobs.to_strings(arrays["strings"])
                continue
            key = Key(*names[:3])
            starts = np.concatenate([[0], arrays["lengths"].cumsum()]).astype(np.int32)
            indices = arrays["steps"].cumsum(dtype=np.int32)
            piece = csr_array((arrays["values"], indices, starts), tally._shape(key))
            piece.check_format()  # the file may be a stranger's, and scipy trusts its indices
            tally.matrices[key] = tally.matrices[key] + piece if key in tally.matrices else piece
        return tally


def add_up(tallies: Iterable[Tally]) -> Tally:
    """The sum, in memory that follows the size of the result."""
    waiting: list[Tally] = []
    for tally in tallies:
        waiting.append(tally)
        if sum(t.entries for t in waiting[1:]) > max(MERGE_ENTRIES, waiting[0].entries // 4):
            waiting = [_merge(waiting)]
    return _merge(waiting)


def _merge(tallies: list[Tally]) -> Tally:
    if len(tallies) == 1:
        return tallies[0]
    total = Tally()
    places = {}
    for axis in sorted({axis for tally in tallies for axis in tally.axes}):
        lists = [tally.axes.get(axis, ()) for tally in tallies]
        total.axes[axis] = merged = list(dict.fromkeys(sorted(chain.from_iterable(lists))))
        index = dict(zip(merged, range(len(merged)), strict=True))
        places[axis] = [np.fromiter(map(index.__getitem__, s), np.int32, len(s)) for s in lists]
    for key in sorted({key for tally in tallies for key in tally.matrices}):
        shape = total._shape(key)
        parts = [
            _spread(tally.matrices[key], places[key.rows][i], places[key.columns][i], shape)
            for i, tally in enumerate(tallies)
            if key in tally.matrices
        ]
        while len(parts) > 1:
            parts.sort(key=lambda part: -part.nnz)
            a, b = parts.pop(), parts.pop()
            parts.append(a.maximum(b) if key.keeps_best else a + b)
        total.matrices[key] = parts[0]
    return total


def _spread(
    matrix: csr_array, rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]
) -> csr_array:
    """Renumber onto larger axes. Both are sorted, so the entries keep their order."""
    starts = np.zeros(shape[0] + 1, np.int32)
    starts[rows + 1] = np.diff(matrix.indptr)
    indices = columns.astype(np.int32)[matrix.indices]
    return csr_array((matrix.data, indices, starts.cumsum(dtype=np.int32)), shape)


def positions(axis: Sequence[str], strings: Sequence[str]) -> np.ndarray:
    """Where each string stands on a sorted axis, or -1."""
    if len(strings) * 8 > len(axis):
        index = dict(zip(axis, range(len(axis)), strict=True))
        return np.fromiter(map(index.get, strings, repeat(-1)), np.int64, len(strings))
    found = ((bisect_left(axis, string), string) for string in strings)
    return np.array([i if i < len(axis) and axis[i] == s else -1 for i, s in found], np.int64)
