"""From stored counts to stored scores."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from queue import SimpleQueue

from threadpoolctl import threadpool_limits

from thesaurus.errors import ThesaurusError
from thesaurus.scoring.language import Evidence, LanguageScores
from thesaurus.scoring.ranker import Ranker
from thesaurus.scoring.tables import Table, ids_needed, tables
from thesaurus.scoring.text import Shard
from thesaurus.settings import Settings
from thesaurus.store import file, scores, sources
from thesaurus.store.sources import Source
from thesaurus.tally import add_up
from thesaurus.tokens import Links, Tokens

LANGUAGES_AT_ONCE = 2  # more would cost memory and gain little, as one thread does the writing


def gather(db: sqlite3.Connection, used: Sequence[Source], settings: Settings) -> Evidence:
    _check_names(used, settings)
    tally = contexts = add_up(sources.tally(db, source) for source in used)
    if settings.contexts:
        contexts = add_up(sources.tally(db, s) for s in used if s.name in settings.contexts)

    def text(lang: str) -> Iterator[Shard]:
        for source in used:
            for first in sources.shard_ids(db, source) if lang in source.langs else ():
                sides, links = sources.shard(db, first)
                tokens = [Tokens.unpack(side) for side in sides]
                yield Shard(source.langs, tokens, Links.unpack(links) if links else None)

    return Evidence(tally, contexts, text, Ranker.load(file.about(db, "ranker")))


def _check_names(used: Sequence[Source], settings: Settings) -> None:
    bilingual = {lang for source in used if len(source.langs) == 2 for lang in source.langs}
    for setting, wanted, present in (
        ("pivots", settings.pivots, bilingual),
        ("contexts", settings.contexts, {source.name for source in used}),
    ):
        if wanted and used and not present.intersection(wanted):
            raise ThesaurusError(
                f"The setting {setting} names only {', '.join(wanted)}, but this thesaurus would "
                f"have {', '.join(sorted(present)) or 'none'}. Add such a source, or change the "
                f"setting: thesaurus score DB --set {setting}="
            )


def rescore(db: sqlite3.Connection, settings: Settings, jobs: int) -> None:
    """Call inside a transaction."""
    evidence = replace(gather(db, sources.ready(db), settings), jobs=jobs)
    anchors = {lang: scores.anchors(db, lang) for lang in evidence.langs}
    finished: SimpleQueue[Table | BaseException | None] = SimpleQueue()
    abandoned = threading.Event()

    def score(lang: str) -> None:
        try:
            first_id = 1 + sum(ids_needed(evidence.tally, k) for k in evidence.langs if k < lang)
            for table in tables(LanguageScores(evidence, lang, settings), first_id, anchors[lang]):
                if abandoned.is_set():
                    return
                finished.put(table)
            finished.put(None)
        except BaseException as error:
            finished.put(error)

    def results() -> Iterator[Table]:
        for _ in evidence.langs:
            while (result := finished.get()) is not None:
                if isinstance(result, BaseException):
                    raise result
                yield result

    with threadpool_limits(1), ThreadPoolExecutor(min(jobs, LANGUAGES_AT_ONCE)) as threads:
        for lang in evidence.langs:
            threads.submit(score, lang)
        try:
            scores.replace(db, results())
        finally:
            abandoned.set()
            threads.shutdown(cancel_futures=True)
    file.set_about(db, "unscored", False)
