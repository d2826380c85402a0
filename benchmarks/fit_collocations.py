"""Fit the collocation weights that ship, and print their cross-validated figures.

They see collocations-dev.tsv alone.
"""

import json
from contextlib import closing

import builds
import numpy as np
from sklearn.linear_model import LogisticRegression

from thesaurus.evaluation.metrics import pair_figures
from thesaurus.experiments.evaluate import pair_fingerprint
from thesaurus.experiments.tune import collocation_examples
from thesaurus.pipeline.score import gather
from thesaurus.readers.gold import read_gold
from thesaurus.scoring.collocations import pairs
from thesaurus.settings import Settings
from thesaurus.store import file
from thesaurus.store.write import sources

FOLDS = 10


def rows_of(features, wanted):
    return {name: values[wanted] for name, values in features.items()}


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
    with closing(file.connect(builds.collocations(data, work))) as db:
        evidence = gather(db, sources.ready(db), Settings())
    features, right, queries = collocation_examples(evidence, Settings(), gold)
    scores = np.full(len(gold.pairs), np.nan)
    fold = np.random.default_rng(0).permutation(len(right)) % FOLDS
    for held in (fold == number for number in range(FOLDS)):
        weights = logistic(rows_of(features, ~held), right[~held])
        scores[queries[held]] = pairs.combine(rows_of(features, held), weights)
    accepted = scores >= pairs.THRESHOLDS["combined"]
    figures = pair_figures(scores, accepted, np.array(gold.synonymous), np.ones((1, len(scores))))
    print("Cross-validated:", *(f"{name} {value[0]:.1f}" for name, value in figures.items()))
    fitted_on = sorted(map(pair_fingerprint, gold.pairs))
    shipped = {"weights": logistic(features, right), "fitted_on": fitted_on}
    pairs.WEIGHTS.write_text(json.dumps(shipped) + "\n")


if __name__ == "__main__":
    options = builds.parser(__doc__).parse_args()
    fit_collocations(options.data, options.work)
