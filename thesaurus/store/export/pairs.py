"""The pairs that an export holds, read one headword at a time."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple, dataclass, fields
from itertools import starmap
from typing import Any

from thesaurus.data.entries import Entry, Synonym
from thesaurus.data.folding import fold
from thesaurus.store.export.narrowing import narrow
from thesaurus.store.export.selection import KINDS, Selection, languages, mark_wanted, named_source
from thesaurus.store.read import lookups
from thesaurus.store.read.sources import all_sources
from thesaurus.store.statuses import Statuses
from thesaurus.store.write.decisions import REJECTED, Pair, TermUse, Verdict, all_verdicts

# The fields of a Synonym, which is slow to make for every pair of a file. Its rank is the one that
# it was scored with, or 0 if only a decision knows the pair.
SynonymRow = tuple[Any, ...]

_HEADWORDS = f"""
    SELECT lang, word, pos, frequency, NULL AS head, NULL AS dependent, background, id
    FROM wanted_word JOIN word w USING (id)
    WHERE :every AND frequency > 1
        OR EXISTS (SELECT 1 FROM synonym WHERE word_id = w.id AND score >= :words)
    UNION SELECT {lookups.COLLOCATION_ENTRY}, 0, c.id FROM {lookups.COLLOCATIONS}
    WHERE c.id IN wanted_collocation AND EXISTS (
        SELECT 1 FROM collocation_synonym WHERE collocation_id = c.id AND score >= :collocations
    )
    UNION SELECT * FROM decided"""
# The unary plus stops SQLite from walking the whole wanted table for each headword.
_SYNONYMS = {
    "words": """
        SELECT o.word, s.score / 1e6, s.rank, s.sense, s.support, 0, NULL, NULL, o.background
        FROM synonym s JOIN word o ON o.id = s.synonym_id
        WHERE s.word_id = ?1
            AND (?2 OR s.score >= ?3 AND ?1 IN wanted_word AND +s.synonym_id IN wanted_word)
        ORDER BY s.rank""",
    "collocations": f"""
        SELECT c.text, s.score / 1e6, s.rank, 1, c.frequency, 0, h.word, d.word, 0
        FROM {lookups.COLLOCATIONS} JOIN collocation_synonym s ON s.synonym_id = c.id
        WHERE s.collocation_id = ?1 AND (
            ?2 OR s.score >= ?3 AND ?1 IN wanted_collocation AND +s.synonym_id IN wanted_collocation
        )
        ORDER BY s.rank""",
}


@dataclass(frozen=True)
class Headword(Entry):
    """An entry with its id in this scoring, which is None if only a decision knows it."""

    id: int | None = None


class Pairs:
    """Everything that is read until the connection closes shows the file at one moment."""

    def __init__(self, db: sqlite3.Connection, selection: Selection) -> None:
        db.execute("BEGIN DEFERRED")
        self.db, self.selection = db, selection
        self.langs = languages(db, selection)
        if selection.source is not None:
            source = named_source(db, selection.source)
            self.langs = [lang for lang in self.langs if lang in source.langs]
            narrow(db, source)
        self.sources = [source for source in all_sources(db) if source.ready]
        self.own_langs = sorted({k for s in self.sources if not s.background for k in s.langs})
        self.statuses = Statuses(db)
        mark_wanted(db, selection, self.langs)
        db.create_function("lower_case", 1, str.lower, deterministic=True)
        self._least = {kind: round(selection.scores.get(kind, 0) * 1e6) for kind in KINDS}
        self.verdicts: list[Verdict] = []  # those that pass the filters
        self._decided: dict[tuple[str, ...], list[tuple[Entry, bool]]] = defaultdict(list)
        self._rejected: set[tuple[str, frozenset[str]]] = set()
        db.execute(f"CREATE TEMP TABLE decided ({', '.join(f.name for f in fields(Headword))})")
        for subject, value in all_verdicts(db):
            if isinstance(subject, Pair):
                self._note_pair(subject, bool(value))
            elif {subject.lang, subject.of_lang} & set(self.langs):
                self._note_term(subject, str(value))

    def _note_pair(self, pair: Pair, accepted: bool) -> None:
        lang, pos, *sides = pair
        first, second = (lookups.entry(self.db, lang, pos, *lemmas) for lemmas in sides)
        if not accepted:
            self._rejected.add(_spellings(lang, first.word, second.word))
        if not (self._in_scope(first) and self._in_scope(second)):
            return
        if accepted or not self.selection.accepted_only:
            self.verdicts.append(Verdict(pair, accepted))
        for entry, other in (first, second), (second, first):
            self._decided[entry.key].append((other, accepted))
            if accepted:
                self._add_headword(entry)

    def _note_term(self, use: TermUse, status: str) -> None:
        if status != REJECTED or not self.selection.accepted_only:
            self.verdicts.append(Verdict(use, status))
        for lang, term in (use[:2], use[2:]) if status != REJECTED else ():
            forms = lookups.forms(self.db, [fold(term)])
            known = [form.entry for form in forms if form.is_lemma and form.entry.lang == lang]
            exact = [entry for entry in known if entry.word == term]
            for entry in filter(self._in_scope, exact or known or [Entry(lang, term, "X", 0)]):
                self._add_headword(entry)

    def _add_headword(self, entry: Entry) -> None:
        query = lookups.COLLOCATION_ID if entry.is_collocation else lookups.WORD_ID
        row = *astuple(entry), *self.db.execute(f"SELECT {query}", entry.key).fetchone()
        self.db.execute("INSERT INTO decided VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)

    def _in_scope(self, entry: Entry) -> bool:
        occurs = self.selection.source is None or entry.frequency > 0
        return occurs and entry.lang in self.langs and self.selection.admits(entry)

    def is_rejected(self, lang: str, text: str, other: str) -> bool:
        """Whether the user rejected these two spellings, in any case or part of speech."""
        return bool(self._rejected) and _spellings(lang, text, other) in self._rejected

    def rows(self, by_spelling: bool = False) -> Iterator[tuple[Headword, list[SynonymRow]]]:
        """Each headword with its synonyms, by language and kind, or else by lower-case spelling.

        A headword may have none if it was decided on, or if every term is wanted.
        """
        order = "lower_case(word), " * by_spelling + "lang, iif(head IS NULL, '', pos)"
        query = f"SELECT * FROM ({_HEADWORDS}) ORDER BY {order}, word, pos, head, dependent, id"
        rows = self.db.execute(query, {**self._least, "every": self.selection.every_term})
        return ((entry, self._synonyms(entry)) for entry in starmap(Headword, rows))

    def _synonyms(self, entry: Headword) -> list[SynonymRow]:
        """As in the public views: accepted pairs first, and no rejected ones."""
        top, decided = self.selection.top, self._decided.get(entry.key)
        if not decided:
            return self._scored(entry)[:top]
        scored = {Synonym(*row).lemmas: row[2:5] for row in self._scored(entry, unfiltered=True)}
        accepted = []
        for other, is_accepted in decided:
            place = scored.pop(other.lemmas, (0, 1, 0))
            if is_accepted:
                accepted.append((other.word, 1.0, *place, True, other.head, other.dependent, 0))
        rest = [row for row in self._scored(entry) if Synonym(*row).lemmas in scored]
        return accepted + rest[: top and max(top - len(accepted), 0)]

    def _scored(self, entry: Headword, unfiltered: bool = False) -> list[SynonymRow]:
        kind = KINDS[entry.is_collocation]
        values = entry.id, unfiltered, self._least[kind]
        return self.db.execute(_SYNONYMS[kind], values).fetchall()

    def anchor(self, entry: Headword, sense: int) -> str:
        """What tells a sense from the others with the same key, and outlasts a rebuild."""
        if entry.is_collocation:  # a verb's adverb may be there again as an adjective
            query = f"SELECT d.pos FROM {lookups.COLLOCATIONS} WHERE c.id = :id"
        else:
            query = "SELECT anchor FROM sense WHERE (word_id, sense) = (:id, :sense)"
        row = self.db.execute(query, {"id": entry.id, "sense": sense}).fetchone()
        return row[0] if row else ""

    def senses(self, entry: Headword) -> dict[str, int]:
        """The sense of each translation that has one, by "lang:translation"."""
        query = "SELECT sense, translations FROM sense WHERE word_id = ?"
        rows = () if entry.is_collocation else self.db.execute(query, (entry.id,))
        return {name: sense for sense, names in rows for name in names.split("\t") if name}

    def dominant_pos(self, lang: str, text: str) -> str | None:
        """The most frequent part of speech of the lemmas that differ from this only in case."""
        query = """
            SELECT w.pos FROM form f JOIN word w ON w.id = f.word_id
            WHERE f.key = ? AND f.is_lemma AND w.lang = ? AND lower_case(w.word) = ?
            ORDER BY w.frequency DESC, w.pos LIMIT 1"""
        row = self.db.execute(query, (fold(text), lang, text.lower())).fetchone()
        return row[0] if row else None


def _spellings(lang: str, text: str, other: str) -> tuple[str, frozenset[str]]:
    return lang, frozenset((text.lower(), other.lower()))
