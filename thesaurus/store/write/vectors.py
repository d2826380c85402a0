"""The encoder's vectors. Every source of kind encoder, staged or ready, names their version."""

import json
import sqlite3
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from thesaurus.arrays.encodings import Encodings
from thesaurus.store.file import transaction


def version(db: sqlite3.Connection) -> str | None:
    """The version of the encoder whose vectors the file holds, if it has one."""
    query = "SELECT annotators FROM source WHERE kind = 'encoder' AND state != 'removed'"
    return next((json.loads(annotators)["encoder"] for (annotators,) in db.execute(query)), None)


def adopt(db: sqlite3.Connection, new_version: str) -> None:
    """Make this the file's version. The vectors of any other are deleted."""
    if version(db) != new_version:
        with transaction(db):
            db.execute("DELETE FROM vector")
            annotators = json.dumps({"encoder": new_version})
            db.execute("UPDATE source SET annotators = ? WHERE kind = 'encoder'", (annotators,))


def encoded(db: sqlite3.Connection, lang: str) -> set[str]:
    """The words that have a vector."""
    return {word for (word,) in db.execute("SELECT word FROM vector WHERE lang = ?", (lang,))}


def save(db: sqlite3.Connection, lang: str, words: Sequence[str], vectors: np.ndarray) -> None:
    """Add the words' vectors, in a transaction of their own."""
    rows = ((lang, word, vector.tobytes()) for word, vector in zip(words, vectors, strict=True))
    with transaction(db):
        db.executemany("INSERT INTO vector VALUES (?, ?, ?)", rows)


def load(db: sqlite3.Connection, lang: str) -> Encodings:
    """A language's vectors."""
    words, data = [], bytearray()
    query = "SELECT word, data FROM vector WHERE lang = ? ORDER BY word"
    for word, vector in db.execute(query, (lang,)):
        words.append(word)
        data += vector
    rows = np.frombuffer(data, np.int8).reshape(len(words), -1 if words else 0)
    return Encodings(lang, words, rows)


def keep_only(db: sqlite3.Connection, wanted: Mapping[str, Collection[str]]) -> None:
    """Delete the vectors of all other words, within the caller's transaction."""
    for (lang,) in db.execute("SELECT DISTINCT lang FROM vector").fetchall():
        gone = encoded(db, lang).difference(wanted.get(lang, ()))
        db.executemany("DELETE FROM vector WHERE lang = ? AND word = ?", ((lang, w) for w in gone))
