"""How a term is translated, and the listings that such answers come in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Generic, TypeVar

from thesaurus.data.entries import Entry
from thesaurus.data.folding import fold
from thesaurus.errors import ThesaurusError
from thesaurus.query.find import Finder
from thesaurus.store.read import usage
from thesaurus.store.read.sources import Source
from thesaurus.store.write.decisions import REJECTED

Item = TypeVar("Item")
_MINOR_READING = 0.02  # of the frequency of the likeliest


@dataclass(frozen=True)
class Listing(Generic[Item]):
    """What there is for one reading of a term."""

    entry: Entry
    items: tuple[Item, ...]
    reason: str | None  # why there is nothing


@dataclass(frozen=True)
class Translation:
    lang: str
    translation: str
    count: float | None  # links; collocations have none
    probability: float  # within its language; for a collocation, its weight
    status: str | None = None  # preferred or forbidden


def listings(
    readings: Sequence[Entry],
    items_of: Callable[[Entry], Iterator[Item]],
    reason: Callable[[Entry], str],
) -> list[Listing[Item]]:
    """A listing for each reading that has something; if none has, one that says why."""
    least = _MINOR_READING * readings[0].frequency
    found = [
        Listing(entry, items, None)
        for entry in readings
        if entry.frequency >= least and (items := tuple(items_of(entry)))
    ]
    return found or [Listing(readings[0], (), reason(readings[0]))]


def named_sources(finder: Finder, name: str | None) -> list[Source]:
    """The user's own sources, or the one with this name."""
    sources = finder.reasons.own_sources
    named = [source for source in sources if name in (None, source.name)]
    if name is not None and not named:
        names = ", ".join(source.name for source in sources) or "none"
        raise ThesaurusError(f"You have no source of your own named '{name}'. There are: {names}.")
    return named


def likeliest_translations(
    finder: Finder, entry: Entry, limit: int | None = None
) -> Iterator[usage.TranslationRow]:
    """Up to `limit` into each language, without those that were rejected."""
    kept = (
        row
        for row in usage.translations(finder.db, entry)
        if finder.statuses.of(row.lang, row.translation, entry.lang, entry.word) != REJECTED
    )
    for _, rows in groupby(kept, lambda row: row.lang):
        yield from islice(rows, limit)


def translations(
    finder: Finder, readings: Sequence[Entry], limit: int | None
) -> list[Listing[Translation]]:
    """A listing for each reading. Translations that someone decided on are never cut off."""

    def items(entry: Entry) -> Iterator[Translation]:
        rows = {(r.lang, fold(r.translation)): r for r in likeliest_translations(finder, entry)}
        shown = list(likeliest_translations(finder, entry, limit))
        for use in finder.statuses.translations(entry.lang, entry.word):
            unseen = usage.TranslationRow(use.lang, use.term, 0, 0, 0)
            shown.append(rows.get((use.lang, fold(use.term)), unseen))
        for row in sorted(dict.fromkeys(shown), key=lambda row: (row.lang, -row.weight)):
            count = None if entry.is_collocation else row.links
            status = finder.statuses.of(row.lang, row.translation, entry.lang, entry.word)
            if status != REJECTED:
                yield Translation(row.lang, row.translation, count, row.weight, status)

    def reason(entry: Entry) -> str:
        cause = finder.reasons.missing_pivot(entry) or "none of your own sources translates it."
        if usage.translations(finder.db, entry):
            cause = "all were rejected. See: thesaurus decisions DB"
        return (
            finder.reasons.left_out(f"translations of '{entry.word}'")
            or f"'{entry.word}' has no translations, as {cause}"
        )

    return listings(readings, items, reason)
