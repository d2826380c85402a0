"""A table of an answer, however it is shown: on a screen, in a pipe, a workbook or a page."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Bar(float):
    """A number from 0 to 1, which a screen also draws."""


class Marked(NamedTuple):
    """Text with slices to highlight."""

    text: str
    spans: Sequence[tuple[int, int]]


Cell = str | int | float | Marked | None


class Table(NamedTuple):
    """A pipe gets each row whole and in order. The other fields are for a screen."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    title: str = ""
    subtitle: str = ""
    hidden: Sequence[str] = ()  # columns that the title makes needless
    group: str = ""  # a column whose values become headings
    below: Sequence[str] = ()  # columns of long text, which get lines of their own
    header: bool = True
    figures: Sequence[str] = ()  # columns of text that is aligned as numbers are
    captions: Mapping[Cell, str] = {}  # a line to put under a group's heading
