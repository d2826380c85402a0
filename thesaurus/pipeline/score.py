"""From stored counts to stored scores."""

import sqlite3
import threading
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from queue import SimpleQueue

from threadpoolctl import threadpool_limits

from thesaurus.arrays.column import TableRows
from thesaurus.arrays.encodings import Encodings
from thesaurus.arrays.tally import add_up
from thesaurus.arrays.tokens import Links, Tokens
from thesaurus.errors import ThesaurusError
from thesaurus.progress import Progress
from thesaurus.scoring.background import Knowledge, with_general_words
from thesaurus.scoring.rows import ids_needed, tables
from thesaurus.scoring.scores import Evidence, LanguageScores
from thesaurus.scoring.text import Shard
from thesaurus.scoring.words.ranker import Ranker, is_stale
from thesaurus.settings import Settings
from thesaurus.store import file
from thesaurus.store.write import scores, sources, vectors
from thesaurus.store.write.sources import Source

# Up to this many counts, two languages are scored at once. Beyond it, memory matters more.
FEW_ENTRIES = 25_000_000


def gather(db: sqlite3.Connection, used: Sequence[Source], settings: Settings) -> Evidence:
    check_names(used, settings)
    reading = threading.Lock()  # each language's thread reads through the one connection
    general = [s for s in used if s.background or s.kind in ("wordnet", "dictionary")]
    has_encoder = any(source.kind == "encoder" for source in used)
    used = [source for source in used if not source.background]

    def encoded(lang: str) -> Encodings | None:
        with reading:
            return vectors.load(db, lang) if has_encoder else None

    knowledge = Knowledge(add_up(sources.tally(db, source) for source in general), encoded)
    tally = add_up(sources.tally(db, source) for source in used)
    tally = contexts = with_general_words(tally, knowledge, settings.background_words)
    if settings.contexts:
        contexts = add_up(sources.tally(db, s) for s in used if s.name in settings.contexts)

    def text(lang: str) -> Iterator[Shard]:
        for source in used:
            with reading:
                firsts = sources.shard_ids(db, source) if lang in source.langs else []
            for first in firsts:
                with reading:
                    sides, links = sources.shard(db, first)
                tokens = [Tokens.unpack(side) for side in sides]
                yield Shard(source.langs, tokens, Links.unpack(links) if links else None)

    return Evidence(tally, contexts, text, Ranker.load(file.about(db, "ranker")), knowledge)


def words_to_encode(
    db: sqlite3.Connection, used: Sequence[Source], settings: Settings
) -> dict[str, list[str]]:
    """For each of the user's languages, the words that scoring wants a vector for."""
    evidence = gather(db, used, settings)
    return {k: LanguageScores(evidence, k, settings).vocab.encodable for k in evidence.langs}


def _nameable(used: Sequence[Source]) -> dict[str, set[str]]:
    """What the settings that pick among sources can name."""
    bilingual = {
        lang
        for source in used
        if len(source.langs) == 2 and not source.background
        for lang in source.langs
    }
    return {"pivots": bilingual, "contexts": {source.name for source in used}}


def check_names(used: Sequence[Source], settings: Settings) -> None:
    for setting, present in _nameable(used).items():
        if missing := [name for name in getattr(settings, setting) if name not in present]:
            raise ThesaurusError(
                f"The setting {setting} names {', '.join(missing)}, but this thesaurus has "
                f"{', '.join(sorted(present)) or 'none'}. Add such a source, or change the setting."
            )


def without_the_departed(
    settings: Settings, leaving: Sequence[Source], staying: Sequence[Source]
) -> Settings:
    gone, present = _nameable(leaving), _nameable(staying)
    return settings.changed(
        {
            key: [name for name in getattr(settings, key) if name not in gone[key] - present[key]]
            for key in gone
        }
    )


def rescore(
    db: sqlite3.Connection,
    settings: Settings,
    jobs: int,
    progress: Progress | None = None,
    changed: Collection[str] | None = None,
) -> None:
    """Replace the scores that depend on the `changed` languages, or all. Call in a transaction."""
    if is_stale(file.about(db, "ranker")):
        file.set_about(db, "ranker", None)
        changed = None
        (progress or Progress()).notice(
            "This file was tuned by another version, whose weights no longer fit. It now uses the "
            "shipped ones. To tune it again: thesaurus tune DB GOLD"
        )
    ready = sources.ready(db)
    evidence = replace(gather(db, ready, settings), jobs=jobs)
    kept = [lang for lang in evidence.langs if not _depends(lang, ready, changed)]
    needed = {k: ids_needed(evidence.tally, k) for k in evidence.langs if k not in kept}
    anchors = {lang: scores.anchors(db, lang) for lang in needed}
    lowest_id = scores.clear(db, kept, sum(needed.values()))
    has_vectors = vectors.version(db) is not None
    encodable = {lang: vectors.encoded(db, lang) for lang in kept}
    finished: SimpleQueue[TableRows | BaseException | None] = SimpleQueue()
    abandoned = threading.Event()

    def score(lang: str) -> None:
        try:
            first_id = lowest_id + sum(ids for other, ids in needed.items() if other < lang)
            language = LanguageScores(evidence, lang, settings)
            if has_vectors:
                encodable[lang] = set(language.vocab.encodable)
            for table in tables(language, first_id, anchors[lang]):
                if abandoned.is_set():
                    return
                finished.put(table)
            finished.put(None)
        except BaseException as error:
            finished.put(error)

    def results() -> Iterator[TableRows]:
        for lang in needed:  # not sooner: SQLite drops no index while a thread is reading
            threads.submit(score, lang)
        for _ in needed:
            while (result := finished.get()) is not None:
                if isinstance(result, BaseException):
                    raise result
                yield result

    at_once = 2 if jobs > 1 and evidence.tally.entries <= FEW_ENTRIES else 1
    with threadpool_limits(1), ThreadPoolExecutor(at_once) as threads:
        try:
            scores.save(db, results())
        finally:
            abandoned.set()
            threads.shutdown(cancel_futures=True)
    vectors.keep_only(db, encodable)  # words that have left the file take their vectors along
    file.set_about(db, "unscored", False)


def _depends(lang: str, ready: Sequence[Source], changed: Collection[str] | None) -> bool:
    """A language's scores rest on its own evidence, and on the collocations of its pivots."""
    pivots = {k for s in ready if lang in s.langs and not s.background for k in s.langs}
    return changed is None or not pivots.isdisjoint(changed)
