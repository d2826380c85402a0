"""What a file holds, as a reader sees it."""

from dataclasses import dataclass
from sqlite3 import Connection

from thesaurus.data.entries import Entry
from thesaurus.store.read.lookups import COLLOCATION_ID, WORD_ID


@dataclass(frozen=True)
class LanguageRow:
    lang: str
    words: int
    words_with_synonyms: int
    collocations: int
    collocation_pairs: int
    pivots: tuple[str, ...]


def languages(db: Connection) -> list[LanguageRow]:
    rows = db.execute(
        "SELECT lang, words, words_with_synonyms, collocations, collocation_pairs, pivots"
        " FROM language ORDER BY lang"
    )
    return [
        LanguageRow(lang, words, served, collocations, pairs, tuple(filter(None, by.split(","))))
        for lang, words, served, collocations, pairs, by in rows
    ]


def decision_count(db: Connection) -> int:
    return db.execute(
        "SELECT ((SELECT count(*) FROM word_decision)"
        " + (SELECT count(*) FROM collocation_decision)) / 2"
        " + (SELECT count(*) FROM term_decision)"
    ).fetchone()[0]


def vector_count(db: Connection) -> int:
    return db.execute("SELECT count(*) FROM vector").fetchone()[0]


def has_scored_synonyms(db: Connection, entry: Entry) -> bool:
    """Whether the entry has synonyms before decisions are applied."""
    return _has_rows(db, "synonym", entry)


def has_translations(db: Connection, entry: Entry) -> bool:
    return _has_rows(db, "translation", entry)


def _has_rows(db: Connection, table: str, entry: Entry) -> bool:
    rows = f"{table} WHERE word_id = {WORD_ID}"
    if entry.is_collocation:
        rows = f"collocation_{table} WHERE collocation_id = {COLLOCATION_ID}"
    return bool(db.execute(f"SELECT EXISTS (SELECT 1 FROM {rows})", entry.key).fetchone()[0])


def size(db: Connection) -> int:
    """The file's size in bytes, with what is still in the write-ahead log."""
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return db.execute(query).fetchone()[0]
