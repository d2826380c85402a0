"""Turns the raw texts that a reader finds into clean segments, and counts what is left out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from thesaurus.data.sources import Kind, OpenedSource, Segment, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.clean import clean, keep_tokens
from thesaurus.readers.links import attach_links

MAX_SEGMENT_LENGTH = 4_000
TOO_LONG = f"longer than {MAX_SEGMENT_LENGTH:,} characters"
# Markup may be most of a segment, but one this long is not worth cleaning.
_MAX_RAW_LENGTH = 5 * MAX_SEGMENT_LENGTH


def source_name(spec: SourceSpec) -> str:
    return spec.name or spec.paths[0].name.lstrip(".").partition(".")[0]


def text_reading(
    spec: SourceSpec,
    langs: tuple[str, ...],
    rows: Iterable[Sequence[str]],
    skipped: Counter[str] | None = None,
) -> OpenedSource:
    """A source of plain segments. Each row has one raw text for each of `langs`."""
    skipped = Counter() if skipped is None else skipped
    if spec.links:
        tokenised = (Segment(tuple(map(keep_tokens, row))) for row in rows)
        return segment_reading(spec, langs, tokenised, skipped)
    return OpenedSource(source_name(spec), _kind(langs), langs, _cleaned(rows, skipped), skipped)


def segment_reading(
    spec: SourceSpec, langs: tuple[str, ...], segments: Iterable[Segment], skipped: Counter[str]
) -> OpenedSource:
    """A source whose tokens are fixed, by annotation or by word links, so is not cleaned."""
    if spec.links:
        if len(langs) != 2:
            raise ThesaurusError(
                f"{spec.paths[0]}: word links need two languages. Name both sides of the pair, "
                "or leave out --links."
            )
        segments = attach_links(segments, spec.links)
    usable = (segment for segment in segments if _usable(segment.texts, skipped))
    return OpenedSource(source_name(spec), _kind(langs), langs, usable, skipped)


def _kind(langs: tuple[str, ...]) -> Kind:
    return "parallel" if len(langs) == 2 else "monolingual"


def _cleaned(rows: Iterable[Sequence[str]], skipped: Counter[str]) -> Iterator[Segment]:
    for row in rows:
        texts = tuple([clean(text) if len(text) <= _MAX_RAW_LENGTH else text for text in row])
        if _usable(texts, skipped):
            yield Segment(texts)


def _usable(texts: tuple[str, ...], skipped: Counter[str]) -> bool:
    if "" in texts:
        skipped["one side empty" if any(texts) else "no text"] += 1
    elif len(texts[0]) > MAX_SEGMENT_LENGTH or len(texts[-1]) > MAX_SEGMENT_LENGTH:
        skipped[TOO_LONG] += 1
    else:
        return True
    return False
