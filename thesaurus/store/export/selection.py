"""The filters of an export, checked against the file and applied to its words and collocations."""

import json
import sqlite3
from dataclasses import dataclass

from thesaurus.data.entries import PARTS_OF_SPEECH, RELATIONS, Entry
from thesaurus.errors import ThesaurusError
from thesaurus.store import file
from thesaurus.store.read.sources import Source, all_sources

KINDS = ("words", "collocations")


@dataclass(frozen=True)
class Selection:
    langs: tuple[str, ...]  # empty for all
    pos: tuple[str, ...]  # empty for all; a collocation has its head's
    scores: dict[str, float]  # the least score of each kind that is wanted
    min_frequency: int
    top: int | None
    source: str | None
    accepted_only: bool
    background: bool  # with the words that only background knowledge has
    every_term: bool  # with those that have no synonym

    def __post_init__(self) -> None:
        _check_known("part of speech", self.pos, list(PARTS_OF_SPEECH))
        _check_known("kind of entry", tuple(self.scores), list(KINDS))
        for score in self.scores.values():
            if not 0 <= score <= 1:
                raise ThesaurusError(f"A minimum score must be from 0 to 1, not {score}.")
        check_count("--min-frequency", self.min_frequency, least=0)
        if self.top is not None:
            check_count("--top", self.top, least=1)

    def admits(self, entry: Entry) -> bool:
        """Whether the entry is of a kind and a part of speech that is wanted."""
        return KINDS[entry.is_collocation] in self.scores and head_pos(entry) in (
            self.pos or PARTS_OF_SPEECH
        )


def head_pos(entry: Entry) -> str:
    """The part of speech of a word, or of a collocation's head."""
    return RELATIONS[entry.pos][0][0] if entry.is_collocation else entry.pos


def check_count(option: str, value: int, least: int) -> None:
    if not least <= value <= 10**9:
        raise ThesaurusError(f"{option} must be from {least} to 1,000,000,000, not {value}.")


def _check_known(what: str, given: tuple[str, ...], known: list[str]) -> None:
    for name in given:
        if name not in known:
            choices = f"Choose from: {', '.join(known)}." if known else "Add a source first."
            raise ThesaurusError(f"The thesaurus has no {what} '{name}'. {choices}")


def languages(db: sqlite3.Connection, selection: Selection) -> list[str]:
    """The languages that are wanted, of those that the file has scores or decisions for."""
    tables = "language", "word_decision", "collocation_decision", "term_decision"
    query = " UNION ".join(f"SELECT lang FROM {table}" for table in tables)
    known = sorted(lang for (lang,) in db.execute(query))
    _check_known("language", selection.langs, known)
    return sorted(set(selection.langs)) or known


def named_source(db: sqlite3.Connection, name: str) -> Source:
    """The user's own source of text that has this name."""
    if file.about(db, "shipped"):
        raise ThesaurusError(
            "A shipped thesaurus does not record which source has which word. "
            "Use --source on the file that it was exported from."
        )
    own = {s.name: s for s in all_sources(db) if s.ready and s.has_text and not s.background}
    _check_known("source of your own text named", (name,), sorted(own))
    return own[name]


def mark_wanted(db: sqlite3.Connection, selection: Selection, langs: list[str]) -> None:
    """Fill the temporary tables wanted_word and wanted_collocation with the ids that pass."""
    values = {
        "langs": json.dumps(langs),
        "pos": json.dumps(selection.pos),
        "frequency": selection.min_frequency,
        "background": selection.background,
    }
    passes = """frequency >= :frequency AND w.background <= :background
        AND w.lang IN (SELECT value FROM json_each(:langs))
        AND (:pos = '[]' OR w.pos IN (SELECT value FROM json_each(:pos)))"""
    queries = {
        "word": f"SELECT w.id FROM word w WHERE w.{passes}",
        "collocation": f"""
            SELECT c.id FROM collocation c JOIN word w ON w.id = c.head_id WHERE c.{passes}""",
    }
    for table, query in queries.items():
        db.execute(f"CREATE TEMP TABLE wanted_{table} (id INTEGER PRIMARY KEY)")
        if f"{table}s" in selection.scores and not selection.accepted_only:
            db.execute(f"INSERT INTO wanted_{table} {query}", values)
