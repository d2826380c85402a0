"""Steps from each released format to the next.

To change schema.sql: raise its user_version and `file.VERSION`, register a function here with
`@migrations()`, and add the new schema to tests/formats/.
"""

import sqlite3

from sqlite_utils import Database, Migrations

migrations = Migrations("thesaurus")


def migrate(db: sqlite3.Connection) -> None:
    """Step n leads from format n to n + 1, and commits with its version number."""
    database = Database(db)
    (version,) = db.execute("PRAGMA user_version").fetchone()
    for number, step in enumerate(migrations.pending(database)[version - 1 :], version + 1):
        with database.atomic():
            step.fn(database)
            database.execute(f"PRAGMA user_version = {number}")
