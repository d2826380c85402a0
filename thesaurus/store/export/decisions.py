"""The user's decisions on words and on collocations, in one shape for exports."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from thesaurus.data.entries import RELATIONS
from thesaurus.store.read import lookups


class Term(NamedTuple):
    """A word or a collocation."""

    lang: str
    relation: str  # empty for a word
    text: str
    pos: str
    head: str
    dependent: str  # empty for a word
    id: int | None  # None if only a decision knows it
    frequency: int

    @property
    def key(self) -> tuple[str, str, str, str]:
        """What names it across rebuilds, which change ids and may change the text."""
        return self.lang, self.relation or self.pos, self.head, self.dependent

    @property
    def kind(self) -> str:
        return "collocations" if self.relation else "words"


class Decision(NamedTuple):
    id: int
    term: Term
    other: Term
    accepted: bool


def decisions(db: sqlite3.Connection) -> Iterator[Decision]:
    for query in (
        "SELECT id, accepted, lang, pos, word, synonym FROM word_decision ORDER BY id",
        """SELECT id, accepted, lang, relation, head, dependent, synonym_head, synonym_dependent
        FROM collocation_decision ORDER BY id""",
    ):
        for number, accepted, lang, category, *lemmas in db.execute(query):
            half = len(lemmas) // 2
            term, other = (
                _term(db, lang, category, *own) for own in (lemmas[:half], lemmas[half:])
            )
            yield Decision(number, term, other, bool(accepted))


def _term(db: sqlite3.Connection, lang: str, category: str, head: str, *dependent: str) -> Term:
    entry = lookups.entry(db, lang, category, head, *dependent)
    key = lang, category, head, *dependent
    query = f"SELECT {lookups.COLLOCATION_ID if dependent else lookups.WORD_ID}"
    (number,) = db.execute(query, key).fetchone()
    relation, pos = (category, RELATIONS[category][0][0]) if dependent else ("", category)
    return Term(lang, relation, entry.word, pos, head, "".join(dependent), number, entry.frequency)


def occurs(db: sqlite3.Connection, source: int, term: Term) -> bool:
    query = "SELECT pos FROM usage WHERE (source_id, lang, word) = (?, ?, ?)"
    if (term.pos,) not in db.execute(query, (source, term.lang, term.head)).fetchall():
        return False
    return not term.relation or any(db.execute(query, (source, term.lang, term.dependent)))
