"""Sentences or terms in the columns of TSV, CSV or a workbook's sheets."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.columns import Layout, find_layout
from thesaurus.readers.glossaries import (
    Term,
    entries,
    status_columns,
    status_in,
    status_of,
    termbase_reading,
)
from thesaurus.readers.languages import choose_languages, language_of, tag_in_heading
from thesaurus.readers.memories import memory_reading
from thesaurus.readers.names import source_name
from thesaurus.readers.segments import RawSegment, text_reading
from thesaurus.readers.tables import Row, Sheet, read_sheets
from thesaurus.readers.translations import tidy_translation

_LONGEST_TERM = 5  # words


def read(spec: SourceSpec) -> list[OpenedSource]:
    """Where some sheets name their languages, the others are taken for notes."""
    path, sheets = spec.paths[0], read_sheets(spec.paths[0], spec.encoding, spec.format == "xlsx")
    found: dict[str, tuple[bool, list[OpenedSource]]] = {}
    errors = []
    for name, sheet in sheets.items():
        try:
            layout = find_layout(sheet, spec, has_notes=spec.format == "dictionary")
            prefix = f"{name}!" if len(sheets) > 1 else ""
            is_labelled = bool(layout.tag_columns or (layout.header and any(layout.tags)))
            found[name] = is_labelled, _read_sheet(spec, sheet, layout, prefix)
        except ThesaurusError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    best = max(is_labelled for is_labelled, _ in found.values())
    taken = {name: sources for name, (is_labelled, sources) in found.items() if is_labelled == best}
    sources = [source for some in taken.values() for source in some]
    sources[0].skipped_files = {
        f"{path.name}!{name}": "a sheet with no columns in these languages"
        for name in sheets
        if name not in taken
    }
    return sources


def _read_sheet(spec: SourceSpec, sheet: Sheet, layout: Layout, prefix: str) -> list[OpenedSource]:
    header, columns, tags, tag_columns = layout
    statuses = _statuses_by_column(sheet, layout)
    is_glossary = spec.format == "dictionary" or (any(statuses) and _holds_terms(sheet, columns))
    # A note may follow in some rows, but a comma is more likely part of the text.
    ragged = (is_glossary or bool(spec.columns)) and sheet.delimiter != ","
    rows: Iterable[Row] = sheet.body(header, ragged=ragged)
    if is_glossary:
        rows = (row for row in rows if not row.cell(0).startswith("#"))

    def unit_of(row: Row) -> int | str:
        return f"{prefix}{row.line}" if prefix else row.line

    def terms(row: Row) -> list[Any]:
        sides = zip(columns, statuses, strict=True)
        return [[Term(row.cell(at), status_in(row, header, its))] for at, its in sides]

    def texts(row: Row) -> RawSegment:
        cells = [*map(row.cell, columns)]
        if spec.links:
            return unit_of(row), cells
        if statuses[-1] and status_of(status_in(row, header, statuses[-1])) == "forbidden":
            return unit_of(row), "rejected"
        return unit_of(row), tidy_translation(cells)

    if tag_columns or len(columns) > 2:
        if spec.links:
            raise ThesaurusError(f"{sheet.origin}: with --links, pick two columns with --columns.")
        units = (
            (
                unit_of(row),
                tuple([*map(row.cell, tag_columns)] or [tag or "" for tag in tags]),
                terms(row) if is_glossary else [*map(row.cell, columns)],
            )
            for row in rows
            if row.filled
        )
        return (termbase_reading if is_glossary else memory_reading)(spec, units)
    langs = choose_languages(spec, tags)
    if not is_glossary:
        return [text_reading(spec, langs, map(texts, rows))]
    opened = OpenedSource(source_name(spec), "dictionary", langs, iter(()))
    records = (entry for row in rows for entry in entries(terms(row), langs, opened.skipped))
    return [replace(opened, records=records)]


def _statuses_by_column(sheet: Sheet, layout: Layout) -> list[list[int]]:
    """A status is of the language that its heading names, or else of the nearest on its left.

    A table's only status is of the other side if that alone offers alternatives.
    """
    header, columns, tags, _ = layout
    found: dict[int, list[int]] = {column: [] for column in columns}
    by_language = {language_of(tag): at for at, tag in zip(columns, tags, strict=True) if tag}
    labelled = [at for at in header.filled if tag_in_heading(header.cell(at))] if header else []
    statuses = status_columns(sheet, header, columns)
    for status in statuses:
        words = header.cell(status).replace("_", " ").split() if header else []
        named = [tag for word in words if (tag := tag_in_heading(word.strip("()[]")))]
        left = [at for at in (*columns, *labelled) if at < status]
        owner = by_language.get(language_of(named[0])) if named else max(left or columns)
        if len(statuses) == 1 and len(columns) == 2 and not named and owner and owner in found:
            other = sum(columns) - owner
            if _has_choices(sheet, owner, status) and not _has_choices(sheet, other, status):
                owner = other
        if owner in found:
            found[owner].append(status)
    return list(found.values())


def _has_choices(sheet: Sheet, column: int, status: int) -> bool:
    """Whether some term of the column has both a forbidden translation and another."""
    seen = {(row.cell(column), status_of(row.cell(status)) == "forbidden") for row in sheet.sample}
    return any(term and (term, not is_forbidden) in seen for term, is_forbidden in seen)


def _holds_terms(sheet: Sheet, columns: list[int]) -> bool:
    cells = [row.cell(column) for row in sheet.sample for column in columns]
    sentences = [c for c in cells if c.count(" ") >= _LONGEST_TERM or c.endswith((*".!?。",))]
    return 4 * len(sentences) < len(cells)
