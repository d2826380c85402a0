"""Counting a segment once, however many sources hold it.

Every source keeps all its segments, but marks as repeated those that another source counts. A
segment that one source has three times and another twice thus counts three times. One side of a
pair counts for monolingual text. Own and background text are kept apart.
"""

import sqlite3
from collections.abc import Iterable, Sequence

import numpy as np

from thesaurus.store.read.sources import Source
from thesaurus.store.write import sources


def mark_repeats(db: sqlite3.Connection, source: Source, others: Sequence[Source]) -> bool:
    """Mark the segments of `source` that `others` count. Returns whether any mark changed."""
    own = _hashes(sources.texts(db, source, source.langs))
    held = (counted for _, counted in _counted_by(db, source, others))
    return sources.save_repeats(db, source, _repeats(source, own, held))


def unmark_uncounted(db: sqlite3.Connection, source: Source, others: Sequence[Source]) -> bool:
    """Unmark the repeats that `others` count no longer. Returns whether there were any."""
    own = _hashes(sources.texts(db, source, source.langs))
    held = (counted for _, counted in _counted_by(db, source, others))
    still = set(_repeats(source, own, held)).intersection(sources.repeats(db, source))
    return sources.save_repeats(db, source, list(still))


def mark_arrival(
    db: sqlite3.Connection, source: Source, others: Sequence[Source]
) -> tuple[int, list[Source]]:
    """Mark a new source's repeats. Returns how many segments are new, and the outgrown sources.

    A source is outgrown if most of it is in the new and larger one, as last month's export is in
    this month's. The new one then does the counting, so the outgrown one must be marked again.
    """
    own, counted = _hashes(sources.texts(db, source, source.langs)), _counted_by(db, source, others)
    outgrown = [
        other
        for other, hashes in counted
        if other.langs == source.langs
        and other.sentences <= source.sentences
        and np.isin(hashes, own).sum() > other.sentences / 2
    ]
    held = (hashes for other, hashes in counted if other not in outgrown)
    sources.save_repeats(db, source, _repeats(source, own, held))
    return len(own) - len(_repeats(source, own, (hashes for _, hashes in counted))), outgrown


def _counted_by(
    db: sqlite3.Connection, source: Source, others: Sequence[Source]
) -> list[tuple[Source, np.ndarray]]:
    """Each source that may count a segment for `source`, with the hashes of those it counts."""
    return [
        (other, _hashes(sources.texts(db, other, source.langs, only_counted=True)))
        for other in others
        if other.has_text
        and other.id != source.id
        and other.background == source.background
        and set(source.langs) <= set(other.langs)
    ]


def _repeats(source: Source, own: np.ndarray, held: Iterable[np.ndarray]) -> list[int]:
    """The ids of each segment's first copies in the source, as many as are held elsewhere."""
    elsewhere, order = np.sort(np.concatenate([own[:0], *held])), np.argsort(own, kind="stable")
    own = own[order]
    earlier_copies = np.arange(len(own)) - np.searchsorted(own, own)
    held_copies = np.searchsorted(elsewhere, own, "right") - np.searchsorted(elsewhere, own)
    return (source.first_sentence + order[earlier_copies < held_copies]).tolist()


def _hashes(segments: Iterable[tuple[str, ...]]) -> np.ndarray:
    return np.fromiter(map(hash, segments), np.int64)
