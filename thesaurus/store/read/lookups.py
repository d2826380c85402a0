"""Words, collocations and their synonyms. Rows are found by name, as ids change with scoring."""

import json
from collections.abc import Collection, Iterator
from sqlite3 import Connection
from typing import NamedTuple

from thesaurus.data.entries import RELATIONS, Entry, Synonym, unlisted_collocation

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


class Form(NamedTuple):
    key: str
    seen: int
    is_lemma: bool
    entry: Entry


def data_version(db: Connection) -> int:
    return db.execute("PRAGMA data_version").fetchone()[0]


def forms(db: Connection, keys: Collection[str]) -> list[Form]:
    rows = db.execute(
        "SELECT f.key, f.count, f.is_lemma, w.lang, w.word, w.pos, w.frequency"
        " FROM json_each(?) k CROSS JOIN form f ON f.key = k.value JOIN word w ON w.id = f.word_id",
        (json.dumps(list(keys), ensure_ascii=False),),
    )
    return [Form(key, seen, is_lemma, Entry(*word)) for key, seen, is_lemma, *word in rows]


def words_spelled(db: Connection, word: str) -> list[Entry]:
    """Also phrases that are only known as translations, which have no forms."""
    query = "SELECT lang, word, pos, frequency FROM word WHERE word = ?"
    return [Entry(*row) for row in db.execute(query, (word,))]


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
        row = db.execute(f"SELECT frequency FROM word WHERE {IS_WORD}", key).fetchone()
        return Entry(lang, lemmas[0], pos, row[0] if row else 0)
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
    query = f"SELECT synonym, support FROM scored_synonym WHERE {IS_WORD}"
    support = dict(db.execute(query, of.key))
    decided = dict(db.execute(f"SELECT synonym, 1 FROM word_decision WHERE {IS_WORD}", of.key))
    rows = db.execute(
        f"SELECT synonym, score, rank, sense FROM synonyms WHERE {IS_WORD} AND score >= ?4"
        " ORDER BY rank LIMIT ?5",
        (*of.key, min_score, limit or -1),
    )
    return [
        Synonym(word, score, rank, sense, support.get(word, 0), word in decided)
        for word, score, rank, sense in rows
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


def senses(db: Connection, word: Entry) -> dict[int, tuple[str, ...]]:
    """The translations of each sense, without their languages."""
    rows = db.execute(f"SELECT sense, translations FROM sense WHERE word_id = {WORD_ID}", word.key)
    return {
        sense: tuple(name.partition(":")[2] for name in names.split("\t") if name)
        for sense, names in rows
    }
