"""A string for each token, held so that work on strings is done once per distinct value."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

TableRows = tuple[str, dict[str, Any]]  # a table's name, and the values of each of its columns


@dataclass(frozen=True)
class Column:
    values: Sequence[str]
    ids: np.ndarray

    @staticmethod
    def of(strings: Iterable[str]) -> "Column":
        """With sorted, distinct values."""
        strings = list(strings)
        values = sorted(dict.fromkeys(strings))  # keeps runs that are in order, unlike a set
        index = dict(zip(values, range(len(values)), strict=True))
        return Column(values, np.fromiter(map(index.__getitem__, strings), np.int32, len(strings)))

    @staticmethod
    def join(columns: Sequence["Column"]) -> "Column":
        merged = Column.of(value for column in columns for value in column.values)
        starts = np.cumsum([0] + [len(column.values) for column in columns])
        ids = [column.ids + start for column, start in zip(columns, starts, strict=False)]
        return merged[np.concatenate(ids)]

    def __getitem__(self, index: Any) -> "Column":
        return Column(self.values, self.ids[index])

    def __len__(self) -> int:
        return len(self.ids)

    def at(self, position: int) -> str:
        return self.values[self.ids[position]]

    def tolist(self) -> list[str]:
        return list(map(self.values.__getitem__, self.ids.tolist()))

    def test(self, predicate: Callable[[str], Any]) -> np.ndarray:
        return np.fromiter(map(predicate, self.values), bool, len(self.values))[self.ids]

    def isin(self, wanted: Container[str]) -> np.ndarray:
        return self.test(wanted.__contains__)

    def map(self, function: Callable[..., str], *others: "Column") -> "Column":
        """Call `function` once for each distinct combination of this column and the others."""
        rows, inverse = self.distinct(*others)
        return Column.of(map(function, *rows))[inverse]

    def distinct(self, *others: "Column") -> tuple[list[list[str]], np.ndarray]:
        """The distinct combinations, one list per column, and each token's index among them."""
        key = self.ids.astype(np.int64)
        for other in others:
            key = key * len(other.values) + other.ids
        first, inverse = distinct(key)
        return [column[first].tolist() for column in (self, *others)], inverse

    def replace(self, where: np.ndarray, new: "Column") -> "Column":
        ids = self.ids.astype(np.int32)
        ids[where] = new.ids + len(self.values)
        return Column([*self.values, *new.values], ids)

    def fill(self, where: np.ndarray, value: str) -> "Column":
        return Column([*self.values, value], np.where(where, len(self.values), self.ids))

    def compact(self) -> "Column":
        """With only the values in use, sorted and distinct."""
        return self.map(str)


def number(strings: Iterable[str]) -> np.ndarray:
    """For each string, the position where it first occurs."""
    first: dict[str, int] = {}
    return np.fromiter(map(first.setdefault, strings, count()), np.int32)


def distinct(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One position of each distinct key, and each key's index among those."""
    if len(keys) and keys.min() >= 0 and keys.max() < 8 * len(keys):  # then no sorting is needed
        places = np.full(keys.max() + 1, -1)
        places[keys] = np.arange(len(keys))
        return places[places >= 0], (np.cumsum(places >= 0) - 1)[keys]
    values, inverse = np.unique(keys, return_inverse=True)
    position = np.empty(len(values), np.int64)
    position[inverse] = np.arange(len(keys))
    return position, inverse


def offsets(lengths: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The indices start, start + 1, ... of every range, end to end."""
    bounds = offsets(lengths)
    return np.repeat(starts - bounds[:-1], lengths) + np.arange(bounds[-1])
