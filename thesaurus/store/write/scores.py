"""Replacing the scores."""

import sqlite3
from collections.abc import Iterable

from thesaurus.store.write.connection import Rows, insert

TABLES = (
    "language", "word", "form", "translation", "synonym", "sense",
    "collocation", "collocation_synonym", "collocation_translation",
)  # fmt: skip


def anchors(db: sqlite3.Connection, lang: str) -> set[tuple[str, str, str]]:
    """The word, part of speech and anchor of each sense."""
    query = "SELECT word, pos, anchor FROM sense JOIN word ON id = word_id WHERE lang = ?"
    return set(db.execute(query, (lang,)))


def replace(db: sqlite3.Connection, tables: Iterable[tuple[str, Rows]]) -> None:
    """Call inside a transaction."""
    marks = ",".join("?" * len(TABLES))
    indexes = db.execute(
        "SELECT name, sql FROM sqlite_schema"
        f" WHERE type = 'index' AND sql IS NOT NULL AND tbl_name IN ({marks})",
        TABLES,
    ).fetchall()
    for name, _ in indexes:  # building an index afterwards is quicker than keeping it up
        db.execute(f'DROP INDEX "{name.replace(chr(34), chr(34) * 2)}"')
    for table in TABLES:
        db.execute(f"DELETE FROM {table}")
    for table, rows in tables:
        insert(db, table, rows)
    for _, sql in indexes:
        db.execute(sql)
