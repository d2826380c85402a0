"""Fills in what a gold list leaves unsaid, from the words of the thesaurus that it measures."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from thesaurus.data.gold import CollocationGold, Query, RatedGold, Word, WordGold, WordPair
from thesaurus.errors import ThesaurusError

G = TypeVar("G", CollocationGold, RatedGold)


def settle_pairs(gold: G, frequencies: Mapping[Word, int]) -> G:
    """Every pair gets a language."""
    entries = [(p.lang, p.first if isinstance(p, WordPair) else p.head) for p in gold.pairs]
    lang, notes = _language(gold.name, entries, frequencies)
    pairs = [pair._replace(lang=pair.lang or lang) for pair in gold.pairs]
    return replace(gold, pairs=pairs, notes=gold.notes + notes)


def _language(
    name: str, entries: Sequence[tuple[str, str]], frequencies: Mapping[Word, int]
) -> tuple[str, tuple[str, ...]]:
    """The language of the entries that name none, and what the user should know about it."""
    present = sorted({word.lang for word in frequencies})
    if stated := {lang for lang, _ in entries if lang}:
        absent, has = ", ".join(sorted(stated.difference(present))), ", ".join(present)
        if stated.isdisjoint(present):
            raise ThesaurusError(
                f"{name} is about '{absent}', but the thesaurus has words only in {has}. "
                "Check --lang, or add a source in that language."
            )
        note = f"The thesaurus has no words in {absent}, so those entries count as unanswered."
        return "", (note,) if absent else ()
    if len(present) == 1:
        return present[0], ()
    asked = {word for _, word in entries}
    found = {(word.lang, word.word) for word in frequencies if word.word in asked}
    known = Counter(dict.fromkeys(present, 0))
    known.update(lang for lang, _ in found)
    (lang, most), (_, next_most) = known.most_common(2)
    if most <= 2 * next_most:
        raise ThesaurusError(
            f"{name} does not say its language, and its words do not show it. "
            f"Give --lang with one of {', '.join(present)}."
        )
    return lang, (f"{name} is taken to be in '{lang}'. If it is not, give --lang.",)


def settle_words(gold: WordGold, frequencies: Mapping[Word, int], least_frequency: int) -> WordGold:
    """Every word gets a language, a group and, if the thesaurus has it, a part of speech."""
    lang, notes = _language(gold.name, [query.word[:2] for query in gold.synonyms], frequencies)
    # The most frequent reading comes last, so it is the one that stays.
    rising = sorted(frequencies, key=lambda word: (frequencies[word], word))
    exact = {(word.lang, word.word): word for word in rising}
    caseless = {} if gold.is_whole_thesaurus else {(w.lang, w.word.lower()): w for w in rising}
    synonyms: dict[Query, list[str]] = defaultdict(list)
    for (group, word), listed in gold.synonyms.items():
        word = word._replace(lang=word.lang or lang)
        if not word.pos:
            word = exact.get(word[:2]) or caseless.get((word.lang, word.word.lower()), word)
        if not gold.is_whole_thesaurus or frequencies.get(word, 0) >= least_frequency:
            synonyms[Query(group or f"{word.lang} {word.pos or 'unknown'}", word)] += listed
    if gold.is_whole_thesaurus:
        often = f"{least_frequency} times or more in the sources"
        if not synonyms:
            raise ThesaurusError(f"No word of {gold.name} occurs {often}. Add more text.")
        notes += (
            f"{gold.name} is a whole thesaurus, so only the {len(synonyms):,} of its "
            f"{len(gold.synonyms):,} words that occur {often} are asked about.",
        )
    return WordGold(gold.name, dict(synonyms), notes=gold.notes + notes)
