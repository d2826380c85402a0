"""The lookup itself."""

from thesaurus.data.cells import tidy
from thesaurus.data.entries import Entry, Lookup, Reading
from thesaurus.errors import ThesaurusError
from thesaurus.query.find import Finder
from thesaurus.query.unknown import not_found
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
) -> Lookup:
    term, rows = tidy(term), checked(limit)
    found = [
        (entry, tuple(lookups.synonyms(finder.db, entry, rows, min_score)))
        for entry in finder.find(term, lang, pos)
    ]
    found.sort(key=lambda pair: not pair[1])
    readings = tuple(
        Reading(
            **vars(entry),
            synonyms=synonyms,
            senses=_senses(finder, entry, {synonym.sense for synonym in synonyms}),
            reason=None if synonyms else finder.reasons.no_synonyms(entry, min_score),
        )
        for entry, synonyms in found
    )
    reason = readings[0].reason if readings else not_found(finder, term, lang, pos)
    return Lookup(term, readings, reason)


def _senses(finder: Finder, entry: Entry, shown: set[int]) -> dict[int, tuple[str, ...]]:
    if entry.is_collocation or not shown:
        return {}
    return {n: names for n, names in lookups.senses(finder.db, entry).items() if n in shown}
