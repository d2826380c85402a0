"""Reading a source through once before the thesaurus is touched.

That finds every fault in its files, its size and its checksum. The cleaned records wait, cut into
shards, in a temporary file that has no name and so cannot outlive the command.
"""

import hashlib
import pickle
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from thesaurus.data.sources import (
    CollocationCount,
    DictionaryEntry,
    Record,
    Segment,
    SourceSpec,
    Synset,
)
from thesaurus.errors import ThesaurusError
from thesaurus.readers import open_source

SHARD_CHARACTERS = 1_000_000
SHARD_CELLS = 200_000_000  # of characters against characters: the aligner's memory
# The fields of a record that are its content. Files store checksums of these, so they stay.
_CONTENT = {Segment: 3, DictionaryEntry: 1, Synset: 2, CollocationCount: 4}


class Intake:
    def __init__(self, spec: SourceSpec, folder: Path) -> None:
        opened = open_source(spec)
        self.name, self.kind = opened.name, opened.kind
        if not self.name.isprintable() or not self.name.strip():
            raise ThesaurusError(f"{self.name!a} cannot be a source's name. Give --name another.")
        self.langs = tuple(sorted(opened.langs))
        self.skipped: Counter[str] = opened.skipped
        self.background, self.licence, self.credit = spec.background, opened.licence, opened.credit
        self.size = 0
        self.is_parsed = self.has_links = False
        self._spool = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._shards = 0
        records = opened.records if self.langs == opened.langs else map(_swap, opened.records)
        digest = hashlib.sha256(f"{self.kind} {self.langs}".encode())
        try:
            for shard in _cut(records):
                self._note(shard, digest)
        except BaseException:
            self.close()
            raise
        self.sha256 = digest.hexdigest()

    def _note(self, shard: list[Any], digest: Any) -> None:
        columns = list(zip(*shard, strict=True))
        if isinstance(shard[0], Segment):
            self.is_parsed, self.has_links = (part is not None for part in shard[0][1:3])
        if isinstance(shard[0], Segment) and not (self.is_parsed or self.has_links):
            digest.update("".join(["\t".join(texts) + "\n" for texts in columns[0]]).encode())
        else:
            content = _CONTENT[type(shard[0])]
            digest.update("".join([f"{record[:content]!a}\n" for record in shard]).encode())
        pickle.dump((type(shard[0]), columns), self._spool)
        self._shards += 1
        self.size += len(shard)

    def shards(self) -> Iterator[list[Any]]:
        self._spool.seek(0)
        for _ in range(self._shards):
            record_type, columns = pickle.load(self._spool)
            yield list(map(record_type, *columns))

    def close(self) -> None:
        self._spool.close()


def _swap(record: Record) -> Record:
    if isinstance(record, DictionaryEntry):
        return record._replace(
            words=record.words[::-1], statuses=record.statuses[::-1], headword=1 - record.headword
        )
    assert isinstance(record, Segment)
    texts, words, links, *_ = record
    links = links and tuple((j, i) for i, j in links)
    return record._replace(texts=texts[::-1], words=words and words[::-1], links=links)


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
