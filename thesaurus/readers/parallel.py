"""Reads files side by side, and checks that they are equally long."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from thesaurus.errors import ThesaurusError
from thesaurus.readers.clean import clean


def side_by_side(
    sides: Sequence[Iterable[Any]], origins: Sequence[object], unit: str = "lines"
) -> Iterator[tuple[Any, ...]]:
    """One item from each side at a time. Blank lines at the end of just one shift nothing."""
    rows = zip_longest(*sides)
    paired = 0
    for number, row in enumerate(rows, 1):
        if row[0] is not None and row[-1] is not None:
            paired = number
            yield row
        elif not all(map(_is_blank, row)):
            longer = number + sum(1 for _ in rows)
            first, second = (paired if item is None else longer for item in row)
            raise ThesaurusError(
                f"{origins[0]} has {first} {unit} but {origins[1]} has {second}. "
                f"They need the same number of {unit}, in the same order: realign them."
            )


def _is_blank(item: Any) -> bool:
    return not any(getattr(item, "texts", [clean(item) if isinstance(item, str) else item]))
