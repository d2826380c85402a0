"""The terms of a translated segment that depart from the decisions or from the memory."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf, log
from operator import mul
from typing import NamedTuple

from thesaurus.data.folding import fold
from thesaurus.query.check.findings import Fault
from thesaurus.query.check.memory import Habit, Memory
from thesaurus.query.check.spotting import TOKEN, Spot, spaced
from thesaurus.store.statuses import Statuses
from thesaurus.store.write.decisions import FORBIDDEN, PREFERRED, REJECTED

_UNSETTLED = 0.45  # the share of a term's segments that lack its usual translation
_RARE = 5  # occurrences in the memory; an unlisted word that has more is no content word
_EXPLAINING = 8  # a word is accounted for if the source has one of this many of its translations
_THRESHOLD = 11.2  # the log odds from which a word is reported


class _Signs(NamedTuple):
    """What speaks for a word wrongly standing for a term. The defaults are the weights: log odds,
    rounded from a logistic regression on planted terms. benchmarks/check.py measures them.
    """

    log_departures: float = -0.55
    log_departures_here: float = -0.65
    log_segments: float = 0.6  # that the memory has with the term
    log_length: float = -0.4  # a long segment has more words that stray by chance
    several_usual: float = -1.1
    is_noun: float = 1.4
    usual_in_other_term: float = -2.8
    is_synonym: float = 4.3  # of the usual translation, as the next two are compared with that
    same_pos: float = 0.75
    same_case: float = 2.4
    new_to_memory: float = 1.2
    seen_with_term: float = -1.6
    explained: float = -3.4
    distance: float = -2.6  # from the term's place, in lengths of the segment
    usual_fits_before: float = 2.1  # the memory has the usual one after the same word
    usual_fits_after: float = 1.0


def _is_term(spot: Spot) -> bool:
    return spot.pos not in ("", "ADV") and (len(spot.term) > 1 or not spot.term.isascii())


class Translated:
    """One segment: its two texts, and the terms that were spotted in each."""

    def __init__(
        self,
        memory: Memory,
        statuses: Statuses,
        texts: Sequence[str],
        terms: list[Spot],
        words: list[Spot],
    ) -> None:
        self._memory, self._statuses = memory, statuses
        self._lang, self._into = memory.lang, memory.into
        self._source, self._target = (spaced(text).split() for text in texts)
        self._written, self._spaced = texts[1], spaced(texts[1])
        self._terms, self._words = terms, words

    def faults(self) -> Iterator[Fault]:
        """At most one for each term. A term within a longer one that was judged is left to that."""
        judged: list[Spot] = []
        seen: set[str] = set()
        for term in self._terms:
            if fold(term.term) in seen or any(map(term.is_within, judged)):
                continue
            seen.add(fold(term.term))
            preferred, habit = self._preferred(term), self._memory.habit(term.term)
            fault = self._forbidden(term, [*preferred, *habit.usual, ""][0])
            if preferred:
                judged.append(term)
                fault = fault or self._not_preferred(term, habit, preferred)
            elif not fault and habit.departures < _UNSETTLED and _is_term(term):
                lacking = self._count(habit.usual) < self._needed(term, habit)
                odds, word = self._substitute(term, habit) if lacking else (-inf, None)
                if odds > _THRESHOLD:
                    fault = Fault("unusual", term, word, habit.usual[0])
                    judged.append(term)
            if fault:
                yield fault._replace(found=fault.found and self._whole(fault.found, term))

    def _whole(self, word: Spot, term: Spot) -> Spot:
        """The word; or the whole term, if the word is part of an untranslated copy of that."""
        copy = self._source[term.start : term.end]
        places = [token.span() for token in TOKEN.finditer(self._written)]
        for start in range(max(word.end - len(copy), 0), word.start + 1):
            if self._target[start : (end := start + len(copy))] == copy:
                return Spot(term.term, "", start, end, (places[start][0], places[end - 1][1]))
        return word

    def allows(self, word: Spot) -> bool:
        """Whether the word is preferred as the translation of one of the source's terms."""
        return any(self._status(word.term, term) == PREFERRED for term in self._terms)

    def _status(self, translation: str, term: Spot) -> str | None:
        return self._statuses.of(self._into, translation, self._lang, term.term)

    def _decided(self, term: Spot) -> list[str]:
        uses = self._statuses.translations(self._lang, term.term)
        return [use.term for use in uses if use.lang == self._into]

    def _preferred(self, term: Spot) -> list[str]:
        """The term's preferred translations: for it alone, or as terms in their own right."""
        if not self._statuses.all:
            return []
        candidates = dict.fromkeys(self._decided(term) + self._memory.candidates(term.term))
        return [t for t in candidates if self._status(t, term) == PREFERRED]

    def _forbidden(self, term: Spot, usual: str) -> Fault | None:
        decided = set(map(fold, self._decided(term)))
        for word in self._words:
            status = self._status(word.term, term) if fold(word.term) in decided else None
            if status in (FORBIDDEN, REJECTED) and not self._is_explained(word, term):
                return Fault("forbidden", term, word, usual)
        return None

    def _not_preferred(self, term: Spot, habit: Habit, preferred: list[str]) -> Fault | None:
        # Another translation is no use of the preferred one, though Benutzer contains Nutzer.
        rivals = {t for t in habit.usual if fold(t) not in map(fold, preferred)}
        used = [word for word in self._words if word.term in rivals]
        if self._count(preferred) > self._count(preferred, spaced(" ".join(w.term for w in used))):
            return None
        word = used[0] if used else self._substitute(term, habit._replace(usual=(*preferred,)))[1]
        is_likely = word and (used or not self._is_explained(word, term))
        return Fault("not preferred", term, word if is_likely else None, preferred[0])

    def _count(self, translations: Sequence[str], text: str = "") -> int:
        return sum(self._memory.count(self._into, t, text or self._spaced) for t in translations)

    def _needed(self, term: Spot, habit: Habit) -> int:
        """How often the usual translation should occur: Symbolleiste, for toolbar, is no Symbol."""
        others = {
            translation
            for other, translation in self._usual_pairs
            if self._memory.contains(translation, habit.usual[0])
            if not (translation in habit.usual or other.is_within(term) or term.is_within(other))
        }
        return self._occurrences(term) + len(others)

    @cached_property
    def _usual_pairs(self) -> list[tuple[Spot, str]]:
        """The terms whose usual translations are there, each with those."""
        habits = ((term, self._memory.habit(term.term)) for term in self._terms)
        return [
            (term, translation)
            for term, habit in habits
            for translation in habit.usual
            if habit.departures < _UNSETTLED and self._count([translation])
        ]

    def _occurrences(self, term: Spot) -> int:
        return sum(other.term == term.term for other in self._terms)

    def _substitute(self, term: Spot, habit: Habit) -> tuple[float, Spot | None]:
        """The word that most likely stands for the term, with the log odds that it is wrong."""
        memory, usual = self._memory, habit.usual[0]
        pos, synonyms = memory.kind_and_synonyms(habit.usual)
        key, seen = spaced(usual), memory.translated(term.term)
        here = self._departures_here(term)
        elsewhere = self._count(habit.usual) >= self._occurrences(term)
        place = (term.start + term.end) / 2 / len(self._source)
        best: tuple[float, Spot | None] = -inf, None
        for word in self._words:
            own = f" {' '.join(self._target[word.start : word.end])} "
            before, after = ["", *self._target][word.start], [*self._target, ""][word.end]
            frequency = min(memory.target_tokens[token] for token in own.split())
            same_case = self._written[word.span[0]].isupper() == usual[0].isupper()
            is_new = frequency < _RARE and (same_case or not word.start)
            is_synonym = fold(word.term) in synonyms
            if not (is_synonym or word.pos == pos or is_new) or self._count(habit.usual, own):
                continue
            signs = _Signs(
                log_departures=log(habit.departures),
                log_departures_here=log(here),
                log_segments=log(habit.segments or 1),
                log_length=log(len(self._target)),
                several_usual=len(habit.usual) > 1,
                is_noun=pos in ("NOUN", "X"),
                usual_in_other_term=elsewhere,
                is_synonym=is_synonym,
                same_pos=word.pos == pos or (not word.pos and same_case),
                same_case=same_case,
                new_to_memory=not frequency,
                seen_with_term=own in seen,
                explained=self._is_explained(word, term),
                distance=abs((word.start + word.end) / 2 / len(self._target) - place),
                usual_fits_before=f" {before}{key}" in seen and f" {before}{own}" not in seen,
                usual_fits_after=f"{key}{after} " in seen and f"{own}{after} " not in seen,
            )
            odds = sum(map(mul, signs, _Signs()))
            if odds > best[0]:
                best = odds, word
        return best

    def _departures_here(self, term: Spot) -> float:
        """The chance of a sound departure beside the left or the right neighbour; the higher."""
        reaches = (term.start - 1, term.end), (term.start, term.end + 1)
        phrases = [self._source[a:b] for a, b in reaches if a >= 0 and b <= len(self._source)]
        chances = (self._memory.departures_in(term.term, f" {' '.join(p)} ") for p in phrases)
        return max(chances, default=self._memory.habit(term.term).departures)

    def _is_explained(self, word: Spot, term: Spot) -> bool:
        """Whether the word translates or copies something in the source other than the term."""
        taken = {at for t in self._terms if t.term == term.term for at in range(t.start, t.end)}
        rest = f" {' '.join(token for at, token in enumerate(self._source) if at not in taken)} "
        meanings = word.term, *self._memory.renderings(self._into, word.term)[:_EXPLAINING]
        return any(self._memory.count(self._lang, meaning, rest) for meaning in meanings)
