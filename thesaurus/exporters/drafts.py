"""An export appears whole or not at all: it is written in a folder beside its place, then moved."""

import os
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from thesaurus.errors import ThesaurusError
from thesaurus.store.export.shipping import is_working_file
from thesaurus.store.write.connection import locked

_JOURNALS = ("-wal", "-shm", "-journal")
_WRITE_ERRORS = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC")


@contextmanager
def drafts(targets: Sequence[Path], thesaurus: Path) -> Iterator[list[Path]]:
    """Yields a path to write for each target. They replace the targets if all goes well."""
    try:
        for target in targets:
            _check(target, thesaurus)
        places = [target.resolve() for target in targets]
        folder = places[0].with_name(f".{places[0].name}.draft")
        with locked(targets[0]):
            shutil.rmtree(folder, ignore_errors=True)  # what a killed export left
            try:
                folder.mkdir()
                paths = [folder / f"{i}{target.suffix}" for i, target in enumerate(targets)]
                yield paths
                _publish(paths, places)
            finally:
                shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        raise _unwritable(targets[0], error.strerror or str(error)) from error
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname not in _WRITE_ERRORS:
            raise
        raise _unwritable(targets[0], str(error)) from error


def _unwritable(target: Path, reason: str) -> ThesaurusError:
    return ThesaurusError(
        f"Could not write {target}: {reason}. Nothing was changed. "
        "Check that the disk has space and that you may write to the folder."
    )


def _check(target: Path, thesaurus: Path) -> None:
    companions = {Path(f"{thesaurus.resolve()}{end}") for end in (*_JOURNALS, "-lock")}
    if Path(os.path.realpath(target)) in companions or (
        target.exists() and target.samefile(thesaurus)
    ):
        problem = "is the thesaurus that is being exported"
    elif not target.exists():
        return
    elif not target.is_file():
        problem = "is a folder" if target.is_dir() else "is not a regular file"
    elif not os.access(target, os.W_OK):
        problem = "is read-only"
    elif is_working_file(target):
        problem = "is a working thesaurus, which an export never replaces"
    elif any(Path(f"{target.resolve()}{end}").exists() for end in _JOURNALS):
        problem = "is a database that another program has open"
    else:
        return
    raise ThesaurusError(f"{target} {problem}. Name another file to write.")


def _publish(paths: list[Path], places: list[Path]) -> None:
    """The first file moves last. Until it has, the others can be put back."""
    for path, place in zip(paths, places, strict=True):
        with path.open("r+b") as stream:
            os.fsync(stream.fileno())
        if place.exists():
            shutil.copymode(place, path)
    others = [
        (path, place, path.with_suffix(".old"))
        for path, place in zip(paths[1:], places[1:], strict=True)
    ]
    try:
        for path, place, old in others:
            if place.exists():
                shutil.move(place, old)
            shutil.move(path, place)
        paths[0].replace(places[0])
    finally:
        for path, place, old in others if paths[0].exists() else ():
            if old.exists():
                shutil.move(old, place)
            elif not path.exists():
                place.unlink()
