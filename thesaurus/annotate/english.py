"""English: lemmas checked against a dictionary, and particles that the parser mislabels."""

import re
from dataclasses import replace
from functools import lru_cache

import numpy as np

from thesaurus.annotate import english_words, generic
from thesaurus.annotate.lemma_lists import lemma_list
from thesaurus.annotate.parse import Parse
from thesaurus.arrays.column import Column
from thesaurus.arrays.tokens import CONTENT, Tokens
from thesaurus.language.en import PROFILE

# These are never prepositions, so next to a verb they belong to it.
_ADVERBIAL_PARTICLES = frozenset({"apart", "aside", "away", "back", "down", "forth", "out", "up"})
# Right after these verbs, these words are particles even when a noun follows.
_TRANSITIVE = {
    "on": {"switch", "turn", "try", "put", "take", "carry"},
    "off": {"switch", "turn", "shut", "cut", "take", "put", "pay", "call", "set", "lay", "write"},
    "in": {"fill", "hand", "plug", "phase", "rein", "usher"},
    "over": {"take", "hand"},
}
_ODD_LEMMAS = frozenset({"instal", "taxis", "well"})  # spaCy's for installed, taxes and better
_PLURALS_AS_WORDS = frozenset({"data", "media"})
_OPENING_WORD = re.compile(
    r"(?:^|(?<=[.:] ))[A-Z][a-z]+s(?= (?:the|an?|all|or|you|whether|how|this|its?|your|one)\b)"
)
_LISTED_AS = lemma_list("en")


def _respell(text: str) -> str:
    """The model sees the verb of "Specifies the size" only in lower case."""
    return _OPENING_WORD.sub(
        lambda match: match[0].lower() if _is_verb(match[0]) else match[0], text
    )


def _is_verb(form: str) -> bool:
    lemma = _LISTED_AS(form.lower())
    stems = (lemma, lemma[:-1], lemma + lemma[-1:])
    return bool(lemma) and any(_LISTED_AS(stem + "ing") == lemma for stem in stems)


def _prepare(parse: Parse, lang: str) -> Tokens:
    lower = parse.forms.map(str.lower)
    distance = np.arange(len(parse.heads)) - parse.heads
    labels = parse.labels.fill(parse.labels.isin({"prt"}) & ~lower.isin(PROFILE.particles), "dep")
    adverbial = lower.isin(_ADVERBIAL_PARTICLES) & labels.isin({"advmod"})
    labels = labels.fill(adverbial & (distance > 0) & (distance <= 2), "prt")
    labels, heads = _prepositions_to_particles(parse, lower, labels)
    pos = parse.pos.fill(parse.tags.isin({"WRB"}), "SCONJ").fill(parse.lemmas.isin({"be"}), "AUX")
    pos = pos.fill(lower.isin({"according"}), "ADP")
    lemmas = lower.map(_lemma, parse.lemmas, pos, parse.tags)
    attributive = _attributive_participles(parse, lower)
    pos, lemmas = pos.fill(attributive, "ADJ"), lemmas.replace(attributive, lower[attributive])
    parse = replace(parse, lemmas=lemmas, pos=pos, labels=labels, heads=heads)
    return generic.prepare(english_words.checked(parse) if parse.known else parse, lang)


RULES = generic.Rules(_prepare, _respell, whole_words=r"[^\W\d_]+(-[^\W\d_]+)+")


def _attributive_participles(parse: Parse, lower: Column) -> np.ndarray:
    """A participle before its noun is an adjective, also where no article shows it to the parser
    ("Allowed file types are ...")."""
    size = len(parse.heads)
    others = np.append(np.flatnonzero(~parse.pos.isin({"NOUN", "ADJ"})), size - 1)
    after_nouns = others[np.searchsorted(others[:-1], np.arange(size), side="right")]
    before_subject = parse.opens & parse.tags.isin({"VBZ", "VBP", "VBD", "MD"})[after_nouns]
    before_subject &= (after_nouns > np.arange(size) + 1) & lower.test(
        lambda form: form.endswith("ed")
    )
    modifies = parse.labels.isin({"amod"}) & lower.test(lambda f: f.endswith(("ed", "en", "ing")))
    return parse.tags.isin({"VBN", "VBD", "VBG"}) & (modifies | before_subject)


def _prepositions_to_particles(
    parse: Parse, lower: Column, labels: Column
) -> tuple[Column, np.ndarray]:
    """In "switch on the light" the parser often sees a preposition and its object."""
    heads, index = parse.heads, np.arange(len(parse.heads))
    doubtful = np.flatnonzero(
        lower.isin(_TRANSITIVE) & labels.isin({"prep", "advmod"}) & (heads < index)
    )
    verbs = parse.lemmas[heads[doubtful]].map(str.lower).tolist()
    listed = [
        verb in _TRANSITIVE[word]
        for verb, word in zip(verbs, lower[doubtful].tolist(), strict=True)
    ]
    doubtful = doubtful[np.array(listed, bool)]
    prepositional_objects = labels.isin({"pobj"})
    stranded = ~np.isin(doubtful, heads[prepositional_objects])
    # After a passive ("was put on the table") the noun is no object.
    is_passive = np.isin(heads[doubtful], heads[labels.isin({"auxpass"})]) | labels[
        heads[doubtful]
    ].isin({"acl"})
    is_particle = np.zeros(len(heads), bool)
    is_particle[doubtful[stranded | ((heads[doubtful] == doubtful - 1) & ~is_passive)]] = True
    objects = prepositional_objects & is_particle[heads]
    return labels.fill(is_particle, "prt").fill(objects, "dobj"), np.where(
        objects, heads[heads], heads
    )


@lru_cache(200_000)
def _lemma(form: str, lemma: str, pos: str, tag: str) -> str:
    if pos not in CONTENT:
        return lemma
    if form in _PLURALS_AS_WORDS:
        return form
    listed = _LISTED_AS(form)
    invented = not _LISTED_AS(lemma) or lemma in _ODD_LEMMAS
    left_inflected = (
        lemma == form and pos == "VERB" and (tag not in ("VB", "VBP") or form[-1] == "s")
    )
    if listed and (invented or left_inflected):
        return listed.lower()
    return lemma if lemma.isupper() else lemma.lower()
