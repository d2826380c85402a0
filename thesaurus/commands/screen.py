"""Tables laid out for a terminal of any width. Rich would double the time of a one-off lookup."""

import os
import sys
from collections.abc import Iterator, Sequence
from unicodedata import combining, east_asian_width

from thesaurus.data.cells import printable
from thesaurus.data.tables import Bar, Cell, Marked, Table

BOLD, DIM, HEADING, MARK, BAR = "1", "2", "36", "1;33", "32"
_INDENT = _GAP = "  "
_BAR_CELLS = 10
_NARROW = 50  # columns, below which bars are left out
_LEAST_COLUMN = 8


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def wants_colour() -> bool:
    return not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _breaks(text: str, width: int) -> Iterator[tuple[int, int]]:
    """Where each line starts and ends: at spaces, or anywhere if there are none."""
    start = used = 0
    for at, character in enumerate(text):
        used += width_of(character)
        if used > width and at > start:
            space = text.rfind(" ", start + 1, at + 1)
            yield start, (space if space > 0 else at)
            start = space + 1 if space > 0 else at
            used = width_of(text[start : at + 1])
    yield start, len(text)


class Screen:
    def __init__(self, width: int | None = None) -> None:
        terminal = sys.stdout.isatty()
        columns = os.get_terminal_size(sys.stdout.fileno()).columns if terminal else sys.maxsize
        self._width = width or columns or 80
        self._colour = terminal and wants_colour()

    def paragraph(self, text: str) -> list[str]:
        return [line for part in text.split("\n") for line, _ in self._wrap(part, self._width)]

    def table(self, table: Table) -> Iterator[str]:
        if table.title:
            title = Marked(f"{table.title}  {table.subtitle}".strip(), [(0, len(table.title))])
            yield from (line for line, _ in self._wrap(title, self._width, BOLD))
        place = {name: i for i, name in enumerate(table.columns)}
        apart = {*table.hidden, *table.below, table.group} - {""}
        shown = [
            i
            for i, name in enumerate(table.columns)
            if name not in apart and any(row[i] not in ("", None) for row in table.rows)
        ]
        numeric = [
            table.columns[i] in table.figures
            or any(isinstance(row[i], int | float) for row in table.rows)
            for i in shown
        ]
        header = [table.columns[i] if table.header else "" for i in shown]
        texts = [[self._text(row[i]) for i in shown] for row in table.rows]
        widths = self._widths([header, *texts], numeric)
        if sum(widths) + len(_GAP) * len(widths) > self._width:
            # Too many columns for the screen, so each row becomes a paragraph.
            widths, numeric = [self._width - len(_INDENT)], [False]
            header, texts = [" · ".join(header)], [[" · ".join(map(_plain, t))] for t in texts]
        if table.header and shown:
            yield from (self._paint(line, DIM) for line in self._row(header, widths, numeric))
        groups: dict[Cell, list[int]] = {}
        for number, row in enumerate(table.rows):
            groups.setdefault(row[place[table.group]] if table.group else "", []).append(number)
        for label, numbers in groups.items():
            if label:
                lines = self._wrap(str(label), self._width - 1)
                yield from (f" {self._paint(line, HEADING)}" for line, _ in lines)
            if caption := table.captions.get(label):
                lines = self._wrap(caption, self._width - 1)
                yield from (f" {self._paint(line, DIM)}" for line, _ in lines)
            for number in numbers:
                yield from self._row(texts[number], widths, numeric) if shown else ()
                yield from self._below([table.rows[number][place[name]] for name in table.below])

    def _below(self, cells: Sequence[Cell]) -> Iterator[str]:
        """The cells come in pairs: a text and its translation, then perhaps an example."""
        for number, cell in enumerate(cells):
            if not cell:
                continue
            lead = "= " if number % 2 and cells[number - 1] else "» " if number > 1 else _INDENT
            for line, _ in self._wrap(self._text(cell), self._width - 2 * len(_INDENT)):
                yield f"{_INDENT}{self._paint(lead, DIM)}{line}"
                lead = _INDENT

    def _text(self, cell: Cell) -> str | Marked:
        if isinstance(cell, str | Marked):
            return cell
        if isinstance(cell, Bar):
            if self._width < _NARROW:
                return f"{cell:.2f}"
            halves = round(min(max(cell, 0), 1) * _BAR_CELLS * 2)
            bar = ("━" * (halves // 2) + "╸" * (halves % 2)).ljust(_BAR_CELLS)
            return Marked(f"{bar} {cell:.2f}", [(0, _BAR_CELLS)])
        return "" if cell is None else str(cell)

    def _widths(self, rows: Sequence[Sequence[str | Marked]], numeric: Sequence[bool]) -> list[int]:
        widths = [max(width_of(_plain(c)) for c in column) for column in zip(*rows, strict=True)]
        widths = [min(width, self._width) for width in widths]
        flexible = [i for i, is_number in enumerate(numeric) if not is_number]
        while flexible and sum(widths) + len(_GAP) * len(widths) > self._width:
            widest = max(flexible, key=widths.__getitem__)
            if widths[widest] <= _LEAST_COLUMN:
                break
            widths[widest] -= 1
        return widths

    def _row(
        self, cells: Sequence[str | Marked], widths: Sequence[int], numeric: Sequence[bool]
    ) -> Iterator[str]:
        columns = [
            self._wrap(cell, width, BAR if is_number else MARK)
            for cell, width, is_number in zip(cells, widths, numeric, strict=True)
        ]
        for depth in range(max(map(len, columns))):
            parts = []
            for lines, width, is_number in zip(columns, widths, numeric, strict=True):
                line, used = lines[depth] if depth < len(lines) else ("", 0)
                padding = " " * (width - used)
                parts.append(padding + line if is_number else line + padding)
            yield (_INDENT + _GAP.join(parts)).rstrip()

    def _wrap(self, cell: str | Marked, width: int, style: str = MARK) -> list[tuple[str, int]]:
        """Painted lines, each with the columns that it fills."""
        text, spans = _plain(cell), cell.spans if isinstance(cell, Marked) else ()
        lines = []
        for start, end in _breaks(text, width):
            line, done = "", start
            for first, last in spans:
                first, last = max(first, done), min(last, end)
                if first < last:
                    line += text[done:first] + self._paint(text[first:last], style)
                    done = last
            lines.append((line + text[done:end], width_of(text[start:end])))
        return lines

    def _paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self._colour and text.strip() else text


def _plain(cell: str | Marked) -> str:
    return printable(cell.text if isinstance(cell, Marked) else cell)
