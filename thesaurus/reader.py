"""Reading a thesaurus.

A one-off lookup has milliseconds to start in, so each other answer imports its module when asked.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from thesaurus.entries import Entry, Lookup
from thesaurus.errors import ThesaurusError
from thesaurus.reading.finding import Finder
from thesaurus.reading.synonyms import look_up, row_limit
from thesaurus.store import file, lookups

if TYPE_CHECKING:
    from thesaurus.reading.overview import Info, Setting, SourceInfo


class Thesaurus:
    """Each answer comes from one state of the file, and nothing is locked between answers.

    `lang` is a language code. `pos` is a part of speech, or a relation such as "verb-object".
    A `limit` of 0 or None means all. Threads may share one object.
    """

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        self._db = file.connect(self.path)
        self._lock = threading.RLock()
        self._finder = Finder(self._db)
        self._version: int | None = None
        self._closed = False

    def __enter__(self) -> Thesaurus:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._db.close()

    def lookup(
        self,
        term: str,
        lang: str | None = None,
        pos: str | None = None,
        limit: int | None = 10,
        min_score: float = 0,
        *,
        suggest: bool = False,
    ) -> Lookup:
        """The synonyms of each word or collocation that the term can stand for.

        With `suggest`, an unknown term comes back with the words that it may be a typo for.
        """
        with self._snapshot() as finder:
            answer = look_up(finder, term, lang, pos, limit, min_score)
            if suggest and not answer.readings and not finder.find(term):
                return replace(answer, suggestions=tuple(self.suggest(term, lang)))
            return answer

    def find(self, term: str, lang: str | None = None, pos: str | None = None) -> list[Entry]:
        """The words and collocations that the term can stand for, the likeliest first."""
        with self._snapshot() as finder:
            return finder.find(term, lang, pos)

    def suggest(self, term: str, lang: str | None = None) -> list[str]:
        """What a mistyped term may have meant."""
        from thesaurus.reading.spelling import suggest

        with self._snapshot() as finder:
            return suggest(finder, term, lang)

    def complete(self, prefix: str, lang: str | None = None, limit: int = 10) -> list[str]:
        """The most frequent words that start so."""
        from thesaurus.reading.spelling import complete

        with self._snapshot() as finder:
            return complete(finder, prefix, lang, row_limit(limit))

    # MORE

    def info(self) -> Info:
        """The sources, what each language can do, the settings and the counts."""
        from thesaurus.reading.overview import info

        with self._snapshot() as finder:
            return info(finder, self.path)

    def sources(self) -> list[SourceInfo]:
        from thesaurus.reading.overview import sources

        with self._snapshot() as finder:
            return sources(finder)

    def settings(self) -> list[Setting]:
        """Those that the file was built with."""
        from thesaurus.reading.overview import settings

        with self._snapshot() as finder:
            return settings(finder)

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
