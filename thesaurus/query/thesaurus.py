"""Reading a thesaurus.

A one-off lookup has milliseconds to start in, so each other answer imports its module when asked.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from thesaurus.data.entries import Entry, Lookup
from thesaurus.query import spelling
from thesaurus.query.context import marked
from thesaurus.query.editor import Editor
from thesaurus.query.lookup import checked, look_up
from thesaurus.query.open_file import PathName, language_code
from thesaurus.query.unknown import require

if TYPE_CHECKING:
    from thesaurus.exporters import Exported, Options
    from thesaurus.query.check.findings import Finding
    from thesaurus.query.collocates import Collocate, Comparison
    from thesaurus.query.overview import Info, Setting, SourceInfo
    from thesaurus.query.sentences import Example
    from thesaurus.query.usage import Listing, Translation
    from thesaurus.query.variants import Variants
    from thesaurus.query.why import Explanation
    from thesaurus.store.read.queries import Rows


class Thesaurus(Editor):
    """Each answer comes from one state of the file, and nothing is locked between answers.

    `lang` is a language code. `pos` is a part of speech, or a relation such as "verb-object".
    A `limit` of 0 or None means all. Threads may share one object.
    """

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

        A sentence such as "She [left] the room." gives the bracketed word's, in order of fit.
        With `suggest`, an unknown term comes back with the words that it may be a typo for.
        """
        with self._snapshot() as finder:
            options = language_code(lang), pos, limit, min_score, suggest
            if sentence := marked(term):
                from thesaurus.query.context.lookup import look_up_in_sentence

                return look_up_in_sentence(finder, sentence, *options)
            return look_up(finder, term, *options)

    def find(self, term: str, lang: str | None = None, pos: str | None = None) -> list[Entry]:
        """The words and collocations that the term can stand for, the likeliest first."""
        with self._snapshot() as finder:
            return finder.find(term, language_code(lang), pos)

    def suggest(self, term: str, lang: str | None = None) -> list[str]:
        """The words that a mistyped term may have meant."""
        with self._snapshot() as finder:
            return spelling.suggest(finder, term, language_code(lang))

    def complete(self, prefix: str, lang: str | None = None, limit: int = 10) -> list[str]:
        """The most frequent words that start with the prefix."""
        with self._snapshot() as finder:
            return spelling.complete(finder, prefix, language_code(lang), checked(limit))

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
                finder,
                *require_pair(finder, term, synonym, language_code(lang), pos),
                checked(limit),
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
                finder, *require_pair(finder, term, other, language_code(lang), pos), checked(limit)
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
            return examples(finder, term, language_code(lang), pos, source, checked(limit))

    def translations(
        self, term: str, lang: str | None = None, pos: str | None = None, limit: int | None = 10
    ) -> list[Listing[Translation]]:
        """The translations of each reading, up to `limit` into each language."""
        from thesaurus.query.usage import translations

        with self._snapshot() as finder:
            return translations(
                finder, require(finder, term, language_code(lang), pos), checked(limit)
            )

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
                finder, require(finder, term, language_code(lang), pos), relation, checked(limit)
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
            found = variants(finder, term, language_code(lang), source, checked(limit))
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
        from thesaurus.data.sources import SourceSpec, comma_separated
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
        drafts = read(spec, language_code(into))
        with self._snapshot() as finder:
            findings = check(finder, drafts)
        if report:
            inputs = [self.path, *spec.paths]
            write_report(Path(report), "check report", [findings_table(findings)], force, inputs)
        return findings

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
