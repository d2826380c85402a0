"""The one place that prints answers: for a screen, a pipe or as JSON."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from thesaurus.data.cells import UNPRINTABLE, guarded, printable, printable_lines
from thesaurus.data.tables import Bar, Cell, Marked, Table

# A string is a notice, which goes to stderr.
Block = Table | str


def notify(message: str) -> None:
    """Print a message on stderr."""
    print(printable_lines(message), file=sys.stderr)


def show(blocks: Iterable[Block], laid_out: bool = False) -> None:
    """Print tables as TSV for a pipe, unless they are to be `laid_out` as for a screen."""
    on_screen = laid_out or sys.stdout.isatty()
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
    sys.stdout.write(text)
    sys.stdout.flush()


def _tsv_cell(cell: Cell) -> str:
    if isinstance(cell, Marked):
        cell = cell.text
    if isinstance(cell, str):
        return guarded(printable(cell))
    if isinstance(cell, Bar):
        return f"{cell:.4f}"
    return "" if cell is None else str(cell)
