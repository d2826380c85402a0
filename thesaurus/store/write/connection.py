"""A writer's hold on a file: the lock, the journal and bulk inserts."""

import shutil
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from thesaurus.errors import ThesaurusError
from thesaurus.store import file

Rows = Mapping[str, Any]  # column name -> a list or array; or one string or int for every row
_VALUES_PER_STATEMENT = 990  # below SQLite's lowest limit on parameters


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The system drops the lock with its process, so a killed writer blocks nobody."""
    if not path.resolve().parent.is_dir():
        raise ThesaurusError(f"{path}: there is no such folder. Create it, or name another.")
    lock_path = Path(f"{path.resolve()}-lock")
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(lock_path, timeout=0))
        except Timeout:
            raise ThesaurusError(
                f"Another command is writing to {path}. Wait until it has finished."
            ) from None
        stack.callback(_unlink_quietly, lock_path)
        yield


def _unlink_quietly(path: Path) -> None:
    with suppress(OSError):  # Windows cannot, while it is held
        path.unlink()


def exists(path: Path) -> bool:
    """As for SQLite, an empty file is a database still to be made."""
    return path.exists() and not (path.is_file() and path.stat().st_size == 0)


def create(path: Path) -> None:
    """The file appears whole or not at all."""
    draft = Path(f"{path.resolve()}-new")
    draft.unlink(missing_ok=True)
    try:
        with closing(file.connect_unchecked(draft, "rwc")) as db:
            db.executescript(f"PRAGMA journal_mode = MEMORY; BEGIN; {file.schema()} COMMIT;")
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path.resolve())
    finally:
        draft.unlink(missing_ok=True)


def require_working_file(db: sqlite3.Connection, path: Path) -> None:
    if file.about(db, "shipped"):
        raise ThesaurusError(
            f"{path} is a shipped thesaurus, which holds no sentences or counts to build on. "
            "Use the file that it was exported from."
        )


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """In WAL mode, so that readers go on; a plain single file again afterwards, if they let it."""
    with closing(file.connect(path)) as db:
        require_working_file(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = NORMAL")  # in WAL mode, still safe from corruption
        db.execute("PRAGMA secure_delete = ON")
        db.execute("PRAGMA cache_size = -65536")
        try:
            with file.transaction(db):
                pass  # migrates an older file
            yield db
        finally:
            with suppress(sqlite3.Error):
                db.execute("PRAGMA busy_timeout = 200")
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                db.execute("PRAGMA journal_mode = DELETE")


def insert(db: sqlite3.Connection, table: str, rows: Rows) -> None:
    """Many rows to a statement, which is about three times as fast as executemany."""
    columns = {name: v for name, v in rows.items() if not isinstance(v, str | int)}
    constants = {name: v for name, v in rows.items() if name not in columns}
    width, count = len(columns), len(next(iter(columns.values())))
    row = ",".join([*(f"?{i + 1}" for i in range(len(constants))), *"?" * width])
    start = f"INSERT INTO {table} ({','.join([*constants, *columns])}) VALUES "
    per_statement = _VALUES_PER_STATEMENT // len(rows)
    for first in range(0, count, 500 * per_statement):
        size = min(count - first, 500 * per_statement)
        flat: list[Any] = [None] * (size * width)
        for i, column in enumerate(columns.values()):
            part = column[first : first + size]
            flat[i::width] = part if isinstance(part, Sequence) else part.tolist()
        full = start + ",".join([f"({row})"] * per_statement)
        for at in range(0, len(flat), per_statement * width):
            values = flat[at : at + per_statement * width]
            whole = len(values) == per_statement * width
            statement = full if whole else start + ",".join([f"({row})"] * (len(values) // width))
            db.execute(statement, [*constants.values(), *values])
