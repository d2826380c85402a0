"""Opening a thesaurus file. Lookups come through here, so it imports only the standard library."""

import errno
import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from thesaurus.errors import ThesaurusError
from thesaurus.store import migrations

if TYPE_CHECKING:
    from thesaurus.settings import Settings

APPLICATION_ID = int.from_bytes(b"THES")
VERSION = 2
BUSY_SECONDS = 30
LEAST_SQLITE = 3, 35


def schema() -> str:
    """The wheel carries schema.sql beside this module; a checkout has it at its root."""
    here = Path(__file__).resolve()
    packaged = here.with_name("schema.sql")
    return (packaged if packaged.exists() else here.parents[2] / "schema.sql").read_text("utf-8")


def connect(path: Path) -> sqlite3.Connection:
    """An existing thesaurus, in autocommit mode. An older one is not changed, but looks new."""
    if not real_path(path).is_file():
        problem = "is a folder" if path.is_dir() else "does not exist"
        raise ThesaurusError(f"{path} {problem}. Make a thesaurus with: thesaurus add DB FILE...")
    with explained(path):
        db = connect_unchecked(path, "ro&immutable=1" if _is_sealed(path) else "rw")
        try:
            _check_format(db, path)
        except BaseException:
            db.close()
            raise
    return db


def real_path(path: Path) -> Path:
    """The path with its symbolic links followed."""
    try:
        path.stat()
    except OSError as error:
        if error.errno == errno.ELOOP:
            raise ThesaurusError(
                f"{path} is a loop of symbolic links. Name the file itself."
            ) from error
        if error.errno != errno.ENOENT:
            raise ThesaurusError(f"{path}: {error.strerror}. Check the path.") from error
    return path.resolve()


def uri(path: PurePath) -> str:
    """SQLite's URI for an absolute path. It allows no host, so a Windows server is in its path."""
    address = path.as_uri()
    return address if address.startswith("file:///") else address.replace("//", "////", 1)


def _is_sealed(path: Path) -> bool:
    """A file left in WAL mode cannot be read the usual way where no WAL can be made beside it."""
    if os.access(path.resolve().parent, os.W_OK) or Path(f"{path.resolve()}-wal").exists():
        return False
    with closing(connect_unchecked(path)) as db:
        try:
            db.execute("PRAGMA user_version")
        except sqlite3.OperationalError as error:
            return error.sqlite_errorname.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN"))
    return False


def connect_unchecked(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """A connection to any database, in autocommit mode."""
    if sqlite3.sqlite_version_info < LEAST_SQLITE:
        raise ThesaurusError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and thesaurus needs "
            f"{'.'.join(map(str, LEAST_SQLITE))} or later. Install a newer Python or SQLite."
        )
    # Even readers ask for rw, which falls back to reading: only so can the last one remove the WAL.
    address = f"{uri(path.resolve())}?mode={mode}"
    return sqlite3.connect(
        address, BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )


def _check_format(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise _not_a_thesaurus(path)
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise ThesaurusError(
            f"{path} has format {version}, and this program reads up to {VERSION}. "
            "Upgrade thesaurus to open it."
        )
    _match_format(db, writing=False)


def _match_format(db: sqlite3.Connection, writing: bool) -> None:
    """Migrate an older file for a writer; for a reader, keep stand-ins while it is older."""
    (version,) = db.execute("PRAGMA main.user_version").fetchone()
    (has_stand_ins,) = db.execute("PRAGMA temp.user_version").fetchone()
    needs_stand_ins = version < VERSION and not writing
    if has_stand_ins != needs_stand_ins:
        if needs_stand_ins:
            migrations.add_stand_ins(db, schema())
        else:
            migrations.drop_stand_ins(db)
        db.execute(f"PRAGMA temp.user_version = {needs_stand_ins:d}")
    if version < VERSION and writing:
        migrations.migrate(db, schema())
        db.execute(f"PRAGMA main.user_version = {VERSION}")


def _not_a_thesaurus(path: Path) -> ThesaurusError:
    return ThesaurusError(
        f"{path} is not a thesaurus. The thesaurus file comes first, as in: "
        "thesaurus add my.db corpus.de corpus.en"
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors about the file, the disk or other users into a message with a fix."""
    try:
        yield
    except json.JSONDecodeError as error:
        raise ThesaurusError(f"{path}: {_ADVICE['SQLITE_CORRUPT']}") from error
    except sqlite3.DatabaseError as error:
        name = getattr(error, "sqlite_errorname", "")
        if any(sign in str(error) for sign in _SIGNS_OF_DAMAGE):
            raise ThesaurusError(f"{path}: {_ADVICE['SQLITE_CORRUPT']} ({error})") from error
        if name == "SQLITE_NOTADB":
            raise _not_a_thesaurus(path) from error
        for prefix, advice in _ADVICE.items():
            if name.startswith(prefix):
                raise ThesaurusError(f"{path}: {advice}") from error
        raise


_SIGNS_OF_DAMAGE = (
    "no such table",
    "no such column",
    "has no column",
    "malformed",
    "decode to UTF-8",
)
_ADVICE = {
    "SQLITE_FULL": "the disk is full. Nothing is lost: free some space and run the command again.",
    "SQLITE_IOERR": "could not read or write it; the disk may be full. Nothing is lost: free some "
    "space and run the command again.",
    "SQLITE_BUSY": "another program is writing to it, or running a long query. "
    "Try again when that has finished.",
    "SQLITE_READONLY": "it is read-only. Check the permissions of the file and its folder.",
    "SQLITE_CANTOPEN": "could not open it. Check that its folder exists and may be written to.",
    "SQLITE_CORRUPT": "the file is damaged or cut short. Copy it again, or restore a backup.",
}


@contextmanager
def transaction(db: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    """All or nothing. Inside another transaction it is part of that one.

    An IMMEDIATE one is for writing, and begins by migrating an older file.
    """
    if db.in_transaction:
        yield
        return
    if kind == "IMMEDIATE":
        when_free(db, "BEGIN EXCLUSIVE")  # so that the commit has no reader to wait for
    else:
        db.execute(f"BEGIN {kind}")
    try:
        _match_format(db, writing=kind == "IMMEDIATE")
        yield
        db.execute("COMMIT")
    except BaseException:
        db.rollback()
        raise


def when_free(
    db: sqlite3.Connection, statement: str, waiting: Callable[[], None] = lambda: None
) -> None:
    """Run a statement that needs the file to itself, trying for as long as the busy timeout.

    SQLite's own way of waiting would keep new readers out all the while. `waiting` is called
    once, after a second.
    """
    (milliseconds,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute("PRAGMA busy_timeout = 0")
    try:
        for waited in range(0, milliseconds + 1, 10):
            try:
                db.execute(statement)
                return
            except sqlite3.OperationalError as error:
                if (
                    not error.sqlite_errorname.startswith("SQLITE_BUSY")
                    or waited + 10 > milliseconds
                ):
                    raise
            if waited == 1000:
                waiting()
            time.sleep(0.01)
    finally:
        db.execute(f"PRAGMA busy_timeout = {milliseconds}")


def about(db: sqlite3.Connection, key: str, default: Any = None) -> Any:
    """A value of the table `about`. It must be an object if `default` is one."""
    row = db.execute("SELECT CAST(value AS TEXT) FROM about WHERE key = ?", (key,)).fetchone()
    value = json.loads(row[0]) if row else default
    if isinstance(default, dict) and not isinstance(value, dict):
        raise sqlite3.DatabaseError(f"malformed {key}")
    return value


def stored_settings(db: sqlite3.Connection) -> "Settings":
    """The file's settings, but for any that this version does not know."""
    from thesaurus.settings import Settings

    return Settings.stored(about(db, "settings", {}))


def set_about(db: sqlite3.Connection, key: str, value: Any) -> None:
    db.execute("REPLACE INTO about VALUES (?, ?)", (key, json.dumps(value, sort_keys=True)))
