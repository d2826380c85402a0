"""Answers as tables, and the one place that prints them: for a screen, a pipe or as JSON."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from thesaurus.data.cells import UNPRINTABLE, guarded, printable


class Bar(float):
    """A number from 0 to 1, which a screen also draws."""


class Marked(NamedTuple):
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


# A string is a notice, which goes to stderr.
Block = Table | str


def notify(message: str) -> None:
    for line in message.split("\n"):
        print(printable(line), file=sys.stderr)


def show(blocks: Iterable[Block]) -> None:
    on_screen = sys.stdout.isatty()
    tables = 0
    for block in blocks:
        if on_screen:
            from thesaurus.commands.screen import Screen

            screen = Screen()
        if isinstance(block, str):
            notify("\n".join(screen.paragraph(block)) if on_screen else block)
            continue
        if on_screen:
            lines = [*[""] * bool(tables), *screen.table(block)]
        else:
            lines = ["\t".join(map(_tsv_cell, row)) for row in block.rows]
        tables += 1
        _write("".join(f"{line}\n" for line in lines))


def show_json(answer: Any) -> None:
    data = list(answer) if isinstance(answer, Iterator) else answer
    text = json.dumps(data, default=asdict, ensure_ascii=False, indent=2)
    for_terminals = (
        UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) for line in text.split("\n")
    )
    _write("".join(f"{line}\n" for line in for_terminals))


def _write(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    sys.stdout.write(text.encode(encoding, "replace").decode(encoding))
    sys.stdout.flush()


def _tsv_cell(cell: Cell) -> str:
    if isinstance(cell, Marked):
        cell = cell.text
    if isinstance(cell, str):
        return guarded(printable(cell))
    if isinstance(cell, Bar):
        return f"{cell:.4f}"
    return "" if cell is None else str(cell)
