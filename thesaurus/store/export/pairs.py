"""The pairs that an export holds, read one headword at a time."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from heapq import merge
from typing import NamedTuple

from thesaurus.data.folding import fold
from thesaurus.store.export.decisions import Decision, Term, decisions, occurs
from thesaurus.store.export.selection import Selection, languages, mark_wanted, source_id

MILLION = 1_000_000


class Synonym(NamedTuple):
    text: str
    head: str
    dependent: str
    sense: int
    accepted: bool
    # As the file scored it. All are 0 for a pair that only a decision knows.
    rank: int = 0
    id: int = 0
    millionths: int = 0
    support: int = 0

    @property
    def score(self) -> float:
        return 1.0 if self.accepted else self.millionths / MILLION


Entry = tuple[Term, list[Synonym]]

_TERMS = """
    SELECT lang, '' AS relation, word AS text, pos, word AS head, '' AS dependent, id, frequency
    FROM wanted_word JOIN word w USING (id)
    WHERE EXISTS (SELECT 1 FROM synonym WHERE word_id = w.id AND score >= :words)
    UNION ALL
    SELECT h.lang, c.relation, c.text, h.pos, h.word, d.word, c.id, c.frequency
    FROM wanted_collocation JOIN collocation c USING (id)
    JOIN word h ON h.id = c.head_id JOIN word d ON d.id = c.dependent_id
    WHERE EXISTS (
        SELECT 1 FROM collocation_synonym WHERE collocation_id = c.id AND score >= :collocations
    )"""
# The unary plus stops SQLite from walking the whole wanted table for each headword.
_SYNONYMS = {
    "words": """
        SELECT o.word, o.word, '', s.sense, 0, s.rank, o.id, s.score, s.support
        FROM synonym s JOIN word o ON o.id = s.synonym_id
        WHERE s.word_id = ? AND (? OR s.score >= ? AND +s.synonym_id IN wanted_word)
        ORDER BY s.rank""",
    "collocations": """
        SELECT o.text, h.word, d.word, 1, 0, s.rank, o.id, s.score, 0
        FROM collocation_synonym s JOIN collocation o ON o.id = s.synonym_id
        JOIN word h ON h.id = o.head_id JOIN word d ON d.id = o.dependent_id
        WHERE s.collocation_id = ? AND (? OR s.score >= ? AND +s.synonym_id IN wanted_collocation)
        ORDER BY s.rank""",
}


class Pairs:
    def __init__(self, db: sqlite3.Connection, selection: Selection) -> None:
        self.db, self.selection = db, selection
        self.langs = languages(db, selection)
        self.source = source_id(db, selection.source)
        mark_wanted(db, selection, self.source)
        db.create_function("lower_case", 1, str.lower, deterministic=True)
        self._least = {
            "words": round(selection.min_score * MILLION),
            "collocations": round(selection.min_collocation_score * MILLION),
        }
        self.decisions: list[Decision] = []
        self._decided: dict[tuple[str, ...], list[Decision]] = defaultdict(list)
        self._rejected: set[tuple[str, frozenset[str]]] = set()
        for decision in decisions(db):
            term, other = decision.term, decision.other
            if not decision.accepted:
                self._rejected.add(_spellings(term.lang, term.text, other.text))
            if self._in_scope(term) and self._in_scope(other):
                self.decisions.append(decision)
                self._decided[term.key].append(decision)

    def _in_scope(self, term: Term) -> bool:
        return (
            term.lang in self.langs
            and term.kind in self.selection.kinds
            and (not self.selection.pos or term.pos in self.selection.pos)
            and (self.source is None or occurs(self.db, self.source, term))
        )

    def is_rejected(self, lang: str, text: str, other: str) -> bool:
        """Whether the user rejected these two spellings, in any case or part of speech."""
        return bool(self._rejected) and _spellings(lang, text, other) in self._rejected

    def entries(self, by_spelling: bool = False) -> Iterator[Entry]:
        """In order of language, kind and text, or else of the text in lower case."""
        order = "lower_case(text), " * by_spelling + "1, 2, 3, 4, 5, 6"
        rows = self.db.execute(f"SELECT * FROM ({_TERMS}) ORDER BY {order}", self._least)

        def place(term: Term) -> tuple[object, ...]:
            return term.text.lower() if by_spelling else "", *term[:6]

        undecided = (term for term in map(Term._make, rows) if term.key not in self._decided)
        decided = sorted((group[0].term for group in self._decided.values()), key=place)
        for term in merge(undecided, decided, key=place):
            if synonyms := self._synonyms(term):
                yield term, synonyms

    def _synonyms(self, term: Term) -> list[Synonym]:
        """As in the public views: accepted pairs first, and no rejected ones."""
        top, decided = self.selection.top, self._decided.get(term.key)
        if not decided:
            return self._scored(term)[:top]
        scored = {(s.head, s.dependent): s for s in self._scored(term, unfiltered=True)}
        accepted = []
        for _, _, other, is_accepted in decided:
            unscored = Synonym(other.text, other.head, other.dependent, 1, True)
            synonym = scored.pop((other.head, other.dependent), unscored)
            if is_accepted:
                accepted.append(synonym._replace(accepted=True))
        if term.frequency < self.selection.min_frequency:
            return accepted
        rest = [s for s in self._scored(term) if (s.head, s.dependent) in scored]
        return accepted + rest[: top and max(top - len(accepted), 0)]

    def _scored(self, term: Term, unfiltered: bool = False) -> list[Synonym]:
        rows = self.db.execute(_SYNONYMS[term.kind], (term.id, unfiltered, self._least[term.kind]))
        return list(map(Synonym._make, rows))

    def anchor(self, term: Term, sense: int) -> str:
        """What tells a sense from the others with the same key, and outlasts a rebuild."""
        if term.relation:  # a verb's adverb may be there again as an adjective
            query = """
                SELECT pos FROM collocation c JOIN word d ON d.id = c.dependent_id
                WHERE c.id = :id"""
        else:
            query = "SELECT anchor FROM sense WHERE (word_id, sense) = (:id, :sense)"
        row = self.db.execute(query, {"id": term.id, "sense": sense}).fetchone()
        return row[0] if row else ""

    def translations(self, term: Term, sense: int) -> list[tuple[str, str, float]]:
        """The language, text and strength of each translation of a sense, the strongest first."""
        if term.relation:
            query = """
                SELECT pivot_lang, translation, weight FROM collocation_translation
                WHERE collocation_id = :id ORDER BY 1, 3 DESC, 2"""
        else:
            query = """
                SELECT pivot_lang, translation, count FROM translation t
                LEFT JOIN sense s ON (s.word_id, s.sense) = (t.word_id, :sense)
                WHERE t.word_id = :id AND (s.word_id IS NULL OR instr(
                    char(9) || s.translations || char(9),
                    char(9) || pivot_lang || ':' || translation || char(9)
                ))
                ORDER BY 1, 3 DESC, 2"""
        return self.db.execute(query, {"id": term.id, "sense": sense}).fetchall()

    def dominant_pos(self, lang: str, text: str) -> str | None:
        """The most frequent part of speech of the lemmas that differ from this only in case."""
        query = """
            SELECT w.pos FROM form f JOIN word w ON w.id = f.word_id
            WHERE f.key = ? AND f.is_lemma AND w.lang = ? AND lower_case(w.word) = ?
            ORDER BY w.frequency DESC, w.pos LIMIT 1"""
        row = self.db.execute(query, (fold(text), lang, text.lower())).fetchone()
        return row[0] if row else None


def begin(db: sqlite3.Connection, selection: Selection) -> Pairs:
    """Everything read until the connection closes shows the file at one moment."""
    db.execute("BEGIN DEFERRED")
    return Pairs(db, selection)


def _spellings(lang: str, text: str, other: str) -> tuple[str, frozenset[str]]:
    return lang, frozenset((text.lower(), other.lower()))
