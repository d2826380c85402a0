"""The stored sentences, for the few methods that counts cannot serve."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from thesaurus.arrays.tokens import Links, Tokens


class Shard(NamedTuple):
    langs: tuple[str, ...]
    sides: list[Tokens]
    links: Links | None


# Gives the shards that have a side in a language, in an order that depends only on their content.
StoredText = Callable[[str], Iterator[Shard]]


def sides_in(text: StoredText, lang: str) -> Iterator[Tokens]:
    return (shard.sides[shard.langs.index(lang)] for shard in text(lang))
