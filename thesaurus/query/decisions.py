"""Accepting, rejecting and adding synonyms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from thesaurus.data.cells import tidy
from thesaurus.data.entries import RELATIONS, Entry
from thesaurus.errors import ThesaurusError
from thesaurus.query.find import Finder, part_of_speech
from thesaurus.query.pairs import find_pair, pair_of, require_pair
from thesaurus.store.read import lookups
from thesaurus.store.write import decisions
from thesaurus.store.write.decisions import Verdict

STATES: dict[bool | str | None, str] = {True: "accepted", False: "rejected", None: "undecided"}


@dataclass(frozen=True)
class Decision:
    """It holds in both directions."""

    first: Entry
    second: Entry
    state: str  # accepted, rejected, or undecided once it is taken back


def _named(finder: Finder, verdict: Verdict) -> Decision:
    lang, pos, *sides = verdict.subject
    first, second = (lookups.entry(finder.db, lang, pos, *lemmas) for lemmas in sides)
    return Decision(first, second, STATES[verdict.value])


def record(finder: Finder, verdicts: Sequence[Verdict]) -> list[Decision]:
    decisions.record(finder.db, verdicts)
    return [_named(finder, verdict) for verdict in verdicts]


def decide(
    finder: Finder, term: str, other: str, lang: str | None, pos: str | None, accepted: bool | None
) -> Decision:
    if not (tidy(term) and tidy(other)):
        raise ThesaurusError("A decision needs two terms, and one of these is empty.")
    entries = find_pair(finder, term, other, lang, pos)
    if accepted and not entries:
        entries = _new_pair(finder, tidy(term), tidy(other), lang, part_of_speech(pos))
    first, second = entries or require_pair(finder, term, other, lang, pos)
    pair = pair_of(first, second)
    if accepted is None and decisions.verdict(finder.db, pair) is None:
        raise ThesaurusError(
            f"Nothing was decided about '{first.word}' and '{second.word}'. "
            "See: thesaurus decisions DB"
        )
    return record(finder, [Verdict(pair, accepted)])[0]


def _new_pair(
    finder: Finder, term: str, other: str, lang: str | None, pos: str | None
) -> tuple[Entry, Entry] | None:
    """A pair of which the file lacks one side or both. None if the terms just do not match."""
    finder.reasons.check_language(lang)
    sides = [finder.find(text, lang, pos) for text in (term, other)]
    firsts, seconds = (
        found + [c for c in finder.possible_collocations(text, lang) if pos in (None, c.pos)]
        for found, text in zip(sides, (term, other), strict=True)
    )
    for first in firsts:
        for second in seconds:
            if first.key[:2] == second.key[:2] and first.key != second.key:
                return first, second
    words = [[entry for entry in found if not entry.is_collocation] for found in sides]
    if all(words) or term == other:
        return None
    if words[0]:
        return words[0][0], replace(words[0][0], word=other, frequency=0)
    if words[1]:
        return replace(words[1][0], word=term, frequency=0), words[1][0]
    if any(sides) or pos in RELATIONS:
        raise ThesaurusError(
            f"'{other if sides[0] else term}' is not a matching collocation of words that this "
            "thesaurus knows. Name its words in a file for: thesaurus decisions DB --load FILE"
        )
    if not (lang and pos):
        raise ThesaurusError(
            f"Neither '{term}' nor '{other}' is in this thesaurus. "
            "Say what they are, as in: --lang en --pos noun"
        )
    return Entry(lang.lower(), term, pos, 0), Entry(lang.lower(), other, pos, 0)


def undo(finder: Finder) -> list[Decision]:
    if not (verdicts := decisions.undo(finder.db)):
        raise ThesaurusError("There is nothing to undo.")
    return [_named(finder, verdict) for verdict in verdicts]


def all_decisions(finder: Finder) -> list[Decision]:
    return [_named(finder, verdict) for verdict in decisions.all_verdicts(finder.db)]
