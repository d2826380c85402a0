"""The lookup itself."""

from dataclasses import replace

from thesaurus.data.cells import tidy
from thesaurus.data.entries import Entry, Lookup, Reading
from thesaurus.errors import ThesaurusError
from thesaurus.query import spelling
from thesaurus.query.find import Finder
from thesaurus.query.unknown import absent, as_name, not_found
from thesaurus.store.read import lookups


def checked(limit: int | None) -> int | None:
    """The limit as SQL and slices take it: None for no limit."""
    if limit is not None and limit < 0:
        raise ThesaurusError(f"The limit must be 1 or more, or 0 for no limit, not {limit}.")
    return min(limit, 2**31) if limit else None


def look_up(
    finder: Finder,
    term: str,
    lang: str | None,
    pos: str | None,
    limit: int | None,
    min_score: float,
    suggest: bool = False,
) -> Lookup:
    """The term's readings with their synonyms, or why there are none."""
    term, rows = tidy(term), checked(limit)
    found = [reading(finder, entry, rows, min_score) for entry in finder.find(term, lang, pos)]
    readings = tuple(sorted(found, key=lambda reading: not reading.synonyms))
    seen = sum(reading.frequency for reading in readings)
    if readings and readings[0].synonyms:
        return Lookup(
            term, readings, note=None if term.islower() else as_name(finder, term, lang, seen)
        )
    if name := as_name(finder, term, lang, seen):
        return Lookup(term, readings, f"{name} Names get no synonyms.")
    if readings:
        return Lookup(term, readings, readings[0].reason)
    reason = not_found(finder, term, lang, pos)
    if finder.find(term):
        return Lookup(term, (), reason)
    suggestions = tuple(spelling.suggest(finder, term, lang)) if suggest else ()
    if reason == absent(term) and not suggestions:
        reason += finder.reasons.enrich_advice
    return Lookup(term, (), reason, suggestions)


def reading(finder: Finder, entry: Entry, limit: int | None, min_score: float) -> Reading:
    """The entry with its synonyms, their senses, its opposites and what was decided about each."""
    db, label = finder.db, finder.statuses.label
    synonyms = tuple(
        replace(synonym, status=status) if (status := label(entry.lang, synonym.word)) else synonym
        for synonym in lookups.synonyms(db, entry, limit, min_score)
    )
    shown = {synonym.sense for synonym in synonyms}
    is_word = not entry.is_collocation
    every_sense = lookups.senses(db, entry, finder.reasons.own_langs) if is_word and shown else ()
    senses = [sense for sense in every_sense if sense.number in shown]
    return Reading(
        **vars(entry),
        synonyms=synonyms,
        senses={sense.number: sense.label for sense in senses},
        reason=None if synonyms else finder.reasons.no_synonyms(entry, min_score),
        sense_examples={sense.number: sense.example for sense in senses if sense.example},
        opposites=lookups.opposites(db, entry) if is_word else (),
        status=label(entry.lang, entry.word),
    )
