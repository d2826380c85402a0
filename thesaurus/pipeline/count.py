"""Counting a source's stored shards, and storing the counts."""

import sqlite3
from collections.abc import Iterator, Sequence

from thesaurus.arrays import evidence
from thesaurus.arrays.tally import Tally, add_up
from thesaurus.arrays.tokens import Links, Tokens
from thesaurus.counts.rows import source_rows
from thesaurus.counts.sentences import count_shard
from thesaurus.pipeline.workers import Context
from thesaurus.store.read.sources import Source
from thesaurus.store.write import sources


def count(context: Context, source: Source, aligner_table: Tally | None) -> None:
    """Count a source's shards, and store the sum with its part of the aligner's table."""
    db, window = context.db, context.settings.window
    sizes = sources.shard_sizes(db, source)
    work = ((source.langs, *sources.shard(db, first), first, window) for first in sizes)

    def tallies() -> Iterator[Tally]:
        yield aligner_table or Tally()
        for size, tally in zip(sizes.values(), context.workers.map(_count, work), strict=True):
            advance(size)
            yield tally

    with context.progress.task("Counting", source.sentences) as advance:
        save(db, source, add_up(tallies()))


def _count(
    langs: tuple[str, ...], sides: Sequence[bytes], links: bytes | None, first_id: int, window: int
) -> Tally:
    tokens = [Tokens.unpack(side) for side in sides]
    return count_shard(langs, tokens, Links.unpack(links) if links else None, first_id, window)


def save(db: sqlite3.Connection, source: Source, tally: Tally) -> None:
    """Store a source's counts, and the rows that people query."""
    # These examples go into rows, and no later step reads them as matrices.
    spent = {
        *map(evidence.word_examples, source.langs),
        evidence.link_examples(source.langs[0], source.langs[-1]),
    }
    kept = Tally(tally.axes, {key: m for key, m in tally.matrices.items() if key not in spent})
    sources.save_counts(db, source, kept, source_rows(tally, source.langs))
