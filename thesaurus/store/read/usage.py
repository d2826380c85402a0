"""The evidence behind an entry: its translations, its collocates and its sentences."""

import json
import re
from collections.abc import Iterator, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from thesaurus.data.entries import SENTENCE_BITS, Entry
from thesaurus.store.read.lookups import (
    COLLOCATION_ENTRY,
    COLLOCATION_ID,
    COLLOCATIONS,
    IS_WORD,
    WORD_ID,
)
from thesaurus.store.read.sources import Source

# A subquery for the name of the file that a row of `sentence` came from.
FILE = (
    "(SELECT name FROM document WHERE first_sentence"
    f" BETWEEN sentence.id >> {SENTENCE_BITS} << {SENTENCE_BITS} AND sentence.id"
    " ORDER BY first_sentence DESC LIMIT 1)"
)
_UNSURE = re.compile(r"[aou]e|ss+|['%]|[^ -~]")
_LONGEST_PATTERN = 60


class TranslationRow(NamedTuple):
    lang: str
    translation: str
    links: float
    weight: float  # p(translation | word), or a collocation's weight
    back: float


class RenderingRow(NamedTuple):
    translation: str
    links: float
    sentence: int


class SentenceRow(NamedTuple):
    first: str
    second: str | None
    unit: int | str | None
    file: str | None


class CollocationRow(NamedTuple):
    entry: Entry
    wmi: float
    log_dice: float


def translations(db: Connection, entry: Entry) -> list[TranslationRow]:
    """The entry's translations by language, the likeliest first."""
    query = (
        "SELECT pivot_lang, translation, count / 1e2, probability / 1e6, back / 1e6"
        f" FROM translation WHERE word_id = {WORD_ID}"
    )
    if entry.is_collocation:
        query = (
            "SELECT pivot_lang, translation, 0, weight / 1e6, 0"
            f" FROM collocation_translation WHERE collocation_id = {COLLOCATION_ID}"
        )
    return list(map(TranslationRow._make, db.execute(f"{query} ORDER BY 1, 4 DESC, 2", entry.key)))


def renderings(db: Connection, source_id: int, word: Entry) -> Iterator[RenderingRow]:
    """The ways in which a source translates the word."""
    rows = db.execute(
        f"SELECT translation, count / 1e2, source_id << {SENTENCE_BITS} | example FROM rendering"
        f" WHERE source_id = ?4 AND {IS_WORD}",
        (*word.key, source_id),
    )
    return map(RenderingRow._make, rows)


def word_examples(db: Connection, source_id: int, word: Entry) -> list[int]:
    """Sentence ids, the best first."""
    query = f"SELECT examples FROM usage WHERE source_id = ?4 AND {IS_WORD}"
    row = db.execute(query, (*word.key, source_id)).fetchone()
    return [source_id << SENTENCE_BITS | int(number) for number in row[0].split()] if row else []


def collocation_examples(db: Connection, collocation: Entry) -> list[int]:
    query = f"SELECT example FROM collocation WHERE id = {COLLOCATION_ID} AND example"
    return [example for (example,) in db.execute(query, collocation.key)]


def source_of(sentence_id: int) -> int:
    return sentence_id >> SENTENCE_BITS


def sentence(db: Connection, sentence_id: int) -> SentenceRow | None:
    query = f"SELECT first, second, unit, {FILE} FROM sentence WHERE id = ?"
    row = db.execute(query, (sentence_id,)).fetchone()
    return row and SentenceRow(*row)


def without_repeats(db: Connection, sentence_ids: Sequence[int]) -> list[int]:
    """Those of the sentences that are not copies of another source's."""
    query = (
        "SELECT s.id FROM json_each(?) j CROSS JOIN sentence s ON s.id = j.value WHERE NOT repeated"
    )
    return [number for (number,) in db.execute(query, (json.dumps(sentence_ids),))]


def sentences_like(
    db: Connection, source: Source, lang: str, keys: Sequence[str], with_repeats: bool
) -> Iterator[int]:
    """The sentences that may hold one of the folded keys: all that do, and some more."""
    patterns = {_UNSURE.sub(_wildcard, key)[:_LONGEST_PATTERN] for key in keys}
    needed = [p for p in patterns if not any(other in p for other in patterns - {p})]
    column = ("first", "second")[source.langs.index(lang)]
    query = (
        "SELECT id FROM sentence WHERE id BETWEEN ? AND ? AND (? OR NOT repeated)"
        f" AND ({' OR '.join([f'{column} LIKE ?'] * len(needed))})"
    )
    rows = db.execute(query, (*source.sentence_ids, with_repeats, *(f"%{p}%" for p in needed)))
    return (number for (number,) in rows)


def _wildcard(unsure: re.Match[str]) -> str:
    """LIKE knows neither folded spellings nor the case of letters outside ASCII."""
    text = unsure[0]
    return text if not text.isascii() and text == text.upper() else "%"


def form_keys(db: Connection, lang: str, lemma: str) -> dict[str, bool]:
    """The lemma's forms under any part of speech, each with whether it is a verb's."""
    query = (
        "SELECT key, max(pos = 'VERB') FROM word JOIN form ON word_id = id"
        " WHERE word = ? AND lang = ? GROUP BY key"
    )
    return dict(db.execute(query, (lemma, lang)))


def collocations_with(db: Connection, word: Entry) -> list[CollocationRow]:
    """The collocations that have the word as head or as dependent, the strongest first."""
    rows = db.execute(
        f"SELECT c.wmi, c.log_dice, {COLLOCATION_ENTRY} FROM {COLLOCATIONS}"
        f" WHERE c.head_id = {WORD_ID} OR c.dependent_id = {WORD_ID} ORDER BY c.wmi DESC, c.text",
        word.key,
    )
    return [CollocationRow(Entry(*entry), wmi, log_dice) for wmi, log_dice, *entry in rows]
