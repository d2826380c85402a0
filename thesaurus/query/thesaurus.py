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
from typing import TYPE_CHECKING, Any

from thesaurus.data.entries import Entry, Lookup
from thesaurus.errors import ThesaurusError
from thesaurus.query import spelling
from thesaurus.query.find import Finder
from thesaurus.query.lookup import checked, look_up
from thesaurus.query.unknown import require
from thesaurus.store import file
from thesaurus.store.read import lookups

if TYPE_CHECKING:
    from thesaurus.query.collocates import Collocate, Comparison
    from thesaurus.query.decisions import Decision
    from thesaurus.query.overview import Info, Setting, SourceInfo
    from thesaurus.query.sentences import Example
    from thesaurus.query.usage import Listing, Translation
    from thesaurus.query.variants import Variants
    from thesaurus.query.why import Explanation
    from thesaurus.store.read.queries import Rows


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
        """Let go of the file. Leaving a `with` block does the same."""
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
        """The words that a mistyped term may have meant."""
        with self._snapshot() as finder:
            return spelling.suggest(finder, term, lang)

    def complete(self, prefix: str, lang: str | None = None, limit: int = 10) -> list[str]:
        """The most frequent words that start with the prefix."""
        with self._snapshot() as finder:
            return spelling.complete(finder, prefix, lang, checked(limit))

    def why(
        self,
        term: str,
        synonym: str,
        lang: str | None = None,
        pos: str | None = None,
        limit: int | None = 5,
    ) -> Explanation:
        """The translations that two terms share, their shares, and sentences that show them."""
        from thesaurus.query.pairs import require_pair
        from thesaurus.query.why import explain

        with self._snapshot() as finder:
            return explain(finder, *require_pair(finder, term, synonym, lang, pos), checked(limit))

    def compare(
        self,
        term: str,
        other: str,
        lang: str | None = None,
        pos: str | None = None,
        limit: int | None = 8,
    ) -> Comparison:
        """The collocates that each of two words prefers, and those that they share."""
        from thesaurus.query.collocates import compare
        from thesaurus.query.pairs import require_pair

        with self._snapshot() as finder:
            return compare(finder, *require_pair(finder, term, other, lang, pos), checked(limit))

    def examples(
        self,
        term: str,
        lang: str | None = None,
        pos: str | None = None,
        limit: int | None = 5,
        source: str | None = None,
    ) -> list[Listing[Example]]:
        """Sentences from the sources, for each reading."""
        from thesaurus.query.usage import examples

        with self._snapshot() as finder:
            return examples(finder, require(finder, term, lang, pos), source, checked(limit))

    def translations(
        self, term: str, lang: str | None = None, pos: str | None = None, limit: int | None = 10
    ) -> list[Listing[Translation]]:
        """The translations of each reading, up to `limit` into each language."""
        from thesaurus.query.usage import translations

        with self._snapshot() as finder:
            return translations(finder, require(finder, term, lang, pos), checked(limit))

    def collocations(
        self,
        term: str,
        lang: str | None = None,
        pos: str | None = None,
        limit: int | None = 10,
        relation: str | None = None,
    ) -> list[Listing[Collocate]]:
        """The collocations of each reading of a word, up to `limit` in each relation."""
        from thesaurus.query.collocates import collocations

        with self._snapshot() as finder:
            return collocations(finder, require(finder, term, lang, pos), relation, checked(limit))

    def variants(
        self,
        term: str | None = None,
        lang: str | None = None,
        source: str | None = None,
        limit: int | None = None,
    ) -> list[Variants]:
        """Terms that are translated in several ways, the least consistent first."""
        from thesaurus.query.variants import variants

        with self._snapshot() as finder:
            return variants(finder, term, lang, source, checked(limit))

    def accept(
        self, term: str, synonym: str, lang: str | None = None, pos: str | None = None
    ) -> Decision:
        """Put a pair first in both its lists. It need not be listed, nor its words be known."""
        return self._decide(term, synonym, lang, pos, True)

    add = accept

    def reject(
        self, term: str, synonym: str, lang: str | None = None, pos: str | None = None
    ) -> Decision:
        """Take a pair out of both its lists."""
        return self._decide(term, synonym, lang, pos, False)

    def forget(
        self, term: str, synonym: str, lang: str | None = None, pos: str | None = None
    ) -> Decision:
        """Leave a pair to the scores again."""
        return self._decide(term, synonym, lang, pos, None)

    def undo(self) -> list[Decision]:
        """Take back the last change of decisions. Returns how its pairs stand now."""
        from thesaurus.query.decisions import undo

        with self._snapshot(writing=True) as finder:
            return undo(finder)

    def decisions(self) -> list[Decision]:
        """All decisions, each pair once, the oldest first."""
        from thesaurus.query.decisions import all_decisions

        with self._snapshot() as finder:
            return all_decisions(finder)

    def save_decisions(self, path: str | PathLike[str]) -> list[Decision]:
        """Write all decisions to a TSV file, and return them."""
        from thesaurus.query.decision_files import save

        decisions = self.decisions()
        save(Path(path), decisions)
        return decisions

    def load_decisions(self, path: str | PathLike[str]) -> list[Decision]:
        """Apply and return the decisions of a table: all or none, as one step for `undo`."""
        from thesaurus.query.decision_files import load
        from thesaurus.query.decisions import record

        verdicts = load(Path(path))
        with self._snapshot(writing=True) as finder:
            return record(finder, verdicts)

    def sql(self, query: str, limit: int | None = None) -> Rows:
        """Run one statement that only reads."""
        from thesaurus.store.read.queries import select

        with self._snapshot() as finder:
            return select(finder.db, query, checked(limit))

    def export(self, out: str | PathLike[str], **options: Any) -> Any:
        """Write the thesaurus for another tool. See `thesaurus.exporters.export`."""
        from thesaurus.exporters import export

        return export(self.path, Path(out), **options)

    def info(self) -> Info:
        """The sources, what each language can do, the settings and the counts."""
        from thesaurus.query.overview import info

        with self._snapshot() as finder:
            return info(finder, self.path)

    def sources(self) -> list[SourceInfo]:
        """The sources, unfinished ones included, in the order in which they were added."""
        from thesaurus.query.overview import sources

        with self._snapshot() as finder:
            return sources(finder)

    def settings(self) -> list[Setting]:
        """The settings that the file was built with."""
        from thesaurus.query.overview import settings

        with self._snapshot() as finder:
            return settings(finder)

    def _decide(
        self, term: str, other: str, lang: str | None, pos: str | None, accepted: bool | None
    ) -> Decision:
        from thesaurus.query.decisions import decide

        with self._snapshot(writing=True) as finder:
            return decide(finder, term, other, lang, pos, accepted)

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
