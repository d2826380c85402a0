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
from thesaurus.scoring.words.domain import own_weights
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
    queries: np.ndarray  # for each example, the number of the word that it is a candidate of
    own_weights: np.ndarray

    def only(self, rows: np.ndarray) -> "Examples":
        """The examples that a mask or a list of indices picks."""
        features = {name: values[rows] for name, values in self.features.items()}
        return Examples(features, *(array[rows] for array in self[1:]))

    def scores(self, ranker: Ranker) -> np.ndarray:
        return learned_scores(ranker, self.features, self.own_weights)


class LanguageExamples(NamedTuple):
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


def joined(parts: Sequence[Examples]) -> Examples:
    """All of them as one. A feature that some lack is 0 there."""
    parts = parts or [Examples({}, np.zeros(0, bool), np.zeros(0, int), np.zeros(0))]
    features = {
        name: np.concatenate(
            [part.features.get(name, np.zeros(len(part.right))) for part in parts], dtype=np.float32
        )
        for name in dict.fromkeys(name for part in parts for name in part.features)
    }
    return Examples(features, *map(np.concatenate, zip(*(part[1:] for part in parts), strict=True)))


def right_keys(gold: WordGold) -> dict[Word, set[tuple[str, ...]]]:
    keys: dict[Word, set[tuple[str, ...]]] = {}
    for query, synonyms in gold.synonyms.items():
        keys.setdefault(query.word, set()).update(map(match_key, synonyms))
    return keys


def word_examples(
    evidence: Evidence, settings: Settings, keys: Mapping[Word, Collection[tuple[str, ...]]]
) -> Iterator[LanguageExamples]:
    """Every candidate of each word, language by language, with whether its key is listed."""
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
                own_weights(scores.vocab)[words],
            )
            yield LanguageExamples(scores.candidates, words, others, examples)


def _tune_words(
    evidence: Evidence, settings: Settings, gold: WordGold, frequencies: Mapping[Word, int]
) -> tuple[Tuning, Ranker]:
    keys, learned = right_keys(gold), replace(settings, method="learned")
    parts = list(word_examples(evidence, learned, keys))
    examples = joined([part.examples for part in parts])
    features, right, queries, _ = examples
    if (usable := len(np.unique(queries[right]))) < LEAST_WORDS:
        raise ThesaurusError(
            f"Only {usable} of the {len(keys):,} words in {gold.name} have a listed synonym among "
            f"their candidates, and tuning needs {LEAST_WORDS}. List more words that occur in the "
            "translated sources, in their dictionary forms."
        )

    shipped, held_out = Ranker.load(), np.zeros(len(right), np.float32)
    with threadpool_limits(1):  # the batches are too small to share out
        for held in _folds(queries):
            held_out[held] = examples.only(held).scores(shipped.refit(*examples.only(~held)[:2]))
        ranker = shipped.refit(features, right)
    words = list(keys)
    fitted = {fingerprint(*words[number]) for number in np.unique(queries)}
    ranker = replace(ranker, fitted_on=sorted(fitted.union(shipped.fitted_on)))

    notes = word_overlap(evidence.ranker, words)
    if settings == learned:
        before = _listings(parts, examples.scores(evidence.ranker))
    else:
        before = FreshAnswers(evidence, settings).listings(words)
        notes.append(
            f"The method was {settings.method}, which has no weights. Tuning is for learned."
        )
    after = Trial("after", asdict(learned), _listings(parts, held_out))
    evaluation = judge_words(gold, frequencies, [Trial("before", asdict(settings), before), after])
    evaluation.notes.extend(notes)
    return Tuning(evaluation, len(fitted)), ranker


def _listings(parts: Sequence[LanguageExamples], scores: np.ndarray) -> Listings:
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
