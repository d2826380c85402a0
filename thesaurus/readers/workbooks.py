"""The sheets of an XLSX workbook, as rows of text."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from thesaurus.errors import ThesaurusError
from thesaurus.readers.archives import open_zip
from thesaurus.readers.clean import flatten

MAX_CELLS = 20_000_000
_FILLED_CELL = re.compile(rb"""\br\s*=\s*["']([A-Za-z]{1,7})(\d{1,10})["'][^<>/]*+>""")


def read_workbook(path: Path) -> dict[str, Iterator[list[str]]]:
    """The rows of each visible sheet, by its name."""
    with open_zip(path) as archive, path.open("rb") as raw:
        for member in archive.infolist():
            _check_extent(path, archive.read(member))
        book = CalamineWorkbook.from_filelike(raw)
        grids = {
            about.name: book.get_sheet_by_name(about.name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for about in book.sheets_metadata
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
        }
    return {name: ([*map(_text, row)] for row in grid) for name, grid in grids.items()}


def _check_extent(path: Path, xml: bytes) -> None:
    """Calamine holds every cell up to the farthest, so one stray cell could take all memory."""
    height, columns = 0, set()
    for cell in _FILLED_CELL.finditer(xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    last = max(columns, key=lambda letters: (len(letters), letters), default=b"").upper()
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
    if width * height > MAX_CELLS:
        raise ThesaurusError(
            f"{path}: a sheet reaches to {last.decode()}{height}, past the limit of {MAX_CELLS:,} "
            "cells. Delete stray cells, or save the sheet as CSV."
        )


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return flatten(unicodedata.normalize("NFC", str(cell)))
