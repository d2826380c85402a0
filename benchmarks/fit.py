"""Fit the weights that ship, and print their cross-validated figures.

The word ranker sees words-dev.tsv alone, and the collocation weights collocations-dev.tsv alone.
"""

import json
from contextlib import closing
from dataclasses import replace

import builds
import numpy as np
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from thesaurus.experiments.evaluate import pair_fingerprint
from thesaurus.experiments.tune import collocation_examples, word_examples
from thesaurus.pipeline.score import gather
from thesaurus.readers.gold import read_gold
from thesaurus.scoring import sparse
from thesaurus.scoring.collocations import pairs
from thesaurus.scoring.words import ranker
from thesaurus.scoring.words.rank import learned_scores
from thesaurus.settings import Settings
from thesaurus.store import file
from thesaurus.store.write import sources

FOLDS = 5
THRESHOLDS = (0.1, 0.3, 0.5, 0.7)


def evidence_of(path, only=None):
    with closing(file.connect(path)) as db:
        used = [source for source in sources.ready(db) if not only or source.name in only]
        return replace(gather(db, used, Settings()), jobs=2)


def rows_of(examples, wanted):
    return {name: values[wanted] for name, values in examples.features.items()}


def fit(sets, wanted):
    """On the pairs of the wanted gold words, from every build."""
    parts = [rows_of(e, wanted[e.queries]) for e in sets]
    features = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return ranker.Ranker.fit(features, np.concatenate([e.right[wanted[e.queries]] for e in sets]))


def precisions(examples, scores, groups):
    place = sparse.ranks(examples.queries, scores)
    hit = examples.right & (scores >= Settings().min_score)
    cells = []
    for name, member in groups.items():
        at = [
            (hit & (place < k))[member[examples.queries]].sum() / k / member.sum() for k in (1, 5)
        ]
        cells.append(f"{name} {100 * at[0]:.1f} / {100 * at[1]:.1f}")
    return "; ".join(cells)


def calibration(right, scores):
    return "; ".join(
        f">= {t}: {100 * right[scores >= t].mean():.0f}% of {(scores >= t).sum()}"
        for t in THRESHOLDS
    )


def fit_words(data, work):
    gold = read_gold(data / "gold" / "words-dev.tsv")
    queries = list(gold.synonyms)
    english = np.array([query.word.lang == "en" for query in queries])
    particle = np.array(["particle" in query.group for query in queries])
    groups = {"de particle verbs": particle, "de": ~english, "en": english}

    # Small corpora, added text and dictionaries all shift the features, so each is in the mix.
    mixed = builds.collocations(data, work)
    origins = {f"1/{n} of words": (builds.words(data, work, n), None) for n in (1, 4, 13, 40)}
    origins |= {"collocations": (mixed, None), "dictionary": (mixed, {"debates", "cedict"})}
    sets = {}
    for name, (path, only) in origins.items():
        found = word_examples(evidence_of(path, only), Settings(), gold)
        new = english[found.queries] | (path != mixed)
        sets[name] = type(found)(rows_of(found, new), found.right[new], found.queries[new])
    training = [*sets.values(), *[sets["1/1 of words"]] * 3]  # or the others would outweigh it
    sets["1/26 of words"] = word_examples(
        evidence_of(builds.words(data, work, 26)), Settings(), gold
    )

    fold = np.random.default_rng(0).permutation(len(queries)) % FOLDS
    held_out = {name: np.zeros(len(examples.right)) for name, examples in sets.items()}
    for number in range(FOLDS):
        weights = fit(training, fold != number)
        for name, examples in sets.items():
            held = fold[examples.queries] == number
            held_out[name][held] = learned_scores(weights, rows_of(examples, held))
    print("P@1 / P@5, cross-validated by word")
    for name, examples in sets.items():
        asked = {
            group: member for group, member in groups.items() if member[examples.queries].any()
        }
        print(f"  {name}: {precisions(examples, held_out[name], asked)}")
    whole, small = sets["1/1 of words"], sets["1/13 of words"]
    on_german = learned_scores(fit(training, ~english), whole.features)
    print(f"  fitted on German alone: {precisions(whole, on_german, {'en': english})}")
    print("Pairs that the gold lists, by least score")
    print(f"  words build: {calibration(whole.right, held_out['1/1 of words'])}")
    rare = small.features["word_frequency"] < np.log1p(14.5)
    print(
        f"  1/13, 3 to 14 times: {calibration(small.right[rare], held_out['1/13 of words'][rare])}"
    )

    fitted_on = sorted(ranker.fingerprint(*query.word) for query in queries)
    weights = replace(fit(training, np.ones(len(queries), bool)), fitted_on=fitted_on)
    ranker.SHIPPED.write_text(json.dumps(weights.dump(), separators=(",", ":")) + "\n")


def logistic(features, right):
    table = np.column_stack(list(features.values())).astype(float)
    mean, scale = table.mean(axis=0), table.std(axis=0)
    model = LogisticRegression(C=0.3).fit((table - mean) / scale, right)
    weights = model.coef_[0] / scale
    named = {
        "bias": model.intercept_[0] - weights @ mean,
        **dict(zip(features, weights, strict=True)),
    }
    return {name: round(float(weight), 4) for name, weight in named.items()}


def fit_collocations(data, work):
    gold = read_gold(data / "gold" / "collocations-dev.tsv")
    examples = collocation_examples(evidence_of(builds.collocations(data, work)), Settings(), gold)
    right, scores = examples.right, np.zeros(len(examples.right))
    fold = np.random.default_rng(0).permutation(len(right)) % (2 * FOLDS)
    for held in (fold == number for number in range(2 * FOLDS)):
        weights = logistic(rows_of(examples, ~held), right[~held])
        scores[held] = pairs.combine(rows_of(examples, held), weights)
    positives, accepted = sum(gold.synonymous), scores >= pairs.THRESHOLDS["combined"]
    found, running = right[accepted].sum(), right[np.argsort(-scores)].cumsum()
    at_64 = (running / np.arange(1, len(right) + 1))[running >= 0.64 * positives].max()
    print(
        f"Collocations, cross-validated: P {100 * found / accepted.sum():.1f}"
        f" R {100 * found / positives:.1f} F {200 * found / (accepted.sum() + positives):.1f}"
        f" P at recall 64 {100 * at_64:.1f}\n  {calibration(right, scores)}"
    )
    fitted_on = sorted(map(pair_fingerprint, gold.pairs))
    shipped = {"weights": logistic(examples.features, right), "fitted_on": fitted_on}
    pairs.WEIGHTS.write_text(json.dumps(shipped) + "\n")


if __name__ == "__main__":
    options = builds.parser(__doc__).parse_args()
    with threadpool_limits(1):
        fit_words(options.data, options.work)
        fit_collocations(options.data, options.work)
