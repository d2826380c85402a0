"""An open thesaurus file, and the state of it that one answer sees."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Self

from thesaurus.errors import ThesaurusError
from thesaurus.query.find import Finder
from thesaurus.store import file
from thesaurus.store.read import lookups

PathName = str | PathLike[str]


def language_code(lang: str | None) -> str | None:
    """A language as the file names it: "de" for "DE" and for "de-AT"."""
    return lang.lower().replace("_", "-").partition("-")[0] if lang else None


class OpenFile:
    """The connection that the methods of a `Thesaurus` share."""

    def __init__(self, path: PathName) -> None:
        self.path = Path(path)
        self._db = file.connect(self.path)
        self._lock = threading.RLock()
        self._finder = Finder(self._db)
        self._version: int | None = None
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the file. Leaving a `with` block does the same."""
        with self._lock:
            self._closed = True
            self._db.close()

    @contextmanager
    def _snapshot(self, writing: bool = False) -> Iterator[Finder]:
        if self._closed:
            raise ThesaurusError(f"{self.path} was closed. Open it again with Thesaurus(path).")
        kind = "IMMEDIATE" if writing else "DEFERRED"
        with self._lock, file.explained(self.path), file.transaction(self._db, kind):
            version = lookups.data_version(self._db)
            if version != self._version:
                self._finder = Finder(self._db)
            # Our own writes do not change the version.
            self._version = None if writing else version
            yield self._finder
