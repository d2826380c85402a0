"""How a term is used and translated."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice, zip_longest
from typing import Generic, TypeVar

from thesaurus.data.entries import Entry
from thesaurus.errors import ThesaurusError
from thesaurus.query.find import Finder
from thesaurus.query.sentences import Example, Quoter
from thesaurus.store.read import usage
from thesaurus.store.read.overview import SourceRow

Item = TypeVar("Item")
_MINOR_READING = 0.02  # of the frequency of the likeliest
_MARKED_TRANSLATIONS = 12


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


def listings(
    readings: Sequence[Entry],
    items_of: Callable[[Entry], Iterator[Item]],
    reason: Callable[[Entry], str],
) -> list[Listing[Item]]:
    """Leaves out readings that have nothing, unless all have nothing."""
    least = _MINOR_READING * readings[0].frequency
    found = [
        Listing(entry, items, None)
        for entry in readings
        if entry.frequency >= least and (items := tuple(items_of(entry)))
    ]
    return found or [Listing(readings[0], (), reason(readings[0]))]


def named_sources(finder: Finder, name: str | None) -> list[SourceRow]:
    """All that are ready, or the one with this name."""
    sources = finder.reasons.sources
    named = [source for source in sources if name in (None, source.name)]
    if name is not None and not named:
        names = ", ".join(source.name for source in sources) or "none"
        raise ThesaurusError(f"There is no source named '{name}'. There are: {names}.")
    return named


def examples_of(finder: Finder, entry: Entry, sources: Sequence[SourceRow]) -> Iterator[Example]:
    """The sources take turns, those with translations first."""
    if entry.is_collocation:
        wanted = {source.id for source in sources}
        stored = usage.collocation_examples(finder.db, entry)
        ids = [sentence for sentence in stored if usage.source_of(sentence) in wanted]
    else:
        in_turn = sorted(sources, key=lambda source: -len(source.langs))
        each = [usage.word_examples(finder.db, source.id, entry) for source in in_turn]
        ids = [sentence for sentence in chain(*zip_longest(*each)) if sentence is not None]
    translations = [
        (row.lang, [row.translation]) for row in _likeliest(finder, entry, _MARKED_TRANSLATIONS)
    ]
    quoter = Quoter(finder)
    return filter(None, (quoter.example(i, entry.lang, entry.lemmas, translations) for i in ids))


def examples(
    finder: Finder, readings: Sequence[Entry], source: str | None, limit: int | None
) -> list[Listing[Example]]:
    sources = named_sources(finder, source)
    return listings(
        readings,
        lambda entry: islice(examples_of(finder, entry, sources), limit),
        lambda entry: (
            finder.reasons.left_out(f"sentences for '{entry.word}'")
            or f"No example of '{entry.word}' is stored{f' from {source}' if source else ''}."
        ),
    )


def _likeliest(finder: Finder, entry: Entry, limit: int | None) -> Iterator[usage.TranslationRow]:
    for _, rows in groupby(usage.translations(finder.db, entry), lambda row: row.lang):
        yield from islice(rows, limit)


def translations(
    finder: Finder, readings: Sequence[Entry], limit: int | None
) -> list[Listing[Translation]]:
    def items(entry: Entry) -> Iterator[Translation]:
        for row in _likeliest(finder, entry, limit):
            count = None if entry.is_collocation else row.links
            yield Translation(row.lang, row.translation, count, row.weight)

    def reason(entry: Entry) -> str:
        cause = finder.reasons.missing_pivot(entry) or "no source translates it."
        return (
            finder.reasons.left_out(f"translations of '{entry.word}'")
            or f"'{entry.word}' has no translations, as {cause}"
        )

    return listings(readings, items, reason)
