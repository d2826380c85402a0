"""Annotating a source's shards and storing each as it is finished."""

import sqlite3
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib import import_module
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from thesaurus.arrays.column import offsets
from thesaurus.arrays.tokens import CERTAIN, Links, Tokens
from thesaurus.data.sources import ParsedWord, Segment
from thesaurus.pipeline.read import Intake
from thesaurus.pipeline.workers import Context
from thesaurus.store.read.sources import Source
from thesaurus.store.write import sources

_parsing = threading.Lock()  # a cluster's worker may have threads, and a parser has caches


def _annotate(
    lang: str,
    annotator: str,
    sentences: Sequence[str] | Sequence[Sequence[ParsedWord]],
    tokenised: bool,
) -> bytes:
    """The task that a worker runs."""
    if not sentences:
        return b""
    from thesaurus.annotate import annotator as annotation  # only workers pay for importing spaCy

    if annotator == "conllu":
        return annotation.adopt(lang, sentences).pack()  # type: ignore[arg-type]
    with _parsing, threadpool_limits(1):
        return annotation.annotate(lang, annotator, sentences, tokenised).pack()  # type: ignore[arg-type]


def _warm_up() -> None:
    """Later stages take over a second to load, which is best spent while the workers are busy."""
    for stage in ("align", "count", "score"):
        import_module(f"thesaurus.pipeline.{stage}")
    import_module("thesaurus.align.kernels").warm_up()


def annotate(context: Context, source: Source, intake: Intake, earlier: Sequence[Source]) -> int:
    """Store a source's shards, reusing the annotations of `earlier` sources where they fit.

    Returns how many segments had to be parsed.
    """
    db = context.db
    finished = set(sources.shard_ids(db, source))
    caches = [_AnnotationCache(db, source, lang, earlier) for lang in source.langs]
    under_way: deque[tuple[int, list[Segment], list[np.ndarray]]] = deque()

    def work() -> Iterator[tuple[Any, ...]]:
        first = source.first_sentence
        for shard in intake.shards():
            if first in finished:
                advance(len(shard))
            else:
                known = [cache.find([s.texts[i] for s in shard]) for i, cache in enumerate(caches)]
                under_way.append((first, shard, known))
                for side, lang in enumerate(source.langs):
                    new = [shard[i] for i in np.flatnonzero(known[side] < 0).tolist()]
                    sentences = [(segment.words or segment.texts)[side] for segment in new]
                    yield lang, source.annotators[lang], sentences, source.given_links
            first += len(shard)

    parsed = 0
    with context.progress.task(f"Annotating {source.name}", source.sentences) as advance:
        results = context.workers.map(_annotate, work(), meanwhile=_warm_up)
        for annotated in zip(*[results] * len(source.langs), strict=True):
            first, shard, known = under_way.popleft()
            sides = list(map(_AnnotationCache.complete, caches, annotated, known))
            links = _given_links(shard, sides) if source.given_links else None
            sources.save_shard(db, source, first, shard, sides, links)
            parsed += int((np.min(known, axis=0) < 0).sum())
            advance(len(shard))
    return parsed


def _given_links(shard: list[Segment], sides: list[bytes]) -> bytes:
    starts = [offsets(Tokens.unpack(side).lengths) for side in sides]
    pairs = [
        (starts[0][number] + i, starts[1][number] + j)
        for number, segment in enumerate(shard)
        for i, j in sorted(set(segment.links or ()))
    ]
    tokens = np.array(pairs, int).reshape(-1, 2).T
    return Links(tokens, np.full(tokens.shape, CERTAIN)).pack()


class _AnnotationCache:
    """One language's sentences that are already annotated, found by a hash of their text."""

    def __init__(
        self, db: sqlite3.Connection, source: Source, lang: str, earlier: Sequence[Source]
    ) -> None:
        alike = [
            old
            for old in earlier
            if old.annotators.get(lang) == source.annotators[lang] != "conllu"
            and (old.rules[lang], old.given_links) == (source.rules[lang], source.given_links)
            and old.id != source.id
        ]
        hashes = [np.fromiter(map(hash, sources.texts(db, old, [lang])), np.int64) for old in alike]
        ids = [old.first_sentence + np.arange(len(h)) for old, h in zip(alike, hashes, strict=True)]
        index = np.array([np.concatenate([np.empty(0, np.int64), *part]) for part in (hashes, ids)])
        self._hashes, self._ids = index[:, np.argsort(index[0], kind="stable")]
        self._side = {
            first: old.langs.index(lang) for old in alike for first in sources.shard_ids(db, old)
        }
        self._firsts = np.array(sorted(self._side), np.int64)
        self._shard = lru_cache(2)(
            lambda first: Tokens.unpack(sources.shard(db, first)[0][self._side[first]])
        )

    def find(self, texts: list[str]) -> np.ndarray:
        """Each text's sentence id, or -1."""
        if not len(self._ids):
            return np.full(len(texts), -1)
        hashes = np.fromiter(map(hash, zip(texts)), np.int64)
        at = np.searchsorted(self._hashes, hashes).clip(max=len(self._ids) - 1)
        return np.where(self._hashes[at] == hashes, self._ids[at], -1)

    def complete(self, annotated: bytes, known: np.ndarray) -> bytes:
        """Put the known sentences back among the newly annotated ones."""
        if (known < 0).all():
            return annotated
        shard_of = np.where(
            known < 0, -1, self._firsts[np.searchsorted(self._firsts, known, "right") - 1]
        )
        parts = [
            self._shard(first).select(known[shard_of == first] - first)
            if first >= 0
            else Tokens.unpack(annotated)
            for first in np.unique(shard_of).tolist()
        ]
        return Tokens.join(parts).select(np.argsort(np.argsort(shard_of, kind="stable"))).pack()
