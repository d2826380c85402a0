"""`eval`: measuring a thesaurus against gold, without changing what it answers."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from thesaurus.data.gold import CollocationGold, CollocationPair, Gold, Word, WordGold, WordPair
from thesaurus.errors import ThesaurusError
from thesaurus.evaluation.complete_gold import settle_pairs, settle_words
from thesaurus.evaluation.judge import (
    Listings,
    Trial,
    judge_collocations,
    judge_ratings,
    judge_words,
)
from thesaurus.evaluation.results import Evaluation
from thesaurus.experiments.answers import Answers, FreshAnswers, StoredAnswers, word_frequencies
from thesaurus.pipeline.build import learn_again
from thesaurus.pipeline.score import gather
from thesaurus.pipeline.workers import Context, Workers
from thesaurus.progress import Progress
from thesaurus.readers.gold import read_gold
from thesaurus.scoring.collocations.pairs import WEIGHTS
from thesaurus.scoring.words.ranker import Ranker, fingerprint
from thesaurus.settings import COLLOCATION_METHODS, METHODS, REBUILD_SETTINGS, Settings
from thesaurus.store import file
from thesaurus.store.write import runs, sources

T = TypeVar("T")


def evaluate(
    path: Path,
    gold: Path,
    *,
    methods: Sequence[str] = (),
    settings: Mapping[str, Any] | None = None,
    lang: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Judge the stored scores or, given methods or settings, scores that are made in memory."""
    changes, progress, workers = settings or {}, progress or Progress(), Workers(jobs, None)
    methods = [methods] if isinstance(methods, str) else methods
    with closing(file.connect(path)) as db, file.explained(path):
        listed = read_gold(gold, lang, encoding)
        is_shipped = file.about(db, "shipped")
        with file.transaction(db, "DEFERRED"), ExitStack() as stack:
            stored = file.stored_settings(db)
            answers: Sequence[Answers]
            if not methods and not changes:
                frequencies, answers = runs.frequencies(db), [StoredAnswers(db, stored)]
                if file.about(db, "unscored"):
                    note = f"The scores are older than the last source. Run: thesaurus score {path}"
                    listed = replace(listed, notes=(*listed.notes, note))
            elif is_shipped:
                raise ThesaurusError(
                    f"{path} is a shipped thesaurus, which holds no counts to score again. Leave "
                    "out --method and --set, or use the file that it was exported from."
                )
            else:
                variants, counts = _variants(listed, stored, methods, changes), db
                wanted = variants[0]  # they differ only in their method
                if REBUILD_SETTINGS.intersection(changes):
                    counts = stack.enter_context(_rebuilt(Context(db, wanted, workers, progress)))
                stack.enter_context(threadpool_limits(1))
                with progress.task("Reading the counts"):
                    evidence = gather(counts, sources.ready(counts), wanted)
                    frequencies = word_frequencies(evidence, wanted)
                evidence = replace(evidence, jobs=workers.jobs)
                answers = [FreshAnswers(evidence, variant) for variant in variants]
            require_words(path, frequencies)
            ranker = Ranker.load(file.about(db, "ranker"))
            evaluation = _judged(listed, frequencies, answers, stored, ranker, progress)
        if not is_shipped:
            _keep(db, path, evaluation)
    return evaluation


def _method_setting(gold: Gold) -> str:
    of_words = isinstance(gold, WordGold) or isinstance(gold.pairs[0], WordPair)
    return "method" if of_words else "collocation_method"


def _variants(
    gold: Gold, stored: Settings, methods: Sequence[str], changes: Mapping[str, Any]
) -> list[Settings]:
    key, wanted = _method_setting(gold), stored.changed(changes)
    about, known = ("words", METHODS) if key == "method" else ("collocations", COLLOCATION_METHODS)
    variants = []
    for method in dict.fromkeys(methods or [getattr(wanted, key)]):
        if method not in known:
            raise ThesaurusError(
                f"{gold.name} is about {about}, so --method must be one of {', '.join(known)}, "
                f"not '{method}'."
            )
        variants.append(stored.changed({**changes, key: method}))
    return variants


@contextmanager
def _rebuilt(context: Context) -> Iterator[sqlite3.Connection]:
    """A copy that is aligned and counted again. It has no name, so it cannot outlive a kill."""
    with closing(runs.nameless_copy(context.db)) as copy, context.workers, file.transaction(copy):
        learn_again(context._replace(db=copy))
        yield copy


def _judged(
    gold: Gold,
    frequencies: Mapping[Word, int],
    answers: Sequence[Answers],
    stored: Settings,
    ranker: Ranker,
    progress: Progress,
) -> Evaluation:
    key = _method_setting(gold)

    def trials(ask: Callable[[Answers], T]) -> list[Trial[T]]:
        found = []
        for each in answers:
            method = getattr(each.settings, key)
            with progress.task(f"Asking {method}"):
                found.append(Trial(method, asdict(each.settings), ask(each)))
        return found

    words: set[Word] = set()
    collocations: Sequence[CollocationPair] = ()
    if isinstance(gold, WordGold):
        gold = settle_words(gold, frequencies, stored.min_frequency)
        words = {query.word for query in gold.synonyms}
        evaluation = judge_words(gold, frequencies, trials(lambda a: a.listings(words)))
    elif isinstance(gold, CollocationGold):
        gold = settle_pairs(gold, frequencies)
        collocations = gold.pairs
        evaluation = judge_collocations(gold, trials(lambda a: a.verdicts(collocations)))
        thresholds = {each.settings.collocation_threshold for each in answers}
        if stored.collocation_threshold in thresholds - {0}:
            evaluation.notes.append(
                "The threshold is this file's own. If tune chose it on this gold, P, R and F are "
                "optimistic."
            )
    elif key == "method":
        gold = settle_pairs(gold, frequencies)
        pairs = [pair for pair in gold.pairs if isinstance(pair, WordPair)]
        rated = {(pair.lang, word.lower()) for pair in pairs for word in pair[1:]}
        words = {word for word in frequencies if (word.lang, word.word.lower()) in rated}
        evaluation = judge_ratings(gold, trials(lambda a: _best_scores(a.listings(words), pairs)))
    else:
        gold = settle_pairs(gold, frequencies)
        collocations = [pair for pair in gold.pairs if isinstance(pair, CollocationPair)]
        evaluation = judge_ratings(gold, trials(lambda a: a.verdicts(collocations).scores))
    methods = {result.method for result in evaluation.results}
    if "learned" in methods:
        evaluation.notes.extend(word_overlap(ranker, words))
    if "combined" in methods:
        evaluation.notes.extend(collocation_overlap(collocations))
    return evaluation


def require_words(path: Path, frequencies: Mapping[Word, int]) -> None:
    if not frequencies:
        raise ThesaurusError(
            f"{path} has no words yet. Add a source with `thesaurus add`, or if that was told "
            "--no-score, run `thesaurus score`."
        )


def _best_scores(listings: Listings, pairs: Sequence[WordPair]) -> np.ndarray:
    """Rated words have no parts of speech and no direction, so each pair gets its best score."""

    def key(lang: str, *words: str) -> tuple[str, ...]:
        return lang, *sorted(map(str.lower, words))

    best: dict[tuple[str, ...], float] = defaultdict(float)
    for word, synonyms in listings.items():
        for synonym, score in synonyms:
            pair = key(word.lang, word.word, synonym)
            best[pair] = max(best[pair], score)
    return np.array([best.get(key(*pair), np.nan) for pair in pairs])


def word_overlap(ranker: Ranker, words: Collection[Word]) -> list[str]:
    return _overlap({fingerprint(*word) for word in words}, ranker.fitted_on, "words", "learned")


def collocation_overlap(pairs: Sequence[CollocationPair]) -> list[str]:
    fitted_on = json.loads(WEIGHTS.read_text("utf-8")).get("fitted_on", ())
    return _overlap(set(map(pair_fingerprint, pairs)), fitted_on, "pairs", "combined")


def pair_fingerprint(pair: CollocationPair) -> int:
    return fingerprint(pair.lang, "\t".join(sorted(map(" ".join, pair.sides))), pair.relation)


def _overlap(asked: set[int], fitted_on: Sequence[int], unit: str, method: str) -> list[str]:
    shared = asked.intersection(fitted_on)
    note = (
        f"This gold overlaps what the weights of {method} were fitted on: {len(shared):,} of its "
        f"{len(asked):,} {unit}. The figures for those are optimistic."
    )
    return [note] if shared else []


def _keep(db: sqlite3.Connection, path: Path, evaluation: Evaluation) -> None:
    results = [
        (r.method, r.settings, {name: group.figures for name, group in r.groups.items()})
        for r in evaluation.results
    ]
    try:
        with file.explained(path):
            runs.keep(db, evaluation.gold, results)
    except ThesaurusError as error:
        evaluation.notes.append(f"This run is not kept. {error}")
