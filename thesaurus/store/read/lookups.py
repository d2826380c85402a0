"""Words, collocations and their synonyms. Rows are found by name, as ids change with scoring."""

import json
from collections.abc import Collection, Container, Iterator
from functools import cache
from sqlite3 import Connection
from typing import NamedTuple

from thesaurus.data.entries import (
    RELATIONS,
    SENTENCE_BITS,
    Entry,
    Grounds,
    Synonym,
    unlisted_collocation,
)

# Subqueries for an entry's id, which take its `key` as parameters.
WORD_ID = "(SELECT id FROM word WHERE lang = ?1 AND pos = ?2 AND word = ?3)"
COLLOCATIONS = "collocation c JOIN word h ON h.id = c.head_id JOIN word d ON d.id = c.dependent_id"
COLLOCATION_ID = (
    f"(SELECT c.id FROM {COLLOCATIONS}"
    " WHERE h.lang = ?1 AND c.relation = ?2 AND h.word = ?3 AND d.word = ?4)"
)
COLLOCATION_ENTRY = "h.lang, c.text, c.relation, c.frequency, h.word, d.word"
IS_WORD = "lang = ?1 AND pos = ?2 AND word = ?3"
IS_COLLOCATION = "lang = ?1 AND relation = ?2 AND head = ?3 AND dependent = ?4"
_WORD_ENTRY = "lang, word, pos, frequency, background"


class Form(NamedTuple):
    key: str
    seen: int
    is_lemma: bool
    entry: Entry


class Sense(NamedTuple):
    number: int
    label: tuple[str, ...]
    example: str | None


def _word(lang: str, word: str, pos: str, frequency: int, background: int) -> Entry:
    return Entry(lang, word, pos, frequency, background=bool(background))


@cache
def _names_of(grounds: int) -> tuple[str, ...]:
    return tuple(str(ground.name).lower() for ground in Grounds(grounds))


def data_version(db: Connection) -> int:
    return db.execute("PRAGMA data_version").fetchone()[0]


def forms(db: Connection, keys: Collection[str]) -> list[Form]:
    rows = db.execute(
        f"SELECT f.key, f.count, f.is_lemma, {_WORD_ENTRY}"
        " FROM json_each(?) k CROSS JOIN form f ON f.key = k.value JOIN word w ON w.id = f.word_id",
        (json.dumps(list(keys), ensure_ascii=False),),
    )
    return [Form(key, seen, is_lemma, _word(*word)) for key, seen, is_lemma, *word in rows]


def words_spelled(db: Connection, word: str) -> list[Entry]:
    """Also phrases that are only known as translations, which have no forms."""
    query = f"SELECT {_WORD_ENTRY} FROM word WHERE word = ?"
    return [_word(*row) for row in db.execute(query, (word,))]


def collocations_of(db: Connection, head: Entry, dependent: Entry) -> list[Entry]:
    query = (
        f"SELECT {COLLOCATION_ENTRY} FROM {COLLOCATIONS} WHERE c.head_id = {WORD_ID}"
        f" AND c.relation IN {tuple(RELATIONS)}"
        " AND c.dependent_id = (SELECT id FROM word WHERE lang = ?1 AND pos = ?4 AND word = ?5)"
    )
    return [Entry(*row) for row in db.execute(query, (*head.key, *dependent.key[1:]))]


def entry(db: Connection, lang: str, pos: str, *lemmas: str) -> Entry:
    """The entry with this key, with frequency 0 if the sources lack it."""
    key = lang, pos, *lemmas
    if len(lemmas) == 1:
        row = db.execute(f"SELECT {_WORD_ENTRY} FROM word WHERE {IS_WORD}", key).fetchone()
        return _word(*row) if row else Entry(lang, lemmas[0], pos, 0)
    query = f"SELECT {COLLOCATION_ENTRY} FROM {COLLOCATIONS} WHERE c.id = {COLLOCATION_ID}"
    row = db.execute(query, key).fetchone()
    return Entry(*row) if row else unlisted_collocation(*key)


def decided_words(db: Connection) -> Iterator[tuple[str, str, str]]:
    return db.execute("SELECT DISTINCT lang, pos, word FROM word_decision")


def decided_collocations(db: Connection) -> Iterator[tuple[str, str, str, str]]:
    return db.execute("SELECT DISTINCT lang, relation, head, dependent FROM collocation_decision")


def synonyms(
    db: Connection, of: Entry, limit: int | None = None, min_score: float = 0
) -> list[Synonym]:
    """From the public views, so with decisions applied."""
    if of.is_collocation:
        return _synonymous_collocations(db, of, limit, min_score)
    query = (
        "SELECT o.word, s.support, o.background, s.grounds"
        f" FROM synonym s JOIN word o ON o.id = s.synonym_id WHERE s.word_id = {WORD_ID}"
    )
    scored = {word: rest for word, *rest in db.execute(query, of.key)}
    decided = dict(db.execute(f"SELECT synonym, 1 FROM word_decision WHERE {IS_WORD}", of.key))
    rows = db.execute(
        f"SELECT synonym, score, rank, sense FROM synonyms WHERE {IS_WORD} AND score >= ?4"
        " ORDER BY rank LIMIT ?5",
        (*of.key, min_score, limit or -1),
    )
    return [
        Synonym(
            word,
            score,
            rank,
            sense,
            support,
            word in decided,
            None,
            None,
            bool(foreign),
            _names_of(grounds),
        )
        for word, score, rank, sense in rows
        for support, foreign, grounds in [scored.get(word, (0, 0, 0))]
    ]


def _synonymous_collocations(
    db: Connection, of: Entry, limit: int | None, min_score: float
) -> list[Synonym]:
    select = "SELECT synonym_head, synonym_dependent"
    decided = set(db.execute(f"{select} FROM collocation_decision WHERE {IS_COLLOCATION}", of.key))
    rows = db.execute(
        f"{select}, score, rank FROM synonymous_collocations WHERE {IS_COLLOCATION}"
        " AND score >= ?5 ORDER BY rank LIMIT ?6",
        (*of.key, min_score, limit or -1),
    )
    found = []
    for head, dependent, score, rank in rows.fetchall():
        other = entry(db, of.lang, of.pos, head, dependent)
        accepted = (head, dependent) in decided
        found.append(
            Synonym(other.word, score, rank, 1, other.frequency, accepted, head, dependent)
        )
    return found


def senses(db: Connection, word: Entry, langs: Container[str]) -> Iterator[Sense]:
    """A sense without a label is named by its translations into `langs`."""
    rows = db.execute(
        "SELECT s.sense, s.label, s.translations,"
        " CASE WHEN o.langs || ',' LIKE ?1 || ',%' THEN e.first ELSE e.second END FROM sense s"
        f" LEFT JOIN source o ON o.id = s.example >> {SENTENCE_BITS}"
        "  AND o.state = 'ready' AND NOT o.background"
        " LEFT JOIN sentence e ON e.id = s.example AND o.id NOT NULL"
        f" WHERE s.word_id = {WORD_ID}",
        word.key,
    )
    query = f"SELECT synonym FROM word_decision WHERE {IS_WORD} AND NOT accepted"
    rejected = {synonym for (synonym,) in db.execute(query, word.key)}
    for number, label, translations, example in rows:
        pivots = (name.partition(":") for name in translations.split("\t"))
        words = label.split("\t") if label else [text for k, _, text in pivots if k in langs]
        yield Sense(number, tuple(w for w in words if translations or w not in rejected), example)


def opposites(db: Connection, word: Entry) -> tuple[str, ...]:
    query = f"SELECT opposite FROM opposite WHERE word_id = {WORD_ID}"
    return tuple(opposite for (opposite,) in db.execute(query, word.key))


def name_count(db: Connection, source_id: int, lang: str, spellings: Collection[str]) -> int:
    """How often the source has any of these spellings as a proper noun."""
    query = (
        "SELECT total(frequency) FROM usage WHERE source_id = ? AND lang = ?"
        " AND word IN (SELECT value FROM json_each(?)) AND pos = 'PROPN'"
    )
    return int(db.execute(query, (source_id, lang, json.dumps(list(spellings)))).fetchone()[0])
