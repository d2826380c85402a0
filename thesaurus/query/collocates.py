"""A word's collocations, and how two words differ in them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from thesaurus.data.entries import RELATIONS, Entry
from thesaurus.errors import ThesaurusError
from thesaurus.query.find import Finder
from thesaurus.query.usage import Listing, listings
from thesaurus.store.read import usage

_CLEAR_LEAD = 1.5  # in logDice, where 1 means twice as typical


@dataclass(frozen=True)
class Collocate:
    relation: str
    collocate: str  # the other word
    text: str
    frequency: int
    score: float  # weighted mutual information
    log_dice: float


@dataclass(frozen=True)
class Contrast:
    """A frequency of 0 means too rare to be listed as a collocation."""

    relation: str
    collocate: str
    first_frequency: int
    second_frequency: int


@dataclass(frozen=True)
class Comparison:
    first: Entry
    second: Entry
    first_prefers: tuple[Contrast, ...]
    shared: tuple[Contrast, ...]
    second_prefers: tuple[Contrast, ...]
    reason: str | None  # why there is nothing to compare


def _collocates(finder: Finder, word: Entry) -> Iterator[Collocate]:
    if word.is_collocation:
        raise ThesaurusError(
            f"'{word.word}' is a collocation. Give one of its words: {' or '.join(word.lemmas)}."
        )
    for entry, wmi, log_dice in usage.collocations_with(finder.db, word):
        head, dependent = entry.lemmas
        other = dependent if head == word.word else head
        yield Collocate(entry.pos, other, entry.word, entry.frequency, wmi, log_dice)


def _why_none(finder: Finder, word: Entry) -> str:
    reasons = finder.reasons
    if not reasons.is_parsed(word.lang):
        return reasons.no_parser(word.lang)
    return reasons.left_out(f"collocations of '{word.word}'") or (
        f"'{word.word}' has no collocations: no word goes with it often enough "
        f"(collocation_count is {reasons.settings.collocation_count})."
    )


def collocations(
    finder: Finder, readings: Sequence[Entry], relation: str | None, limit: int | None
) -> list[Listing[Collocate]]:
    def items(word: Entry) -> Iterator[Collocate]:
        found = list(_collocates(finder, word))
        for wanted in [relation] if relation else RELATIONS:
            yield from [collocate for collocate in found if collocate.relation == wanted][:limit]

    def reason(word: Entry) -> str:
        if relation and any(_collocates(finder, word)):
            return f"'{word.word}' has collocations, but none that is {relation}."
        return _why_none(finder, word)

    words = [entry for entry in readings if not entry.is_collocation]
    return listings(words or readings, items, reason)


def compare(finder: Finder, first: Entry, second: Entry, limit: int | None) -> Comparison:
    ones, others = (
        {(c.relation, c.collocate): c for c in _collocates(finder, word)}
        for word in (first, second)
    )

    def lead(key: tuple[str, str]) -> float:
        one, other = (side[key].log_dice if key in side else 0 for side in (ones, others))
        return one - other

    def contrasts(keys: list[tuple[str, str]]) -> tuple[Contrast, ...]:
        return tuple(
            Contrast(*key, *(side[key].frequency if key in side else 0 for side in (ones, others)))
            for key in keys[:limit]
        )

    shared = [key for key in ones if key in others and abs(lead(key)) < _CLEAR_LEAD]
    shared.sort(key=lambda key: -min(ones[key].score, others[key].score))
    return Comparison(
        first,
        second,
        contrasts([key for key in ones if key not in others or lead(key) >= _CLEAR_LEAD]),
        contrasts(shared),
        contrasts([key for key in others if key not in ones or lead(key) <= -_CLEAR_LEAD]),
        None if ones and others else _why_none(finder, second if ones else first),
    )
