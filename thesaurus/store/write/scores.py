"""Replacing the scores."""

import json
import sqlite3
from collections.abc import Iterable, Sequence

from thesaurus.data.entries import SENTENCE_BITS
from thesaurus.store.write.connection import Rows, insert

# Each table, and its column that holds the id of a word; those of words themselves come last.
_BY_WORD = {
    **dict.fromkeys(("form", "translation", "synonym", "sense", "opposite"), "word_id"),
    "collocation": "head_id",
    "word": "id",
}
_BY_COLLOCATION = ("collocation_synonym", "collocation_translation")
TABLES = ("language", *_BY_COLLOCATION, *_BY_WORD)
_REPLACED = "SELECT id FROM word WHERE lang NOT IN (SELECT value FROM json_each(:kept))"
# A sense's example is a sentence in which the word is firmly linked to one of its label's words.
_EXAMPLES = f"""
    UPDATE sense SET example = (
        SELECT s.id << {SENTENCE_BITS} | r.example
        FROM word w CROSS JOIN source s CROSS JOIN rendering r
            ON (r.source_id, r.lang, r.word, r.pos) = (s.id, w.lang, w.word, w.pos)
        WHERE w.id = word_id AND s.state = 'ready' AND NOT s.background AND s.kind = 'parallel'
            AND r.count >= 75
            AND instr(char(9) || label || char(9), char(9) || r.translation || char(9))
        ORDER BY r.count DESC, s.sha256, r.example LIMIT 1
    ) WHERE translations != '' AND example IS NULL"""


def anchors(db: sqlite3.Connection, lang: str) -> set[tuple[str, str, str]]:
    """The word, part of speech and anchor of each sense."""
    query = "SELECT word, pos, anchor FROM sense JOIN word ON id = word_id WHERE lang = ?"
    return set(db.execute(query, (lang,)))


def clear(db: sqlite3.Connection, kept: Sequence[str], needed: int) -> int:
    """Delete the scores of all other languages, and return the first of `needed` unused ids."""
    values = {"kept": json.dumps(kept)}
    if not kept:
        for table in TABLES:
            db.execute(f"DELETE FROM {table}")
        return 1
    collocations = f"SELECT id FROM collocation WHERE head_id IN ({_REPLACED})"
    for table in _BY_COLLOCATION:
        db.execute(f"DELETE FROM {table} WHERE collocation_id IN ({collocations})", values)
    for table, column in _BY_WORD.items():
        db.execute(f"DELETE FROM {table} WHERE {column} IN ({_REPLACED})", values)
    db.execute(
        "DELETE FROM language WHERE lang NOT IN (SELECT value FROM json_each(:kept))", values
    )
    query = (
        "SELECT min(id), max(id) FROM (SELECT id FROM word UNION ALL SELECT id FROM collocation)"
    )
    lowest, highest = db.execute(query).fetchone()
    return highest + 1 if lowest and lowest <= needed else 1


def save(db: sqlite3.Connection, tables: Iterable[tuple[str, Rows]]) -> None:
    """Insert the rows of each table. Call inside a transaction."""
    marks = ",".join("?" * len(TABLES))
    indexes = db.execute(
        "SELECT name, sql FROM sqlite_schema"
        f" WHERE type = 'index' AND sql IS NOT NULL AND tbl_name IN ({marks})",
        TABLES,
    ).fetchall()
    for name, _ in indexes:  # building an index afterwards is quicker than keeping it up
        db.execute(f'DROP INDEX "{name.replace(chr(34), chr(34) * 2)}"')
    for table, rows in tables:
        insert(db, table, rows)
    for _, sql in indexes:
        db.execute(sql)
    db.execute(_EXAMPLES)
