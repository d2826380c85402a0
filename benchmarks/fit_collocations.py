"""Fit the collocation weights that ship, and print their cross-validated figures.

They see collocations-dev.tsv alone. Each fold chooses its own features.
"""

import json
from contextlib import closing
from dataclasses import replace

import builds
import numpy as np
from sklearn.linear_model import LogisticRegression

from thesaurus.arrays.tally import Tally
from thesaurus.evaluation.metrics import pair_figures
from thesaurus.experiments.answers import asked_collocations
from thesaurus.experiments.evaluate import pair_fingerprint
from thesaurus.pipeline.score import gather
from thesaurus.readers.gold import read_gold
from thesaurus.scoring.collocations import pairs
from thesaurus.settings import Settings
from thesaurus.store import file
from thesaurus.store.write import sources

FOLDS, SHUFFLES = 10, 5


def fit(features, right, wanted):
    """Logistic regression on the wanted pairs, with the features that the lasso keeps."""
    table = np.column_stack(list(features.values())).astype(float)[wanted]
    mean, scale = table.mean(axis=0), table.std(axis=0) + 1e-9
    table = (table - mean) / scale
    lasso = LogisticRegression(C=0.5, l1_ratio=1, solver="liblinear", random_state=0)
    chosen = np.flatnonzero(lasso.fit(table, right[wanted]).coef_[0])
    model = LogisticRegression(C=0.15).fit(table[:, chosen], right[wanted])
    weights = model.coef_[0] / scale[chosen]
    named = dict(zip(np.array(list(features))[chosen].tolist(), weights, strict=True))
    named["bias"] = model.intercept_[0] - weights @ mean[chosen]
    return {name: round(float(weight), 4) for name, weight in named.items()}


def cross_validate(evidence, gold):
    """Print the figures for one mix of evidence, and return its model's name and weights."""
    groups, parts = [], []
    for scores, found, located in asked_collocations(evidence, Settings(), gold.pairs):
        scorer = scores.collocations
        indices, first, second = located[:, np.unique(located[0], return_index=True)[1]]
        groups.append((scorer, found, indices, first, second))
        parts.append(scorer.features.of(found, scorer.translate(found), first, second))
    features = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    queries, synonymous = np.concatenate([g[2] for g in groups]), np.array(gold.synonymous)
    relations = np.array([pair.relation for pair in gold.pairs])
    subsets = {"all": relations != "", **{name: relations == name for name in np.unique(relations)}}
    runs = []
    for seed in range(SHUFFLES):
        fold = np.random.default_rng(seed).permutation(len(queries)) % FOLDS
        odds, scores = np.full((2, len(gold.pairs)), np.nan)
        for held in (fold == number for number in range(FOLDS)):
            weights = fit(features, synonymous[queries], ~held)
            odds[queries[held]] = pairs.log_odds(features, weights)[held]
        for scorer, found, indices, first, second in groups:
            scores[indices] = scorer.scores(found, first, second, odds[indices])
        accepted = scores >= pairs.THRESHOLDS["combined"]
        runs.append(pair_figures(scores, accepted, synonymous, 1.0 * np.array([*subsets.values()])))
    print(name := pairs.model_name(features))
    for row, subset in enumerate(subsets):
        means = (
            f"{figure} {np.mean([run[figure][row] for run in runs]):.1f}" for figure in runs[0]
        )
        print(f"  {subset}:", *means)
    return name, fit(features, synonymous[queries], slice(None))


def without_translations(evidence):
    """As if the text were all in one language."""
    bilingual = ("terms", "links", "dictionary", "translated")
    kept = {key: m for key, m in evidence.tally.matrices.items() if key.name not in bilingual}
    tally = Tally(evidence.tally.axes, kept)
    return replace(evidence, tally=tally, contexts=tally)


def fit_collocations(gold, paths):
    models = {}
    for path in paths:
        with closing(file.connect(path)) as db:
            evidence = gather(db, sources.ready(db), Settings())
            models.update(
                cross_validate(e, gold) for e in (evidence, without_translations(evidence))
            )
    fitted_on = sorted(map(pair_fingerprint, gold.pairs))
    pairs.WEIGHTS.write_text(json.dumps({"models": models, "fitted_on": fitted_on}) + "\n")


if __name__ == "__main__":
    options = builds.parser(__doc__).parse_args()
    judged = read_gold(options.data / "gold" / "collocations-dev.tsv")
    build = builds.collocations(options.data, options.work)
    fit_collocations(judged, [build, builds.enriched(build, options.work)])
