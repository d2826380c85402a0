"""What an evaluation reads of the stored scores, and the runs that it keeps."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from thesaurus.data.gold import CollocationPair, Word
from thesaurus.store import file

_BUSY_MILLISECONDS = 2000  # figures are not worth holding back until a build has finished


@dataclass(frozen=True)
class Run:
    id: int
    made: str
    gold: str
    method: str
    settings: Mapping[str, Any]
    figures: Mapping[str, Any]


def frequencies(db: sqlite3.Connection) -> dict[Word, int]:
    rows = db.execute("SELECT lang, word, pos, frequency FROM words")
    return {Word(lang, word, pos): frequency for lang, word, pos, frequency in rows}


def synonyms(db: sqlite3.Connection, word: Word) -> list[tuple[str, float]]:
    """Best first, and before anyone's decisions."""
    return db.execute(
        "SELECT synonym, score FROM scored_synonym WHERE lang = ? AND word = ? AND pos = ?"
        " ORDER BY rank",
        word,
    ).fetchall()


def collocation_score(db: sqlite3.Connection, pair: CollocationPair) -> float | None:
    """The higher of the two directions, which a shipped file may have cut differently."""
    query = (
        "SELECT score FROM scored_collocation WHERE lang = ? AND relation = ?"
        " AND head = ? AND dependent = ? AND synonym_head = ? AND synonym_dependent = ?"
    )
    return max(
        (
            score
            for first, second in (pair.sides, pair.sides[::-1])
            for (score,) in db.execute(query, (pair.lang, pair.relation, *first, *second))
        ),
        default=None,
    )


def nameless_copy(db: sqlite3.Connection) -> sqlite3.Connection:
    """A temporary database with the same rows, which SQLite deletes however the program ends."""
    copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
    db.backup(copy)
    return copy


def keep(
    db: sqlite3.Connection,
    gold: str,
    results: Iterable[tuple[str, Mapping[str, Any], Mapping[str, Any]]],
) -> None:
    """One run for each method, with its settings and figures."""
    made = datetime.now(UTC).isoformat(timespec="seconds")
    db.execute(f"PRAGMA busy_timeout = {_BUSY_MILLISECONDS}")
    with file.transaction(db):
        db.executemany(
            "INSERT INTO run (made, gold, method, settings, figures) VALUES (?, ?, ?, ?, ?)",
            (
                (made, gold, method, json.dumps(settings), json.dumps(figures))
                for method, settings, figures in results
            ),
        )


def kept(path: Path) -> list[Run]:
    """Oldest first."""
    with closing(file.connect(path)) as db, file.explained(path):
        rows = db.execute("SELECT id, made, gold, method, settings, figures FROM run ORDER BY id")
        return [
            Run(id, made, gold, method, json.loads(settings), json.loads(figures))
            for id, made, gold, method, settings, figures in rows
        ]
