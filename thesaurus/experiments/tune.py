"""`tune`: fitting the ranker's weights, or the collocation threshold, to a user's gold."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from thesaurus.data.gold import CollocationGold, RatedGold, Word, WordGold, match_key
from thesaurus.errors import ThesaurusError
from thesaurus.evaluation.complete_gold import settle_pairs, settle_words
from thesaurus.evaluation.judge import Listings, Trial, Verdicts, judge_collocations, judge_words
from thesaurus.evaluation.metrics import best_threshold
from thesaurus.evaluation.results import Evaluation, is_total
from thesaurus.experiments.answers import (
    FreshAnswers,
    asked_collocations,
    asked_words,
    named,
    word_frequencies,
    words_at,
)
from thesaurus.experiments.evaluate import collocation_overlap, require_words, word_overlap
from thesaurus.pipeline.build import Build
from thesaurus.pipeline.score import gather
from thesaurus.readers.gold import read_gold
from thesaurus.scoring.scores import Evidence
from thesaurus.scoring.words.candidates import Candidates
from thesaurus.scoring.words.features import Features
from thesaurus.scoring.words.rank import Synonyms, learned_scores, pairs_to_score, ranked_learned
from thesaurus.scoring.words.ranker import Ranker, fingerprint
from thesaurus.settings import Settings
from thesaurus.store import file
from thesaurus.store.write import sources

FOLDS = 5
LEAST_WORDS = 20  # that have a right answer among their candidates
LEAST_PAIRS = 10  # that the method scores


@dataclass(frozen=True)
class Tuning:
    evaluation: Evaluation  # of "before", and of "after" by cross-validation
    examples: int  # the words or pairs that were fitted on
    threshold: float | None = None  # for collocations

    @property
    def helps(self) -> bool:
        """Whether the cross-validated figures beat those before. If not, nothing was changed."""
        before, after = (
            sum(
                group.size * group.figures.get(figure, 0)
                for name, group in result.groups.items()
                for figure in ("P@1", "P@5", "F")
                if is_total(name)
            )
            for result in self.evaluation.results
        )
        return after > before


class Examples(NamedTuple):
    features: dict[str, np.ndarray]
    right: np.ndarray
    queries: np.ndarray  # for each example, which of the gold's words or pairs it belongs to


class _Language(NamedTuple):
    candidates: Candidates
    words: np.ndarray
    others: np.ndarray
    examples: Examples


def tune(
    build: Build,
    gold: Path | None,
    *,
    lang: str | None = None,
    encoding: str | None = None,
    reset: bool = False,
) -> Tuning | None:
    """Fit to the gold, and keep the result if it helps; or with `reset`, undo all tuning."""
    if reset == bool(gold):
        raise ThesaurusError("Give tune either a gold list or --reset.")
    if not gold:
        build.commit(
            replace(build.stored_settings, collocation_threshold=0.0), about={"ranker": None}
        )
        return None
    settings, listed = build.stored_settings, read_gold(gold, lang, encoding)
    if isinstance(listed, RatedGold):
        raise ThesaurusError(
            f"{gold} holds ratings, which only eval can use. Give tune words with their synonyms, "
            "or judged pairs of collocations."
        )
    about: dict[str, Any] = {}
    with closing(file.connect(build.path)) as db, build.progress.task("Fitting"):
        evidence = replace(gather(db, sources.ready(db), settings), jobs=build.workers.jobs)
        frequencies = word_frequencies(evidence, settings)
        require_words(build.path, frequencies)
        if isinstance(listed, WordGold):
            words = settle_words(listed, frequencies, settings.min_frequency)
            tuning, ranker = _tune_words(evidence, settings, words, frequencies)
            settings, about = replace(settings, method="learned"), {"ranker": ranker.dump()}
        else:
            judged = settle_pairs(listed, frequencies)
            tuning = _tune_threshold(evidence, settings, judged)
            settings = settings.changed({"collocation_threshold": tuning.threshold})
    del evidence  # scoring gathers its own, and two would double the memory
    if tuning.helps:
        build.commit(settings, about=about)
    return tuning


def word_examples(evidence: Evidence, settings: Settings, gold: WordGold) -> Examples:
    """Every candidate of the gold's words. `queries` counts its distinct words, in its order."""
    gold = settle_words(gold, word_frequencies(evidence, settings), settings.min_frequency)
    return _joined([part.examples for part in _languages(evidence, settings, _right_keys(gold))])


def collocation_examples(evidence: Evidence, settings: Settings, gold: CollocationGold) -> Examples:
    """The pairs whose sides are both collocations here. `queries` indexes `gold.pairs`."""
    gold = settle_pairs(gold, word_frequencies(evidence, settings))
    parts = []
    for scores, found, located in asked_collocations(evidence, settings, gold.pairs):
        indices, first, second = located[:, np.unique(located[0], return_index=True)[1]]
        if translated := scores.collocations.translate(found):
            features = scores.collocations.features(found, translated, first, second)
            parts.append(Examples(features, np.array(gold.synonymous)[indices], indices))
    return _joined(parts)


def _joined(parts: Sequence[Examples]) -> Examples:
    if not parts:
        return Examples({}, np.zeros(0, bool), np.zeros(0, int))
    features, right, queries = zip(*parts, strict=True)
    joined = {name: np.concatenate([part[name] for part in features]) for name in features[0]}
    return Examples(joined, np.concatenate(right), np.concatenate(queries))


def _right_keys(gold: WordGold) -> dict[Word, set[tuple[str, ...]]]:
    keys: dict[Word, set[tuple[str, ...]]] = {}
    for query, synonyms in gold.synonyms.items():
        keys.setdefault(query.word, set()).update(map(match_key, synonyms))
    return keys


def _languages(
    evidence: Evidence, settings: Settings, keys: Mapping[Word, Collection[tuple[str, ...]]]
) -> Iterator[_Language]:
    numbers = {word: number for number, word in enumerate(keys)}
    for scores, wanted in asked_words(evidence, settings, keys):
        words, others = pairs_to_score(scores.candidates, wanted)
        if len(words):
            asked = words_at(scores.vocab, words)
            answers = map(match_key, scores.vocab.lemma_column[others].tolist())
            examples = Examples(
                Features(scores.candidates, evidence.jobs).of(words, others),
                np.array([key in keys[word] for word, key in zip(asked, answers, strict=True)]),
                np.array([numbers[word] for word in asked]),
            )
            yield _Language(scores.candidates, words, others, examples)


def _tune_words(
    evidence: Evidence, settings: Settings, gold: WordGold, frequencies: Mapping[Word, int]
) -> tuple[Tuning, Ranker]:
    keys, learned = _right_keys(gold), replace(settings, method="learned")
    parts = list(_languages(evidence, learned, keys))
    features, right, queries = _joined([part.examples for part in parts])
    if (usable := len(np.unique(queries[right]))) < LEAST_WORDS:
        raise ThesaurusError(
            f"Only {usable} of the {len(keys):,} words in {gold.name} have a listed synonym among "
            f"their candidates, and tuning needs {LEAST_WORDS}. List more words that occur in the "
            "translated sources, in their dictionary forms."
        )

    def only(rows: np.ndarray) -> dict[str, np.ndarray]:
        return {name: values[rows] for name, values in features.items()}

    shipped, held_out = Ranker.load(), np.zeros(len(right), np.float32)
    with threadpool_limits(1):  # the batches are too small to share out
        for held in _folds(queries):
            held_out[held] = learned_scores(shipped.refit(only(~held), right[~held]), only(held))
        ranker = shipped.refit(features, right)
    words = list(keys)
    fitted = {fingerprint(*words[number]) for number in np.unique(queries)}
    ranker = replace(ranker, fitted_on=sorted(fitted.union(shipped.fitted_on)))

    notes = word_overlap(evidence.ranker, words)
    if settings == learned:
        before = _listings(parts, learned_scores(evidence.ranker, features))
    else:
        before = FreshAnswers(evidence, settings).listings(words)
        notes.append(
            f"The method was {settings.method}, which has no weights. Tuning is for learned."
        )
    after = Trial("after", asdict(learned), _listings(parts, held_out))
    evaluation = judge_words(gold, frequencies, [Trial("before", asdict(settings), before), after])
    evaluation.notes.extend(notes)
    return Tuning(evaluation, len(fitted)), ranker


def _listings(parts: Sequence[_Language], scores: np.ndarray) -> Listings:
    """What lookups would list, if the examples had these scores."""
    listings: dict[Word, Sequence[tuple[str, float]]] = {}
    ends = np.cumsum([len(part.words) for part in parts])
    for part, own in zip(parts, np.split(scores, ends[:-1]), strict=True):
        kept = ranked_learned(part.candidates, Synonyms(part.words, part.others, own))
        listings.update(named(part.candidates.vocab, kept))
    return listings


def _tune_threshold(evidence: Evidence, settings: Settings, gold: CollocationGold) -> Tuning:
    before = FreshAnswers(evidence, settings).verdicts(gold.pairs)
    scores, right = before.scores, np.array(gold.synonymous)
    scored = np.flatnonzero(~np.isnan(scores))
    if len(scored) < LEAST_PAIRS or len(set(right[scored])) < 2:
        raise ThesaurusError(
            f"{len(scored)} of the {len(right):,} pairs in {gold.name} are candidates of "
            f"{settings.collocation_method} here, {right[scored].sum()} of them synonymous. Tuning "
            f"needs {LEAST_PAIRS}, some synonymous and some not. Judge more pairs of collocations "
            "that occur in the sources."
        )

    def threshold(kept: np.ndarray) -> float:
        # As a setting, 0 would mean the method's own.
        return max(round(best_threshold(scores[kept], right[kept]), 7), 1e-7)

    accepted = np.zeros(len(right), bool)
    # Numbered with the scored pairs first, so that every fold has its share of them.
    for held in _folds(np.arange(len(right)) + len(right) * np.isnan(scores)):
        accepted[held] = scores[held] >= threshold(~held)
    chosen = threshold(np.ones(len(right), bool))
    tuned = replace(settings, collocation_threshold=chosen)
    after = Trial("after", asdict(tuned), Verdicts(scores, accepted))
    evaluation = judge_collocations(gold, [Trial("before", asdict(settings), before), after])
    if settings.collocation_method == "combined":
        evaluation.notes.extend(collocation_overlap(gold.pairs))
    return Tuning(evaluation, len(scored), chosen)


def _folds(queries: np.ndarray) -> Iterator[np.ndarray]:
    """Masks that each hold out every fifth query whole, with all of its examples."""
    folds = np.unique(queries, return_inverse=True)[1] % FOLDS
    return (folds == fold for fold in range(FOLDS))
