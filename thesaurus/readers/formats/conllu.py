"""Annotated sentences in CoNLL-U: one file, or two that are parallel."""

import re
from collections.abc import Iterator
from pathlib import Path

from thesaurus.data.sources import OpenedSource, ParsedWord, Segment, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.clean import flatten
from thesaurus.readers.languages import choose_languages, language_in_name
from thesaurus.readers.parallel import side_by_side
from thesaurus.readers.segments import segment_reading
from thesaurus.readers.text import read_lines

Sentence = tuple[str, tuple[ParsedWord, ...]]
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_TEXT_COMMENT = re.compile(r"#\s*text\s*=(.*)")


def read(spec: SourceSpec) -> OpenedSource:
    found = [language_in_name(path, loosely=True) for path in spec.paths]
    langs = choose_languages(spec, found)
    return segment_reading(spec, langs, _segments(spec))


def _segments(spec: SourceSpec) -> Iterator[Segment]:
    files = [_sentences(path, spec.encoding) for path in spec.paths]
    for sides in side_by_side(files, spec.paths, "sentences"):
        texts, words = zip(*sides, strict=True)
        yield Segment(texts, words)


def _sentences(path: Path, encoding: str | None) -> Iterator[Sentence]:
    text = ""
    rows: list[tuple[int, list[str]]] = []
    for number, line in enumerate(map(str.strip, read_lines(path, encoding)), 1):
        if line.startswith("#"):
            if comment := _TEXT_COMMENT.match(line):
                text = comment[1]
        elif flatten(line):
            fields = line.split("\t")
            if _RANGE_OR_EMPTY_NODE.fullmatch(fields[0]):
                continue
            if len(fields) != 10:
                raise ThesaurusError(
                    f"{path}, line {number}: CoNLL-U has 10 tab-separated fields, but this line "
                    f"has {len(fields)}. Correct the line, with _ for an empty field."
                )
            if fields[0] != str(len(rows) + 1):
                raise ThesaurusError(
                    f"{path}, line {number}: expected word {len(rows) + 1}, not {fields[0][:20]!r}."
                    " Number words from 1, and put a blank line after each sentence."
                )
            rows.append((number, fields))
        elif rows:
            yield _sentence(path, text, rows)
            text, rows = "", []
    if rows:
        yield _sentence(path, text, rows)


def _sentence(path: Path, text: str, rows: list[tuple[int, list[str]]]) -> Sentence:
    positions = {fields[0]: index for index, (_, fields) in enumerate(rows)}
    words = []
    for index, (number, (_, form, lemma, pos, tag, _, head, relation, _, _)) in enumerate(rows):
        if head not in positions and head not in ("0", "_"):
            raise ThesaurusError(
                f"{path}, line {number}: head {head[:20]!r} is not one of the sentence's "
                f"{len(rows)} words. Give a word's number, or 0 for the root."
            )
        lemma, pos, tag, relation = map(_known, (lemma, pos, tag, relation))
        head_index = positions.get(head, index)
        words.append(ParsedWord(flatten(form) or "_", lemma, pos, tag, head_index, relation))
    return flatten(text) or " ".join(word.form for word in words), tuple(words)


def _known(field: str) -> str:
    return "" if field == "_" else flatten(field)
