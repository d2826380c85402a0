"""English: lemmas checked against a dictionary, and particles that the parser mislabels."""

from dataclasses import replace
from functools import cache

import numpy as np
from simplemma.strategies.dictionaries.dictionary_factory import DEFAULT_DICTIONARY_FACTORY

from thesaurus.language import generic
from thesaurus.language.parse import Parse
from thesaurus.tokens import CONTENT, Tokens

_PARTICLES = frozenset(
    "about across ahead along apart around aside away back by down forth forward in off on out "
    "over round through together under up".split()
)
# These are never prepositions, so next to a verb they belong to it.
_ADVERBIAL_PARTICLES = frozenset({"apart", "aside", "away", "back", "down", "forth", "out", "up"})
# The tokeniser parts these from their words at the hyphen.
_PREFIXES = frozenset(
    "anti bi co counter cross de e ex inter intra macro micro mid multi neo non post pre pro re "
    "self semi sub trans ultra un vice".split()
)


def prepare(parse: Parse) -> Tokens:
    lower = parse.forms.map(str.lower)
    distance = np.arange(len(parse.heads)) - parse.heads
    labels = parse.labels.fill(parse.labels.isin({"prt"}) & ~lower.isin(_PARTICLES), "dep")
    adverbial = lower.isin(_ADVERBIAL_PARTICLES) & labels.isin({"advmod"})
    labels = labels.fill(adverbial & (distance > 0) & (distance <= 2), "prt")
    pos = parse.pos.fill(parse.tags.isin({"WRB"}), "SCONJ")
    pos = pos.fill(lower.isin(_PREFIXES) & np.roll(lower.isin({"-"}), -1), "PART")
    lemmas = lower.map(_lemma, parse.lemmas, pos, parse.tags)
    return generic.prepare(replace(parse, lemmas=lemmas, pos=pos, labels=labels))


@cache
def _lemma(form: str, lemma: str, pos: str, tag: str) -> str:
    if pos not in CONTENT:
        return lemma
    dictionary = DEFAULT_DICTIONARY_FACTORY.get_dictionary("en")
    listed = dictionary.get(form)
    invented = lemma not in dictionary
    left_inflected = lemma == form and tag in ("VBD", "VBG", "VBN", "VBZ")
    if listed and (invented or left_inflected):
        return listed.lower()
    return lemma if lemma.isupper() else lemma.lower()
