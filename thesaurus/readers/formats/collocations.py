"""Ready-made collocation counts: a table of head, relation, dependent and count."""

import re
from collections import Counter
from collections.abc import Iterator

from thesaurus.data.entries import RELATION_NAMED
from thesaurus.data.sources import CollocationCount, OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.columns import column_named
from thesaurus.readers.languages import choose_languages, language_in_name
from thesaurus.readers.names import source_name
from thesaurus.readers.tables import HEADER_DEPTH, Row, Sheet, read_table

_RELATIONS = RELATION_NAMED | {
    "obj": "verb-object", "dobj": "verb-object", "amod": "noun-adjective", "advmod": "verb-adverb",
}  # fmt: skip
_HEADINGS = ("head", "relation", "dependent")
_COUNT_HEADINGS = ("count", "frequency", "freq")
# Not 1.200 or 1,200, which may be thousands or a weight.
_COUNT = re.compile(r"(\d{1,12}|\d{1,3}(?:[ '’]\d{3}){1,3}|\d(?:\.\d+)?[eE]\+?0?\d)(?:[.,]00?)?")


def read(spec: SourceSpec) -> OpenedSource:
    path = spec.paths[0]
    table = read_table(path, spec.encoding)
    langs = choose_languages(spec, [language_in_name(path)])
    skipped: Counter[str] = Counter()
    counts = _counts(table, spec.columns, skipped) if table.sample else iter(())
    return OpenedSource(source_name(spec), "collocations", langs, counts, skipped)


def _layout(table: Sheet, names: tuple[str, ...]) -> tuple[Row | None, list[int]]:
    if names and len(names) != 4:
        raise ThesaurusError(
            f"{table.origin}: give --columns four columns: head, relation, dependent and count."
        )
    for headings in [names] if names else [(*_HEADINGS, count) for count in _COUNT_HEADINGS]:
        if header := table.header_with(headings):
            return header, [column_named(name, header, table) for name in headings]
    columns = [column_named(name, None, table) for name in names] or [0, 1, 2, 3]
    first = next((row for row in table.sample[:HEADER_DEPTH] if len(row.filled) >= 4), None)
    if first and first.cell(columns[3])[:1].isalpha() and first.cell(columns[1]) not in _RELATIONS:
        return first, columns
    return None, columns


def _counts(
    table: Sheet, names: tuple[str, ...], skipped: Counter[str]
) -> Iterator[CollocationCount]:
    header, columns = _layout(table, names)
    for row in table.body(header):
        if not row.filled:
            continue
        head, name, dependent, written = map(row.cell, columns)
        if not (name or dependent):
            skipped["title, note or total"] += 1
        elif not (head and name and dependent and written):
            raise ThesaurusError(
                f"{table.origin}, line {row.line}: a cell is missing. Give head, relation, "
                "dependent and count."
            )
        elif not (count := _COUNT.fullmatch(written)):
            raise ThesaurusError(
                f"{table.origin}, line {row.line}: the count {written[:30]!r} is not a whole "
                "number in digits alone. Write it like 1234."
            )
        elif not (relation := _RELATIONS.get(name.lower())):
            skipped["not verb-object, noun-adjective or verb-adverb"] += 1
        elif frequency := round(float(re.sub("[ '’]", "", count[1]))):
            yield CollocationCount(head, relation, dependent, frequency)
        else:
            skipped["count of zero"] += 1
