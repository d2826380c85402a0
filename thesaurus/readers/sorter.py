"""Sorts records into one source for each kind and set of languages, in bounded memory."""

import pickle
import weakref
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from thesaurus.data.sources import Kind, OpenedSource, Record, swapped
from thesaurus.readers.text import MEGABYTE

BATCH_SIZE = 2_000


class Batch(NamedTuple):
    kind: Kind
    langs: tuple[str, ...]
    script: str
    size: int
    offset: int


class Sorter:
    """Records wait in a temporary file that has no name, and so cannot outlive the command."""

    def __init__(self) -> None:
        self.batches: list[Batch] = []  # deleting one takes its records back
        self._spool = SpooledTemporaryFile(32 * MEGABYTE)  # noqa: SIM115
        weakref.finalize(self, self._spool.close)

    def add(
        self, kind: Kind, langs: tuple[str, ...], script: str, records: Sequence[Record]
    ) -> None:
        if records:
            self.batches.append(Batch(kind, langs, script, len(records), self._spool.seek(0, 2)))
            pickle.dump((type(records[0]), list(zip(*records, strict=True))), self._spool)

    def sources(self, name: str, skipped: Counter[str]) -> list[OpenedSource]:
        """The sources, each in the script that most of it has. The first is given `skipped`."""
        groups = defaultdict(list)
        for batch in self.batches:
            groups[batch.kind, frozenset(batch.langs)].append(batch)
        sources: list[OpenedSource] = []
        for batches in groups.values():
            sizes: Counter[str] = Counter()
            for batch in batches:
                sizes[batch.script] += batch.size
            script = max(sorted(sizes), key=sizes.__getitem__)
            if left_out := sizes.total() - sizes[script]:
                skipped["in another script (--lang picks one, as in zh-TW)"] += left_out
            kind, langs, *_ = batches[0]
            records = self._records([batch for batch in batches if batch.script == script], langs)
            counts = Counter[str]() if sources else skipped
            sources.append(OpenedSource(name, kind, langs, records, counts, script=script))
        return sources

    def _records(self, batches: list[Batch], langs: tuple[str, ...]) -> Iterator[Record]:
        for batch in batches:
            self._spool.seek(batch.offset)
            record_type, columns = pickle.load(self._spool)
            records = map(record_type, *columns)
            yield from records if batch.langs == langs else map(swapped, records)
