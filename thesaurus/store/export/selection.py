"""The filters of an export, checked against the file and applied to its words and collocations."""

import json
import sqlite3
from dataclasses import dataclass

from thesaurus.data.entries import PARTS_OF_SPEECH, RELATIONS, Entry
from thesaurus.errors import ThesaurusError
from thesaurus.store import file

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
    query = """
        SELECT lang FROM language
        UNION SELECT lang FROM word_decision UNION SELECT lang FROM collocation_decision
        ORDER BY 1"""
    known = [lang for (lang,) in db.execute(query)]
    _check_known("language", selection.langs, known)
    return sorted(set(selection.langs)) or known


def source_id(db: sqlite3.Connection, name: str | None) -> int | None:
    if name is None:
        return None
    if file.about(db, "shipped"):
        raise ThesaurusError(
            "A shipped thesaurus does not record which source has which word. "
            "Use --source on the file that it was exported from."
        )
    query = """
        SELECT name, id FROM source
        WHERE state = 'ready' AND EXISTS (SELECT 1 FROM usage WHERE source_id = source.id)
        ORDER BY name"""
    ids = dict(db.execute(query))
    _check_known("source of text named", (name,), list(ids))
    return ids[name]


def mark_wanted(db: sqlite3.Connection, selection: Selection, source: int | None) -> None:
    """Fill the temporary tables wanted_word and wanted_collocation with the ids that pass."""
    values = {
        "langs": json.dumps(languages(db, selection)),
        "pos": json.dumps(selection.pos),
        "frequency": selection.min_frequency,
        "source": source,
    }
    in_scope = """w.lang IN (SELECT value FROM json_each(:langs))
        AND (:pos = '[]' OR w.pos IN (SELECT value FROM json_each(:pos)))"""
    queries = {
        "word": f"""
            SELECT w.id FROM word w
            WHERE w.frequency >= :frequency AND {in_scope} AND {_occurs("w")}""",
        "collocation": f"""
            SELECT c.id FROM collocation c
            JOIN word w ON w.id = c.head_id JOIN word d ON d.id = c.dependent_id
            WHERE c.frequency >= :frequency AND {in_scope} AND {_occurs("w")} AND {_occurs("d")}""",
    }
    for table, query in queries.items():
        db.execute(f"CREATE TEMP TABLE wanted_{table} (id INTEGER PRIMARY KEY)")
        if f"{table}s" in selection.scores and not selection.accepted_only:
            db.execute(f"INSERT INTO wanted_{table} {query}", values)


def occurs(db: sqlite3.Connection, source: int, entry: Entry) -> bool:
    query = "SELECT pos FROM usage WHERE (source_id, lang, word) = (?, ?, ?)"
    found = [db.execute(query, (source, entry.lang, lemma)).fetchall() for lemma in entry.lemmas]
    return all(found) and (head_pos(entry),) in found[0]


def _occurs(word: str) -> str:
    return f"""(:source IS NULL OR EXISTS (
        SELECT 1 FROM usage u WHERE u.source_id = :source
            AND (u.lang, u.word, u.pos) = ({word}.lang, {word}.word, {word}.pos)
    ))"""
