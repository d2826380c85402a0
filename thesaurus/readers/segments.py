"""Turns the raw texts that a reader finds into clean segments, and counts what is left out."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from thesaurus.data.sources import Kind, OpenedSource, Segment, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.clean import clean, keep_tokens
from thesaurus.readers.links import attach_links
from thesaurus.readers.names import file_name, source_name
from thesaurus.readers.sentences import split_sentences

MAX_SEGMENT_LENGTH = 4_000
TOO_LONG = f"longer than {MAX_SEGMENT_LENGTH:,} characters"
# Markup may be most of a segment, but a pair this long is not worth cleaning.
_MAX_RAW_LENGTH = 5 * MAX_SEGMENT_LENGTH
# A segment's line or id, and either a raw text for each language or the reason to skip it.
RawSegment = tuple[int | str, Sequence[str] | str]


def text_reading(
    spec: SourceSpec, langs: tuple[str, ...], rows: Iterable[RawSegment]
) -> OpenedSource:
    """A source of plain segments."""
    if spec.links:
        tokenised = (Segment(tuple(map(keep_tokens, row)), unit=unit) for unit, row in rows)
        return segment_reading(spec, langs, tokenised)
    skipped: Counter[str] = Counter()
    segments = cleaned(enumerate(rows, 1), file_name(spec), langs, skipped)
    return OpenedSource(source_name(spec), kind_of(langs), langs, segments, skipped)


def segment_reading(
    spec: SourceSpec, langs: tuple[str, ...], segments: Iterable[Segment]
) -> OpenedSource:
    """A source whose tokens are fixed, by annotation or by word links, so is not cleaned."""
    if spec.links:
        if len(langs) != 2:
            raise ThesaurusError(
                f"{spec.paths[0]}: word links need two languages. Name both sides of the pair, "
                "or leave out --links."
            )
        segments = attach_links(segments, spec.links)
    skipped: Counter[str] = Counter()
    usable = (
        segment._replace(file=file_name(spec), unit=segment.unit or number, number=number)
        for number, segment in enumerate(segments, 1)
        if _usable(segment.texts, skipped)
    )
    return OpenedSource(source_name(spec), kind_of(langs), langs, usable, skipped)


def document_reading(
    spec: SourceSpec, lang: str, paragraphs: Iterable[tuple[int, str]]
) -> OpenedSource:
    """A monolingual source of the sentences in paragraphs, each given with its line or number."""
    sentences = (
        (unit, sentence)
        for unit, raw in paragraphs
        for sentence in split_sentences(
            clean(unicodedata.normalize("NFC", raw)), lang, MAX_SEGMENT_LENGTH
        )
        if any(map(str.isalpha, sentence))
    )
    file = file_name(spec)
    segments = (
        Segment((sentence,), None, None, file, unit, number)
        for number, (unit, sentence) in enumerate(sentences, 1)
    )
    return OpenedSource(source_name(spec), "monolingual", (lang,), segments)


def kind_of(langs: tuple[str, ...]) -> Kind:
    return "parallel" if len(langs) == 2 else "monolingual"


def cleaned(
    rows: Iterable[tuple[int, RawSegment]], file: str, langs: Sequence[str], skipped: Counter[str]
) -> Iterator[Segment]:
    """The usable segments among numbered raw ones. Long monolingual text is cut into sentences."""
    is_pair = len(langs) == 2
    for number, (unit, row) in rows:
        if isinstance(row, str):
            skipped[row] += 1
        elif is_pair and (len(row[0]) > _MAX_RAW_LENGTH or len(row[1]) > _MAX_RAW_LENGTH):
            skipped[TOO_LONG] += 1
        else:
            texts = (clean(row[0]), clean(row[1])) if is_pair else (clean(row[0]),)
            if not is_pair and len(texts[0]) > MAX_SEGMENT_LENGTH:
                for sentence in split_sentences(texts[0], langs[0], MAX_SEGMENT_LENGTH):
                    yield Segment((sentence,), None, None, file, unit, number)
            elif _usable(texts, skipped):  # the tuple's own constructor takes half the time
                yield tuple.__new__(Segment, (texts, None, None, file, unit, number))


def _usable(texts: tuple[str, ...], skipped: Counter[str]) -> bool:
    if "" in texts:
        skipped["one side empty" if any(texts) else "no text"] += 1
    elif len(texts[0]) > MAX_SEGMENT_LENGTH or len(texts[-1]) > MAX_SEGMENT_LENGTH:
        skipped[TOO_LONG] += 1
    else:
        return True
    return False
