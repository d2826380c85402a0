"""How the user's translations usually render a term.

Word links only propose the translations. How settled they are is counted in the segments
themselves, by the same loose match that a new segment gets, so that its errors cancel out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from thesaurus.data.entries import PARTS_OF_SPEECH
from thesaurus.data.folding import fold
from thesaurus.query.check.spotting import spaced
from thesaurus.query.find import Finder
from thesaurus.store.read import lookups, terminology, usage
from thesaurus.store.write.decisions import FORBIDDEN, REJECTED

_MOST_SEGMENTS = 300_000  # the newest are enough to show what is usual
_SAMPLE = 300  # segments for each term
_CANDIDATES = 6
_LEAST_LINKS = 0.05  # a candidate's share of the term's links
_ESTABLISHED = 0.15  # with this share of a term's segments, a second translation is usual too
_STEM = 5  # letters that are never taken for an ending


class Habit(NamedTuple):
    usual: tuple[str, ...]  # translations, the most frequent first
    departures: float  # the chance that a sound translation has none of them
    segments: int  # that this was counted in


class Memory:
    """The user's parallel text from one language into another. Texts are given as `spaced`."""

    def __init__(self, finder: Finder, lang: str, into: str) -> None:
        self._finder, self._db, self.lang, self.into = finder, finder.db, lang, into
        sources = [
            source
            for source in finder.reasons.own_sources
            if source.kind == "parallel" and {lang, into} == set(source.langs)
        ]
        self._direction = terminology.Direction(finder.db, sources, lang)
        self.habit, self.renderings = cache(self._habit), cache(self._renderings)
        self.kind_and_synonyms = cache(self._kind_and_synonyms)
        self._forms, self._links = cache(self._read_forms), cache(self._read_links)
        self._segments_with = cache(self._find_segments)
        self.departures_in, self.contains = cache(self._departures_in), cache(self._contains)

    @cached_property
    def _segments(self) -> list[tuple[int, str, str]]:
        rows = self._direction.newest_segments(_MOST_SEGMENTS)
        return [(number, spaced(source), target) for number, source, target in rows]

    @cached_property
    def _index(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for at, (_, source, _) in enumerate(self._segments):
            for token in set(source.split()):
                index[token].append(at)
        return index

    @cached_property
    def _targets(self) -> list[str]:
        return [spaced(target) for _, _, target in self._segments]

    @cached_property
    def target_tokens(self) -> Counter[str]:
        return Counter("".join(self._targets).split())

    def _read_forms(self, lang: str, term: str) -> list[tuple[str, ...]]:
        """The ways to write the term, each as pieces that a text must all hold."""
        words = spaced(term).split()
        stems = tuple(
            word[: max(_STEM, len(word) - 3)] if len(word) >= _STEM - 1 else f" {word}"
            for word in words
        )
        forms = [
            tuple(f" {token} " for token in spaced(key).split())
            for key in usage.form_keys(self._db, lang, term)
        ]
        return [stems, *(f for f in forms if not all(stem in "".join(f) for stem in stems))]

    def count(self, lang: str, term: str, text: str) -> int:
        """How often the text has the term: in any form, in a compound, or in a derived word."""
        return sum(min(map(text.count, form), default=0) for form in self._forms(lang, term))

    def _contains(self, translation: str, part: str) -> bool:
        return bool(self.count(self.into, part, spaced(translation)))

    def _read_links(self, lang: str, term: str) -> Counter[str]:
        return Counter(self._direction.links_of(lang, term))

    def _renderings(self, lang: str, term: str) -> list[str]:
        """The term's translations by the word links, the most frequent first."""
        other, status = self.lang if lang == self.into else self.into, self._finder.statuses.of
        ranked = (translation for translation, _ in self._links(lang, term).most_common())
        return [t for t in ranked if status(other, t, lang, term) not in (FORBIDDEN, REJECTED)]

    def candidates(self, term: str) -> list[str]:
        """The translations that have a fair share of the term's links."""
        links = self._links(self.lang, term)
        least = _LEAST_LINKS * links.total()
        return [t for t in self.renderings(self.lang, term)[:_CANDIDATES] if links[t] >= least]

    def _kind_and_synonyms(self, translations: tuple[str, ...]) -> tuple[str, set[str]]:
        """The first translation's part of speech, and the folded synonyms of them all."""
        words = [
            lookups.entry(self._db, self.into, p, t) for t in translations for p in PARTS_OF_SPEECH
        ]
        first = max(words[: len(PARTS_OF_SPEECH)], key=lambda word: word.frequency)
        return first.pos, {fold(s.word) for word in words for s in lookups.synonyms(self._db, word)}

    def translated(self, term: str) -> str:
        """The translations of a sample of the term's segments, as one text."""
        return "".join(self._targets[at] for at in self._sample(term))

    def _sample(self, term: str) -> list[int]:
        segments = self._segments_with(term)
        return segments[:: len(segments) // _SAMPLE + 1]

    def _holding(self, phrase: str) -> Iterator[int]:
        fewest = min((self._index.get(token, ()) for token in phrase.split()), key=len, default=())
        return (at for at in fewest if phrase in self._segments[at][1])

    def _find_segments(self, term: str) -> list[int]:
        forms = map(spaced, {term, *usage.form_keys(self._db, self.lang, term)})
        return sorted({at for form in forms for at in self._holding(form)})

    def _lacking(self, segments: Sequence[int], translations: Iterable[str]) -> list[int]:
        lacking = list(segments)
        for t in translations:
            lacking = [at for at in lacking if not self.count(self.into, t, self._targets[at])]
        return lacking

    def _habit(self, term: str) -> Habit:
        candidates = self.candidates(term)
        left = sample = self._sample(term) if candidates else []
        usual: list[str] = []
        for translation in candidates:
            rest = self._lacking(left, [translation])
            if len(left) - len(rest) >= max(2, _ESTABLISHED * len(sample)):
                usual.append(translation)
                left = rest
        return Habit(tuple(usual), (len(left) + 0.5) / (len(sample) + 1), len(sample))

    def _departures_in(self, term: str, phrase: str) -> float:
        """As a habit's `departures`, where the term stands in this phrase."""
        habit = self.habit(term)
        sample = list(islice(self._holding(phrase), _SAMPLE))
        return (len(self._lacking(sample, habit.usual)) + habit.departures) / (len(sample) + 1)

    def example(self, term: str, translation: str) -> int | None:
        """The id of a short sentence that translates the term in this way."""
        segments = self._sample(term)
        having = set(segments).difference(self._lacking(segments, [translation]))
        best = min(sorted(having), key=lambda at: abs(len(self._targets[at]) - 50), default=None)
        return None if best is None else self._segments[best][0]
