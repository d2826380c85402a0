"""Sentences in the columns of a TSV or CSV table."""

from collections import Counter

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.readers.columns import language_columns
from thesaurus.readers.segments import text_reading


def read(spec: SourceSpec) -> OpenedSource:
    skipped: Counter[str] = Counter()
    langs, rows = language_columns(spec, skipped)
    return text_reading(spec, langs, rows, skipped)
