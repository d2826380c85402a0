"""What a file holds, as a reader sees it."""

import json
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from thesaurus.data.entries import Entry
from thesaurus.store.read.lookups import COLLOCATION_ID, WORD_ID


class SourceRow(NamedTuple):
    id: int
    name: str
    kind: str
    langs: tuple[str, ...]
    sentences: int
    added: str
    annotators: dict[str, str]
    ready: bool


@dataclass(frozen=True)
class LanguageRow:
    lang: str
    words: int
    words_with_synonyms: int
    collocations: int
    collocation_pairs: int
    pivots: tuple[str, ...]


def sources(db: Connection) -> list[SourceRow]:
    """Those that are ready, and those that an unfinished command has staged."""
    rows = db.execute(
        "SELECT id, name, kind, langs, sentences, added, annotators, state = 'ready' FROM source"
        " WHERE state != 'removed' ORDER BY id"
    )
    return [
        SourceRow(id, name, kind, tuple(langs.split(",")), size, added, json.loads(by), bool(ready))
        for id, name, kind, langs, size, added, by, ready in rows
    ]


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
    ).fetchone()[0]


def has_scored_synonyms(db: Connection, entry: Entry) -> bool:
    """Before decisions."""
    return _has_rows(db, "synonym", entry)


def has_translations(db: Connection, entry: Entry) -> bool:
    return _has_rows(db, "translation", entry)


def _has_rows(db: Connection, table: str, entry: Entry) -> bool:
    rows = f"{table} WHERE word_id = {WORD_ID}"
    if entry.is_collocation:
        rows = f"collocation_{table} WHERE collocation_id = {COLLOCATION_ID}"
    return bool(db.execute(f"SELECT EXISTS (SELECT 1 FROM {rows})", entry.key).fetchone()[0])


def size(db: Connection) -> int:
    """In bytes, with what is still in the write-ahead log."""
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return db.execute(query).fetchone()[0]
