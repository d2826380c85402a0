"""Which terms and translations are preferred, forbidden or rejected."""

from sqlite3 import Connection

from thesaurus.data.folding import fold
from thesaurus.store.write.decisions import REJECTED, TermUse, term_statuses


class Statuses:
    """The decisions about terms in one state of the file. Terms are compared without case."""

    def __init__(self, db: Connection) -> None:
        self.all = term_statuses(db)
        self._of_term: dict[tuple[str, str], list[TermUse]] = {}
        self._of_source: dict[tuple[str, str], list[TermUse]] = {}
        for use in self.all:
            self._of_term.setdefault((use.lang, fold(use.term)), []).append(use)
            self._of_source.setdefault((use.of_lang, fold(use.of_term)), []).append(use)

    def uses(self, lang: str, term: str) -> list[TermUse]:
        """The decided uses of the term: anywhere, or as the translation of some term."""
        return self._of_term.get((lang, fold(term)), [])

    def translations(self, lang: str, term: str) -> list[TermUse]:
        """The decided translations of the term."""
        return self._of_source.get((lang, fold(term)), [])

    def of(self, lang: str, term: str, of_lang: str = "", of_term: str = "") -> str | None:
        """The term's status as a translation of `of_term`, or else its status anywhere."""
        if not self.all:
            return None
        for use in self.translations(lang, term):
            if self.all[use] == REJECTED and (use.lang, fold(use.term)) == (of_lang, fold(of_term)):
                return REJECTED
        found = {(u.of_lang, fold(u.of_term)): self.all[u] for u in self.uses(lang, term)}
        return found.get((of_lang, fold(of_term))) or found.get(("", "")) if found else None

    def label(self, lang: str, term: str) -> str | None:
        """What a lookup says of the term: "forbidden", or "preferred for user"."""
        labels = [
            self.all[use] + f" for {use.of_term}" * bool(use.of_term)
            for use in self.uses(lang, term)
            if self.all[use] != REJECTED
        ]
        return ", ".join(labels) or None
