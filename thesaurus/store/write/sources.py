"""Sources and their evidence: staging, publishing, reading back and purging."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from thesaurus.arrays.tally import Tally
from thesaurus.data.entries import SENTENCE_BITS
from thesaurus.store.file import transaction
from thesaurus.store.write.connection import Rows, insert

_COUNTED = ("tally", "usage", "rendering")


@dataclass(frozen=True)
class Source:
    id: int
    name: str
    kind: str
    langs: tuple[str, ...]
    sentences: int
    sha256: str
    annotators: Mapping[str, str]
    given_links: bool
    state: str
    background: bool = False
    licence: str | None = None
    credit: str | None = None

    @property
    def has_text(self) -> bool:
        return self.kind in ("parallel", "monolingual")

    @property
    def first_sentence(self) -> int:
        return self.id << SENTENCE_BITS

    @property
    def sentence_ids(self) -> tuple[int, int]:
        return self.first_sentence, (self.id + 1 << SENTENCE_BITS) - 1


def all_sources(db: sqlite3.Connection) -> list[Source]:
    """In the order of their content, so that nothing depends on which came first."""
    rows = db.execute(
        "SELECT id, name, kind, langs, sentences, sha256, annotators, given_links, state,"
        " background, licence, credit FROM source ORDER BY sha256, id"
    )
    return [
        Source(id, name, kind, tuple(langs.split(",")), n, sha, json.loads(by), bool(given), *rest)
        for id, name, kind, langs, n, sha, by, given, *rest in rows
    ]


def ready(db: sqlite3.Connection) -> list[Source]:
    return [source for source in all_sources(db) if source.state == "ready"]


def stage(db: sqlite3.Connection, draft: Source) -> Source:
    """A new staged source, or the one that an interrupted command left with the same content."""
    wanted = "staged", draft.sha256, draft.annotators
    ids = [s.id for s in all_sources(db) if (s.state, s.sha256, s.annotators) == wanted]
    source_id = db.execute(
        "REPLACE INTO source (id, name, kind, langs, sentences, sha256, added, annotators,"
        " given_links, background, licence, credit, state)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'staged')",
        (
            ids[0] if ids else None,
            draft.name,
            draft.kind,
            ",".join(draft.langs),
            draft.sentences,
            draft.sha256,
            datetime.now(UTC).isoformat(timespec="seconds"),
            json.dumps(draft.annotators),
            draft.given_links,
            draft.background,
            draft.licence,
            draft.credit,
        ),
    ).lastrowid
    return next(source for source in all_sources(db) if source.id == source_id)


def publish(db: sqlite3.Connection, source: Source) -> None:
    db.execute("UPDATE source SET state = 'ready', name = ? WHERE id = ?", (source.name, source.id))


def purge(db: sqlite3.Connection, source: Source) -> None:
    """Delete all but a marker, which `vacuum` takes away."""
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


def shard(db: sqlite3.Connection, first_sentence: int) -> tuple[list[bytes], bytes | None]:
    """Its sides and its links."""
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
    """The aligner's table, or everything else."""
    query = (
        "SELECT part, data FROM tally WHERE source_id = ? AND (part LIKE '%/aligned%') = ?"
        " ORDER BY part"
    )
    return Tally.unpack(db.execute(query, (source.id, for_aligner)))
