"""A bilingual dictionary as a table: a word in one column, its translations in the other."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

from thesaurus.data.sources import DictionaryEntry, OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.language import profile_of
from thesaurus.readers.clean import clean, flatten
from thesaurus.readers.columns import find_layout
from thesaurus.readers.languages import choose_languages
from thesaurus.readers.segments import MAX_SEGMENT_LENGTH, TOO_LONG, source_name
from thesaurus.readers.tables import read_table

_INNERMOST_NOTE = re.compile(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}")


def read(spec: SourceSpec) -> OpenedSource:
    skipped: Counter[str] = Counter()
    sheet = read_table(spec.paths[0], spec.encoding)
    header, columns, tags = find_layout(sheet, spec, has_notes=True)
    langs = choose_languages(spec, tags)
    rows = ([*map(row.cell, columns)] for row in sheet.body(header, ragged=sheet.delimiter != ","))
    if len(langs) != 2:
        raise ThesaurusError(
            f"{spec.paths[0]}: a dictionary has two columns. "
            "Pick two with --columns and name their languages with --lang."
        )
    return OpenedSource(
        source_name(spec), "dictionary", langs, _entries(rows, langs, skipped), skipped
    )


def glosses(text: str, lang: str) -> list[str]:
    """The terms in a field: "(coll.) to go; leave {v}" has go and leave."""
    removed = 1
    while removed:
        text, removed = _INNERMOST_NOTE.subn("", text)
    terms = (flatten(term) for term in re.split("[;；]", text))
    return [term.removeprefix(profile_of(lang).infinitive_marker) for term in terms if term]


def _entries(
    rows: Iterable[list[str]], langs: tuple[str, ...], skipped: Counter[str]
) -> Iterator[DictionaryEntry]:
    for first, second in rows:
        if max(len(first), len(second)) > MAX_SEGMENT_LENGTH:
            skipped[TOO_LONG] += 1
        elif first.startswith("#"):
            skipped["comment"] += 1
        elif pairs := [*product(glosses(clean(first), langs[0]), glosses(clean(second), langs[1]))]:
            yield from map(DictionaryEntry, pairs)
        elif first or second:
            skipped["one side empty"] += 1
