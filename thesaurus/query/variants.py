"""Terms and segments that the user's sources translate in more than one way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from math import log
from typing import NamedTuple

from thesaurus.data.folding import fold
from thesaurus.errors import ThesaurusError
from thesaurus.query.find import Finder
from thesaurus.query.sentences import Example, Quoter, Sentence
from thesaurus.query.unknown import require
from thesaurus.query.usage import named_sources
from thesaurus.store.read import terminology
from thesaurus.store.read.sources import Source
from thesaurus.store.read.terminology import Way
from thesaurus.store.write.decisions import FORBIDDEN, REJECTED

_LEAST_USUAL = 1.5  # links of the most frequent translation
_LEAST_BACK = 0.3  # of a variant's own links that lead back to the term
_LEAST_CERTAINTY = 0.5  # that a variant means the same as the usual translation
_BEHIND = 0.15  # how much less certain than a term's best variant its others may be
_EXCLUSIVE = 0.62  # the certainty for two nouns that translate nothing but the term
_SETTLED = 0.85  # with this share of the links for the usual translation, one exception counts
_MARKED = 1000  # terms whose examples get highlights, which are most of a long listing's cost
_NOT_LETTERS = re.compile(r"\W+")


@dataclass(frozen=True)
class Rendering:
    translation: str
    count: int
    sources: tuple[str, ...]
    example: Example | None
    status: str | None = None  # preferred or forbidden


@dataclass(frozen=True)
class Variants:
    lang: str
    word: str  # or the text of a segment
    translation_lang: str
    renderings: tuple[Rendering, ...]  # the most frequent first
    kind: str = "term"  # or "segment"


class _Found(NamedTuple):
    weight: float
    into: str
    ways: list[Way]


def same_family(one: str, other: str) -> bool:
    """Whether one word is derived from the other or a compound of it. A short prefix, as in
    Benutzer and Nutzer, makes another word.
    """
    short, long = sorted((fold(one), fold(other)), key=len)
    stem = short[: max(4, len(short) - 2)]
    return long.startswith(stem) or (stem in long and len(long) - len(short) > 3)


def variants(
    finder: Finder, term: str | None, lang: str | None, source: str | None, limit: int | None
) -> list[Variants]:
    """Up to `limit` terms, the surest cases first; then, with no `term`, as many segments."""
    finder.reasons.check_language(lang)
    sources = [s for s in named_sources(finder, source) if s.kind == "parallel"]
    if not sources:
        raise ThesaurusError(
            f"Variants come from parallel text, and {source or 'this thesaurus'} has none. "
            "Add some: thesaurus add DB memory.tmx"
        )
    words = {(entry.lang, entry.word) for entry in require(finder, term, lang)} if term else None
    terms: list[_Found] = []
    segments: list[_Found] = []
    for langs in sorted({source.langs for source in sources}):
        alike = [source for source in sources if source.langs == langs]
        for ours, theirs in langs, langs[::-1]:
            if lang in (None, ours):
                memory = terminology.Direction(finder.db, alike, ours, source is not None)
                asked = None if words is None else [word for k, word in words if k == ours]
                terms += _terms(finder, memory, theirs, asked)
                segments += () if term else _segments(memory, theirs)
    if not terms and (shipped := finder.reasons.left_out("record of how each source translates")):
        raise ThesaurusError(shipped)
    return [
        *_listed(finder, sources, "term", terms, limit),
        *_listed(finder, sources, "segment", segments, limit),
    ]


def _listed(
    finder: Finder, sources: Sequence[Source], kind: str, found: list[_Found], limit: int | None
) -> Iterator[Variants]:
    quoter, names = Quoter(finder), {str(source.id): source.name for source in sources}

    def rendering(way: Way, into: str, marked: bool) -> Rendering:
        named = tuple(names[source] for source in dict.fromkeys(way.sources.split(",")))
        if marked:
            example = quoter.example(
                way.sentence, way.lang, [way.word], [(into, [way.translation])]
            )
        elif kind == "term":
            example = quoter.plain(way.sentence, way.lang)
        else:
            sides = Sentence(way.lang, way.word, ()), Sentence(into, way.translation, ())
            example = Example(named[0], *sides, *way.place)
        status = finder.statuses.of(into, way.translation, way.lang, way.word)
        return Rendering(way.translation, max(round(way.links), 1), named, example, status)

    found.sort(key=lambda each: (-each.weight, each.ways[0][:2], each.into))
    for rank, (_, into, ways) in enumerate(found[:limit]):
        renderings = tuple(rendering(way, into, kind == "term" and rank < _MARKED) for way in ways)
        yield Variants(ways[0].lang, ways[0].word, into, renderings, kind)


def _terms(
    finder: Finder, memory: terminology.Direction, into: str, words: Sequence[str] | None
) -> Iterator[_Found]:
    """A translation is a variant if it means the same as the usual one. Others show that the term
    has several senses, or that a word was linked wrongly.
    """
    total = cache(memory.links_back)

    def status(way: Way) -> str | None:
        return finder.statuses.of(into, way.translation, way.lang, way.word)

    def back(way: Way) -> float:
        return way.links / max(total(way.translation), way.links)

    def certainty(way: Way, usual: Way, scores: dict[str, float], settled: bool) -> float:
        if status(way) == FORBIDDEN or _letters(way.translation) == _letters(usual.translation):
            return 1
        score, is_noun = scores.get(way.translation, 0), way.pos in ("NOUN", "X")
        if (score < _LEAST_CERTAINTY and not is_noun) or back(way) < _LEAST_BACK:
            return 0
        if same_family(way.translation, usual.translation):
            return 0
        if is_noun and (way.links > 1.5 or (settled and way.translation.isalpha())):
            score = max(score, _EXCLUSIVE * back(way) * back(usual))
        # If the usual translation is there too, the word was linked in its place by mistake.
        if score >= _LEAST_CERTAINTY and way.links < 1.5:
            text = memory.translation_of(way.sentence)
            return 0 if fold(usual.translation)[:-1] in fold(text) else score
        return score

    for _, group in groupby(memory.ways(words), lambda way: way[:3]):
        ways = [way for way in group if not finder.statuses.all or status(way) != REJECTED]
        if len(ways) < 2 or ways[0].links < _LEAST_USUAL:
            continue
        usual, *others = ways
        scores = terminology.likeness(finder.db, into, usual.translation_pos, usual.translation)
        settled = usual.links >= _SETTLED * sum(way.links for way in ways)
        rated = [
            (certainty(way, usual, scores, settled), way)
            for way in others
            if fold(way.translation) != fold(usual.translation)
        ]
        best = max((sure for sure, _ in rated), default=0)
        least = max(_LEAST_CERTAINTY, min(best, 0.9) - _BEHIND)
        if kept := [way for sure, way in rated if sure >= least]:
            # Frequency counts for little: two very frequent translations are often two senses.
            weight = min(best, 0.9) ** 5 * log(2 + min(sum(way.links for way in kept), 20))
            if usual.pos == "NOUN":  # these matter most, unless they may be half of a compound
                weight *= 1.3 * min(1, back(usual) / 0.7) ** 2
            yield _Found(weight, into, [usual, *kept])


def _segments(memory: terminology.Direction, into: str) -> Iterator[_Found]:
    """Translations that differ only in case, spaces or punctuation count as one."""
    for text, group in groupby(memory.repeated_segments(), lambda way: way.word):
        alike: dict[str, list[Way]] = {}
        for way in group:
            alike.setdefault(_letters(way.translation), []).append(way)
        if len(alike) > 1 and _letters(text):
            ways = [
                same[0]._replace(links=len(same), sources=",".join(way.sources for way in same))
                if same[1:]
                else same[0]
                for same in sorted(alike.values(), key=len, reverse=True)
            ]
            yield _Found(len(ways), into, ways)


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", fold(text))
