"""Checking the rules' guesses at an unseen form against the words of the file."""

from collections.abc import Iterator
from sqlite3 import Connection

from thesaurus.data.entries import Entry
from thesaurus.data.folding import fold
from thesaurus.language import PROFILES
from thesaurus.language.inflection import bases, changed_forms
from thesaurus.language.profile import Profile
from thesaurus.store.read import lookups

_MOST = 4
_INFLECTED = ("NOUN", "VERB", "ADJ")


def guess(db: Connection, key: str) -> list[Entry]:
    """The words that the folded `key` may be a form of: those it is a regular form of first."""
    kinds = [(lang, pos) for lang in PROFILES if PROFILES[lang].endings for pos in _INFLECTED]
    guesses = {(lang, pos, b) for lang, pos in kinds for b in bases(PROFILES[lang], pos, key)}
    cuts = [(lang, pos, *cut) for lang, pos in kinds for cut in _splits(PROFILES[lang], pos, key)]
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


def _splits(profile: Profile, pos: str, key: str) -> Iterator[tuple[str, str, str]]:
    """The ways to cut a term into the part that inflects and what stands before and after it."""
    first, _, rest = key.partition(" ")
    if not rest and pos == "VERB":
        prefixes = profile.verb_prefixes | set(map(fold, profile.particles))
        for form in changed_forms(profile, pos, key):
            for prefix in filter(form[:-2].startswith, prefixes):
                yield prefix, form.removeprefix(prefix), ""
                # The bare verb's participle shows the stem: verbunden is like gebunden.
                yield prefix, profile.participle_prefix + form.removeprefix(prefix), ""
    elif rest and pos == "VERB" and profile.particle_first:
        yield rest, first, ""  # fing an
        yield first, rest, ""  # kennen gelernt
    elif rest and pos == "NOUN" and profile.adjective_first:
        start, _, last = key.rpartition(" ")
        yield f"{start} ", last, ""  # hard disks
    elif rest:
        yield "", first, f" {rest}"  # turned on, pommes de terre
