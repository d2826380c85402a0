"""Finds a table's header, its text columns and their languages."""

import re
from collections import Counter
from typing import NamedTuple

from thesaurus.data.sources import SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.glossaries import status_of
from thesaurus.readers.languages import (
    ROLES,
    best_match,
    language_in_name,
    language_of,
    normal_tag,
    pair_in_name,
    tag_in_heading,
)
from thesaurus.readers.tables import HEADER_DEPTH, TATOEBA_CREDIT, Row, Sheet, heading_key

# Indonesian, Norwegian and Ndebele, but more often the heading of a column of keys.
_KEY_HEADINGS = ("id", "no", "nr")


class Layout(NamedTuple):
    header: Row | None
    columns: list[int]  # those with text
    tags: list[str | None]  # the language of each, if the table or its name says
    tag_columns: list[int]  # those that give each row's languages instead


def find_layout(sheet: Sheet, spec: SourceSpec, *, has_notes: bool = False) -> Layout:
    """Where a table's texts are. With `has_notes`, unnamed columns after the second are notes."""
    tag_columns = _tag_columns(sheet.sample)
    header = sheet.header_with(spec.columns) or _header(sheet.sample, spec, tag_columns)
    body = [row for row in sheet.sample if not header or row.line > header.line]
    if not body:
        raise ThesaurusError(f"{sheet.origin} has no rows. Check that this is the right file.")
    tags = _tags(header) if header else {}
    picked = [best_match(normal_tag(lang), tags) for lang in spec.langs]
    labelled = sorted({*tags, *_roles(header)}) if header else []
    texts = [column for column in _text_columns(body) if column not in tag_columns]
    if spec.columns:
        columns = [column_named(name, header, sheet) for name in spec.columns]
    elif picked and None not in picked:
        columns = sorted(column for column in picked if column is not None)
    elif len(tags) >= 2:  # a later column in the same language is an example or a note
        first_of = {tag: column for column, tag in reversed(tags.items())}
        columns = sorted(first_of.values() if len(first_of) > 1 else tags)
    elif len(labelled) == 2:
        columns = labelled
    elif len(before_text := [at for at in tag_columns if at + 1 in texts]) == 2:
        tag_columns, columns = before_text, [at + 1 for at in before_text]
    else:
        columns = texts[: 2 if has_notes else None]
    if 0 < len(tag_columns) == len(columns) and len(tags) < 2 and columns != tag_columns:
        named = {normal_tag(row.cell(at)) for row in body for at in tag_columns} - {""}
        if len(named) == len(columns) == 1:
            return Layout(header, columns, [*named], [])
        return Layout(header, columns, [None] * len(columns), tag_columns)
    found = [tag_in_heading(header.cell(column)) if header else None for column in columns]
    if not any(found) and len(columns) <= 2:
        path = spec.paths[0]
        found = [*pair_in_name(path)] if len(columns) == 2 else [language_in_name(path)]
    if not 0 < len(columns) == len(set(columns)) or (len(columns) > 2 and not all(found)):
        raise ThesaurusError(
            f"{sheet.origin}, line {(header or body[0]).line}: cannot tell which columns to read, "
            f"of {_shown(header or body[0])}. Give --columns two of them, such as --columns 1,2, "
            "or one for monolingual text."
        )
    return Layout(header, columns, found, [])


def column_named(name: str, header: Row | None, sheet: Sheet) -> int:
    """The column with this heading, language or number from 1."""
    if header and heading_key(name) in header.headings:
        return header.headings.index(heading_key(name))
    column = best_match(normal_tag(name), _tags(header)) if header else None
    if column is None and name.isdecimal() and len(name) < 6:
        column = int(name) - 1
    if column is None or not 0 <= column < max(len(row.cells) for row in sheet.sample):
        raise ThesaurusError(
            f"{sheet.origin} has no column {name!r}. Give --columns headings, or numbers from 1. "
            f"Its columns are {_shown(header or sheet.sample[0])}."
        )
    return column


def _header(sample: list[Row], spec: SourceSpec, tag_columns: list[int]) -> Row | None:
    """The first row that names the columns. "Es, It" may as well be a translation."""
    path = spec.paths[0]
    named = pair_in_name(path) if all(pair_in_name(path)) else [language_in_name(path)]
    stated = {language_of(tag or "") for tag in spec.langs or named} - {None}
    needed = min(2, len(_text_columns(sample[1:] or sample))) or 1
    text_above = 0  # the line of the last row that may be text
    for row in sample[: HEADER_DEPTH if needed == 2 else 2]:
        tags = {at: tag for at, tag in _tags(row).items() if at not in tag_columns}
        langs = set(map(language_of, tags.values()))
        codes = [row.cells[column] for column in tags if len(row.cells[column]) <= 3]
        if not text_above:
            is_contradicted = len(codes) == len(row.filled) and stated and not stated & langs
            if len(set(tags.values())) + len(_roles(row)) >= needed and not is_contradicted:
                return row
        elif len(langs) >= needed and stated <= langs:
            is_set_apart = row.line > text_above + 1 and not any(map(str.istitle, codes))
            if stated or is_set_apart or not codes:
                return row
        if len(row.filled) >= needed:
            text_above = row.line
    return None


def _tags(row: Row) -> dict[int, str]:
    tags = {column: tag for column, cell in enumerate(row.cells) if (tag := tag_in_heading(cell))}
    sure = {at: tag for at, tag in tags.items() if row.headings[at] not in _KEY_HEADINGS}
    return tags if len(sure) == 1 and len(row.filled) == 2 else sure


def _tag_columns(rows: list[Row]) -> list[int]:
    """The columns of language codes, as in "deu, Es regnet., eng, It is raining."."""
    rows = [row for row in rows if len(row.filled) > 1]
    codes = Counter(
        column
        for row in rows[len(rows) > 1 :]  # the first may be a header that names no language
        for column, cell in enumerate(row.cells)
        if len(cell) < 12 and not cell.istitle() and language_of(cell)
    )
    found = sorted(column for column, count in codes.items() if 10 * count >= 9 * (len(rows) - 1))
    if len(found) == 1 and len({row.cell(found[0]) for row in rows}) == len(rows):
        return []  # more likely short words
    return found if len(found) < len(_text_columns(rows)) else []


def _roles(row: Row) -> list[int]:
    words = (re.findall(r"[^\W\d_]+", cell.casefold()) for cell in row.cells)
    return [column for column, cell in enumerate(words) if cell and set(cell) <= set(ROLES)]


def _text_columns(rows: list[Row]) -> list[int]:
    """The columns that hold words, and not ids, scores, credits or statuses."""
    wide = [row for row in rows if len(row.filled) > 1]
    rows = wide if 2 * len(wide) >= len(rows) else rows
    texts = Counter(
        column
        for row in rows
        for column, cell in enumerate(row.cells)
        if any(map(str.isalpha, cell)) and not (column > 1 and TATOEBA_CREDIT.search(cell))
    )
    common = sorted(column for column, count in texts.items() if 4 * count > len(rows))
    return common[:1] + [column for column in common[1:] if not _holds_statuses(rows, column)]


def _holds_statuses(rows: list[Row], column: int) -> bool:
    statuses = [status_of(row.cell(column)) for row in rows]
    return any(statuses) and None not in statuses[len(rows) > 1 :]


def _shown(row: Row) -> str:
    return ", ".join(f"{at} {cell[:30]!r}" for at, cell in enumerate(row.cells[:12], 1))
