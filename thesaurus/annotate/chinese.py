"""Chinese: the treebank's stative verbs are what a thesaurus calls adjectives."""

from dataclasses import replace

from thesaurus.annotate import generic
from thesaurus.annotate.parse import Parse
from thesaurus.arrays.tokens import Tokens


def prepare(parse: Parse) -> Tokens:
    stative = parse.tags.isin({"VA"})
    pos = parse.pos.fill(stative, "ADJ").fill(parse.tags.isin({"VC"}), "AUX")
    # An adjective joined to its noun by 的 is parsed as a clause or a possessor.
    attributive = pos.isin({"ADJ"}) & parse.labels.isin({"acl", "nmod:assmod", "compound:nn"})
    return generic.prepare(replace(parse, pos=pos, labels=parse.labels.fill(attributive, "amod")))
