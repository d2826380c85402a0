"""Reading a source through once before the thesaurus is touched.

That finds every fault in its files, its size and its checksum. The cleaned records wait, cut into
shards, in a temporary file that has no name and so cannot outlive the command.
"""

import hashlib
import pickle
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from thesaurus.data.sources import (
    CollocationCount,
    DictionaryEntry,
    OpenedSource,
    Record,
    Segment,
    Synset,
    swapped,
)
from thesaurus.errors import ThesaurusError
from thesaurus.store.read.sources import Source

SHARD_CHARACTERS = 1_000_000
SHARD_CELLS = 200_000_000  # of characters against characters: the aligner's memory
LEAST_TO_VERIFY = 100  # segments
# How many fields a record had in format 1. Files store checksums of these, so they stay.
_FIRST_FIELDS = {Segment: 3, DictionaryEntry: 1, Synset: 2, CollocationCount: 4}


class Intake:
    """A source that has been read. `source` describes it, as yet without an id or annotators."""

    def __init__(self, opened: OpenedSource, background: bool, folder: Path) -> None:
        if not opened.name.isprintable() or not opened.name.strip():
            raise ThesaurusError(f"{opened.name!a} cannot be a source's name. Give --name another.")
        self.opened, self.is_parsed = opened, False
        self._spool = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._sizes: list[int] = []
        langs, has_links = tuple(sorted(opened.langs)), False
        digest = hashlib.sha256(f"{opened.kind} {langs}".encode())
        try:
            for shard in _cut(
                opened.records if langs == opened.langs else map(swapped, opened.records)
            ):
                if isinstance(shard[0], Segment):
                    self.is_parsed, has_links = (part is not None for part in shard[0][1:3])
                digest.update("".join(_content(shard)).encode())
                pickle.dump((type(shard[0]), list(zip(*shard, strict=True))), self._spool)
                self._sizes.append(len(shard))
        except BaseException:
            self.close()
            raise
        self.source = Source(
            0, opened.name, opened.kind, langs, sum(self._sizes), digest.hexdigest(), {}, has_links,
            "staged", background, opened.licence, opened.credit,
        )  # fmt: skip

    def avoid_names(self, taken: Iterable[Source]) -> None:
        """Put the languages into the name, if a source in other languages has it."""
        name, langs = self.source.name, self.source.langs
        if any(other.name == name and other.langs != langs for other in taken):
            self.source = replace(self.source, name=f"{name}.{'-'.join(langs)}")

    def _columns(self) -> Iterator[tuple[type, list[tuple[Any, ...]]]]:
        self._spool.seek(0)
        return (pickle.load(self._spool) for _ in self._sizes)

    def shards(self) -> Iterator[list[Any]]:
        """The records, a shard at a time."""
        return (list(map(record_type, *columns)) for record_type, columns in self._columns())

    def verify(self) -> None:
        """Refuse text that is not in its languages, or whose sides do not translate each other."""
        if not self.source.has_text or self.source.sentences < LEAST_TO_VERIFY:
            return
        from thesaurus.pipeline.verify import sample_numbers, verify

        numbers, sample, first = sample_numbers(self.source.sentences), [], 0
        for (_, columns), size in zip(self._columns(), self._sizes, strict=True):
            here = numbers[(first <= numbers) & (numbers < first + size)] - first
            sample += [Segment(*[column[i] for column in columns]) for i in here.tolist()]
            first += size
        verify(self.source.name, self.source.langs, numbers, sample)

    def close(self) -> None:
        self._spool.close()


def _content(shard: list[Any]) -> list[str]:
    """Each record as a line of the source's checksum."""
    first = _FIRST_FIELDS[type(shard[0])]
    if not isinstance(shard[0], Segment):
        # A glossary's statuses are content too, but which side is the headword is not.
        return [f"{r[: 5 if any(map(any, r[first:5])) else first]!a}\n" for r in shard]
    if shard[0].words is None and shard[0].links is None:
        return ["\t".join(segment.texts) + "\n" for segment in shard]
    return [f"{segment[:first]!a}\n" for segment in shard]


def _cut(records: Iterator[Record]) -> Iterator[list[Record]]:
    shard: list[Record] = []
    characters = cells = 0
    for record in records:
        shard.append(record)
        if isinstance(record, Segment):
            first, last = len(record.texts[0]), len(record.texts[-1])
            characters += first + last
            cells += first * last
        if characters >= SHARD_CHARACTERS or cells >= SHARD_CELLS:
            yield shard
            shard, characters, cells = [], 0, 0
    if shard:
        yield shard
