"""Sources and their evidence: staging, publishing, reading back and purging."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import pairwise

from thesaurus.arrays.tally import Tally
from thesaurus.data.entries import SENTENCE_BITS
from thesaurus.store.file import transaction
from thesaurus.store.read.sources import Source, all_sources
from thesaurus.store.write.connection import Rows, insert

_COUNTED = ("tally", "usage", "rendering")


def ready(db: sqlite3.Connection) -> list[Source]:
    """The finished sources, ordered by content so that nothing depends on which came first."""
    return sorted((s for s in all_sources(db) if s.ready), key=lambda s: (s.sha256, s.background))


def stage(db: sqlite3.Connection, draft: Source) -> Source:
    """A new staged source, or the one that an interrupted command left with the same content."""
    with transaction(db):
        wanted = "staged", draft.sha256, draft.annotators, draft.rules
        ids = (
            s.id for s in all_sources(db) if (s.state, s.sha256, s.annotators, s.rules) == wanted
        )
        row = vars(draft) | {
            "id": next(ids, None),
            "state": "staged",
            "langs": ",".join(draft.langs),
            "annotators": json.dumps(draft.annotators),
            "rules": json.dumps(draft.rules),
            "added": draft.added or datetime.now(UTC).isoformat(timespec="seconds"),
        }
        statement = f"REPLACE INTO source ({', '.join(row)}) VALUES (:{', :'.join(row)})"
        source_id = db.execute(statement, row).lastrowid
    return next(source for source in all_sources(db) if source.id == source_id)


def publish(db: sqlite3.Connection, source: Source) -> None:
    db.execute("UPDATE source SET state = 'ready', name = ? WHERE id = ?", (source.name, source.id))


def purge(db: sqlite3.Connection, source: Source) -> None:
    """Delete a source, but for a marker that `vacuum` takes away."""
    db.execute("DELETE FROM sentence WHERE id BETWEEN ? AND ?", source.sentence_ids)
    for table in ("shard", "shard_links", *_COUNTED):
        db.execute(f"DELETE FROM {table} WHERE source_id = ?", (source.id,))
    db.execute("UPDATE source SET state = 'removed' WHERE id = ?", (source.id,))


def vacuum(db: sqlite3.Connection) -> bool:
    """Rewrite the file: pages can keep stale copies of rows that secure_delete never sees.

    False if a reader in the middle of a query keeps the old pages alive for now.
    """
    db.execute("VACUUM")
    db.execute("DELETE FROM source WHERE state = 'removed'")
    busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


def save_shard(
    db: sqlite3.Connection,
    source: Source,
    first_sentence: int,
    texts: Sequence[Sequence[str]],
    sides: Sequence[bytes],
    links: bytes | None,
) -> None:
    ids = range(first_sentence, first_sentence + len(texts[0]))
    with transaction(db):
        insert(db, "sentence", {"id": ids, **dict(zip(("first", "second"), texts, strict=False))})
        row = first_sentence, source.id, *sides, None
        db.execute("INSERT INTO shard VALUES (?, ?, ?, ?)", row[:4])
        if links:
            save_links(db, first_sentence, links)


def save_links(db: sqlite3.Connection, first_sentence: int, links: bytes) -> None:
    row = first_sentence, first_sentence >> SENTENCE_BITS, links
    db.execute("REPLACE INTO shard_links VALUES (?, ?, ?)", row)


def shard_ids(db: sqlite3.Connection, source: Source) -> list[int]:
    query = "SELECT first_sentence FROM shard WHERE first_sentence BETWEEN ? AND ? ORDER BY 1"
    return [first for (first,) in db.execute(query, source.sentence_ids)]


def shard_sizes(db: sqlite3.Connection, source: Source) -> dict[int, int]:
    """The number of sentences in each shard of a fully annotated source, by its first sentence."""
    bounds = [*shard_ids(db, source), source.first_sentence + source.sentences]
    return {first: end - first for first, end in pairwise(bounds)}


def shard(db: sqlite3.Connection, first_sentence: int) -> tuple[list[bytes], bytes | None]:
    """A shard's annotated sides, and its links if it has any."""
    *sides, links = db.execute(
        "SELECT first, second, links FROM shard LEFT JOIN shard_links USING (first_sentence)"
        " WHERE first_sentence = ?",
        (first_sentence,),
    ).fetchone()
    return [side for side in sides if side], links


def texts(db: sqlite3.Connection, source: Source, lang: str) -> Iterator[tuple[int, str]]:
    column = ("first", "second")[source.langs.index(lang)]
    query = f"SELECT id, {column} FROM sentence WHERE id BETWEEN ? AND ?"
    return db.execute(query, source.sentence_ids)


def save_counts(
    db: sqlite3.Connection, source: Source, tally: Tally, tables: Iterable[tuple[str, Rows]]
) -> None:
    with transaction(db):
        for table in _COUNTED:
            db.execute(f"DELETE FROM {table} WHERE source_id = ?", (source.id,))
        parts = ((source.id, *part) for part in tally.pack())
        db.executemany("INSERT INTO tally VALUES (?, ?, ?)", parts)
        for table, rows in tables:
            insert(db, table, {"source_id": source.id, **rows})


def tally(db: sqlite3.Connection, source: Source, for_aligner: bool = False) -> Tally:
    """A source's counts: its part of the aligner's table, or all the others."""
    query = (
        "SELECT part, data FROM tally WHERE source_id = ? AND (part LIKE '%/aligned%') = ?"
        " ORDER BY part"
    )
    return Tally.unpack(db.execute(query, (source.id, for_aligner)))
