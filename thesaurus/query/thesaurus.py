"""Reading a thesaurus.

A one-off lookup has milliseconds to start in, so each other answer imports its module when asked.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from thesaurus.data.entries import Entry, Lookup
from thesaurus.data.sources import SourceSpec, comma_separated
from thesaurus.errors import ThesaurusError
from thesaurus.query import spelling
from thesaurus.query.find import Finder
from thesaurus.query.lookup import checked, look_up
from thesaurus.query.unknown import require
from thesaurus.store import file
from thesaurus.store.read import lookups
from thesaurus.store.write.decisions import FORBIDDEN, PREFERRED, as_one_step

if TYPE_CHECKING:
    from thesaurus.exporters import Exported, Options
    from thesaurus.query.check.findings import Finding
    from thesaurus.query.collocates import Collocate, Comparison
    from thesaurus.query.decisions import Decision, TermDecision
    from thesaurus.query.overview import Info, Setting, SourceInfo
    from thesaurus.query.sentences import Example
    from thesaurus.query.usage import Listing, Translation
    from thesaurus.query.variants import Variants
    from thesaurus.query.why import Explanation
    from thesaurus.store.read.queries import Rows

PathName = str | PathLike[str]


def _code(lang: str | None) -> str | None:
    """A language as the file names it: "de" for "DE" and for "de-AT"."""
    return lang.lower().replace("_", "-").partition("-")[0] if lang else None


class Thesaurus:
    """Each answer comes from one state of the file, and nothing is locked between answers.

    `lang` is a language code. `pos` is a part of speech, or a relation such as "verb-object".
    A `limit` of 0 or None means all. Threads may share one object.
    """

    def __init__(self, path: PathName) -> None:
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
            return look_up(finder, term, _code(lang), pos, limit, min_score, suggest)

    def find(self, term: str, lang: str | None = None, pos: str | None = None) -> list[Entry]:
        """The words and collocations that the term can stand for, the likeliest first."""
        with self._snapshot() as finder:
            return finder.find(term, _code(lang), pos)

    def suggest(self, term: str, lang: str | None = None) -> list[str]:
        """The words that a mistyped term may have meant."""
        with self._snapshot() as finder:
            return spelling.suggest(finder, term, _code(lang))

    def complete(self, prefix: str, lang: str | None = None, limit: int = 10) -> list[str]:
        """The most frequent words that start with the prefix."""
        with self._snapshot() as finder:
            return spelling.complete(finder, prefix, _code(lang), checked(limit))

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
            return explain(
                finder, *require_pair(finder, term, synonym, _code(lang), pos), checked(limit)
            )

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
            return compare(
                finder, *require_pair(finder, term, other, _code(lang), pos), checked(limit)
            )

    def examples(
        self,
        term: str,
        lang: str | None = None,
        pos: str | None = None,
        limit: int | None = 5,
        source: str | None = None,
    ) -> list[Listing[Example]]:
        """The sentences of the user's sources that use each reading, or that hold any text."""
        from thesaurus.query.concordance import examples

        with self._snapshot() as finder:
            return examples(finder, term, _code(lang), pos, source, checked(limit))

    def translations(
        self, term: str, lang: str | None = None, pos: str | None = None, limit: int | None = 10
    ) -> list[Listing[Translation]]:
        """The translations of each reading, up to `limit` into each language."""
        from thesaurus.query.usage import translations

        with self._snapshot() as finder:
            return translations(finder, require(finder, term, _code(lang), pos), checked(limit))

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
            return collocations(
                finder, require(finder, term, _code(lang), pos), relation, checked(limit)
            )

    def variants(
        self,
        term: str | None = None,
        lang: str | None = None,
        source: str | None = None,
        limit: int | None = None,
        *,
        report: PathName | None = None,
        force: bool = False,
    ) -> list[Variants]:
        """Terms that are translated in several ways, the surest cases first; then such segments.

        `report` names a workbook to write them to, and `force` lets that replace any file.
        """
        from thesaurus.query.reports import variants_tables, write_report
        from thesaurus.query.variants import variants

        with self._snapshot() as finder:
            found = variants(finder, term, _code(lang), source, checked(limit))
        if report:
            write_report(
                Path(report), "variants report", variants_tables(found), force, [self.path]
            )
        return found

    def check(
        self,
        *paths: PathName,
        langs: str | Sequence[str] = (),
        into: str | None = None,
        format: str | None = None,
        encoding: str | None = None,
        columns: str | Sequence[str] = (),
        report: PathName | None = None,
        force: bool = False,
    ) -> list[Finding]:
        """The terms of a new text that depart from the decisions or from the memory's usage.

        The files are read as `Builder.add` reads them. `into` is the language to check, if that
        is not their second. `report` and `force` are as for `variants`.
        """
        from thesaurus.query.check.draft import check, read
        from thesaurus.query.reports import findings_table, write_report

        spec = SourceSpec(
            tuple(map(Path, paths)),
            langs=comma_separated(langs),
            format=format,
            encoding=encoding,
            columns=comma_separated(columns),
            unconfirmed=True,
        )
        drafts = read(spec, _code(into))
        with self._snapshot() as finder:
            findings = check(finder, drafts)
        if report:
            inputs = [self.path, *spec.paths]
            write_report(Path(report), "check report", [findings_table(findings)], force, inputs)
        return findings

    def accept(
        self, term: str, synonym: str, lang: str | None = None, pos: str | None = None
    ) -> Decision:
        """Put a pair first in both its lists. It need not be listed, nor its words be known."""
        from thesaurus.query.decisions import accept

        with self._snapshot(writing=True) as finder:
            return accept(finder, term, synonym, _code(lang), pos)

    add = accept

    def reject(
        self, term: str, synonym: str, lang: str | None = None, pos: str | None = None
    ) -> Decision | TermDecision:
        """Take a pair of synonyms out of both its lists, or a wrong translation out of its list."""
        from thesaurus.query.decisions import reject

        with self._snapshot(writing=True) as finder:
            return reject(finder, term, synonym, _code(lang), pos)

    def prefer(
        self,
        term: str,
        translation: str | None = None,
        lang: str | None = None,
        into: str | None = None,
    ) -> TermDecision:
        """Record that the term is wanted, or that this translation of it is."""
        return self._set_status(term, translation, lang, into, PREFERRED)

    def forbid(
        self,
        term: str,
        translation: str | None = None,
        lang: str | None = None,
        into: str | None = None,
    ) -> TermDecision:
        """Record that the term is not to be used, or that this translation of it is not."""
        return self._set_status(term, translation, lang, into, FORBIDDEN)

    def forget(
        self, term: str, synonym: str | None = None, lang: str | None = None, pos: str | None = None
    ) -> Decision | TermDecision:
        """Drop the decision about a term, or about a synonym or a translation of it."""
        from thesaurus.query.decisions import forget

        with self._snapshot(writing=True) as finder:
            return forget(finder, term, synonym, _code(lang), pos)

    @contextmanager
    def as_one_change(self) -> Iterator[None]:
        """Make the decisions of a `with` block all or none, and one step for `undo`."""
        with self._snapshot(writing=True), as_one_step(self._db):
            yield

    def undo(self) -> list[Decision | TermDecision]:
        """Take back the last change of decisions. Returns them as they are now."""
        from thesaurus.query.decisions import undo

        with self._snapshot(writing=True) as finder:
            return undo(finder)

    def decisions(self) -> list[Decision | TermDecision]:
        """All decisions, each pair once, the oldest first."""
        from thesaurus.query.decisions import all_decisions

        with self._snapshot() as finder:
            return all_decisions(finder)

    def save_decisions(self, path: PathName, force: bool = False) -> list[Decision | TermDecision]:
        """Write all decisions as TSV, and return them. `force` lets that replace any file."""
        from thesaurus.query.decision_files import save

        decisions = self.decisions()
        save(Path(path), decisions, force)
        return decisions

    def load_decisions(
        self, path: PathName, langs: str | Sequence[str] = ()
    ) -> list[Decision | TermDecision]:
        """Apply and return the decisions of a table or glossary, as one step for `undo`."""
        from thesaurus.query.decision_files import load
        from thesaurus.query.decisions import record

        verdicts = load(Path(path), comma_separated(langs))
        with self._snapshot(writing=True) as finder:
            return record(finder, verdicts)

    def sql(self, query: str, limit: int | None = None) -> Rows:
        """Run one statement that only reads."""
        from thesaurus.store.read.queries import select

        with self._snapshot() as finder:
            return select(finder.db, query, checked(limit))

    def export(self, out: PathName, **options: Unpack[Options]) -> Exported:
        """Write the thesaurus for another tool. Options are those of `thesaurus export`."""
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

    def _set_status(
        self, term: str, translation: str | None, lang: str | None, into: str | None, status: str
    ) -> TermDecision:
        from thesaurus.query.decisions import set_status

        with self._snapshot(writing=True) as finder:
            return set_status(finder, term, translation, _code(lang), _code(into), status)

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
