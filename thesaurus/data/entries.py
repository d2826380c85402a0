"""What a lookup answers with."""

from dataclasses import dataclass, field
from enum import IntFlag

from thesaurus.language import profile_of

# The parts of speech of each relation's head and dependent. German adverbs are often adjectives.
RELATIONS = {
    "verb-object": (("VERB",), ("NOUN",)),
    "noun-adjective": (("NOUN",), ("ADJ",)),
    "verb-adverb": (("VERB",), ("ADV", "ADJ")),
}
# Those that are listed, with their everyday names. X is any word of a language without a tagger.
PARTS_OF_SPEECH = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb", "X": "word"}
POS_LETTERS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}  # as wordnets have them
# What people and their files call each of these, in lower case.
POS_NAMED = {tag.lower(): tag for tag in PARTS_OF_SPEECH} | {
    name: tag for names in (PARTS_OF_SPEECH, POS_LETTERS) for tag, name in names.items()
}
RELATION_NAMED = {name.replace("-", dash): name for name in RELATIONS for dash in "-–_ "}
SENTENCE_BITS = 32  # a sentence's id is its source's id, then this many bits of its number


class Grounds(IntFlag):
    """The knowledge that speaks for a pair of words. The numbers are part of the file format."""

    TRANSLATIONS = 1  # in the user's own sources
    BACKGROUND_TEXT = 2  # translations in a background corpus
    DICTIONARIES = 4
    WORDNET = 8
    ENCODER = 16
    CONTEXTS = 32  # the user's text uses them alike


class _Term:
    word: str
    head: str | None
    dependent: str | None

    @property
    def is_collocation(self) -> bool:
        return self.head is not None

    @property
    def lemmas(self) -> tuple[str, ...]:
        return (self.head, self.dependent) if self.head and self.dependent else (self.word,)


@dataclass(frozen=True)
class Entry(_Term):
    """A word, or a collocation: then `word` is its wording and `pos` is its relation."""

    lang: str
    word: str
    pos: str
    frequency: int
    head: str | None = None
    dependent: str | None = None
    background: bool = False  # only background knowledge has it

    @property
    def key(self) -> tuple[str, ...]:
        """The entry's name, which stays the same in every scoring."""
        return self.lang, self.pos, *self.lemmas


@dataclass(frozen=True)
class Synonym(_Term):
    word: str
    score: float
    rank: int
    sense: int
    support: int  # sentences behind a pair of words, or the frequency of a collocation
    accepted: bool  # by a person
    head: str | None = None
    dependent: str | None = None
    background: bool = False  # only background knowledge has it
    grounds: tuple[str, ...] = ()  # the names of the Grounds for the pair, in lower case
    status: str | None = None  # such as "forbidden", or "preferred for user"
    inflected: str | None = None  # as the sentence of a lookup needs it, where that is known


@dataclass(frozen=True, kw_only=True)
class Reading(Entry):
    """One entry that a term can stand for."""

    synonyms: tuple[Synonym, ...]
    senses: dict[int, tuple[str, ...]]  # the words that label each sense
    reason: str | None  # why it has no synonyms
    sense_examples: dict[int, str] = field(default_factory=dict)  # a sentence in each sense
    opposites: tuple[str, ...] = ()
    status: str | None = None  # as for a synonym


@dataclass(frozen=True)
class Lookup:
    term: str
    readings: tuple[Reading, ...]  # the likeliest first, and those without synonyms last
    reason: str | None = None  # why no reading has synonyms
    suggestions: tuple[str, ...] = ()
    note: str | None = None  # that the term is mostly a name, though a reading has synonyms

    @property
    def synonyms(self) -> tuple[Synonym, ...]:
        """The synonyms of the likeliest reading."""
        return self.readings[0].synonyms if self.readings else ()


def unlisted_collocation(lang: str, relation: str, head: str, dependent: str) -> Entry:
    """A collocation that no source has, so that its wording can only be guessed."""
    profile = profile_of(lang)
    words = (dependent, head) if profile.puts_dependent_first(relation) else (head, dependent)
    return Entry(lang, profile.join(*words), relation, 0, head, dependent)
