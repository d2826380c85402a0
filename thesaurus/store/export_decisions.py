"""The user's decisions on words and on collocations, in one shape for exports."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple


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
    query = "SELECT id, accepted, lang, pos, word, synonym FROM word_decision ORDER BY id"
    for number, accepted, lang, pos, word, synonym in db.execute(query):
        yield Decision(
            number, _word(db, lang, pos, word), _word(db, lang, pos, synonym), bool(accepted)
        )
    query = """
        SELECT id, accepted, lang, relation, head, dependent, synonym_head, synonym_dependent
        FROM collocation_decision ORDER BY id"""
    for number, accepted, lang, relation, *words in db.execute(query):
        term, other = (_collocation(db, lang, relation, *two) for two in (words[:2], words[2:]))
        yield Decision(number, term, other, bool(accepted))


def occurs(db: sqlite3.Connection, source: int, term: Term) -> bool:
    query = "SELECT pos FROM usage WHERE (source_id, lang, word) = (?, ?, ?)"
    if (term.pos,) not in db.execute(query, (source, term.lang, term.head)).fetchall():
        return False
    return not term.relation or any(db.execute(query, (source, term.lang, term.dependent)))


def _word(db: sqlite3.Connection, lang: str, pos: str, word: str) -> Term:
    query = "SELECT id, frequency FROM word WHERE (word, lang, pos) = (?, ?, ?)"
    number, frequency = db.execute(query, (word, lang, pos)).fetchone() or (None, 0)
    return Term(lang, "", word, pos, word, "", number, frequency)


def _collocation(
    db: sqlite3.Connection, lang: str, relation: str, head: str, dependent: str
) -> Term:
    query = """
        SELECT c.text, c.id, c.frequency FROM word h
        JOIN collocation c ON c.head_id = h.id JOIN word d ON d.id = c.dependent_id
        WHERE (h.word, h.lang, c.relation, d.word) = (?, ?, ?, ?)"""
    row = db.execute(query, (head, lang, relation, dependent)).fetchone()
    text, number, frequency = row or (_unseen_text(lang, relation, head, dependent), None, 0)
    pos = relation.partition("-")[0].upper()
    return Term(lang, relation, text, pos, head, dependent, number, frequency)


def _unseen_text(lang: str, relation: str, head: str, dependent: str) -> str:
    """No sentence shows the order of these two words, so take the usual one."""
    head_first = relation == "verb-object" and lang != "de"
    return ("" if lang == "zh" else " ").join((head, dependent)[:: 1 if head_first else -1])
