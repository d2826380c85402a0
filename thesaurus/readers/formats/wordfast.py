"""Wordfast memories: lines of date, user, count, language, source, language and target."""

import re
from collections.abc import Iterator

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.memories import Unit, memory_reading
from thesaurus.readers.tables import read_table

_TAG = re.compile(r"&t(?:=[^;]*(?:;[^;<>]*)*?>|[^\s;]{1,3});")
_CHARACTER = re.compile(r"&'([0-9A-Fa-f]{2});")  # by its number in Windows-1252


def read(spec: SourceSpec) -> list[OpenedSource]:
    return memory_reading(spec, _units(spec))


def _units(spec: SourceSpec) -> Iterator[Unit]:
    sheet = read_table(spec.paths[0], spec.encoding)
    header = next((row for row in sheet.sample if row.cell(0).startswith("%")), None)
    for row in sheet.body(header, ragged=True):
        if not row.filled or row.cell(0).startswith("x"):  # marked for deletion
            continue
        if len(row.cells) < 6:
            raise ThesaurusError(
                f"{spec.paths[0]}, line {row.line}: {len(row.cells)} fields, where a Wordfast unit "
                "has 7 or more. Correct or delete the line."
            )
        yield row.line, (row.cell(3), row.cell(5)), (_text(row.cell(4)), _text(row.cell(6)))


def _text(segment: str) -> str:
    # Nothing says what a tag stands for, so it is taken to stand between words.
    untagged = _TAG.sub("{}", segment)
    return _CHARACTER.sub(lambda code: bytes.fromhex(code[1]).decode("cp1252", "ignore"), untagged)
