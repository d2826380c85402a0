"""Sources and their evidence: staging, publishing, reading back and purging."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import pairwise
from operator import attrgetter
from typing import TYPE_CHECKING

from thesaurus.data.entries import SENTENCE_BITS
from thesaurus.data.sources import Segment
from thesaurus.store.file import about, set_about, transaction
from thesaurus.store.read.sources import Source, all_sources
from thesaurus.store.write import decisions
from thesaurus.store.write.connection import Rows, insert

if TYPE_CHECKING:
    from thesaurus.arrays.tally import Tally

_COUNTED = ("tally", "usage", "rendering")
_SIDES = ("first", "second")
_STATUS = "source_id, lang, term, of_lang, of_term, status"


def ready(db: sqlite3.Connection) -> list[Source]:
    """The finished sources, ordered by content so that nothing depends on which came first."""
    return sorted((s for s in all_sources(db) if s.ready), key=lambda s: (s.sha256, s.background))


def stage(db: sqlite3.Connection, draft: Source) -> Source:
    """A new staged source, or the one that an interrupted command left with the same content."""
    with transaction(db):
        same = attrgetter("sha256", "background", "annotators", "rules")
        ids = (s.id for s in all_sources(db) if s.state == "staged" and same(s) == same(draft))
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


def exchange(db: sqlite3.Connection, leaving: Sequence[Source], arriving: Sequence[Source]) -> None:
    """Delete the sources that leave, and show those that arrive. Call inside a transaction."""
    for source in leaving:
        _purge(db, source)
    for source in arriving:
        db.execute("UPDATE source SET state = 'ready' WHERE id = ?", (source.id,))
        db.execute(
            f"REPLACE INTO term_decision ({_STATUS}) SELECT s.* FROM term_status s"
            " LEFT JOIN term_decision d USING (term, lang, of_term, of_lang)"
            " WHERE s.source_id = ? AND (d.id IS NULL OR d.source_id NOT NULL)",
            (source.id,),
        )
    copies = {(source.name, source.sha256) for source in arriving}  # annotated again
    if gone := {s.name for s in leaving if s.ready and (s.name, s.sha256) not in copies}:
        _erase_mentions(db, gone)
    if not any(s.kind == "encoder" and s.state != "removed" for s in all_sources(db)):
        db.execute("DELETE FROM vector")


def _purge(db: sqlite3.Connection, source: Source) -> None:
    """Delete a source, but for a marker that `vacuum` takes away."""
    db.execute("UPDATE source SET state = 'removed' WHERE id = ?", (source.id,))
    db.execute("DELETE FROM sentence WHERE id BETWEEN ? AND ?", source.sentence_ids)
    db.execute("DELETE FROM document WHERE first_sentence BETWEEN ? AND ?", source.sentence_ids)
    db.execute(  # another glossary may have a status for the same terms
        f"REPLACE INTO term_decision ({_STATUS}) SELECT s.* FROM term_status s"
        " JOIN term_decision d USING (term, lang, of_term, of_lang) WHERE d.source_id = ?"
        " AND s.source_id IN (SELECT id FROM source WHERE state = 'ready') ORDER BY s.source_id",
        (source.id,),
    )
    for table in ("shard", "shard_links", "term_status", "term_decision", *_COUNTED):
        db.execute(f"DELETE FROM {table} WHERE source_id = ?", (source.id,))


def _erase_mentions(db: sqlite3.Connection, names: set[str]) -> None:
    """Take sources that are gone out of the undo history, the recipes' notes and the runs."""
    decisions.prune_history(db)
    if notes := about(db, "recipes", {}):
        for note in notes.values():
            for key in note.keys() & {"sources", "enriched"}:
                note[key] = [name for name in note[key] if name not in names]
        set_about(db, "recipes", notes)
    for name in names - {source.name for source in ready(db)}:
        db.execute(
            "DELETE FROM run WHERE ? IN (SELECT value FROM json_each(settings, '$.contexts'))",
            (name,),
        )


def vacuum(db: sqlite3.Connection) -> bool:
    """Rewrite the file: pages can keep stale copies of rows that secure_delete never sees.

    False if a reader in the middle of a query keeps the old pages alive for now.
    """
    db.execute("VACUUM")
    with transaction(db):
        db.execute("DELETE FROM source WHERE state = 'removed'")
    busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


def save_shard(
    db: sqlite3.Connection,
    source: Source,
    first_sentence: int,
    segments: Sequence[Segment],
    sides: Sequence[bytes],
    links: bytes | None,
) -> None:
    """Store a shard's sentences, where they came from, its annotated sides and any given links."""
    ids = range(first_sentence, first_sentence + len(segments))
    texts = zip(*(segment.texts for segment in segments), strict=True)
    units = [segment.unit or None for segment in segments]
    files = [segment.file for segment in segments]
    documents = [
        row
        for row, before in zip(zip(ids, files, strict=True), ["", *files], strict=False)
        if row[1] != before
    ]
    with transaction(db):
        insert(db, "sentence", {"id": ids, "unit": units, **dict(zip(_SIDES, texts, strict=False))})
        db.executemany("INSERT INTO document VALUES (?, ?)", documents)
        row = first_sentence, source.id, *sides, None
        db.execute("INSERT INTO shard VALUES (?, ?, ?, ?)", row[:4])
        if links:
            save_links(db, first_sentence, links)


def save_links(db: sqlite3.Connection, first_sentence: int, links: bytes) -> None:
    row = first_sentence, first_sentence >> SENTENCE_BITS, links
    with transaction(db):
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


def texts(
    db: sqlite3.Connection, source: Source, langs: Sequence[str], only_counted: bool = False
) -> Iterator[tuple[str, ...]]:
    """Each sentence's text in these languages, in order."""
    columns = ", ".join(_SIDES[source.langs.index(lang)] for lang in langs)
    query = f"SELECT {columns} FROM sentence WHERE id BETWEEN ? AND ? AND NOT (? AND repeated)"
    return db.execute(f"{query} ORDER BY id", (*source.sentence_ids, only_counted))


def segments(db: sqlite3.Connection, source: Source) -> Iterator[Segment]:
    """A source's sentences with their files and units, in order."""
    query = (
        "SELECT name, unit, first, second FROM sentence LEFT JOIN document ON first_sentence = id"
        " WHERE id BETWEEN ? AND ? ORDER BY id"
    )
    file = ""
    for name, unit, *sides in db.execute(query, source.sentence_ids):
        file = file if name is None else name
        yield Segment(tuple(sides[: len(source.langs)]), file=file, unit=unit or 0)


def repeats(db: sqlite3.Connection, source: Source) -> list[int]:
    """The ids of a source's sentences that another source counts."""
    query = "SELECT id FROM sentence WHERE id BETWEEN ? AND ? AND repeated ORDER BY id"
    return [id for (id,) in db.execute(query, source.sentence_ids)]


def save_repeats(db: sqlite3.Connection, source: Source, ids: Sequence[int]) -> bool:
    """Mark these sentences of a source, and no others, as repeated. False if they already were."""
    changed = sorted(set(ids).symmetric_difference(repeats(db, source)))
    with transaction(db):
        db.executemany("UPDATE sentence SET repeated = NOT repeated WHERE id = ?", zip(changed))
        db.execute("UPDATE source SET repeated = ? WHERE id = ?", (len(ids), source.id))
    return bool(changed)


def save_counts(
    db: sqlite3.Connection,
    source: Source,
    tally: "Tally",
    tables: Iterable[tuple[str, Rows]],
    repeated: Iterable[tuple[str, Rows]] = (),
) -> None:
    """Replace a source's matrices and rows. `repeated` has the rows of its repeats alone."""
    with transaction(db):
        for table in _COUNTED:
            db.execute(f"DELETE FROM {table} WHERE source_id = ?", (source.id,))
        parts = ((source.id, *part) for part in tally.pack())
        db.executemany("INSERT INTO tally VALUES (?, ?, ?)", parts)
        for table, rows in tables:
            insert(db, table, {"source_id": source.id, **rows})
        key = "word", "pos", "translation", "translation_pos"
        for rows in (rows for table, rows in repeated if table == "rendering"):
            columns = (rows[name].tolist() for name in ("count", *key))
            db.executemany(
                "UPDATE rendering SET repeated = ?"
                f" WHERE ({', '.join(key)}, lang, source_id) = (?, ?, ?, ?, ?, ?)",
                ((*row, rows["lang"], source.id) for row in zip(*columns, strict=True)),
            )


def save_statuses(
    db: sqlite3.Connection, source: Source, verdicts: Iterable[decisions.Verdict]
) -> None:
    """Store what a glossary says of its terms. Call inside a transaction."""
    db.execute("DELETE FROM term_status WHERE source_id = ?", (source.id,))
    rows = ((source.id, *use, status) for use, status in verdicts)
    db.executemany(f"INSERT INTO term_status ({_STATUS}) VALUES (?, ?, ?, ?, ?, ?)", rows)


def tally(db: sqlite3.Connection, source: Source, for_aligner: bool = False) -> "Tally":
    """A source's counts: its part of the aligner's table, or all the others."""
    from thesaurus.arrays.tally import Tally  # scipy is slow to import, and parsing needs none

    query = (
        "SELECT part, data FROM tally WHERE source_id = ? AND (part LIKE '%/aligned%') = ?"
        " ORDER BY part"
    )
    return Tally.unpack(db.execute(query, (source.id, for_aligner)))
