"""Which of a term's learned translations are sure enough for a glossary."""

from collections.abc import Iterator
from math import sqrt
from sqlite3 import Connection

from thesaurus.data.folding import fold
from thesaurus.store.export.pairs import Headword, Pairs
from thesaurus.store.write.decisions import REJECTED

LEAST_PROBABILITY = 0.15  # of the translation, given the term
LEAST_AGREEMENT = 0.25  # half of it for a term whose synonyms take their share of the links
CHANCE_LINKS = 1.3
LEAST_WEIGHT = 0.7  # of a collocation's translation: at least half of its evidence


def reliable_translations(
    pairs: Pairs, entry: Headword, has_synonyms: bool
) -> dict[tuple[str, str], int]:
    """How often each language and text translates the entry (0 if unknown), the usual one first."""
    if entry.is_collocation:
        rows = _of_collocation(pairs.db, entry)
    else:
        rows = _of_word(pairs.db, entry, LEAST_AGREEMENT / (1 + has_synonyms))
    found: dict[tuple[str, str], int] = {}
    for lang, text, count in rows:
        is_variant = any(_overlap(text, other) for k, other in found if k == lang)
        if not is_variant and pairs.statuses.of(lang, text, entry.lang, entry.word) != REJECTED:
            found[lang, text] = count
    return found


def _of_collocation(db: Connection, entry: Headword) -> Iterator[tuple[str, str, int]]:
    query = """
        SELECT pivot_lang, translation, 0 FROM collocation_translation
        WHERE collocation_id = ? AND weight >= ? ORDER BY pivot_lang, weight DESC, translation"""
    return db.execute(query, (entry.id, LEAST_WEIGHT * 1e6))


def _of_word(db: Connection, entry: Headword, least: float) -> Iterator[tuple[str, str, int]]:
    query = """
        SELECT pivot_lang, translation, count / 1e2, probability / 1e6, back / 1e6 FROM translation
        WHERE word_id = ? AND probability >= ? AND count > 100
        ORDER BY pivot_lang, count DESC, translation"""
    for lang, text, links, forward, back in db.execute(query, (entry.id, LEAST_PROBABILITY * 1e6)):
        agreement = sqrt(forward * back) * (1 - CHANCE_LINKS / links)
        if agreement >= least and _is_counterpart(db, entry, lang, text):
            yield lang, text, round(links)


def _is_counterpart(db: Connection, entry: Headword, lang: str, text: str) -> bool:
    """Whether it has the entry's part of speech, and stands for no more and no less than it.

    "mask" is no "Dateimaske" if it mostly translates "Maske", nor "valid" "ungültig".
    """
    query = """
        SELECT pos, (
            SELECT translation FROM translation WHERE (word_id, pivot_lang) = (id, ?)
            ORDER BY count DESC, translation LIMIT 1
        ) FROM word WHERE (word, lang) = (?, ?)"""
    readings = db.execute(query, (entry.lang, text, lang)).fetchall()
    return not readings or any(
        (len({pos, entry.pos} - {"X"}) < 2 or {pos, entry.pos} == {"ADJ", "ADV"})
        and (not usual or fold(usual) == fold(entry.word) or not _overlap(usual, entry.word))
        for pos, usual in readings
    )


def _overlap(one: str, other: str) -> bool:
    return fold(one) in fold(other) or fold(other) in fold(one)
