"""JSON Lines: a document on each line, with its text in named fields."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.languages import document_language
from thesaurus.readers.segments import document_reading
from thesaurus.readers.sentences import is_wrapped, paragraphs_in
from thesaurus.readers.text import read_lines

_USUAL_FIELDS = ("title", "abstract", "text", "body", "content", "contents")


def read(spec: SourceSpec) -> OpenedSource:
    lang, fields, skipped = document_language(spec), _fields(spec), Counter[str]()

    def paragraphs() -> Iterator[tuple[int, str]]:
        for number, record in _records(spec):
            texts = [text for field in fields for text in record.get(field, ())]
            if not texts:
                skipped["no text"] += 1
            for lines in map(str.splitlines, texts):
                for _, paragraph in paragraphs_in(lines, lang, is_wrapped(lines)):
                    yield number, paragraph

    return replace(document_reading(spec, lang, paragraphs()), skipped=skipped)


def _fields(spec: SourceSpec) -> list[str]:
    """Those that --columns names, or else the usual ones, or the only one with several words."""
    is_prose: dict[str, bool] = {}
    for _, record in islice(_records(spec), 200):
        for field, texts in record.items():
            is_prose[field] = is_prose.get(field) or any(" " in text.strip() for text in texts)
    if spec.columns and is_prose.keys() & set(spec.columns):
        return list(spec.columns)
    usual = [field for name in _USUAL_FIELDS for field in is_prose if field.lower() == name]
    prose = [field for field in is_prose if is_prose[field]] or list(is_prose)
    if not spec.columns and (any(field.lower() != "title" for field in usual) or len(prose) <= 1):
        return usual if len(prose) > 1 else [*dict.fromkeys(usual + prose)]
    raise ThesaurusError(
        f"{spec.paths[0]}: cannot tell which field holds the text. Give --columns one or more of "
        f"{', '.join(field[:30] for field in list(is_prose)[:12])}."
    )


def _records(spec: SourceSpec) -> Iterator[tuple[int, dict[str, list[str]]]]:
    """Each line's number, and its strings by field. A nested field is named like meta.title."""
    for number, line in enumerate(read_lines(spec.paths[0], spec.encoding), 1):
        if line.strip():
            record: dict[str, list[str]] = {}
            try:
                _gather(json.loads(line, strict=False), "", record)
            except (ValueError, RecursionError) as error:
                raise ThesaurusError(
                    f"{spec.paths[0]}, line {number}: not valid JSON. Put one object on each line."
                ) from error
            yield number, record


def _gather(value: Any, field: str, record: dict[str, list[str]]) -> None:
    if isinstance(value, str):
        record.setdefault(field or "text", []).append(value)
    elif isinstance(value, list):
        for item in value:
            _gather(item, field, record)
    elif isinstance(value, dict):
        for key, item in value.items():
            _gather(item, f"{field}.{key}" if field else key, record)
