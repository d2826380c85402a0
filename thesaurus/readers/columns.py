"""Finds a table's header, its text columns and their languages."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from thesaurus.data.sources import SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.delimited import HEADER_DEPTH, Row, Sheet, read_table
from thesaurus.readers.languages import (
    ROLES,
    covers,
    language_in_name,
    normal_tag,
    pair_in_name,
    settle,
    tag_in_heading,
)

_TATOEBA_CREDIT = re.compile(r"(?i)^CC[- ]?(BY|0)|tatoeba\.org|attribution:")
# Indonesian, Norwegian and Ndebele, but more often the heading of a column of keys.
_KEY_HEADINGS = ("id", "no", "nr")


def language_columns(
    spec: SourceSpec, skipped: Counter[str]
) -> tuple[tuple[str, ...], Iterator[list[str]]]:
    """A table's languages, and each row's texts in them."""
    path = spec.paths[0]
    table = read_table(path, spec.encoding)
    if not table.sample:
        raise ThesaurusError(f"{path} is empty. Check that this is the right file.")
    header = _header(table.sample, spec)
    body = [row for row in table.sample if not header or row.line > header.line]
    if not body:
        raise ThesaurusError(f"{path} has a header but no rows. Check that this is the right file.")
    if spec.columns:
        columns = [column_named(name, header, table) for name in spec.columns]
    else:
        columns = _columns_by_language(header, spec) or _text_columns(body)
    if len(columns) not in (1, 2) or len(set(columns)) < len(columns):
        raise _unclear_columns(path, header or body[0])
    found = [tag_in_heading(header.cell(column)) if header else None for column in columns]
    if not any(found):
        found = [*pair_in_name(path)] if len(columns) == 2 else [language_in_name(path)]
    if len(columns) != len(spec.langs) > 0 and not spec.columns and not any(found):
        raise _unclear_columns(path, header or body[0])
    langs = settle(path, found, spec.langs)
    rows = data_rows(table, header, skipped)
    return langs, ([row.cell(column) for column in columns] for row in rows)


def data_rows(table: Sheet, header: Row | None, skipped: Counter[str]) -> Iterator[Row]:
    widths = Counter(len(row.cells) for row in table.sample if len(row.cells) > 1)
    width = len(header.cells) if header else max(widths, key=widths.__getitem__, default=1)
    for row in table.rows:
        if header and (row.line <= header.line or row.cells == header.cells):
            if row.filled and row.line != header.line:
                skipped["title or repeated header"] += 1
        # A credit may follow tabs, but elsewhere an extra cell means the others have shifted.
        elif any(cell and not _TATOEBA_CREDIT.search(cell) for cell in row.cells[width:]):
            name = {"\t": "tab", ",": "comma", ";": "semicolon"}.get(table.delimiter, "delimiter")
            raise ThesaurusError(
                f"{table.path}, line {row.line}: {len(row.cells)} cells, where the table has "
                f"{width}. Put a text that holds a {name} in quotation marks, or take it out."
            )
        else:
            yield row


def column_named(name: str, header: Row | None, table: Sheet) -> int:
    column = _find(name, header) if header else None
    if column is None and name.isdecimal() and len(name) < 6:
        column = int(name) - 1
    if column is None or not 0 <= column < max(len(row.cells) for row in table.sample):
        raise ThesaurusError(
            f"{table.path} has no column {name!r}. Give --columns headings, or numbers from 1. "
            f"Its columns are {_shown(header or table.sample[0])}."
        )
    return column


def named_header(sample: list[Row], names: tuple[str, ...]) -> Row | None:
    """The row that has the headings which --columns names."""
    headings = [name for name in names if not name.isdecimal()]
    for row in sample[:HEADER_DEPTH] if headings else ():
        if all(_find(name, row) is not None for name in headings):
            return row
    return None


def _find(name: str, header: Row) -> int | None:
    headings = [cell.casefold() for cell in header.cells]
    if name.strip().casefold() in headings:
        return headings.index(name.strip().casefold())
    return _column_in(normal_tag(name), _tags(header))


def _tags(row: Row) -> dict[int, str]:
    tags = {column: tag for column, cell in enumerate(row.cells) if (tag := tag_in_heading(cell))}
    sure = {at: tag for at, tag in tags.items() if row.cells[at].lower() not in _KEY_HEADINGS}
    return tags if len(sure) == 1 and len(row.filled) == 2 else sure


def _column_in(wanted: str, tags: dict[int, str]) -> int | None:
    matching = [column for column, tag in tags.items() if covers(wanted, tag)]
    return min(matching, key=lambda column: tags[column] != wanted, default=None)


def _roles(row: Row) -> list[int]:
    words = (re.findall(r"[^\W\d_]+", cell.casefold()) for cell in row.cells)
    return [column for column, cell in enumerate(words) if cell and set(cell) <= set(ROLES)]


def _header(sample: list[Row], spec: SourceSpec) -> Row | None:
    if header := named_header(sample, spec.columns):
        return header
    needed = min(2, len(_text_columns(sample[1:] or sample))) or 1
    after_text = False
    for row in sample[: HEADER_DEPTH if needed == 2 else 2]:
        tags = _tags(row)
        # Below real text, "es, it" is a translation unless --lang, or the lack of it, says so.
        expected = all(_column_in(normal_tag(lang), tags) is not None for lang in spec.langs)
        names_languages = len(set(tags.values())) >= needed and (expected or not after_text)
        names_roles = _roles(row) and len({*_roles(row), *tags}) >= needed and not after_text
        if names_languages or names_roles:
            return row
        after_text = after_text or len(row.filled) >= needed
    return None


def _columns_by_language(header: Row | None, spec: SourceSpec) -> list[int]:
    if not header:
        return []
    tags = _tags(header)
    picked = [_column_in(normal_tag(lang), tags) for lang in spec.langs]
    if picked and None not in picked:
        return sorted(column for column in picked if column is not None)
    if len(tags) > 2:
        raise ThesaurusError(
            f"{spec.paths[0]}, line {header.line}: the table has the languages "
            f"{', '.join(tags.values())}. Pick two of them with --lang."
        )
    labelled = sorted({*tags, *_roles(header)})
    return sorted(tags) if len(tags) == 2 else labelled if len(labelled) == 2 else []


def _text_columns(rows: list[Row]) -> list[int]:
    """The columns that hold words, and not ids, scores or credits."""
    wide = [row for row in rows if len(row.filled) > 1]
    rows = wide if 2 * len(wide) >= len(rows) else rows
    texts = Counter(
        column
        for row in rows
        for column, cell in enumerate(row.cells)
        if any(map(str.isalpha, cell)) and not (column > 1 and _TATOEBA_CREDIT.search(cell))
    )
    return sorted(column for column, count in texts.items() if 4 * count > len(rows))


def _shown(row: Row) -> str:
    return ", ".join(f"{at} {cell[:30]!r}" for at, cell in enumerate(row.cells[:12], 1))


def _unclear_columns(path: Path, row: Row) -> ThesaurusError:
    return ThesaurusError(
        f"{path}, line {row.line}: cannot tell which columns to read, of {_shown(row)}. Give "
        "--columns two of them, such as --columns 1,2, or one for monolingual text."
    )
