"""The runs of words and the dependencies that may be terms or expressions."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from thesaurus.arrays.column import Column, distinct
from thesaurus.arrays.tokens import Relation, Tokens
from thesaurus.data.folding import fold_all
from thesaurus.language.profile import Profile

LONGEST = 5  # words
# Patterns are written with a letter for each part of speech.
_LETTERS = {
    "N": {"NOUN"}, "V": {"VERB"}, "A": {"ADJ"}, "R": {"ADV"}, "x": {"AUX"},
    "p": {"ADP"}, "d": {"DET", "PRON"}, "c": {"CCONJ", "SCONJ"},
}  # fmt: skip
_ADVERBIALS = ("pR NAR", "n R", "p d", "pR pdc NARp", "p N p N")


class Kind(StrEnum):
    """How a phrase is built. The names of a collocation's relations mean the same here."""

    COMPOUND = "compound"  # status bar
    NOUN_PHRASE = "noun-phrase"  # table of contents
    NOUN_ADJECTIVE = "noun-adjective"  # regular expression
    VERB_OBJECT = "verb-object"  # take place
    VERB_COMPLEMENT = "verb-complement"  # take into account, make sure
    VERB_PREPOSITION = "verb-preposition"  # look after
    ADVERBIAL = "adverbial"  # of course
    NEGATED = "negated"  # nicht gespeichert

    @property
    def pos(self) -> str:
        """The part of speech of the whole phrase."""
        others = {Kind.ADVERBIAL: "ADV", Kind.NEGATED: "ADJ"}
        return others.get(self, "VERB" if self.startswith("verb") else "NOUN")


@dataclass(frozen=True)
class Occurrences:
    """The candidate phrases in one side of a shard."""

    kinds: Column
    members: np.ndarray  # a row of tokens for each, filled up with -1
    # The kind and the words with tabs between, alike for every form of a phrase.
    candidates: Column

    def __getitem__(self, index: np.ndarray) -> "Occurrences":
        return Occurrences(self.kinds[index], self.members[index], self.candidates[index])


def find_occurrences(tokens: Tokens, profile: Profile) -> Occurrences:
    """Every match of every pattern. They may overlap."""
    written = tokens.forms.map(_uncapitalised)
    if profile.capitalised_nouns:
        nouns = tokens.pos.isin({"NOUN"})
        written = written.replace(nouns, tokens.forms[nouns])
    # Each token's form, then each token's lemma, and last the nothing that fills up a row.
    values = [*written.values, *tokens.lemmas.values, ""]
    ids = written.ids, tokens.lemmas.ids + len(written.values), [len(values) - 1]
    texts = Column(values, np.concatenate(ids))
    kinds, rows, parts = [], [], []
    for kind, members, inflected in _Patterns(tokens, profile):
        filled = np.full((2, len(members), LONGEST), -1)
        filled[:, :, : members.shape[1]] = members
        filled[1][:, inflected] += len(written)
        kinds.append(Column.of([kind.value])[np.zeros(len(members), int)])
        rows.append(filled[0])
        parts.append(filled[1])
    kind_column, words = Column.join(kinds), np.concatenate(parts)
    return Occurrences(
        kind_column, np.concatenate(rows), joined(kind_column, *(texts[at] for at in words.T))
    )


def joined(*columns: Column) -> Column:
    """The columns' strings with tabs between, without the empty ones at the end."""
    inverse = first = np.zeros(len(columns[0]), np.int64)
    for column in columns:  # one at a time, as a key made of all would overflow
        first, inverse = distinct(inverse * len(column.values) + column.ids)
    rows = zip(*(column[first].tolist() for column in columns), strict=True)
    return Column(["\t".join(row).rstrip("\t") for row in rows], inverse)


def negations(tokens: Tokens, profile: Profile) -> np.ndarray:
    """Which tokens are words such as "not"."""
    return Column(fold_all(tokens.forms.values), tokens.forms.ids).isin(profile.negations)


def _uncapitalised(form: str) -> str:
    return (form if form.isupper() and len(form) > 2 else form.lower()).replace("’", "'")


# A kind, its members, and which of them are named by their lemmas. A verb's phrase opens with
# the verb, and a noun and its adjective with the noun; the rest is in the order of the text.
_Match = tuple[Kind, np.ndarray, list[int]]


class _Patterns:
    def __init__(self, tokens: Tokens, profile: Profile) -> None:
        self._tokens, self._profile = tokens, profile
        self._negation = negations(tokens, profile)
        self._is = {key: tokens.pos.isin(tags) & ~self._negation for key, tags in _LETTERS.items()}
        self._is["p"] &= tokens.forms.test(lambda form: form[:1].isalpha())
        self._is["n"] = self._negation

    def __iter__(self) -> Iterator[_Match]:
        yield from self._nouns()
        yield from self._verbs()
        yield from self._adverbials()
        yield Kind.NEGATED, self._runs("n A"), [1]

    def _runs(self, pattern: str) -> np.ndarray:
        """Neighbouring tokens, each with one of the letters at its place in the pattern."""
        places, sentences = pattern.split(), self._tokens.sentences
        starts = np.arange(len(sentences) - len(places) + 1)
        for step, letters in enumerate(places):
            starts = starts[np.any([self._is[letter][starts + step] for letter in letters], axis=0)]
        starts = starts[sentences[starts] == sentences[starts + len(places) - 1]]
        return starts[:, None] + np.arange(len(places))

    def _nouns(self) -> Iterator[_Match]:
        profile, relations, heads = self._profile, self._tokens.relations, self._tokens.heads
        if profile.adjective_first:
            for runs in (self._runs("N N"), self._runs("N N N")):
                is_parsed = (relations[runs[:, :-1]] == Relation.COMPOUND).all(axis=1)
                yield Kind.COMPOUND, self._once_parsed(runs, is_parsed), [runs.shape[1] - 1]
        else:
            runs = self._runs("N N")
            yield Kind.NOUN_PHRASE, runs[heads[runs[:, 1]] == runs[:, 0]], [0]
        # Where the head comes first, a verb may follow too: "machine à laver".
        patterns = ["N p N"] if profile.adjective_first else ["N p NVAR", "N p NAR p N"]
        for pattern in (*patterns, "N p d N"):
            runs = self._runs(pattern)
            runs = runs[self._ends_phrase(runs[:, -1])]
            if "d" in pattern:
                runs = self._once_parsed(runs, heads[runs[:, -1]] == runs[:, 0])
            yield Kind.NOUN_PHRASE, runs, [0]
        orders = {"A N": [1, 0], "n A N": [2, 1, 0], "N A": [0, 1], "N n A": [0, 2, 1]}
        for pattern, order in orders.items():
            runs = self._runs(pattern)[:, order]
            noun, adjective = runs[:, 0], runs[:, 1]
            fits = (relations[adjective] == Relation.ADJECTIVE) & (heads[adjective] == noun)
            fits &= self._negation[adjective - 1] == (len(order) == 3)
            yield Kind.NOUN_ADJECTIVE, runs[fits], [0, 1]

    def _verbs(self) -> Iterator[_Match]:
        tokens, profile, heads = self._tokens, self._profile, self._tokens.heads
        objects = np.flatnonzero(tokens.relations == Relation.OBJECT)
        yield Kind.VERB_OBJECT, np.column_stack([heads[objects], objects]), [0, 1]
        for pattern in ("p N", "p d N", "AR"):
            runs = self._runs(pattern)
            verbs = heads[runs[:, -1]]
            if pattern == "AR":  # only a complement stands so close
                fits = self._is["V"][verbs] & (profile.verb_last | (verbs == runs[:, 0] - 1))
            else:
                fits = self._is["V"][verbs] | self._is["x"][verbs]
                fits &= profile.verb_last | (verbs < runs[:, 0])
            yield Kind.VERB_COMPLEMENT, np.column_stack([verbs, runs])[fits], [0]
        if profile.verb_last:
            return
        # "Get rid": a verb that is only now and then tagged as an auxiliary.
        runs, lemmas = self._runs("Vx V"), tokens.lemmas.compact().ids
        is_full = np.bincount(lemmas, self._is["V"] - 4 * self._is["x"]) > 0
        yield Kind.VERB_COMPLEMENT, runs[is_full[lemmas[runs[:, 0]]]], [0]
        prepositions = self._runs("p")[:, 0]
        prepositions = prepositions[prepositions > 0]
        before = prepositions - 1
        verbs = np.where(tokens.relations[before] == Relation.PARTICLE, heads[before], before)
        fits = self._is["V"][verbs] & (tokens.sentences[verbs] == tokens.sentences[prepositions])
        fits &= ~np.isin(verbs, heads[objects])  # as in "the meeting was held in Rome"
        yield Kind.VERB_PREPOSITION, np.column_stack([verbs, prepositions])[fits], [0, 1]

    def _adverbials(self) -> Iterator[_Match]:
        tokens = self._tokens
        # "On behalf" is only the start of "on behalf of".
        continued = np.zeros(len(tokens.heads), bool)
        continued[tokens.heads[self._is["p"] & (tokens.head_offsets == -1)]] = True
        continued &= self._is["N"]
        for pattern in _ADVERBIALS:
            runs = self._runs(pattern)
            last = runs[:, -1]
            yield Kind.ADVERBIAL, runs[self._ends_phrase(last) & ~continued[last]], []

    def _once_parsed(self, runs: np.ndarray, is_parsed: np.ndarray) -> np.ndarray:
        """The runs whose words the parser joins somewhere, as it fails on many a heading."""
        alike = np.unique(self._tokens.words.ids[runs], axis=0, return_inverse=True)[1]
        return runs[np.isin(alike, alike[is_parsed])]

    def _ends_phrase(self, last: np.ndarray) -> np.ndarray:
        """Whether each token is no modifier of a noun that is still to come."""
        heads = self._tokens.heads[last]
        is_name = self._tokens.pos[heads].isin({"PROPN"})
        return (heads <= last) | ~(self._is["N"][heads] | is_name)
