"""English: lemmas checked against a dictionary, and particles that the parser mislabels."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from simplemma.strategies.dictionaries.dictionary_factory import DEFAULT_DICTIONARY_FACTORY

from thesaurus.annotate import generic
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
# The tokeniser parts these from their words at the hyphen.
_PREFIXES = frozenset(
    "anti bi co counter cross de e ex inter intra macro micro mid multi neo non post pre pro re "
    "self semi sub trans ultra un vice".split()
)


def prepare(parse: Parse) -> Tokens:
    lower = parse.forms.map(str.lower)
    distance = np.arange(len(parse.heads)) - parse.heads
    labels = parse.labels.fill(parse.labels.isin({"prt"}) & ~lower.isin(PROFILE.particles), "dep")
    adverbial = lower.isin(_ADVERBIAL_PARTICLES) & labels.isin({"advmod"})
    labels = labels.fill(adverbial & (distance > 0) & (distance <= 2), "prt")
    labels, heads = _prepositions_to_particles(parse, lower, labels)
    pos = parse.pos.fill(parse.tags.isin({"WRB"}), "SCONJ").fill(parse.lemmas.isin({"be"}), "AUX")
    pos = pos.fill(lower.isin(_PREFIXES) & np.roll(lower.isin({"-"}), -1), "PART")
    lemmas = lower.map(_lemma, parse.lemmas, pos, parse.tags)
    attributive = _attributive_participles(parse, lower)
    pos, lemmas = pos.fill(attributive, "ADJ"), lemmas.replace(attributive, lower[attributive])
    return generic.prepare(replace(parse, lemmas=lemmas, pos=pos, labels=labels, heads=heads))


def _attributive_participles(parse: Parse, lower: Column) -> np.ndarray:
    """A participle before its noun is an adjective, also where no article shows it to the parser
    ("Allowed file types are ...")."""
    size = len(parse.heads)
    opens = np.roll(lower.isin({".", "!", "?", ":"}), 1)
    opens[parse.starts[:-1]] = True
    others = np.append(np.flatnonzero(~parse.pos.isin({"NOUN", "ADJ"})), size - 1)
    after_nouns = others[np.searchsorted(others[:-1], np.arange(size), side="right")]
    before_subject = opens & parse.tags.isin({"VBZ", "VBP", "VBD", "MD"})[after_nouns]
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
    dictionary = DEFAULT_DICTIONARY_FACTORY.get_dictionary("en")
    listed = dictionary.get(form)
    invented = lemma not in dictionary or lemma in _ODD_LEMMAS
    left_inflected = lemma == form and tag in ("VBD", "VBG", "VBN", "VBZ")
    if listed and (invented or left_inflected):
        return listed.lower()
    return lemma if lemma.isupper() else lemma.lower()
