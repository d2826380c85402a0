"""A writer's hold on a file: the lock, the journal and bulk inserts."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from thesaurus import outputs
from thesaurus.errors import ThesaurusError
from thesaurus.store import file

Rows = Mapping[str, Any]  # column name -> a list or array; or one string or int for every row
_VALUES_PER_STATEMENT = 990  # below SQLite's lowest limit on parameters
_JOURNAL_STARTS = (b"", b"\0\0\0", b"\xd9\xd5\x05", b"\x37\x7f\x06")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other writers out. The system drops the lock if its process is killed."""
    if not path.resolve().parent.is_dir():
        raise ThesaurusError(f"{path}: there is no such folder. Create it, or name another.")
    lock_path = path.resolve().with_name(f".{path.resolve().name}.thesaurus-lock")
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(lock_path, timeout=0))
        except Timeout:
            raise ThesaurusError(
                f"Another command is writing to {path}. Wait until it has finished."
            ) from None
        stack.callback(_unlink_quietly, lock_path)
        outputs.remove_leftovers(path)
        yield


def _unlink_quietly(path: Path) -> None:
    with suppress(OSError):  # Windows cannot, while it is held
        path.unlink()


def exists(path: Path) -> bool:
    """As for SQLite, an empty file is a database still to be made."""
    return path.exists() and not (path.is_file() and path.stat().st_size == 0)


def create(path: Path) -> None:
    """Make an empty thesaurus, which appears whole or not at all."""
    # SQLite would take files of these names for its own: delete them, or replay what they hold.
    for journal in (Path(f"{path.resolve()}-{end}") for end in ("journal", "wal")):
        if journal.exists():
            with journal.open("rb") as stream:
                if stream.read(3) not in _JOURNAL_STARTS:
                    raise ThesaurusError(
                        f"{path} would need the name {journal.name} for its own use. "
                        "Move that file, or give the thesaurus another name."
                    )
            journal.unlink()
    with (
        outputs.writing(path, "thesaurus", objection=lambda _: "exists") as draft,
        closing(file.connect_unchecked(draft, "rwc")) as db,
    ):
        db.executescript(f"PRAGMA journal_mode = MEMORY; BEGIN; {file.schema()} COMMIT;")


def require_working_file(db: sqlite3.Connection, path: Path) -> None:
    if file.about(db, "shipped"):
        raise ThesaurusError(
            f"{path} is a shipped thesaurus, which holds no sentences or counts to build on. "
            "Use the file that it was exported from."
        )


@contextmanager
def opened(path: Path, notice: Callable[[str], None]) -> Iterator[sqlite3.Connection]:
    """A connection in WAL mode, so that readers go on. Afterwards it is a single file again."""
    with closing(file.connect(path)) as db:
        require_working_file(db, path)
        waiting = f"Waiting for another program to finish its query of {path}."
        file.when_free(db, "PRAGMA journal_mode = WAL", lambda: notice(waiting))
        db.execute("PRAGMA synchronous = NORMAL")  # in WAL mode, still safe from corruption
        db.execute("PRAGMA secure_delete = ON")
        db.execute("PRAGMA cache_size = -65536")
        try:
            yield db
        finally:
            with suppress(sqlite3.Error):
                db.execute("PRAGMA busy_timeout = 200")
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                db.execute("PRAGMA journal_mode = DELETE")


def insert(db: sqlite3.Connection, table: str, rows: Rows) -> None:
    """Insert many rows with each statement, which is about three times as fast as executemany."""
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
