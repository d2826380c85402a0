"""The methods of `Thesaurus` that make, list and take back decisions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from thesaurus.query.open_file import OpenFile, PathName, language_code
from thesaurus.store.write.decisions import FORBIDDEN, PREFERRED, as_one_step

if TYPE_CHECKING:
    from thesaurus.query.decisions import Decision, TermDecision


class Editor(OpenFile):
    """Decisions show at once in every answer, and survive every build."""

    def accept(
        self, term: str, synonym: str, lang: str | None = None, pos: str | None = None
    ) -> Decision:
        """Put a pair first in both its lists. It need not be listed, nor its words be known."""
        from thesaurus.query.decisions import accept

        with self._snapshot(writing=True) as finder:
            return accept(finder, term, synonym, language_code(lang), pos)

    add = accept

    def reject(
        self, term: str, synonym: str, lang: str | None = None, pos: str | None = None
    ) -> Decision | TermDecision:
        """Take a pair of synonyms out of both its lists, or a wrong translation out of its list."""
        from thesaurus.query.decisions import reject

        with self._snapshot(writing=True) as finder:
            return reject(finder, term, synonym, language_code(lang), pos)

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
            return forget(finder, term, synonym, language_code(lang), pos)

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
        from thesaurus.data.sources import comma_separated
        from thesaurus.query.decision_files import load
        from thesaurus.query.decisions import record

        verdicts = load(Path(path), comma_separated(langs))
        with self._snapshot(writing=True) as finder:
            return record(finder, verdicts)

    def _set_status(
        self, term: str, translation: str | None, lang: str | None, into: str | None, status: str
    ) -> TermDecision:
        from thesaurus.query.decisions import set_status

        with self._snapshot(writing=True) as finder:
            return set_status(
                finder, term, translation, language_code(lang), language_code(into), status
            )
