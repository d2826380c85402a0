"""From a parse to `Tokens`, for Universal Dependencies and the label sets close to it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from thesaurus.annotate import universal
from thesaurus.annotate.parse import Parse
from thesaurus.arrays.column import Column
from thesaurus.arrays.tokens import LEXICAL, Relation, Tokens
from thesaurus.language import profile_of

LABELS = {
    Relation.OBJECT: {"obj", "dobj", "nsubj:pass", "nsubjpass"},
    Relation.ADJECTIVE: {"amod"},
    Relation.ADVERB: {"advmod"},
    Relation.SUBJECT: {"nsubj"},
    Relation.OBLIQUE: {"obl", "nmod", "pobj"},
    Relation.FRAME: {"case", "prep", "expl:pv"},
    Relation.CONJUNCT: {"conj"},
    Relation.COMPOUND: {"compound"},
    Relation.PARTICLE: {"prt", "compound:prt", "compound:preverb"},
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
_WORD = re.compile(r"(?![a-zA-Z]$)[^\W\d_][^\s\d<>=/\\|@#*+~\"()\[\]{},;:!?]*(?<![-'’])")
# A person who annotated "16th" or "1997-es" as an adjective is believed.
CHECKED_WORD = re.compile(r"(?=.*[^\W\d_]|\d+\.$)\w[^<>=/\\|@#*+~\"()\[\]{};!?]*")


class Rules(NamedTuple):
    """What an annotation module does around its language's model. Each has one, named RULES."""

    prepare: Callable[[Parse, str], Tokens]  # from the model's parse and the language
    respell: Callable[[str], str] = str  # a text, so that the model reads it better
    restore_spelling: bool = False  # afterwards; `respell` must then keep a text's length
    choose_case: Callable[[str, str], str] | None = None  # see `capitals.truecase`
    whole_words: str = ""  # a pattern for words that the tokeniser would take apart
    unused: tuple[str, ...] = ()  # components of the model


def prepare(parse: Parse, lang: str, word: re.Pattern[str] = _WORD) -> Tokens:
    """`word` says what a content word's lemma looks like; all else is a symbol."""
    parse = universal.with_plain_lemmas(parse, lang)
    named = set().union(*LABELS.values())
    labels = parse.labels.map(lambda label: label if label in named else label.partition(":")[0])
    relations = relations_of(labels, LABELS)
    # A preposition may govern its noun or depend on it. Either way both go to the word above.
    under = labels.isin({"pobj", "case"})
    heads = np.where(under, parse.heads[parse.heads], parse.heads)
    tokens = assemble(replace(parse, heads=heads), relations, word=word)
    return join_particles(tokens, profile_of(lang).particle_first)


RULES = Rules(prepare)


def relations_of(labels: Column, table: Mapping[Relation, set[str]]) -> np.ndarray:
    relations = np.zeros(len(labels.ids), np.int16)
    for relation, names in table.items():
        relations[labels.isin(names)] = relation
    return relations


def assemble(
    parse: Parse,
    relations: np.ndarray,
    moves: np.ndarray | None = None,
    word: re.Pattern[str] = _WORD,
) -> Tokens:
    """Keep what is a word, and the relations whose ends fit."""
    columns, inverse = parse.forms.distinct(parse.lemmas, parse.pos)
    lemmas, pos = (
        Column.of(c)[inverse] for c in zip(*map(partial(_tidy, word), *columns), strict=True)
    )
    offsets = parse.heads - np.arange(len(parse.heads))
    kept = np.zeros_like(relations)
    for relation, (head, dependent) in _ENDS.items():
        fits = pos.isin(head)[parse.heads] & pos.isin(dependent)
        kept[(relations == relation) & fits & (offsets != 0)] = relation
    moves = np.zeros_like(offsets) if moves is None else moves
    return Tokens(parse.lengths, parse.forms, lemmas, pos, kept, offsets, moves)


def _tidy(word: re.Pattern[str], form: str, lemma: str, pos: str) -> tuple[str, str]:
    lemma = " ".join((form if lemma in ("", "--") else lemma).split())
    if pos in LEXICAL and not word.fullmatch(lemma.replace(" ", "")):
        pos = "SYM"
    return lemma, pos


def join_particles(tokens: Tokens, in_front: bool) -> Tokens:
    """Give a verb its particle (the first, if the parser saw several)."""
    particles = np.flatnonzero(tokens.relations == Relation.PARTICLE)
    verbs, first = np.unique(tokens.heads[particles], return_index=True)
    relations = tokens.relations.copy()
    relations[np.delete(particles, first)] = Relation.NONE

    def join(lemma: str, form: str, particle: str) -> str:
        particle = particle.lower()
        if lemma.startswith(particle) and not form.lower().startswith(particle):
            return lemma  # the annotation has joined them already
        return particle + lemma if in_front else f"{lemma} {particle}"

    joined = tokens.lemmas[verbs].map(join, tokens.forms[verbs], tokens.forms[particles[first]])
    return replace(
        tokens,
        lemmas=tokens.lemmas.replace(verbs, joined),
        pos=tokens.pos.fill(relations == Relation.PARTICLE, "PART"),
        relations=relations,
    )
