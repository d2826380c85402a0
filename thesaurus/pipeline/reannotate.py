"""Annotating stored sentences again, with today's rules and models."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from thesaurus.annotate.models import PLAIN, choose_annotator, how_to_supply, rules_version
from thesaurus.arrays.tokens import Links, Tokens
from thesaurus.data.sources import OpenedSource, Segment
from thesaurus.pipeline.build import Added, Build
from thesaurus.store import file
from thesaurus.store.read.sources import Source
from thesaurus.store.write import sources


def reannotate(build: Build) -> list[Added]:
    """Replace each source that other rules or another model annotated by a new copy of itself."""
    settings, intakes = build.stored_settings, []
    for source in [source for source in build.staying if _is_outdated(build, source)]:
        with closing(file.connect(build.path)) as db, build.progress.task(f"Reading {source.name}"):
            segments = _segments(db, source)
            opened = OpenedSource(source.name, source.kind, source.langs, segments)  # type: ignore[arg-type]
            intakes.append(build.take_in(opened, source.background))
        intakes[-1].source = replace(source, id=0, repeated=0)
        build.leaving.append(source)
    for intake in intakes:
        build.check(intake, may_replace=False, force=True)
    added = [build.add(intake, settings, may_replace=False) for intake in intakes]
    if added:
        build.commit(settings)
    build.finish_removals()
    return added


def _is_outdated(build: Build, source: Source) -> bool:
    if "conllu" in source.annotators.values():
        return False
    notice = build.progress.notice
    today = {lang: choose_annotator(lang, notice, source.given_links) for lang in source.annotators}
    for lang, annotator in today.items():
        if annotator == PLAIN != source.annotators[lang]:
            notice(
                f"Leaving '{source.name}' as it is, as it was annotated with a spaCy model for "
                f"'{lang}' and there is none now: {how_to_supply(lang)}."
            )
            return False
    return today != source.annotators or any(rules_version(k) != source.rules[k] for k in today)


def _segments(db: sqlite3.Connection, source: Source) -> Iterator[Segment]:
    """The source as it was read."""
    segments = sources.segments(db, source)
    if not source.given_links:
        yield from segments
        return
    for first, size in sources.shard_sizes(db, source).items():
        blobs, packed = sources.shard(db, first)
        a, b = map(Tokens.unpack, blobs)
        links: list[list[tuple[int, int]]] = [[] for _ in range(size)]
        for i, j in Links.unpack(packed or b"").tokens.T:
            number = a.sentences[i]
            links[number].append((int(i - a.starts[number]), int(j - b.starts[number])))
        for each in links:
            yield next(segments)._replace(links=tuple(each))
