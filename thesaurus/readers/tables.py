"""The one table reader: TSV, CSV and XLSX as rows of cells, however they were saved."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from itertools import chain, islice, starmap, tee
from pathlib import Path
from typing import Any, NamedTuple

from thesaurus.errors import ThesaurusError
from thesaurus.readers.clean import flatten
from thesaurus.readers.registry import BY_SUFFIX
from thesaurus.readers.text import read_lines

SAMPLE_SIZE = 200
HEADER_DEPTH = 10  # rows that may hold a title, before the header
TATOEBA_CREDIT = re.compile(r"(?i)^CC[- ]?(BY|0)|tatoeba\.org|attribution:")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_OPEN_QUOTE = re.compile(r'(?:^|\t)"(?:[^"\t]|"")*+(?:\t|$)')


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]

    @property
    def headings(self) -> list[str]:
        return list(map(heading_key, self.cells))


def heading_key(heading: str) -> str:
    """A heading without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading).casefold())


class Sheet:
    """A table that is read once. `sample` holds its first rows that are not blank."""

    def __init__(self, origin: object, rows: Iterator[Row], delimiter: str = "") -> None:
        first = list(islice(rows, SAMPLE_SIZE))
        self.origin, self.delimiter, self._rows = origin, delimiter, chain(first, rows)
        self.sample = [row for row in first if row.filled]

    def header_with(self, names: Iterable[str]) -> Row | None:
        """The row near the top that has all these headings. Numbers among them are ignored."""
        keys = {heading_key(name) for name in names if not name.isdecimal()}
        return next((r for r in self.sample[:HEADER_DEPTH] if keys and keys <= {*r.headings}), None)

    def body(self, header: Row | None, *, ragged: bool = False) -> Iterator[Row]:
        """The rows below the header. Unless `ragged`, an extra cell means that texts shifted."""
        width = len(header.cells) if header else _usual_width(row.cells for row in self.sample)
        for row in self._rows:
            if header and (row.line <= header.line or row.cells == header.cells):
                continue
            extra = () if ragged else row.cells[width:]
            if extra and any(cell and not TATOEBA_CREDIT.search(cell) for cell in extra):
                name = {"\t": "tab", ";": "semicolon"}.get(self.delimiter, "comma")
                raise ThesaurusError(
                    f"{self.origin}, line {row.line}: {len(row.cells)} cells, where the table has "
                    f"{width}. Put a text that holds a {name} in quotation marks, or take it out."
                )
            yield row


def read_table(path: Path, encoding: str | None) -> Sheet:
    """The table in a file, or a workbook's first sheet."""
    return next(iter(read_sheets(path, encoding).values()))


def read_sheets(path: Path, encoding: str | None, is_workbook: bool = False) -> dict[str, Sheet]:
    """A workbook's sheets by name, or the one table in delimited text."""
    if not is_workbook and BY_SUFFIX.get(path.suffix.lower()) != "xlsx":
        return {"": _read_delimited(path, encoding)}
    from thesaurus.readers.workbooks import read_workbook

    sheets = {
        name: Sheet(path, starmap(Row, enumerate(rows, 1)))
        for name, rows in read_workbook(path).items()
    }
    return {name: sheet for name, sheet in sheets.items() if sheet.sample} or {
        "": Sheet(path, iter(()))
    }


def _read_delimited(path: Path, encoding: str | None) -> Sheet:
    lines = read_lines(path, encoding)
    head = list(islice(lines, SAMPLE_SIZE))
    if head and (hint := re.fullmatch(r'"?sep=([\t,;|])"?', head[0])):  # Excel's convention
        delimiter, head[0] = hint[1], ""
    elif ".tsv" in path.suffixes and any("\t" in line for line in head):
        delimiter = "\t"
    else:
        delimiter = max("\t;,", key=lambda delimiter: _fit(head, delimiter))
    cells = [cell for line in head for cell in line.split("\t") if cell.strip()]
    is_all_quoted = len(cells) > 2 and all(map(_QUOTED.fullmatch, cells))
    is_one_column_csv = ".csv" in path.suffixes and not any("\t" in line for line in head)
    if delimiter != "\t" or is_all_quoted or is_one_column_csv:
        return Sheet(path, _split_csv(chain(head, lines), delimiter, path), delimiter)
    width = _usual_width(line.split("\t") for line in head)
    return Sheet(path, _split_tsv(chain(head, lines), width), delimiter)


def _usual_width(rows: Iterable[list[str]]) -> int:
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(widths, key=widths.__getitem__, default=1)


def _csv_rows(lines: Iterable[str], delimiter: str, *, strict: bool = True) -> Any:
    ended = (line.rstrip(" ") + "\n" for line in lines)
    return csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _fit(head: list[str], delimiter: str) -> float:
    """How many rows the delimiter cuts to one width. Tabs are seldom text, so they win."""
    lines = [line.strip() for line in head if line.strip()]
    if delimiter == "\t" and 2 * sum("\t" in line for line in lines) > len(lines):
        return float("inf")
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(_csv_rows(lines, delimiter, strict=False))
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(widths.values(), default=0) if 2 * widths.total() >= len(rows) else 0


def _split_tsv(lines: Iterator[str], width: int) -> Iterator[Row]:
    """A quotation mark is text, unless only a spreadsheet's quoting can explain it."""
    (lines,) = tee(lines, 1)  # a copy of this can look ahead
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        cells = line.split("\t")
        if '""' in line:
            cells = [_unquote(cell) if '""' in cell else cell for cell in cells]
        if '"' in line and _OPEN_QUOTE.search(line):
            reader = _csv_rows(chain([line], islice(copy(lines), SAMPLE_SIZE)), "\t")
            with suppress(csv.Error):
                whole = next(reader)
                if len(whole) == width and not any("\t" in c and "\n" in c for c in whole):
                    cells = whole
                    list(islice(numbered, reader.line_num - 1))
        yield Row(number, list(map(flatten, cells)))


def _unquote(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _split_csv(lines: Iterable[str], delimiter: str, path: Path) -> Iterator[Row]:
    reader = _csv_rows(lines, delimiter)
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
