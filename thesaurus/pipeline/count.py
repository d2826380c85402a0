"""Counting a source's stored shards, or a lexicon's entries, and storing the counts."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.column import ranges
from thesaurus.arrays.tally import Tally, add_up
from thesaurus.arrays.tokens import Links, Tokens
from thesaurus.counts import lexicons
from thesaurus.counts.rows import source_rows
from thesaurus.counts.sentences import count_shard
from thesaurus.pipeline.workers import Context
from thesaurus.store.file import transaction
from thesaurus.store.read.sources import Source
from thesaurus.store.write import decisions, sources


def count(context: Context, source: Source, aligner_table: Tally | None) -> None:
    """Count a source's shards, and store the sum with its part of the aligner's table.

    Repeated sentences are left out of the sum, but not out of the source's own rows.
    """
    db, window = context.db, context.settings.window
    sizes = sources.shard_sizes(db, source)
    repeats = np.array(sources.repeats(db, source), np.int64)

    def tallies(repeated: bool) -> Iterator[Tally]:
        ids = {first: np.arange(first, first + size) for first, size in sizes.items()}
        ids = {first: each[np.isin(each, repeats) == repeated] for first, each in ids.items()}
        ids = {first: each for first, each in ids.items() if len(each)}
        work = ((source.langs, *sources.shard(db, f), f, ids[f] - f, window) for f in ids)
        for each, tally in zip(ids.values(), context.workers.map(_count, work), strict=True):
            advance(len(each))
            yield tally

    with context.progress.task("Counting", source.sentences) as advance:
        counted, repeated = add_up(tallies(False)), add_up(tallies(True))
        rows = source_rows(add_up([counted, repeated]) if len(repeats) else counted, source.langs)
        # These examples go into rows, and no later step reads them as matrices.
        spent = {
            *map(evidence.word_examples, source.langs),
            evidence.link_examples(source.langs[0], source.langs[-1]),
        }
        table = aligner_table or Tally()
        matrices = {key: matrix for key, matrix in counted.matrices.items() if key not in spent}
        kept = Tally(counted.axes | table.axes, matrices | table.matrices)
        sources.save_counts(db, source, kept, rows, source_rows(repeated, source.langs))


def _count(
    langs: tuple[str, ...],
    blobs: Sequence[bytes],
    links_blob: bytes | None,
    first_id: int,
    wanted: np.ndarray,
    window: int,
) -> Tally:
    """The task that a worker runs: the counts of the `wanted` sentences of a shard."""
    sides = [Tokens.unpack(blob) for blob in blobs]
    links = Links.unpack(links_blob) if links_blob else None
    if len(wanted) == len(sides[0].lengths):
        return count_shard(langs, sides, links, first_id, window)
    if links:
        kept = np.isin(sides[0].sentences[links.tokens[0]], wanted)
        places = [
            np.searchsorted(ranges(side.starts[wanted], side.lengths[wanted]), tokens[kept])
            for side, tokens in zip(sides, links.tokens, strict=True)
        ]
        links = Links(np.stack(places), links.beliefs[:, kept])
    sides = [Tokens.unpack(side.select(wanted).pack()) for side in sides]  # drops unused words
    tally = count_shard(langs, sides, links, 0, window)
    for key, matrix in tally.matrices.items():
        if key.keeps_best:  # examples, which are so far numbered within the selection
            number = matrix.data & (1 << evidence.SENTENCE_ID_BITS) - 1
            matrix.data += first_id + wanted[number] - number
    return tally


def count_lexicon(db: sqlite3.Connection, source: Source, records: list[Any]) -> None:
    """Store the counts of a dictionary, wordnet or collocation list, and a glossary's statuses."""
    verdicts = []
    if source.kind == "dictionary":
        verdicts = decisions.glossary_verdicts(source.langs, records)
        records = [entry for entry in records if decisions.FORBIDDEN not in entry.statuses]
    tally = lexicons.count(source.langs, records) if records else Tally()
    with transaction(db):
        sources.save_counts(db, source, tally, source_rows(tally, source.langs))
        sources.save_statuses(db, source, verdicts)
