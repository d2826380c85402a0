"""The one writer of output files: each appears whole or not at all, and destroys nobody's work.

An output is drafted in a scratch folder beside its place, then moved there. Its checksum is noted
in the cache folder, which is how a later run knows that nobody has changed it since.
"""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock

from thesaurus.cache import cache_folder
from thesaurus.errors import ThesaurusError

_SCRATCH_PREFIX = ".thesaurus-draft-"
_JOURNALS = ("-wal", "-shm", "-journal")
_WRITE_ERRORS = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC")
# Its input ends when the process that started it does, however that ends.
_CLEANER = "import sys; sys.stdin.read(); import shutil; shutil.rmtree(sys.argv[1], True)"


@contextmanager
def writing(
    target: Path,
    kind: str,
    *,
    force: bool = False,
    inputs: Sequence[Path] = (),
    objection: Callable[[Path], str | None] | None = None,
    companions: Sequence[Path] = (),
) -> Iterator[Path]:
    """Yield a path to write, which becomes `target` if the block succeeds.

    Without `force`, only an unchanged earlier output of this `kind` ("tsv export") is replaced.
    An `objection` takes the place of that rule: given the old file, it says why it must stay
    ("holds decisions") or returns None. The files in `inputs` are never replaced. `companions` go
    with the target, and are drafted beside its draft under their own names.
    """
    targets = [target, *companions]
    with _explained(target):
        for path in targets:
            _check_writable(path, inputs)
        with scratch_folder(target) as folder:
            drafts = [folder / path.name for path in targets]
            yield drafts[0]
            # An old file that is the same as the new one counts as an earlier output too.
            receipts = [] if objection else [_receipt(draft, kind) for draft in drafts]
            for path in () if force else targets:
                _check_replaceable(path, kind, objection, receipts)
            for receipt in receipts:
                with suppress(OSError):  # then the next run asks for --force
                    receipt.parent.mkdir(parents=True, exist_ok=True)
                    receipt.touch()
            _publish(drafts, [path.resolve() for path in targets])


def check(target: Path, kind: str, *, force: bool = False, inputs: Sequence[Path] = ()) -> None:
    """Refuse now, before long work, a target that `writing` would refuse afterwards."""
    with _explained(target):
        _check_writable(target, inputs)
        if not force:
            _check_replaceable(target, kind, None, ())


@contextmanager
def scratch_folder(beside: Path) -> Iterator[Path]:
    """Yield a private, empty folder beside a file. It is removed even if the process is killed."""
    remove_leftovers(beside)
    with ExitStack() as stack:
        folder = Path(mkdtemp(prefix=_SCRATCH_PREFIX, dir=beside.resolve().parent))
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        command = sys.executable, "-I", "-S", "-c", _CLEANER, folder
        cleaner = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)
        stack.enter_context(cleaner)
        stack.callback(cleaner.kill)
        stack.enter_context(FileLock(folder / "lock"))
        (folder / "files").mkdir()  # only now can `remove_leftovers` find it
        yield folder / "files"


def remove_leftovers(beside: Path) -> None:
    """Remove the scratch folders beside a file that no process holds, as after a power cut."""
    for files in beside.resolve().parent.glob(f"{_SCRATCH_PREFIX}*/files"):
        with suppress(OSError):  # which a held lock raises too
            with FileLock(files.with_name("lock"), timeout=0):
                shutil.rmtree(files)
            shutil.rmtree(files.parent)


@contextmanager
def _explained(target: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        if isinstance(error, sqlite3.Error) and error.sqlite_errorname not in _WRITE_ERRORS:
            raise
        raise ThesaurusError(
            f"Could not write {target}: {getattr(error, 'strerror', None) or error}. Nothing was "
            "changed. Check that the disk has space and that you may write to the folder."
        ) from error


def _check_writable(target: Path, inputs: Iterable[Path]) -> None:
    with suppress(FileNotFoundError, NotADirectoryError):
        target.stat()  # raises for a loop of links
    place = target.resolve()
    if not place.parent.is_dir():
        raise ThesaurusError(f"{target}: there is no such folder. Create it, or name another.")
    if any(_belongs_to(place, path) for path in inputs):
        problem = "is a file that this command reads"
    elif not place.exists():
        return
    elif not place.is_file():
        problem = "is a folder" if place.is_dir() else "is not a regular file"
    elif not os.access(place, os.W_OK):
        problem = "is read-only"
    elif any(Path(f"{place}{end}").exists() for end in _JOURNALS):
        problem = "is a database that another program has open"
    else:
        return
    raise ThesaurusError(f"{target} {problem}. Name another file to write.")


def _belongs_to(place: Path, path: Path) -> bool:
    if place.exists() and path.exists() and place.samefile(path):
        return True
    return any(place == Path(f"{path.resolve()}{end}") for end in _JOURNALS)


def _check_replaceable(
    target: Path, kind: str, objection: Callable[[Path], str | None] | None, new: Sequence[Path]
) -> None:
    if not target.exists() or target.stat().st_size == 0:
        return
    if objection:
        problem = objection(target)
    elif (receipt := _receipt(target, kind)) in new or os.access(receipt, os.F_OK):
        return
    else:
        problem = f"is not an earlier {kind}, or has been changed since"
    if problem:
        raise ThesaurusError(
            f"{target} {problem}. Name another file, or give --force to replace it."
        )


def _receipt(path: Path, kind: str) -> Path:
    """The empty file whose presence says that these very bytes were written as this kind."""
    with path.open("rb") as stream:
        checksum = hashlib.file_digest(stream, lambda: hashlib.sha256(kind.encode()))
    return cache_folder() / "outputs" / checksum.hexdigest()


def _publish(drafts: list[Path], places: list[Path]) -> None:
    """The first file moves last. Until it has, the others can be put back."""
    for draft, place in zip(drafts, places, strict=True):
        with draft.open("r+b") as stream:
            os.fsync(stream.fileno())
        if place.exists():
            shutil.copymode(place, draft)
    with ExitStack() as undo:
        for draft, place in zip(drafts[1:], places[1:], strict=True):
            if place.exists():
                undo.callback(shutil.move, shutil.copy2(place, f"{draft}.old"), place)
            else:
                undo.callback(place.unlink, missing_ok=True)
            shutil.move(draft, place)
        drafts[0].replace(places[0])
        undo.pop_all()
