"""What people decided. Call the functions that write inside a transaction."""

import json
from collections.abc import Iterable, Iterator, Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple


class Pair(NamedTuple):
    lang: str
    pos: str
    first: Sequence[str]  # a word, or a head and its dependent
    second: Sequence[str]


class Verdict(NamedTuple):
    pair: Pair
    accepted: bool | None  # None: no decision


# By the lemmas on each side of a pair: the table, and its columns in the order of a Pair.
_TABLES = {
    1: ("word_decision", "lang, pos, word, synonym"),
    2: ("collocation_decision", "lang, relation, head, dependent, synonym_head, synonym_dependent"),
}


def _directions(pair: Pair) -> Iterator[tuple[str, str, str, tuple[str, ...]]]:
    """For each direction: the table, its columns, their placeholders and their values."""
    table, columns = _TABLES[len(pair.first)]
    for one, other in (pair.first, pair.second), (pair.second, pair.first):
        values = pair.lang, pair.pos, *one, *other
        yield table, columns, ", ".join("?" * len(values)), values


def _rows(db: Connection, pair: Pair) -> list[Any]:
    """The id and the verdict of each direction, or None."""
    return [
        db.execute(
            f"SELECT id, accepted FROM {table} WHERE ({columns}) = ({marks})", row
        ).fetchone()
        for table, columns, marks, row in _directions(pair)
    ]


def _put(db: Connection, pair: Pair, rows: Sequence[Any]) -> None:
    for (table, columns, marks, values), row in zip(_directions(pair), rows, strict=True):
        db.execute(f"DELETE FROM {table} WHERE ({columns}) = ({marks})", values)
        if row:
            insert = f"INSERT INTO {table} (id, accepted, {columns}) VALUES (?, ?, {marks})"
            db.execute(insert, (*row, *values))


def verdict(db: Connection, pair: Pair) -> bool | None:
    row = _rows(db, pair)[0]
    return bool(row[1]) if row else None


def record(db: Connection, verdicts: Iterable[Verdict]) -> None:
    """As one step for `undo`."""
    before = []
    for pair, accepted in verdicts:
        rows = _rows(db, pair)
        before.append((pair, rows))
        if accepted is None:
            _put(db, pair, [None, None])
        elif not all(row and row[1] == accepted for row in rows):  # else it keeps its rank
            _put(db, pair, [(None, accepted)] * 2)
    if before:
        db.execute("INSERT INTO undo (change) VALUES (?)", (json.dumps(before),))


def undo(db: Connection) -> list[Verdict]:
    """Take back the last step. Returns how its pairs stand now."""
    last = db.execute("SELECT id, change FROM undo ORDER BY id DESC LIMIT 1").fetchone()
    if not last:
        return []
    steps = [(Pair(*pair), rows) for pair, rows in json.loads(last[1])]
    for pair, rows in reversed(steps):
        _put(db, pair, rows)
    db.execute("DELETE FROM undo WHERE id = ?", (last[0],))
    return [Verdict(pair, verdict(db, pair)) for pair, _ in steps]


def all_verdicts(db: Connection) -> Iterator[Verdict]:
    """Each pair once, the oldest first."""
    for size, (table, columns) in _TABLES.items():
        listed = set()
        for accepted, lang, pos, *lemmas in db.execute(
            f"SELECT accepted, {columns} FROM {table} ORDER BY id"
        ).fetchall():
            first, second = tuple(lemmas[:size]), tuple(lemmas[size:])
            if (lang, pos, second, first) not in listed:
                listed.add((lang, pos, first, second))
                yield Verdict(Pair(lang, pos, first, second), bool(accepted))
