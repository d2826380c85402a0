"""Deciding which terms are synonyms, and which terms and translations are wanted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from thesaurus.data.cells import tidy
from thesaurus.data.entries import RELATIONS, Entry
from thesaurus.errors import ThesaurusError
from thesaurus.query.find import Finder, part_of_speech
from thesaurus.query.pairs import find_pair, is_known, pair_of, require_pair
from thesaurus.query.term_uses import decided_uses, listed_translation, term_use
from thesaurus.store.read import lookups
from thesaurus.store.write import decisions
from thesaurus.store.write.decisions import REJECTED, TermUse, Verdict

STATES: dict[bool | str | None, str] = {True: "accepted", False: "rejected", None: "undecided"}
COLUMNS = (
    "decision", "lang", "pos", "word", "synonym",
    "head", "dependent", "synonym_head", "synonym_dependent", "of_lang", "of_term",
)  # fmt: skip


@dataclass(frozen=True)
class Decision:
    """A decision about two synonyms, which holds in both directions."""

    first: Entry
    second: Entry
    state: str  # accepted, rejected, or undecided once it is taken back


@dataclass(frozen=True)
class TermDecision:
    """A decision about a term: anywhere, or as a translation of `of_term` if that is not empty."""

    lang: str
    term: str
    of_lang: str
    of_term: str
    state: str  # preferred, forbidden, rejected (it is no translation), or undecided


def as_row(decision: Decision | TermDecision) -> tuple[str, ...]:
    """The decision's cells, in the order of COLUMNS."""
    if isinstance(decision, TermDecision):
        of = decision.of_lang, decision.of_term
        return decision.state, decision.lang, "", decision.term, *("",) * 5, *of
    first, second = decision.first, decision.second
    parts = (*first.lemmas, *second.lemmas) if first.is_collocation else ("",) * 4
    return decision.state, first.lang, first.pos, first.word, second.word, *parts, "", ""


def _named(finder: Finder, verdict: Verdict) -> Decision | TermDecision:
    state = STATES.get(verdict.value, str(verdict.value))
    if isinstance(verdict.subject, TermUse):
        return TermDecision(*verdict.subject, state)
    lang, pos, *sides = verdict.subject
    first, second = (lookups.entry(finder.db, lang, pos, *lemmas) for lemmas in sides)
    return Decision(first, second, state)


def record(finder: Finder, verdicts: Sequence[Verdict]) -> list[Decision | TermDecision]:
    """Store the verdicts as one step for `undo`, and return them as decisions."""
    decisions.record(finder.db, verdicts)
    return [_named(finder, verdict) for verdict in verdicts]


def set_status(
    finder: Finder,
    term: str,
    translation: str | None,
    lang: str | None,
    into: str | None,
    status: str,
) -> TermDecision:
    """Prefer or forbid a term, or that translation of it."""
    use = term_use(finder, term, translation, lang, into)
    decisions.record(finder.db, [Verdict(use, status)])
    return TermDecision(*use, status)


def accept(finder: Finder, term: str, other: str, lang: str | None, pos: str | None) -> Decision:
    """Accept two terms as synonyms, whether or not the file has them."""
    if not (tidy(term) and tidy(other)):
        raise ThesaurusError("A decision needs two terms, and one of these is empty.")
    entries = (
        find_pair(finder, term, other, lang, pos)
        or _new_pair(finder, tidy(term), tidy(other), lang, part_of_speech(pos))
        or require_pair(finder, term, other, lang, pos)
    )
    decisions.record(finder.db, [Verdict(pair_of(*entries), True)])
    return Decision(*entries, STATES[True])


def reject(
    finder: Finder, term: str, other: str, lang: str | None, pos: str | None
) -> Decision | TermDecision:
    """Reject `other` as a synonym of the term, or as a translation if it is only listed as that."""
    entries = find_pair(finder, term, other, lang, pos)
    is_synonym = entries and is_known(finder, *entries)
    if not is_synonym and (use := listed_translation(finder, term, other, lang, pos)):
        return record(finder, [Verdict(use, REJECTED)])[0]
    pair = pair_of(*entries or require_pair(finder, term, other, lang, pos))
    return record(finder, [Verdict(pair, False)])[0]


def forget(
    finder: Finder, term: str, other: str | None, lang: str | None, pos: str | None
) -> Decision | TermDecision:
    """Drop the decision about one term, a translation of it, or a synonym."""
    if uses := decided_uses(finder, term, other, lang):
        return record(finder, [Verdict(use, None) for use in uses])[0]
    entries = None if other is None else find_pair(finder, term, other, lang, pos)
    if entries and decisions.verdict(finder.db, pair_of(*entries)) is not None:
        return record(finder, [Verdict(pair_of(*entries), None)])[0]
    terms = " and ".join(f"'{tidy(text)}'" for text in (term, other) if text is not None)
    raise ThesaurusError(f"Nothing was decided about {terms}. See: thesaurus decisions DB")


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
    return Entry(lang, term, pos, 0), Entry(lang, other, pos, 0)


def undo(finder: Finder) -> list[Decision | TermDecision]:
    """Take back the last change, and return its decisions as they are now."""
    if not (verdicts := decisions.undo(finder.db)):
        raise ThesaurusError("There is nothing to undo.")
    return [_named(finder, verdict) for verdict in verdicts]


def all_decisions(finder: Finder) -> list[Decision | TermDecision]:
    """The decisions about pairs, each once, then those about terms; the oldest first."""
    return [_named(finder, verdict) for verdict in decisions.all_verdicts(finder.db)]
