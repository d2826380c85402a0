"""English lemmas and parts of speech, held against the model's word lists, which are WordNet's."""

import re
from collections.abc import Container, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from thesaurus.annotate.lemma_lists import lemma_list
from thesaurus.annotate.parse import Parse
from thesaurus.arrays.column import Column
from thesaurus.arrays.tokens import CONTENT

_OF_A_PEOPLE = re.compile(
    r".+(an|ish|ese|i)|arabic|basque|catholic|celtic|cypriot|czech|dutch|french|greek|islamic"
    r"|latin|muslim|nordic|soviet|swiss"
)
_OPEN_AN_OBJECT = frozenset({"the", "a", "an", "all", "whether", "your"})


def checked(parse: Parse) -> Parse:
    lower, nominal = parse.forms.map(str.lower), parse.pos.isin({"NOUN", "ADJ", "PROPN"})
    modifier = parse.labels.isin({"amod", "compound", "nmod"}) & parse.before(nominal)
    places = Column(["", "modifier"], modifier.astype(int)).fill(_commands(parse, lower), "command")
    pos = lower.map(partial(_part_of_speech, parse.known), parse.lemmas, parse.pos, places)
    lemmas = parse.forms.map(partial(_lemma, parse.known), parse.lemmas, pos, parse.pos)
    labels = parse.labels.fill(modifier & pos.isin({"ADJ"}), "amod")
    labels = labels.fill(modifier & pos.isin({"NOUN"}) & parse.pos.isin({"ADJ"}), "compound")
    return replace(parse, lemmas=lemmas, pos=pos, labels=labels)


def _commands(parse: Parse, lower: Column) -> np.ndarray:
    """Where a clause with no subject has its verb: "then select the text", "Returns true"."""
    base = parse.tags.isin({"NN", "JJ"}) & parse.before(lower.isin(_OPEN_AN_OBJECT))
    base &= parse.opens | parse.after(lower.isin({",", "then"}))
    inflected = parse.opens & parse.tags.isin({"NNS"}) & parse.labels.isin({"ROOT"})
    return base | (inflected & parse.before(~parse.pos.isin({"ADP", "PUNCT", "CCONJ", "PART"})))


def _part_of_speech(
    known: Mapping[str, Container[str]], form: str, lemma: str, pos: str, place: str
) -> str:
    if pos not in CONTENT:
        return pos
    if place == "command" and lemma.rpartition("-")[2] in known["verb"]:
        return "VERB"
    if lemma in known[pos.lower()]:
        return pos
    listed = next(
        (tag for tag in ("NOUN", "ADJ", "VERB", "ADV") if lemma in known[tag.lower()]), ""
    )
    if "-" in form:  # the model was not trained on these as one token
        return listed or ("ADJ" if place == "modifier" else pos)
    if pos == "VERB" and re.fullmatch("un.+ed", form):
        return "ADJ"
    return listed if listed and pos == "ADJ" and not form.endswith(("ed", "en", "ing")) else pos


def _lemma(
    known: Mapping[str, Container[str]], form: str, lemma: str, pos: str, tagged_pos: str
) -> str:
    acronym, form = form.removesuffix("s"), form.lower()
    if pos == "NOUN" and acronym.isupper() and lemma_list("en")(acronym) == acronym:
        return acronym
    if pos == "ADJ" and tagged_pos != pos:
        lemma = form  # unsaved
    if pos == "NOUN" and lemma not in known["noun"] and form in known["noun"]:
        lemma = form  # politics
    if pos in ("ADJ", "NOUN") and lemma in known["adj"] and _OF_A_PEOPLE.fullmatch(lemma):
        name = lemma.capitalize()
        return name if lemma_list("en")(name) == name else lemma
    return lemma
