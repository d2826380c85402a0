"""From each method's answers to an `Evaluation`."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from thesaurus.data.gold import (
    CollocationGold,
    CollocationPair,
    RatedGold,
    Word,
    WordGold,
    WordPair,
)
from thesaurus.evaluation import metrics
from thesaurus.evaluation.bootstrap import Statistic, compare
from thesaurus.evaluation.results import Evaluation, Miss, Result, is_total

T = TypeVar("T")
Listings = Mapping[Word, Sequence[tuple[str, float]]]  # each word's synonyms and scores, best first

MISSES = 25
_BANDS = {0: "0", 1: "1-2", 3: "3-14", 15: "15-49", 50: "50-199", 200: "200+"}


@dataclass(frozen=True)
class Verdicts:
    """For each pair of a gold list. One that the method never considered has the score NaN."""

    scores: np.ndarray
    accepted: np.ndarray


@dataclass(frozen=True)
class Trial(Generic[T]):
    method: str
    settings: dict[str, Any]
    answers: T


def judge_words(
    gold: WordGold, frequencies: Mapping[Word, int], trials: Sequence[Trial[Listings]]
) -> Evaluation:
    queries = list(gold.synonyms)
    counts = [frequencies.get(query.word, 0) for query in queries]
    answers = [
        [[synonym for synonym, _ in trial.answers.get(query.word, ())] for query in queries]
        for trial in trials
    ]
    marks = [
        np.array(list(map(metrics.word_marks, own, gold.synonyms.values()))) for own in answers
    ]

    def statistic(marked: np.ndarray) -> Statistic:
        return lambda items, weights: metrics.word_figures(marked[items], weights)

    def misses(own: list[list[str]], marked: np.ndarray) -> list[Miss]:
        """The most frequent words, as users meet them most, with nothing right in the top five."""
        failed = np.flatnonzero(marked[:, metrics.WORD_FIGURES.index("P@5")] == 0).tolist()
        return [
            Miss(
                "{0.word} ({0.lang} {0.pos}, {1:,} times)".format(queries[i].word, counts[i]),
                ", ".join(own[i][:5]) or "nothing",
                _some(gold.synonyms[queries[i]]),
            )
            for i in sorted(failed, key=lambda i: -counts[i])[:MISSES]
        ]

    statistics = list(map(statistic, marks))
    groups = compare(statistics, _members((f"{q.word.lang} all", q.group) for q in queries))
    bands = compare(statistics, _bands([query.word.lang for query in queries], counts))
    results = [
        Result(trial.method, trial.settings, groups[i], bands[i], misses(answers[i], marks[i]))
        for i, trial in enumerate(trials)
    ]
    return Evaluation(gold.name, "words", results, notes=list(gold.notes))


def judge_collocations(gold: CollocationGold, trials: Sequence[Trial[Verdicts]]) -> Evaluation:
    right = np.array(gold.synonymous)
    members = _members(("all", pair.relation) for pair in gold.pairs)

    def statistic(verdicts: Verdicts) -> Statistic:
        return lambda items, weights: metrics.pair_figures(
            verdicts.scores[items], verdicts.accepted[items], right[items], weights
        )

    def misses(verdicts: Verdicts) -> list[Miss]:
        """The surest wrong acceptances, then the surest wrong rejections."""
        rising = np.argsort(np.nan_to_num(verdicts.scores, nan=-1), kind="stable")
        wrong = rising[(verdicts.accepted != right)[rising]]
        return [
            Miss(
                _pair_text(gold.pairs[i]),
                _score_text(verdicts.scores[i], "accepted" if verdicts.accepted[i] else "rejected"),
                "synonymous" if right[i] else "not synonymous",
            )
            for part in (wrong[~right[wrong]][::-1], wrong[right[wrong]])
            for i in part[: MISSES // 2]
        ]

    compared = compare([statistic(trial.answers) for trial in trials], members)
    results = [
        Result(
            trial.method,
            trial.settings,
            groups,
            misses=misses(trial.answers),
            curve=metrics.precision_recall(trial.answers.scores, right),
        )
        for trial, groups in zip(trials, compared, strict=True)
    ]
    everything = Verdicts(np.ones(len(right)), np.ones(len(right), bool))
    baseline = Result("accept all", {}, compare([statistic(everything)], members)[0])
    return Evaluation(gold.name, "collocations", results, baseline, list(gold.notes))


def judge_ratings(gold: RatedGold, trials: Sequence[Trial[np.ndarray]]) -> Evaluation:
    """Each trial has a score for each pair, or NaN where it lists none."""
    ratings = np.array(gold.ratings)
    members = _members(
        ("all", pair.relation if isinstance(pair, CollocationPair) else "") for pair in gold.pairs
    )

    def statistic(scores: np.ndarray) -> Statistic:
        return lambda items, weights: metrics.rating_figures(scores[items], ratings[items], weights)

    def misses(scores: np.ndarray) -> list[Miss]:
        """The listed pairs whose score stands furthest above their rating."""
        excess = scores - (ratings - ratings.min()) / (np.ptp(ratings) or 1)
        return [
            Miss(
                _pair_text(gold.pairs[i]),
                _score_text(scores[i], "listed"),
                f"rated {ratings[i]:.3g}, where the highest rating is {ratings.max():.3g}",
            )
            for i in np.argsort(-excess, kind="stable")[:MISSES]
            if excess[i] > 0
        ]

    compared = compare([statistic(trial.answers) for trial in trials], members)
    results = [
        Result(trial.method, trial.settings, groups, misses=misses(trial.answers))
        for trial, groups in zip(trials, compared, strict=True)
    ]
    return Evaluation(gold.name, "ratings", results, notes=list(gold.notes))


def _members(groups_of_items: Iterable[tuple[str, str]]) -> dict[str, list[int]]:
    """The items of each group that has a name, with the totals first."""
    members = defaultdict(list)
    for item, groups in enumerate(groups_of_items):
        for group in set(groups) - {""}:
            members[group].append(item)
    return {name: members[name] for name in sorted(members, key=lambda g: (not is_total(g), g))}


def _bands(langs: Sequence[str], counts: Sequence[int]) -> dict[str, list[int]]:
    starts, members = list(_BANDS), defaultdict(list)
    for item, (lang, count) in enumerate(zip(langs, counts, strict=True)):
        members[lang, starts[bisect_right(starts, count) - 1]].append(item)
    return {f"{lang} {_BANDS[start]}": members[lang, start] for lang, start in sorted(members)}


def _some(synonyms: Sequence[str], most: int = 8) -> str:
    distinct = sorted(set(synonyms), key=lambda synonym: (" " in synonym, synonym))
    more = f" and {len(distinct) - most} more" if len(distinct) > most else ""
    return ", ".join(distinct[:most]) + more


def _pair_text(pair: WordPair | CollocationPair) -> str:
    if isinstance(pair, WordPair):
        return f"{pair.first} / {pair.second}"
    return f"{' / '.join(map(' + '.join, pair.sides))} ({pair.relation})"


def _score_text(score: float, verdict: str) -> str:
    return "not listed" if np.isnan(score) else f"{verdict}, score {score:.2f}"
