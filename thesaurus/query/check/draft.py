"""Checking a file, in any format that a source may have."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from thesaurus.data.entries import Entry
from thesaurus.data.folding import fold
from thesaurus.data.sources import Segment, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.query.check.findings import Fault, Finding
from thesaurus.query.check.memory import Memory
from thesaurus.query.check.spotting import Spot, Spotter
from thesaurus.query.check.translation import Translated
from thesaurus.query.concordance import Concordance
from thesaurus.query.find import Finder
from thesaurus.query.sentences import Example, Quoter, Sentence
from thesaurus.query.variants import same_family
from thesaurus.readers import open_sources
from thesaurus.store.read import lookups
from thesaurus.store.write.decisions import FORBIDDEN, PREFERRED

_SAME_MEANING = 0.6  # the score from which two nouns count as names for one thing


class Draft(NamedTuple):
    langs: tuple[str, ...]  # the one to check comes last
    segments: list[Segment]


def read(spec: SourceSpec, into: str | None) -> list[Draft]:
    """The texts of the files, one for each language or pair of languages that they hold."""
    drafts = []
    for opened in open_sources(spec):
        if opened.kind in ("parallel", "monolingual") and into in (None, *opened.langs):
            step = -1 if opened.langs[0] == into else 1
            segments = (s for s in opened.records if isinstance(s, Segment))
            turned = [segment._replace(texts=segment.texts[::step]) for segment in segments]
            drafts.append(Draft(opened.langs[::step], turned))
    if not drafts:
        raise ThesaurusError(
            f"{spec.paths[0]} has no text{f' in {into}' if into else ''} to check. "
            "Give a translation or a document."
        )
    return drafts


def check(finder: Finder, drafts: Sequence[Draft]) -> list[Finding]:
    """The findings in the order of the text. Drafts that cannot be checked are left out."""
    reasons = finder.reasons
    pairs = [set(source.langs) for source in reasons.own_sources if source.kind == "parallel"]
    decided = {use.lang for use in finder.statuses.all}

    def can_check(langs: tuple[str, ...]) -> bool:
        by_usage = len(langs) == 1 or (set(langs) in pairs and not reasons.shipped)
        return langs[-1] in decided or (by_usage and langs[-1] in reasons.own_langs)

    if not (known := [draft for draft in drafts if can_check(draft.langs)]):
        langs = drafts[0].langs
        reasons.check_language(langs[-1])
        raise ThesaurusError(
            f"This thesaurus holds no {'-'.join(langs)} segments and no decisions about terms to "
            "check against. Add a memory or a glossary, or use prefer and forbid."
        )
    return [finding for draft in known for finding in _Checker(finder, draft).findings()]


class _Checker:
    def __init__(self, finder: Finder, draft: Draft) -> None:
        self._finder, self._draft, self._statuses = finder, draft, finder.statuses
        self._lang, self._into = draft.langs[0], draft.langs[-1]
        self._memory, self._quoter = Memory(finder, self._lang, self._into), Quoter(finder)
        self._example, self._synonyms = cache(self._find_example), cache(self._find_synonyms)
        self._is_forbidden = cache(self._forbidden)

    def findings(self) -> Iterator[Finding]:
        translated = len(self._draft.langs) > 1
        sources, targets = Spotter(self._finder, self._lang), Spotter(self._finder, self._into)
        spotted = [targets.spots(segment.texts[-1]) for segment in self._draft.segments]
        counts = Counter(word.term for words in spotted for word in words)
        for segment, words in zip(self._draft.segments, spotted, strict=True):
            if translated:
                terms = sources.spots(segment.texts[0])
                pair = Translated(self._memory, self._statuses, segment.texts, terms, words)
                faults = list(pair.faults())
                alone = (w for w in words if self._is_forbidden(w.term) and not pair.allows(w))
                faults += [Fault("forbidden", None, word, self._instead(word)) for word in alone]
            else:
                faults = list(filter(None, (self._fault(word, counts) for word in words)))
            for fault in _distinct(faults):
                yield self._finding(segment, fault)

    def _forbidden(self, term: str) -> bool:
        """Whether the term is forbidden anywhere. With no source text to tell what it stands for,
        a forbidden translation counts too, unless it is the usual one of something else.
        """
        if status := self._statuses.of(self._into, term):
            return status == FORBIDDEN
        uses = self._statuses.uses(self._into, term)
        if self._lang != self._into or {self._statuses.all[use] for use in uses} != {FORBIDDEN}:
            return False
        meanings = Memory(self._finder, self._into, uses[0].of_lang).renderings(self._into, term)
        return not meanings or fold(meanings[0]) in {fold(use.of_term) for use in uses}

    def _find_synonyms(self, term: str, pos: str) -> list[str]:
        synonyms = lookups.synonyms(self._finder.db, Entry(self._into, term, pos, 0))
        return [synonym.word for synonym in synonyms if synonym.score >= _SAME_MEANING]

    def _instead(self, word: Spot) -> str:
        """What to write for a forbidden word: a preferred term, or else its best synonym."""
        statuses = self._statuses
        siblings = [
            other.term
            for use in statuses.uses(self._into, word.term)
            for other in (statuses.translations(use.of_lang, use.of_term) if use.of_term else ())
            if other.lang == self._into and statuses.all[other] == PREFERRED
        ]
        allowed = [s for s in self._synonyms(word.term, word.pos) if not self._is_forbidden(s)]
        allowed.sort(key=lambda synonym: statuses.of(self._into, synonym) != PREFERRED)
        return next(iter(siblings + allowed), "")

    def _fault(self, word: Spot, counts: Counter[str]) -> Fault | None:
        """What is wrong with a word of a text that has no source."""
        if self._is_forbidden(word.term):
            return Fault("forbidden", None, word, self._instead(word))
        if not word.pos or self._is_preferred(word.term):
            return None
        for synonym in self._synonyms(word.term, word.pos):
            if self._statuses.of(self._into, synonym) == PREFERRED:
                return Fault("not preferred", None, word, synonym)
            ahead = self._standing(synonym, word.pos, counts) > self._standing(*word[:2], counts)
            is_term = word.pos in ("NOUN", "X") and not same_family(word.term, synonym)
            if is_term and counts[synonym] and ahead and not self._is_forbidden(synonym):
                return Fault("mixed", None, word, synonym)
        return None

    def _is_preferred(self, term: str) -> bool:
        return any(
            self._statuses.all[u] == PREFERRED for u in self._statuses.uses(self._into, term)
        )

    def _standing(self, term: str, pos: str, counts: Counter[str]) -> tuple[bool, int, int, str]:
        frequency = lookups.entry(self._finder.db, self._into, pos, term).frequency
        return self._is_preferred(term), counts[term], frequency, term

    def _finding(self, segment: Segment, fault: Fault) -> Finding:
        sides = [
            Sentence(lang, text, (spot.span,) if spot else ())
            for lang, text, spot in (
                (self._lang, segment.texts[0], fault.term),
                (self._into, segment.texts[-1], fault.found),
            )
        ]
        term = fault.term.term if fault.term else ""
        found = segment.texts[-1][slice(*fault.found.span)] if fault.found else ""
        source = sides[0] if len(segment.texts) > 1 else None
        return Finding(
            segment.number, segment.file, segment.unit, fault.kind, term, found, fault.usual,
            source, sides[1], self._example(term, fault.usual) if fault.usual else None,
        )  # fmt: skip

    def _find_example(self, term: str, usual: str) -> Example | None:
        if term and (sentence := self._memory.example(term, usual)) is not None:
            return self._quoter.example(sentence, self._lang, [term], [(self._into, [usual])])
        concordance = Concordance(self._finder, self._finder.reasons.own_sources, False)
        entries = self._finder.find(usual, self._into)
        return next(concordance.best(entries[0]), None) if entries else None


def _distinct(faults: Sequence[Fault]) -> list[Fault]:
    """One for each word of the text, a forbidden one first; in the order of the text."""
    kept: list[Fault] = []
    for fault in sorted(faults, key=lambda fault: fault.kind != "forbidden"):
        found = fault.found
        if not (found and any(other.found and found.is_within(other.found) for other in kept)):
            kept.append(fault)
    return sorted(kept, key=lambda fault: fault.found.start if fault.found else 0)
