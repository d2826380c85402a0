"""Terms that the sources translate in more than one way."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from thesaurus.data.entries import PARTS_OF_SPEECH, Entry
from thesaurus.data.folding import fold
from thesaurus.errors import ThesaurusError
from thesaurus.query.find import Finder
from thesaurus.query.sentences import Example, Quoter
from thesaurus.query.unknown import require
from thesaurus.query.usage import named_sources
from thesaurus.store.read import usage
from thesaurus.store.read.sources import Source

_LEAST_SHARE = 0.03  # of a term's links; rarer renderings of a frequent term are mostly slips
_MARKED = 1000  # terms whose examples get highlights, which are most of a long listing's cost


@dataclass(frozen=True)
class Rendering:
    translation: str
    count: int
    sources: tuple[str, ...]
    example: Example | None


@dataclass(frozen=True)
class Variants:
    lang: str
    word: str
    translation_lang: str
    renderings: tuple[Rendering, ...]  # the most frequent first


class _Way(NamedTuple):
    links: float
    rows: list[usage.RenderingRow]  # the most frequent first


def variants(
    finder: Finder, term: str | None, lang: str | None, source: str | None, limit: int | None
) -> list[Variants]:
    finder.reasons.check_language(lang)
    sources = [s for s in named_sources(finder, source) if s.kind == "parallel"]
    if not sources:
        raise ThesaurusError(
            f"Variants come from parallel text, and {source or 'this thesaurus'} has none. "
            "Add some: thesaurus add DB memory.tmx"
        )
    found = [
        (sum(way.links for way in ways[1:]), word_lang, word, other, ways)
        for (word_lang, word, other), rows in _terms(finder, sources, term, lang)
        if len(ways := _ways(rows)) > 1
    ]
    if not found and (shipped := finder.reasons.left_out("record of how each source translates")):
        raise ThesaurusError(shipped)
    found.sort(key=lambda variant: (-variant[0], variant[1:4]))
    quoter, names = Quoter(finder), {source.id: source.name for source in sources}

    def rendering(way: _Way, other: str, marked: bool) -> Rendering:
        best = way.rows[0]
        words, translations = ([best.word], [(other, [best.translation])]) if marked else ([], [])
        return Rendering(
            best.translation,
            max(round(way.links), 1),
            tuple(dict.fromkeys(names[usage.source_of(row.sentence)] for row in way.rows)),
            quoter.example(best.sentence, best.lang, words, translations),
        )

    return [
        Variants(word_lang, word, other, tuple(rendering(way, other, n < _MARKED) for way in ways))
        for n, (_, word_lang, word, other, ways) in enumerate(found[:limit])
    ]


def _terms(
    finder: Finder, sources: Sequence[Source], term: str | None, lang: str | None
) -> Iterator[tuple[tuple[str, str, str], list[usage.RenderingRow]]]:
    """The renderings of each term into each language, whatever its part of speech."""
    words: list[Entry | None] = [None]
    if term:
        lemmas = {(entry.lang, entry.word) for entry in require(finder, term, lang)}
        words = [Entry(*lemma, pos, 0) for lemma in sorted(lemmas) for pos in PARTS_OF_SPEECH]
    for langs in sorted({source.langs for source in sources}):
        streams = [
            usage.renderings(finder.db, source.id, word)
            for source in sources
            if source.langs == langs
            for word in words
        ]
        merged = heapq.merge(*streams, key=lambda row: row[:2])
        for (word_lang, word), rows in groupby(merged, lambda row: row[:2]):
            if lang in (None, word_lang):
                yield (word_lang, word, langs[langs[0] == word_lang]), list(rows)


def _ways(rows: Sequence[usage.RenderingRow]) -> list[_Way]:
    if len(rows) < 2:
        return []
    by_spelling: dict[str, list[usage.RenderingRow]] = {}
    for row in sorted(rows, key=lambda row: -row.links):
        if row.translation_pos in (*PARTS_OF_SPEECH, "PROPN"):
            by_spelling.setdefault(fold(row.translation), []).append(row)
    ways = [_Way(sum(row.links for row in same), same) for same in by_spelling.values()]
    least = _LEAST_SHARE * sum(way.links for way in ways)
    return sorted((way for way in ways if way.links >= least), key=lambda way: -way.links)
