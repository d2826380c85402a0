"""Tables as an XLSX workbook, in which text stays text: never a formula, number, date or link."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from thesaurus.data.cells import printable
from thesaurus.errors import ThesaurusError

Row = Sequence[str | float | None]
_WIDEST_COLUMN = 60  # characters


def write_workbook(draft: Path, sheets: Mapping[str, tuple[Sequence[str], Iterable[Row]]]) -> None:
    """Write a sheet for each name, from its header and rows, to a draft from `outputs.writing`."""
    # Rows pass through temporary files, which are removed with the draft's folder.
    options = {"constant_memory": True, "tmpdir": draft.parent}
    try:
        with Workbook(draft, options) as book:
            book.set_properties({"created": datetime(2000, 1, 1)})  # the same rows, the same bytes
            for name, (header, rows) in sheets.items():
                _write_sheet(book, name, header, rows)
    except FileCreateError as error:
        raise error.args[0] from None


def _write_sheet(book: Any, name: str, header: Sequence[str], rows: Iterable[Row]) -> None:
    sheet = book.add_worksheet(name)
    # The format @ keeps a cell text when someone edits it.
    text, heading = (book.add_format({"num_format": "@", "bold": bold}) for bold in (False, True))
    widths = [len(title) + 2 for title in header]  # with room for the filter's button
    for number, row in enumerate(chain([header], rows)):
        for column, cell in enumerate(row):
            if cell is None or cell == "":
                continue
            widths[column] = max(widths[column], len(str(cell)))
            if isinstance(cell, str):
                failed = sheet.write_string(
                    number, column, printable(cell), text if number else heading
                )
            else:
                failed = sheet.write_number(number, column, cell)
            if failed:
                raise ThesaurusError(
                    f"Row {number + 1:,} does not fit: a sheet holds 1,048,576 rows, and a cell "
                    "32,767 characters. Write fewer rows, or TSV."
                )
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(width + 2, _WIDEST_COLUMN))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, number, len(header) - 1)
