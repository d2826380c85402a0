"""Japanese: a noun that する makes a verb is listed with it."""

from dataclasses import replace

from thesaurus.annotate import generic
from thesaurus.annotate.parse import Parse
from thesaurus.arrays.tokens import Tokens


def _prepare(parse: Parse, lang: str) -> Tokens:
    verbs = parse.pos.isin({"VERB"}) & parse.tags.test(lambda tag: tag.startswith("名詞"))
    lemmas = parse.lemmas.replace(verbs, parse.lemmas[verbs].map("{}する".format))
    # An adjective before its noun is parsed as a clause.
    labels = parse.labels.fill(parse.pos.isin({"ADJ"}) & parse.labels.isin({"acl"}), "amod")
    return generic.prepare(replace(parse, lemmas=lemmas, labels=labels), lang)


RULES = generic.Rules(_prepare)
