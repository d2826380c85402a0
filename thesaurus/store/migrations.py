"""Older formats. Each is a part of schema.sql, so what a file lacks is read off that.

A writer adds it to the file. A reader gets temporary stand-ins, which hide the file's own tables
and views on its connection alone.
"""

from collections.abc import Iterator
from contextlib import closing
from sqlite3 import Connection, connect


def migrate(db: Connection, schema: str) -> None:
    """Bring the file to the format of `schema`. Call inside a transaction."""
    for kind, name, sql, columns in _differences(db, schema):
        if kind == "view":
            db.execute(f"DROP VIEW IF EXISTS main.{name}")
        for column, definition, _ in columns:
            db.execute(f"ALTER TABLE {name} ADD {column} {definition}")
        if not columns:
            db.execute(sql)


def add_stand_ins(db: Connection, schema: str) -> None:
    """Make the file look as if it had the format of `schema`, without writing to it."""
    for kind, name, sql, columns in _differences(db, schema):
        if columns:
            defaults = ", ".join(f"{default} AS {column}" for column, _, default in columns)
            db.execute(f"CREATE TEMP VIEW {name} AS SELECT *, {defaults} FROM main.{name}")
        elif kind != "index":
            db.execute(sql.replace("CREATE", "CREATE TEMP", 1))


def drop_stand_ins(db: Connection) -> None:
    """Show the file's own tables and views again."""
    query = "SELECT type, name FROM temp.sqlite_schema WHERE type IN ('table', 'view')"
    for kind, name in db.execute(query).fetchall():
        db.execute(f"DROP {kind} temp.{name}")


def _differences(
    db: Connection, schema: str
) -> Iterator[tuple[str, str, str, list[tuple[str, str, str]]]]:
    """Every view, each missing table or index, and each table with the columns that it lacks."""
    present = {name for (name,) in db.execute("SELECT name FROM main.sqlite_schema")}
    with closing(connect(":memory:")) as wanted:
        wanted.executescript(schema)
        query = "SELECT type, name, sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY rowid"
        for kind, name, sql in wanted.execute(query):
            if kind == "view" or name not in present:
                yield kind, name, sql, []
            elif columns := _columns(wanted, name)[len(_columns(db, name)) :]:
                yield kind, name, sql, columns


def _columns(db: Connection, table: str) -> list[tuple[str, str, str]]:
    """The name, definition and default value of each column."""
    rows = db.execute(f"PRAGMA main.table_info({table})")
    return [
        (name, kind + " NOT NULL" * required + f" DEFAULT {value}" * bool(value), value or "NULL")
        for _, name, kind, required, value, _ in rows
    ]
