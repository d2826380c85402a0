"""Sentences in the columns of a TSV or CSV table."""

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.readers.columns import find_layout
from thesaurus.readers.languages import choose_languages
from thesaurus.readers.segments import text_reading
from thesaurus.readers.tables import read_table


def read(spec: SourceSpec) -> OpenedSource:
    sheet = read_table(spec.paths[0], spec.encoding)
    header, columns, tags = find_layout(sheet, spec)
    rows = ([*map(row.cell, columns)] for row in sheet.body(header))
    return text_reading(spec, choose_languages(spec, tags), rows)
