"""Word links in the Pharaoh format: a line of `0-0 1-2` for each segment."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from thesaurus.data.sources import Segment
from thesaurus.errors import ThesaurusError
from thesaurus.readers.clean import flatten
from thesaurus.readers.parallel import side_by_side
from thesaurus.readers.text import read_lines

_LINK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


def attach_links(segments: Iterable[Segment], path: Path) -> Iterator[Segment]:
    lines = map(flatten, read_lines(path))
    rows = side_by_side([lines, segments], [path, "the source"])
    for number, (line, segment) in enumerate(rows, 1):
        yield segment._replace(links=_parse(line, segment, f"{path}, line {number}"))


def _parse(line: str, segment: Segment, where: str) -> tuple[tuple[int, int], ...]:
    first, second = map(len, segment.words or [text.split() for text in segment.texts])
    links: dict[tuple[int, int], None] = {}
    for written in line.split():
        if not (match := _LINK.fullmatch(written)):
            raise ThesaurusError(
                f"{where}: {written[:40]!r} is not a word link. Write links as 0-0 1-2."
            )
        link = int(match[1]), int(match[2])
        if link[0] >= first or link[1] >= second:
            raise ThesaurusError(
                f"{where}: link {written} is out of range, as the sides have {first} and "
                f"{second} tokens. Count from 0, and put the first side's token first."
            )
        links[link] = None
    return tuple(links)
