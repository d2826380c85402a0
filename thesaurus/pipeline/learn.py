"""From stored shards to links and counts."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from thesaurus.align.shard import ROUNDS, Side, TranslationTable, learn_from_links
from thesaurus.arrays import evidence
from thesaurus.arrays.tally import Tally, add_up
from thesaurus.arrays.tokens import Links, Tokens
from thesaurus.counts.rows import source_rows
from thesaurus.pipeline import tasks
from thesaurus.pipeline.workers import Workers
from thesaurus.progress import Progress
from thesaurus.settings import Settings
from thesaurus.store.write import sources
from thesaurus.store.write.sources import Source

SELF_SUFFICIENT = 5000  # pairs


class Learner:
    def __init__(
        self, db: sqlite3.Connection, settings: Settings, workers: Workers, progress: Progress
    ) -> None:
        self._db, self._settings, self._workers, self._progress = db, settings, workers, progress

    def align(self, group: Sequence[Source], priors: Sequence[Source]) -> dict[int, Tally]:
        """Align sources of one language pair together, starting from what `priors` learned.

        Stores their links, and returns each one's part of the aligner's table.
        """
        tables = {s.id: add_up(self._counts_from_links(s)) for s in group if s.given_links}
        unlinked = [source for source in group if not source.given_links]
        total = len(ROUNDS) * sum(source.sentences for source in unlinked)
        with self._progress.task("Aligning", total) as advance:
            for number in range(len(ROUNDS) if unlinked else 0):
                # A source large enough makes its first guesses unaided, and so finds more of the
                # translations that are new in it.
                aided = priors if number or total < len(ROUNDS) * SELF_SUFFICIENT else ()
                counts = (sources.tally(self._db, s, for_aligner=True) for s in aided)
                table = TranslationTable(add_up(chain(counts, tables.values())), group[0].langs)
                for source in unlinked:
                    tables[source.id] = add_up(self._round(source, table, number, advance))
        return tables

    def _sides(self, first_sentence: int) -> list[Side]:
        text, reorder = self._settings.align_text, self._settings.reorder
        blobs, _ = sources.shard(self._db, first_sentence)
        return [Side.of(Tokens.unpack(blob), text, reorder) for blob in blobs]

    def _counts_from_links(self, source: Source) -> Iterator[Tally]:
        for first in sources.shard_ids(self._db, source):
            links = Links.unpack(sources.shard(self._db, first)[1] or b"")
            a, b = self._sides(first)
            yield learn_from_links(source.langs, a, b, links)

    def _round(
        self, source: Source, table: TranslationTable, number: int, advance: Callable[[int], None]
    ) -> Iterator[Tally]:
        firsts = sources.shard_ids(self._db, source)
        work = (
            (source.langs, a, b, table.prior_for(a, b), number) for a, b in map(self._sides, firsts)
        )
        results = self._workers.map(tasks.link, work)
        for first, size, (counts, links) in zip(
            firsts, _sizes(source, firsts), results, strict=True
        ):
            if number == len(ROUNDS) - 1:
                sources.save_links(self._db, first, links)
            advance(size)
            yield counts

    def count(self, source: Source, aligner_table: Tally | None) -> None:
        firsts = sources.shard_ids(self._db, source)
        work = (
            (source.langs, *sources.shard(self._db, first), first, self._settings.window)
            for first in firsts
        )
        with self._progress.task("Counting", source.sentences) as advance:

            def counted() -> Iterator[Tally]:
                results = self._workers.map(tasks.count, work)
                for size, tally in zip(_sizes(source, firsts), results, strict=True):
                    advance(size)
                    yield tally

            save(self._db, source, add_up(chain([aligner_table or Tally()], counted())))


def save(db: sqlite3.Connection, source: Source, tally: Tally) -> None:
    # These examples go into rows, and no later step reads them as matrices.
    spent = {
        *map(evidence.word_examples, source.langs),
        evidence.link_examples(source.langs[0], source.langs[-1]),
    }
    kept = Tally(tally.axes, {key: m for key, m in tally.matrices.items() if key not in spent})
    sources.save_counts(db, source, kept, source_rows(tally, source.langs))


def _sizes(source: Source, firsts: list[int]) -> list[int]:
    ends = [*firsts[1:], source.first_sentence + source.sentences]
    return [end - first for first, end in zip(firsts, ends, strict=True)]
