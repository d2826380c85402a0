"""Checking the rules' guesses at an unseen form against the words of the file."""

from sqlite3 import Connection

from thesaurus.data.entries import Entry
from thesaurus.data.folding import fold
from thesaurus.language import PROFILES
from thesaurus.query.inflections import bases, splits
from thesaurus.store.read import lookups

_MOST = 4
_INFLECTED = ("NOUN", "VERB", "ADJ")


def guess(db: Connection, key: str) -> list[Entry]:
    """The words that the folded `key` may be a form of: those it is a regular form of first."""
    kinds = [(lang, pos) for lang in PROFILES if PROFILES[lang].endings for pos in _INFLECTED]
    guesses = {(lang, pos, b) for lang, pos in kinds for b in bases(PROFILES[lang], pos, key)}
    cuts = [(lang, pos, *cut) for lang, pos in kinds for cut in splits(PROFILES[lang], pos, key)]
    parts = lookups.forms(db, {inflected for *_, inflected, _ in cuts})
    for lang, pos, before, inflected, after in cuts:
        lemmas = {
            fold(form.entry.word)
            for form in parts
            if form.key == inflected and form.entry.lang == lang and form.entry.pos in (pos, "X")
        } or bases(PROFILES[lang], pos, inflected)
        guesses.update((lang, pos, before + lemma + after) for lemma in (inflected, *lemmas))
    forms = [
        form
        for form in lookups.forms(db, {base for *_, base in guesses})
        for pos in (_INFLECTED if form.entry.pos == "X" else (form.entry.pos,))
        if (form.entry.lang, pos, form.key) in guesses
        and (form.is_lemma or (PROFILES[form.entry.lang].stems_vary and form.seen > 1))
    ]
    forms.sort(key=lambda form: (not form.is_lemma, -form.entry.frequency, form.entry.key))
    return list(dict.fromkeys(form.entry for form in forms))[:_MOST]
