"""The facts about a language that more than its own annotation module needs."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

Affixes = tuple[tuple[str, str], ...]


class Endings(NamedTuple):
    """A form with one of the `inflected` endings may belong to a word with one of the `base`."""

    pos: str
    inflected: Sequence[str]
    base: Sequence[str] = ("",)


class Change(NamedTuple):
    """A regular expression that undoes inflection elsewhere than at the end of a word."""

    pos: Sequence[str]
    pattern: str
    replacement: str = ""


class Gender(NamedTuple):
    """What shows that a noun has this gender."""

    articles: Mapping[str, float]  # each with the weight of its vote
    sure_endings: tuple[str, ...] = ()
    likely_endings: tuple[str, ...] = ()


def first_rewrite(word: str, rules: Affixes) -> str:
    """The word with the first of the endings, as regular expressions, that it has replaced."""
    rule = next((rule for rule in rules if re.search(f"{rule[0]}$", word)), None)
    return re.sub(f"{rule[0]}$", rule[1], word, count=1) if rule else word


class Profile(NamedTuple):
    """The defaults serve a language that has no profile of its own."""

    # Raise this with any change to how the language is annotated, so that `info` can tell.
    rules_version: int = 2
    annotation: str = "generic"  # the module in annotate/ that repairs its model's parses

    spaced: bool = True  # whether it has spaces between words
    verb_last: bool = False  # as its dictionaries print a phrase
    adjective_first: bool = False  # before the noun
    adverb_first: bool = False  # before the verb
    particle_first: bool = False  # a verb's lemma opens with its particle, as "anfangen" does
    capitalised_nouns: bool = False
    adjectives_are_adverbs: bool = False
    open_compounds: bool = False  # noun compounds are written with a space
    infinitive_marker: str = ""  # what its dictionaries put before a verb
    cues: Mapping[str, str] = {}  # by part of speech, what the encoder reads before a word
    conjugations: Affixes = ()  # each ending of infinitives, with one that only a verb has
    reflexives: tuple[str, ...] = ()  # the forms of the reflexive pronoun, its lemma first
    copulas: tuple[str, ...] = ()
    # Each preposition's forms that have an article in them, or have lost their vowel.
    contractions: Mapping[str, Sequence[str]] = {}
    particles: frozenset[str] = frozenset()  # those that a verb can have apart from itself
    genders: Mapping[str, Gender] = {}  # the first is the default
    # An adjective's form, from its lemma, the gender, and the noun if that comes after it.
    agree: Callable[[str, str, str], str] = lambda adjective, gender, following: adjective
    # Where adjectives have cases: the nominative, from any form and a gender or "plural".
    nominative: Callable[[str, str], str] | None = None

    # The rest is in folded spelling (`data/folding.py`), as it is compared with folded text.
    function_words: frozenset[str] = frozenset()  # a lookup may leave these out of a phrase
    negations: frozenset[str] = frozenset()  # words that negate the adjective after them
    definite_articles: frozenset[str] = frozenset()  # as they are before an object
    indefinite_articles: frozenset[str] = frozenset()  # likewise
    clause_ends: tuple[str, ...] = ()  # words that end a clause as a comma does
    compound_joints: tuple[str, ...] = ("", " ", "-", "s", "n", "en", "es")
    # Pairs of affixes that, on one stem, make opposites or mere inflections.
    opposed_prefixes: Affixes = ()
    opposed_suffixes: Affixes = ()
    # How a lookup gets from a form that no source has to its word: changes first, then endings.
    changes: tuple[Change, ...] = ()
    endings: tuple[Endings, ...] = ()
    stems_vary: bool = False  # so a guess may reach a word through another of its forms
    verb_prefixes: frozenset[str] = frozenset()  # a verb with one inflects as the bare verb does
    participle_prefix: str = ""  # which a verb with a prefix may lack
    # By lemma and part of speech, forms that no rule reaches, such as the auxiliaries'.
    irregular: Mapping[tuple[str, str], Sequence[str]] = {}

    def join(self, *words: str) -> str:
        """The words as one phrase."""
        return (" " * self.spaced).join(words)

    def puts_dependent_first(self, relation: str) -> bool:
        """Whether a collocation of this relation usually ends in its head."""
        usual = {"noun-adjective": self.adjective_first, "verb-adverb": self.adverb_first}
        return usual.get(relation, self.verb_last)
