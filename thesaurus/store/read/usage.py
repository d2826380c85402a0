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

_UNSURE = re.compile(r"[aou]e|ss+|['%]|[^ -~]")
_LONGEST_PATTERN = 60


class TranslationRow(NamedTuple):
    lang: str
    translation: str
    links: float
    weight: float  # p(translation | word), or a collocation's weight
    back: float


class RenderingRow(NamedTuple):
    lang: str
    word: str
    pos: str
    translation: str
    translation_pos: str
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


def renderings(db: Connection, source_id: int, word: Entry | None) -> Iterator[RenderingRow]:
    """A source's renderings of one word or of all, in the order of language and word."""
    rows = db.execute(
        "SELECT lang, word, pos, translation, translation_pos, count / 1e2,"
        f" source_id << {SENTENCE_BITS} | example FROM rendering"
        f" WHERE source_id = ?4 {f'AND {IS_WORD}' if word else ''}"
        " ORDER BY lang, word",
        (*(word.key if word else [None] * 3), source_id),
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
    row = db.execute(
        "SELECT first, second, unit, (SELECT name FROM document"
        f"  WHERE first_sentence BETWEEN ?1 >> {SENTENCE_BITS} << {SENTENCE_BITS} AND ?1"
        "   ORDER BY first_sentence DESC LIMIT 1"
        ") FROM sentence WHERE id = ?1",
        (sentence_id,),
    ).fetchone()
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
