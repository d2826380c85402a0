"""The facts about a language that code outside `annotate/` needs."""

from typing import NamedTuple

Affixes = tuple[tuple[str, str], ...]


class Profile(NamedTuple):
    """The defaults serve a language that has no profile. Words are folded (`data/folding.py`)."""

    spaced: bool = True  # whether spaces part its words
    verb_last: bool = False  # as its dictionaries print a phrase
    adjective_first: bool = False  # before the noun
    adverb_first: bool = False  # before the verb
    particle_first: bool = False  # a verb's lemma opens with its particle, as "anfangen" does
    capitalised_nouns: bool = False
    adjectives_are_adverbs: bool = False
    open_compounds: bool = False  # noun compounds are written with a space
    infinitive_marker: str = ""  # what its dictionaries put before a verb
    compound_joints: tuple[str, ...] = ("", " ", "-", "s", "n", "en", "es")
    # Pairs of affixes that, on one stem, make opposites or mere inflections.
    opposed_prefixes: Affixes = ()
    opposed_suffixes: Affixes = ()

    def join(self, *words: str) -> str:
        """The words as one phrase."""
        return (" " * self.spaced).join(words)

    def puts_dependent_first(self, relation: str) -> bool:
        """Whether a collocation of this relation usually ends in its head."""
        usual = {"noun-adjective": self.adjective_first, "verb-adverb": self.adverb_first}
        return usual.get(relation, self.verb_last)
