"""What people decided. Call the functions that write inside a transaction."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from thesaurus.data.sources import DictionaryEntry

PREFERRED, FORBIDDEN, REJECTED = TERM_STATUSES = "preferred", "forbidden", "rejected"


class Pair(NamedTuple):
    """Two terms that may be synonyms."""

    lang: str
    pos: str
    first: Sequence[str]  # a word, or a head and its dependent
    second: Sequence[str]


class TermUse(NamedTuple):
    """A term used anywhere, or as a translation of `of_term` if that is not empty."""

    lang: str
    term: str
    of_lang: str = ""
    of_term: str = ""


class Verdict(NamedTuple):
    """A pair is accepted or not, and the use of a term has a status. None is no decision."""

    subject: Pair | TermUse
    value: bool | str | None


# By the lemmas on each side of a pair: the table, and its columns in the order of a Pair.
_PAIR_TABLES = {
    1: ("word_decision", "lang, pos, word, synonym"),
    2: ("collocation_decision", "lang, relation, head, dependent, synonym_head, synonym_dependent"),
}
_TERM_COLUMNS = ", ".join(TermUse._fields)


def _places(subject: Pair | TermUse) -> Iterator[tuple[str, str, str, tuple[str, ...]]]:
    """For each row of a decision: the table, the columns of its value and its key, and the key."""
    if isinstance(subject, TermUse):
        yield "term_decision", "status, source_id", _TERM_COLUMNS, subject
        return
    table, columns = _PAIR_TABLES[len(subject.first)]
    for one, other in (subject.first, subject.second), (subject.second, subject.first):
        yield table, "accepted", columns, (subject.lang, subject.pos, *one, *other)


def _marks(key: Sequence[str]) -> str:
    return ", ".join("?" * len(key))


def _rows(db: Connection, subject: Pair | TermUse) -> list[Any]:
    """The id and the value of each row, or None."""
    return [
        db.execute(
            f"SELECT id, {value} FROM {table} WHERE ({columns}) = ({_marks(key)})", key
        ).fetchone()
        for table, value, columns, key in _places(subject)
    ]


def _put(db: Connection, subject: Pair | TermUse, rows: Sequence[Any]) -> None:
    for (table, value, columns, key), row in zip(_places(subject), rows, strict=True):
        db.execute(f"DELETE FROM {table} WHERE ({columns}) = ({_marks(key)})", key)
        if row:
            insert = f"INSERT INTO {table} (id, {value}, {columns}) VALUES ({_marks([*row, *key])})"
            # A pair's id is its rank. A glossary may have taken the id of a term meanwhile.
            number = None if isinstance(subject, TermUse) else row[0]
            db.execute(insert, (number, *row[1:], *key))


def verdict(db: Connection, subject: Pair | TermUse) -> bool | str | None:
    """The value of the decision about this subject."""
    row = _rows(db, subject)[0]
    return row and (row[1] if isinstance(subject, TermUse) else bool(row[1]))


def record(db: Connection, verdicts: Iterable[Verdict]) -> None:
    """Store the verdicts, as one step for `undo`."""
    before = []
    for subject, value in verdicts:
        rows = _rows(db, subject)
        before.append((subject, rows))
        cells = (value, None) if isinstance(subject, TermUse) else (value,)  # from no glossary
        if not all(row and row[1:] == cells for row in rows):  # else it keeps its rank
            _put(db, subject, [None if value is None else (None, *cells)] * len(rows))
    _add_step(db, before)


def _add_step(db: Connection, changes: Sequence[Any], number: int | None = None) -> None:
    if changes:
        db.execute("INSERT INTO undo VALUES (?, ?)", (number, json.dumps(changes)))


def glossary_verdicts(langs: Sequence[str], entries: "Iterable[DictionaryEntry]") -> list[Verdict]:
    """A status in a glossary holds for its word as a translation of the entry's other word."""
    return [
        Verdict(TermUse(langs[side], words[side], langs[1 - side], words[1 - side]), status)
        for words, statuses in ((entry.words, entry.statuses) for entry in entries)
        for side, status in enumerate(statuses)
        if status
    ]


def _changes(step: str) -> list[tuple[Pair | TermUse, list[Any]]]:
    """The subjects of a step of the history, each with the rows that it had before."""
    return [
        (TermUse(*subject) if len(rows) == 1 else Pair(*subject), rows)
        for subject, rows in json.loads(step)
    ]


def undo(db: Connection) -> list[Verdict]:
    """Take back the last step. Returns the verdicts that its subjects have now."""
    last = db.execute("SELECT id, change FROM undo ORDER BY id DESC LIMIT 1").fetchone()
    if not last:
        return []
    changes = _changes(last[1])
    for subject, rows in reversed(changes):
        _put(db, subject, rows)
    db.execute("DELETE FROM undo WHERE id = ?", (last[0],))
    return [Verdict(subject, verdict(db, subject)) for subject, _ in changes]


@contextmanager
def as_one_step(db: Connection) -> Iterator[None]:
    """Make all that is recorded in the block one step for `undo`."""
    (last,) = db.execute("SELECT coalesce(max(id), 0) FROM undo").fetchone()
    yield
    steps = db.execute("SELECT change FROM undo WHERE id > ? ORDER BY id", (last,)).fetchall()
    db.execute("DELETE FROM undo WHERE id > ?", (last,))
    _add_step(db, [change for (step,) in steps for change in _changes(step)])


def prune_history(db: Connection) -> None:
    """Drop the history of forgotten decisions, so that it holds only words still decided on."""
    for number, step in db.execute("SELECT id, change FROM undo").fetchall():
        kept = [change for change in _changes(step) if verdict(db, change[0]) is not None]
        db.execute("DELETE FROM undo WHERE id = ?", (number,))
        _add_step(db, kept, number)


def term_statuses(db: Connection) -> dict[TermUse, str]:
    """The status of each use of a term that has one, the oldest first."""
    rows = db.execute(f"SELECT status, {_TERM_COLUMNS} FROM term_decision ORDER BY id")
    return {TermUse(*use): status for status, *use in rows}


def all_verdicts(db: Connection) -> Iterator[Verdict]:
    """Each pair once, the oldest first; then the uses of terms."""
    for size, (table, columns) in _PAIR_TABLES.items():
        listed = set()
        for accepted, lang, pos, *lemmas in db.execute(
            f"SELECT accepted, {columns} FROM {table} ORDER BY id"
        ).fetchall():
            first, second = tuple(lemmas[:size]), tuple(lemmas[size:])
            if (lang, pos, second, first) not in listed:
                listed.add((lang, pos, first, second))
                yield Verdict(Pair(lang, pos, first, second), bool(accepted))
    yield from map(Verdict._make, term_statuses(db).items())
