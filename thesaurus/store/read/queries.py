"""A user's own SQL, which may only read."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from itertools import islice

from thesaurus.errors import ThesaurusError

_READING = frozenset(
    {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}
)
_DESCRIBING = frozenset({"table_info", "table_xinfo", "table_list", "index_list", "index_info"})
_STEPS_BETWEEN_SIGNALS = 20_000


@dataclass(frozen=True)
class Rows:
    columns: tuple[str, ...]
    rows: tuple[tuple[str | int | float | None, ...], ...]  # a blob is given as its size
    truncated: bool


def _authorize(action: int, name: str | None, *_: str | None) -> int:
    allowed = action in _READING or (action == sqlite3.SQLITE_PRAGMA and name in _DESCRIBING)
    # SQLite asks for this when it first sets up a function such as json_each.
    allowed |= action == sqlite3.SQLITE_UPDATE and name == "sqlite_master"
    return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY


def select(db: sqlite3.Connection, query: str, limit: int | None) -> Rows:
    db.set_authorizer(_authorize)
    # Python notices Ctrl-C only while it runs code of its own.
    db.set_progress_handler(lambda: 0, _STEPS_BETWEEN_SIGNALS)
    try:
        with closing(db.execute(query)) as cursor:
            rows = tuple(
                tuple(f"<{len(v)} bytes>" if isinstance(v, bytes) else v for v in row)
                for row in islice(cursor, limit)
            )
            columns = tuple(column[0] for column in cursor.description or ())
            return Rows(columns, rows, cursor.fetchone() is not None)
    except (sqlite3.Error, ValueError) as error:
        name = getattr(error, "sqlite_errorname", "")
        if name == "SQLITE_INTERRUPT":
            raise KeyboardInterrupt from None
        if name == "SQLITE_AUTH":
            raise ThesaurusError(
                "sql only reads. Use accept and reject to change synonyms."
            ) from None
        raise ThesaurusError(
            f"SQL: {str(error).rstrip('.')}. The views are sources, words, translations, "
            "synonyms, collocations and synonymous_collocations."
        ) from None
    finally:
        db.set_progress_handler(None, 0)
        db.set_authorizer(None)
