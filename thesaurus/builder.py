"""Writing a thesaurus."""

import errno
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from thesaurus.building.session import Added, Session
from thesaurus.building.workers import Workers
from thesaurus.errors import ThesaurusError
from thesaurus.progress import Progress
from thesaurus.settings import REBUILD_SETTINGS
from thesaurus.sources import SourceSpec
from thesaurus.store import file, writing

PathName = str | PathLike[str]


class Builder:
    """Each method is one command: it happens whole or not at all, and holds nothing open after."""

    def __init__(
        self,
        path: PathName,
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.path = Path(path)
        self._jobs, self._scheduler, self._progress = jobs, scheduler, progress or Progress()

    def __enter__(self) -> "Builder":
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def add(
        self,
        *paths: PathName,
        name: str | None = None,
        langs: Sequence[str] = (),
        format: str | None = None,
        encoding: str | None = None,
        columns: Sequence[str] = (),
        links: PathName | None = None,
        replace: bool = False,
        score: bool = True,
    ) -> Added:
        """Add one source: a file, or the two files of a pair. Creates the thesaurus if need be."""
        spec = SourceSpec(
            tuple(map(Path, paths)), name, _items(langs), format, encoding, _items(columns),
            Path(links) if links else None,
        )  # fmt: skip
        with self._session(may_create=True) as session:
            settings = session.stored_settings
            added = session.add(session.read(spec), settings, replace)
            if session.arriving or session.leaving or (score and session.is_unscored):
                session.commit(settings, score)
            session.finish_removals()
            return added

    def remove(self, name: str) -> None:
        """Take a source's sentences, words and counts out of the file, and score again."""
        with self._session() as session:
            named = [source for source in session.stored if source.name == name]
            if not named:
                names = ", ".join(sorted(source.name for source in session.staying)) or "none"
                raise ThesaurusError(f"{self.path} has no source named '{name}'. It has: {names}.")
            session.leaving = [source for source in named if source.state != "removed"]
            if session.leaving:
                session.commit(session.stored_settings)
            session.finish_removals()

    def score(self, settings: Mapping[str, Any] | None = None, **more: Any) -> None:
        """Score again from the counts. Settings that are given are kept in the file."""
        with self._session() as session:
            stored = session.stored_settings
            wanted = stored.changed({**(settings or {}), **more})
            for key in REBUILD_SETTINGS & wanted.differences(stored).keys():
                raise ThesaurusError(f"The setting {key} changes the counts: give it to rebuild.")
            session.commit(wanted)

    def rebuild(self, settings: Mapping[str, Any] | None = None, **more: Any) -> None:
        """Align, count and score again from the stored sentences, without parsing."""
        with self._session() as session:
            wanted = session.stored_settings.changed({**(settings or {}), **more})
            session.commit(wanted, relearn=True)

    @contextmanager
    def _session(self, may_create: bool = False) -> Iterator[Session]:
        try:
            if not may_create or writing.exists(self.path):
                file.connect(self.path).close()
            with (
                writing.locked(self.path),
                file.explained(self.path),
                Session(self.path, Workers(self._jobs, self._scheduler), self._progress) as session,
                session.workers,
            ):
                yield session
        except OSError as error:
            full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            problem = "the disk is full" if full else error.strerror or error
            raise ThesaurusError(
                f"{error.filename or self.path}: {problem}. "
                "Nothing is lost: mend that and run the command again."
            ) from error


def _items(values: Sequence[str]) -> tuple[str, ...]:
    """Also takes "de,en", as the command line does."""
    return tuple(v.strip() for v in (values.split(",") if isinstance(values, str) else values) if v)
