"""Splits TSV and CSV into rows of cells, as programs and spreadsheets write them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from thesaurus.errors import ThesaurusError
from thesaurus.readers.clean import flatten
from thesaurus.readers.languages import tag_in_heading
from thesaurus.readers.text import read_lines

SAMPLE_SIZE = 200
HEADER_DEPTH = 10  # rows that may hold a title, before the header
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]


class Sheet(NamedTuple):
    path: Path
    delimiter: str
    sample: list[Row]  # the first rows that are not blank
    rows: Iterator[Row]  # every row, the sample and blank ones included


def read_table(path: Path, encoding: str | None) -> Sheet:
    lines = read_lines(path, encoding)
    head = list(islice(lines, SAMPLE_SIZE))
    if head and (hint := re.fullmatch(r'"?sep=([\t,;|])"?', head[0])):  # Excel's convention
        delimiter, head[0] = hint[1], ""
    else:
        delimiter = _delimiter(head, prefer_tab=".tsv" in path.suffixes)
    is_one_column_csv = ".csv" in path.suffixes and not any("\t" in line for line in head)
    if delimiter == "\t" and not (is_one_column_csv or _tabs_are_quoted(head)):
        rows = _split_at_tabs(chain(head, lines))
    else:
        rows = _parse_quoted(chain(head, lines), delimiter, path)
    first = list(islice(rows, SAMPLE_SIZE))
    return Sheet(path, delimiter, [row for row in first if row.filled], chain(first, rows))


def _csv_rows(lines: Iterable[str], delimiter: str, *, strict: bool) -> Any:
    ended = (line + "\n" for line in lines)
    return csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _trial(head: list[str], delimiter: str, *, strict: bool = False) -> list[list[str]]:
    """The rows of the sample, as far as they can be read with this delimiter."""
    rows = []
    with suppress(csv.Error):
        for cells in _csv_rows(head, delimiter, strict=strict):
            if any(map(str.strip, cells)):
                rows.append(cells)
    return rows


def _delimiter(head: list[str], *, prefer_tab: bool) -> str:
    """The delimiter that yields a header of languages, or else the most even rows."""
    tabbed = sum("\t" in line.strip() for line in head)
    if 2 * tabbed > sum(bool(line.strip()) for line in head) or (tabbed and prefer_tab):
        return "\t"
    evenness = {}
    for delimiter in "\t;,":
        rows = _trial(head, delimiter)
        if any(sum(map(bool, map(tag_in_heading, cells))) > 1 for cells in rows[:2]):
            return delimiter
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        if 2 * widths.total() >= len(rows):
            evenness[delimiter] = max(widths.values(), default=0)
    return max(evenness, key=evenness.__getitem__, default="\t")


def _tabs_are_quoted(head: list[str]) -> bool:
    """Whether quotation marks delimit cells. In plain TSV they are text."""
    lines = [line for line in head if line.strip()]
    cells = [cell for line in lines for cell in line.split("\t") if cell]
    if len(cells) > 2 and all(map(_QUOTED.fullmatch, cells)):
        return True
    # A spreadsheet's cell with a line break or a tab in it leaves the lines uneven in width.
    rows = _trial(head, "\t", strict=True)
    spanning = {len(row) for row in rows if any("\n" in cell or "\t" in cell for cell in row)}
    is_uneven = len({line.count("\t") for line in lines}) > 1
    return is_uneven and spanning == {max(map(len, rows), default=0)}


def _split_at_tabs(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        cells = line.split("\t")
        if '""' in line:  # only a spreadsheet doubles quotation marks
            cells = [_unquote(cell) if '""' in cell else cell for cell in cells]
        yield Row(number, list(map(flatten, cells)))


def _unquote(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _parse_quoted(lines: Iterable[str], delimiter: str, path: Path) -> Iterator[Row]:
    reader = _csv_rows((line.rstrip(" ") for line in lines), delimiter, strict=True)
    start = 1
    try:
        for cells in reader:
            yield Row(start, list(map(flatten, cells)))
            start = reader.line_num + 1
    except csv.Error as error:
        raise ThesaurusError(
            f"{path}, line {start}: a quoted cell does not end properly ({error}). "
            "Close its quotation marks and double those inside it, or save the table as TSV."
        ) from error
