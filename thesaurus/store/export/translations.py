"""Which of a term's learned translations are sure enough for a glossary, and their examples."""

import re
from collections.abc import Iterator
from functools import cache
from math import sqrt
from sqlite3 import Connection

from thesaurus.data.folding import fold
from thesaurus.language import profile_of
from thesaurus.store.export.pairs import Headword, Pairs
from thesaurus.store.read import usage
from thesaurus.store.write.decisions import REJECTED

Translation = tuple[str, str]  # a language and a text

LEAST_PROBABILITY = 0.15  # of the translation, given the term
LEAST_AGREEMENT = 0.25  # half of it for a term whose synonyms take their share of the links
CHANCE_LINKS = 1.3
LEAST_WEIGHT = 0.7  # of a collocation's translation: at least half of its evidence


def reliable_translations(
    pairs: Pairs, entry: Headword, has_synonyms: bool
) -> dict[Translation, int]:
    """How often each language and text translates the entry (0 if unknown), the usual one first."""
    if entry.is_collocation:
        rows = _of_collocation(pairs.db, entry)
    else:
        rows = _of_word(pairs.db, entry, LEAST_AGREEMENT / (1 + has_synonyms))
    found: dict[Translation, int] = {}
    for lang, text, count in rows:
        is_variant = any(_overlap(text, other) for k, other in found if k == lang)
        is_rejected = pairs.statuses.of(lang, text, entry.lang, entry.word) == REJECTED
        if not (is_variant or is_rejected or _loses_negation(pairs, entry, lang, text)):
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
    own, other = (set(re.findall(r"\w+", fold(term))) for term in (entry.word, text))
    if own < other or other < own:  # "SSH" for "SSH-Schlüssel"
        return False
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


def _loses_negation(pairs: Pairs, entry: Headword, lang: str, text: str) -> bool:
    """Whether each example is negated on one side only, as with (non-)volatile, nichtflüchtig."""
    terms = {entry.lang: entry.word, lang: text}
    if not all(profile_of(k).negations for k in terms):
        return False

    def is_one_sided(sentences: dict[str, str]) -> bool:
        negated = [k for k in terms if _negations(k, sentences[k]) > _negations(k, terms[k])]
        # Just before the term: a negation elsewhere is often only the sentence's wording.
        return len(negated) == 1 and any(
            re.search(_negation(k) + ".{0,12}" + re.escape(fold(terms[k])[:4]), fold(sentences[k]))
            for k in negated
        )

    one_sided = map(is_one_sided, examples(pairs, entry, (lang, text)))
    return next(one_sided, False) and all(one_sided)


def _negations(lang: str, text: str) -> int:
    return len(re.findall(_negation(lang), fold(text)))


@cache
def _negation(lang: str) -> str:
    """A regular expression for the language's negating words."""
    profile = profile_of(lang)
    words = (rf"\b{w}\b" if profile.spaced and w.isalpha() else w for w in profile.negations)
    return f"(?:{'|'.join(words)})"


def examples(
    pairs: Pairs, entry: Headword, translation: Translation | None
) -> Iterator[dict[str, str]]:
    """The user's sentences with the entry, by language; with that translation, if one is given."""
    db, own = pairs.db, {source.id: source for source in pairs.sources if not source.background}
    lang, text = translation or (entry.lang, "")

    def numbers() -> Iterator[tuple[int, bool]]:
        """Each sentence, and whether it is known to hold the translation."""
        if entry.is_collocation:
            yield from ((n, True) for n in usage.collocation_examples(db, entry))
            return
        for source in own if translation else ():
            rows = usage.renderings(db, source, entry)
            yield from ((row.sentence, True) for row in rows if row.translation == text)
        for source in own:
            yield from ((n, False) for n in usage.word_examples(db, source, entry))

    for number, holds_it in numbers():
        source, row = own.get(usage.source_of(number)), usage.sentence(db, number)
        if source and row and lang in source.langs:
            sentences = dict(zip(source.langs, (row.first, row.second or ""), strict=False))
            if holds_it or fold(text) in fold(sentences[lang]):
                yield sentences


def _overlap(one: str, other: str) -> bool:
    return fold(one) in fold(other) or fold(other) in fold(one)
