"""From a parse to `Tokens`, for Universal Dependencies and the label sets close to it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from thesaurus.annotate.parse import Parse
from thesaurus.arrays.column import Column
from thesaurus.arrays.tokens import LEXICAL, Relation, Tokens
from thesaurus.language import profile_of

LABELS = {
    Relation.OBJECT: {"obj", "dobj", "nsubj:pass", "nsubjpass"},
    Relation.ADJECTIVE: {"amod"},
    Relation.ADVERB: {"advmod", "advmod:dvp"},
    Relation.SUBJECT: {"nsubj"},
    Relation.OBLIQUE: {"obl", "obl:arg", "nmod", "nmod:prep", "pobj"},
    Relation.FRAME: {"case", "prep", "expl:pv"},
    Relation.CONJUNCT: {"conj"},
    Relation.COMPOUND: {"compound", "compound:nn"},
    Relation.PARTICLE: {"prt", "compound:prt"},
}
# The parts of speech that a relation needs at its head and at its dependent.
_ENDS = {
    Relation.OBJECT: ({"VERB"}, {"NOUN"}),
    Relation.ADJECTIVE: ({"NOUN"}, {"ADJ"}),
    Relation.ADVERB: ({"VERB"}, {"ADV", "ADJ"}),
    Relation.SUBJECT: ({"VERB", "ADJ"}, {"NOUN"}),
    Relation.OBLIQUE: (LEXICAL, {"NOUN"}),
    Relation.FRAME: (LEXICAL, {"ADP", "PRON"}),
    Relation.CONJUNCT: (LEXICAL, LEXICAL),
    Relation.COMPOUND: ({"NOUN"}, {"NOUN"}),
    Relation.PARTICLE: ({"VERB"}, LEXICAL | {"ADP", "PART"}),
}
_WORD = re.compile(r"[^\W\d_][^\s\d<>=/\\|@#*+~\"()\[\]{},;:!?]*(?<![-'’])")


class Rules(NamedTuple):
    """What an annotation module does around its language's model. Each has one, named RULES."""

    prepare: Callable[[Parse, str], Tokens]  # from the model's parse and the language
    respell: Callable[[str], str] = str  # a text, so that the model reads it better
    restore_spelling: bool = False  # afterwards; `respell` must then keep a text's length
    choose_case: Callable[[str, str], str] | None = None  # see `capitals.truecase`
    whole_words: str = ""  # a pattern for words that the tokeniser would take apart
    unused: tuple[str, ...] = ()  # components of the model


def prepare(parse: Parse, lang: str) -> Tokens:
    relations = relations_of(parse.labels, LABELS)
    # A preposition may govern its noun or depend on it. Either way both go to the word above.
    under = parse.labels.isin({"pobj", "case"})
    heads = np.where(under, parse.heads[parse.heads], parse.heads)
    tokens = assemble(replace(parse, heads=heads), relations)
    return join_particles(
        tokens, "{1}{0}".format if profile_of(lang).particle_first else "{} {}".format
    )


RULES = Rules(prepare)


def relations_of(labels: Column, table: Mapping[Relation, set[str]]) -> np.ndarray:
    relations = np.zeros(len(labels.ids), np.int16)
    for relation, names in table.items():
        relations[labels.isin(names)] = relation
    return relations


def assemble(parse: Parse, relations: np.ndarray, moves: np.ndarray | None = None) -> Tokens:
    """Keep what is a word, and the relations whose ends fit."""
    columns, inverse = parse.forms.distinct(parse.lemmas, parse.pos)
    lemmas, pos = (Column.of(c)[inverse] for c in zip(*map(_tidy, *columns), strict=True))
    offsets = parse.heads - np.arange(len(parse.heads))
    kept = np.zeros_like(relations)
    for relation, (head, dependent) in _ENDS.items():
        fits = pos.isin(head)[parse.heads] & pos.isin(dependent)
        kept[(relations == relation) & fits & (offsets != 0)] = relation
    moves = np.zeros_like(offsets) if moves is None else moves
    return Tokens(parse.lengths, parse.forms, lemmas, pos, kept, offsets, moves)


def _tidy(form: str, lemma: str, pos: str) -> tuple[str, str]:
    lemma = " ".join((form if lemma in ("", "--") else lemma).split())
    is_letter = len(lemma) == 1 and lemma.isascii()
    if pos in LEXICAL and (is_letter or not _WORD.fullmatch(lemma.replace(" ", ""))):
        pos = "SYM"
    return lemma, pos


def join_particles(tokens: Tokens, join: Callable[[str, str], str]) -> Tokens:
    """Give a verb its particle (the first, if the parser saw several)."""
    particles = np.flatnonzero(tokens.relations == Relation.PARTICLE)
    verbs, first = np.unique(tokens.heads[particles], return_index=True)
    relations = tokens.relations.copy()
    relations[np.delete(particles, first)] = Relation.NONE
    joined = tokens.lemmas[verbs].map(join, tokens.forms[particles[first]].map(str.lower))
    return replace(
        tokens,
        lemmas=tokens.lemmas.replace(verbs, joined),
        pos=tokens.pos.fill(relations == Relation.PARTICLE, "PART"),
        relations=relations,
    )
