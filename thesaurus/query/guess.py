"""Checking the rules' guesses at an unseen form against the words of the file."""

from sqlite3 import Connection

from thesaurus.data.entries import Entry
from thesaurus.data.folding import fold
from thesaurus.query import inflections
from thesaurus.query.inflections import Guess
from thesaurus.store.read import lookups

_MOST = 4


def guess(db: Connection, key: str) -> list[Entry]:
    """The words that `key` may be a form of: those it is a regular form of come first."""
    guesses = set(inflections.guesses(key))
    frames = list(inflections.frames(key))
    for participle in inflections.participles(key):
        guesses.add(Guess("de", "VERB", participle))
        guesses.update(g for g in inflections.guesses(participle) if g.pos == "VERB")
        frames += inflections.frames(participle)
    bases = lookups.forms(db, {frame.inflected for frame in frames}) if frames else []
    for lang, pos, before, inflected, after in frames:
        lemmas = [
            fold(form.entry.word)
            for form in bases
            if form.key == inflected and _fits(form.entry, lang, pos)
        ] or [g.key for g in inflections.guesses(inflected) if (g.lang, g.pos) == (lang, pos)]
        guesses.update(Guess(lang, pos, before + lemma + after) for lemma in (inflected, *lemmas))
    forms = [
        form
        for form in lookups.forms(db, {g.key for g in guesses})
        for pos in (("NOUN", "VERB", "ADJ") if form.entry.pos == "X" else (form.entry.pos,))
        # Another form of a German word shows its stem, as "fingen" does for "fingst".
        if Guess(form.entry.lang, pos, form.key) in guesses
        and (form.is_lemma or (form.entry.lang == "de" and form.seen > 1))
    ]
    forms.sort(key=lambda form: (not form.is_lemma, -form.entry.frequency, form.entry.key))
    return list(dict.fromkeys(form.entry for form in forms))[:_MOST]


def _fits(word: Entry, lang: str, pos: str) -> bool:
    return word.lang == lang and word.pos in (pos, "X")
