"""Finds the paragraphs of plain text, and cuts paragraphs into sentences."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import pairwise

from thesaurus.language import profile_of

_CLOSERS = "\"'”“’»«)\\]」』）"
_END = re.compile(rf"(?<![.!?…])[.!?…।؟]++[{_CLOSERS}]*+ |[。！？]++[」』）”]*+ ?")
_ENDS_SENTENCE = re.compile(rf"[.!?…:।؟。！？][{_CLOSERS}]*$")
_ABBREVIATIONS = """
    mr mrs ms dr prof st sr jr vs cf fig figs eq no nos vol ch sec pp approx incl dept mt al
    abb abs bzw ca evtl ggf inkl nr sog vgl bspw hr fr kap tab mio mrd mme mlle sra srta sig dott
""".split()
# An initial, e.g. or z.B., the ordinal in "am 3. Mai", or one of the words above.
_ABBREVIATED = re.compile(rf"(?i)(?<![^ (.])(?:[^\W\d_]|{'|'.join(_ABBREVIATIONS)})$")
_ORDINAL = re.compile(r"(?<![^ (])\d\d?$")
_WRITE_ORDINALS_WITH_A_DOT = "cs da de et fi hr hu is lv nb nn pl sk sl sr tr".split()
_ITEM = re.compile(r"\s*(?:[-*+•–]|\d{1,3}[.)])\s+")
_RULE = re.compile(r"\s*([-=~_*#^])\1{2,}\s*")


def split_sentences(paragraph: str, lang: str, longest: int) -> Iterator[str]:
    """The sentences of a clean paragraph. One over `longest` characters is cut at spaces."""
    cuts = [end.end() for end in _END.finditer(paragraph) if _is_end(paragraph, end, lang)]
    for start, stop in pairwise([0, *cuts, len(paragraph)]):
        sentence = paragraph[start:stop].strip()
        if len(sentence) > longest:
            yield from textwrap.wrap(sentence, longest // 4, break_on_hyphens=False)
        elif sentence:
            yield sentence


def _is_end(text: str, end: re.Match[str], lang: str) -> bool:
    before = text[max(end.start() - 10, 0) : end.start()]
    if end[0] == ". " and before.endswith(" "):  # tokenised text, which may be in lower case
        return True
    if text[end.end() : end.end() + 1].islower():
        return False
    is_ordinal = lang in _WRITE_ORDINALS_WITH_A_DOT and _ORDINAL.search(before)
    return end[0] != ". " or not (is_ordinal or _ABBREVIATED.search(before))


def is_wrapped(lines: list[str]) -> bool:
    """Whether line breaks often fall where a line was full, in the middle of a sentence."""
    lines = [line.rstrip() for line in lines if not _RULE.fullmatch(line)]
    lengths = sorted(len(line) for line in lines if line)
    broken = [line for line, following in pairwise(lines) if line and following]
    if not broken or not 20 <= (width := lengths[len(lengths) * 9 // 10]) <= 200:
        return False
    full = [line for line in broken if len(line) > 0.6 * width and not _ENDS_SENTENCE.search(line)]
    ends = len(_END.findall(" ".join(lines) + " "))
    return 3 * len(full) > len(broken) and 6 * ends >= len(full)


def has_paragraphs(lines: list[str]) -> bool:
    """Whether most of the text is on lines of several sentences."""
    long = (line for line in lines if len(line) > 40 and _END.search(line, 0, len(line) - 2))
    return 2 * sum(map(len, long)) > sum(map(len, lines))


def paragraphs_in(lines: Iterable[str], lang: str, wrapped: bool) -> Iterator[tuple[int, str]]:
    """Each paragraph or list item, with the number of its first line."""
    first, held = 0, list[str]()
    for number, line in enumerate(lines, 1):
        item = _ITEM.match(line)
        if item and item[0][-2] == "." and held and held[-1][-1].islower() and len(held[-1]) > 40:
            item = None  # the number ends a wrapped sentence
        text = "" if _RULE.fullmatch(line) else line[item.end() if item else 0 :].strip()
        # Joining stops now and then, as a file need have no blank line.
        is_long = len(held) > 200 and (_ENDS_SENTENCE.search(held[-1]) or len(held) > 2_000)
        if held and (item or not text or not wrapped or is_long):
            yield first, profile_of(lang).join(*held)
            held = []
        if text:
            first = first if held else number
            held.append(text)
    if held:
        yield first, profile_of(lang).join(*held)
