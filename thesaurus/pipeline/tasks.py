"""Aligning and counting one shard: pure functions, so they can run on any machine."""

from collections.abc import Sequence

from thesaurus.align.shard import Prior, Side, align
from thesaurus.arrays.tally import Tally
from thesaurus.arrays.tokens import Links, Tokens
from thesaurus.counts.sentences import count_shard


def link(
    langs: tuple[str, ...], a: Side, b: Side, prior: Prior, round_number: int
) -> tuple[Tally, bytes]:
    table, links = align(langs, a, b, prior, round_number)
    return table, links.pack()


def count(
    langs: tuple[str, ...], sides: Sequence[bytes], links: bytes | None, first_id: int, window: int
) -> Tally:
    tokens = [Tokens.unpack(side) for side in sides]
    return count_shard(langs, tokens, Links.unpack(links) if links else None, first_id, window)
