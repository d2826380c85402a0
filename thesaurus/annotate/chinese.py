"""Chinese: the model reads simplified characters, and its stative verbs are adjectives."""

from dataclasses import replace
from functools import cache

from opencc import OpenCC

from thesaurus.annotate import generic
from thesaurus.annotate.parse import Parse
from thesaurus.arrays.tokens import Tokens

# Its treebank's subtypes that mean something else than their type does in Universal Dependencies.
_OTHER_RELATIONS = frozenset(
    """advmod:loc advmod:rcomp amod:ordmod compound:vc nmod:assmod nmod:poss nmod:range nmod:tmod
    nmod:topic nsubj:xsubj""".split()
)
_converter = cache(OpenCC)


def _simplify(text: str) -> str:
    simplified = _converter("t2s").convert(text)
    if simplified != text:  # it is traditional, where 著 is also the particle 着
        simplified = _converter("tw2s").convert(text)
    return simplified if len(simplified) == len(text) else text


def _prepare(parse: Parse, lang: str) -> Tokens:
    stative = parse.tags.isin({"VA"})
    pos = parse.pos.fill(stative, "ADJ").fill(parse.tags.isin({"VC"}), "AUX")
    # An adjective joined to its noun by 的 is parsed as a clause or a possessor.
    attributive = pos.isin({"ADJ"}) & parse.labels.isin({"acl", "nmod:assmod", "compound:nn"})
    labels = parse.labels.fill(parse.labels.isin(_OTHER_RELATIONS), "dep").fill(attributive, "amod")
    return generic.prepare(replace(parse, pos=pos, labels=labels), lang)


RULES = generic.Rules(_prepare, respell=_simplify, restore_spelling=True)
