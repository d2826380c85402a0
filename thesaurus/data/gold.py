"""Gold lists: what a thesaurus is measured against. An unknown language or part of speech is ""."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Word(NamedTuple):
    lang: str
    word: str
    pos: str


class Query(NamedTuple):
    group: str
    word: Word


class WordPair(NamedTuple):
    lang: str
    first: str
    second: str


class CollocationPair(NamedTuple):
    lang: str
    relation: str
    head: str
    dependent: str
    synonym_head: str
    synonym_dependent: str

    @property
    def sides(self) -> tuple[tuple[str, str], tuple[str, str]]:
        return (self.head, self.dependent), (self.synonym_head, self.synonym_dependent)


@dataclass(frozen=True)
class WordGold:
    """Words and their right answers."""

    name: str
    synonyms: Mapping[Query, Sequence[str]]
    is_whole_thesaurus: bool = False  # so most of its words are not in any one corpus
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class CollocationGold:
    """Pairs of collocations, each judged synonymous or not."""

    name: str
    pairs: Sequence[CollocationPair]
    synonymous: Sequence[bool]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class RatedGold:
    """Pairs of words, or pairs of collocations, rated for similarity on any scale."""

    name: str
    pairs: Sequence[WordPair | CollocationPair]
    ratings: Sequence[float]
    notes: tuple[str, ...] = ()


Gold = WordGold | CollocationGold | RatedGold


def match_key(phrase: str) -> tuple[str, ...]:
    """Answers match gold whatever their case, word order and German reflexive pronoun."""
    return tuple(sorted(word for word in phrase.casefold().split() if word != "sich"))
