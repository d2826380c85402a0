"""Counting a source's stored shards, or a lexicon's entries, and storing the counts."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.column import ranges
from thesaurus.arrays.tally import Tally, add_up
from thesaurus.arrays.tokens import Links, Tokens
from thesaurus.counts import lexicons
from thesaurus.counts.candidates import without_candidates
from thesaurus.counts.inventory import Inventory, Phrase, take_inventory
from thesaurus.counts.phrases import count_phrases
from thesaurus.counts.rows import source_rows
from thesaurus.counts.sentences import Shard, count_words
from thesaurus.pipeline.workers import Context
from thesaurus.store.file import transaction
from thesaurus.store.read.sources import Source
from thesaurus.store.write import decisions, sources

SHARDS_PER_TASK = 6


def count(context: Context, source: Source, aligner_table: Tally | None) -> None:
    """Count a source's shards, and store the sum with its part of the aligner's table.

    Repeated sentences are left out of the sum, but not out of the source's own rows.
    """
    db, langs, window = context.db, source.langs, context.settings.window
    sizes = sources.shard_sizes(db, source)
    repeats = np.array(sources.repeats(db, source), np.int64)

    def tallies(repeated: bool, inventory: str | None = None) -> Iterator[Tally]:
        ids = {first: np.arange(first, first + size) for first, size in sizes.items()}
        ids = {first: each[np.isin(each, repeats) == repeated] for first, each in ids.items()}
        ids = {first: each for first, each in ids.items() if len(each)}
        # Workers add up several shards each, which leaves this one process less to add.
        tasks = context.workers.jobs * -(-len(ids) // (context.workers.jobs * SHARDS_PER_TASK))
        batches = [list(ids)[task::tasks] for task in range(min(tasks, len(ids)))]
        work = (
            (langs, [(*sources.shard(db, f), f, ids[f]) for f in batch], window, inventory)
            for batch in batches
        )
        for batch, tally in zip(batches, context.workers.map(_count, work), strict=True):
            size = sum(len(ids[first]) for first in batch)
            advance(size // 2 if inventory else size - size // 2)
            yield tally

    def whole() -> Tally:
        return add_up([counted, repeated]) if len(repeats) else counted

    with context.progress.task("Counting", source.sentences) as advance:
        # Words come first, as their counts show which phrases the source has.
        counted, repeated = add_up(tallies(False)), add_up(tallies(True))
        inventory = json.dumps(take_inventory(whole(), langs))
        counted, repeated = without_candidates(counted), without_candidates(repeated)
        counted = add_up([counted, add_up(tallies(False, inventory))])
        repeated = add_up([repeated, add_up(tallies(True, inventory))])
        rows = source_rows(whole(), langs)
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
    langs: tuple[str, ...], shards: Sequence[Any], window: int, inventory: str | None
) -> Tally:
    """The task that a worker runs: the counts of words, or given an inventory, of phrases."""
    unpacked = (Shard(langs, *_sentences(*shard), window) for shard in shards)
    return add_up(
        count_phrases(shard, _decoded(inventory)) if inventory else count_words(shard)
        for shard in unpacked
    )


def _sentences(
    blobs: Sequence[bytes], links_blob: bytes | None, first_id: int, ids: np.ndarray
) -> tuple[list[Tokens], Links | None, np.ndarray]:
    """The sides and links of a stored shard's sentences with these ids, and the ids."""
    sides, wanted = [Tokens.unpack(blob) for blob in blobs], ids - first_id
    links = Links.unpack(links_blob) if links_blob else None
    if len(wanted) < len(sides[0].lengths):
        if links:
            kept = np.isin(sides[0].sentences[links.tokens[0]], wanted)
            places = [
                np.searchsorted(ranges(side.starts[wanted], side.lengths[wanted]), tokens[kept])
                for side, tokens in zip(sides, links.tokens, strict=True)
            ]
            links = Links(np.stack(places), links.beliefs[:, kept])
        sides = [side.select(wanted) for side in sides]
    return sides, links, ids


@lru_cache(1)
def _decoded(inventory: str) -> Inventory:
    """An inventory travels as one string, which is far quicker to send with every shard."""
    return {
        lang: {candidate: Phrase(*phrase) for candidate, phrase in phrases.items()}
        for lang, phrases in json.loads(inventory).items()
    }


def count_lexicon(db: sqlite3.Connection, source: Source, records: list[Any]) -> None:
    """Store the counts of a dictionary, wordnet or collocation list, and a glossary's statuses."""
    verdicts = []
    if source.kind == "dictionary":
        verdicts = decisions.glossary_verdicts(source.langs, records)
        records = [entry for entry in records if decisions.FORBIDDEN not in entry.statuses]
    tally = lexicons.count(source.langs, records, source.background) if records else Tally()
    with transaction(db):
        sources.save_counts(db, source, tally, source_rows(tally, source.langs))
        sources.save_statuses(db, source, verdicts)
