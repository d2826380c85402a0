"""Fit the word ranker that ships on words-dev.tsv, and print its cross-validated figures.

One ranker serves every mix of evidence, so it is fitted on many. No wordnet is among them.
"""

import json
from dataclasses import replace
from functools import cache

import builds
import numpy as np
from threadpoolctl import threadpool_limits

from thesaurus.arrays.tally import Tally, add_up
from thesaurus.experiments.answers import word_frequencies
from thesaurus.experiments.tune import Examples, word_examples
from thesaurus.pipeline.score import gather
from thesaurus.readers.gold import read_gold
from thesaurus.scoring import sparse
from thesaurus.scoring.background import Knowledge, with_general_words
from thesaurus.scoring.words import ranker
from thesaurus.scoring.words.rank import learned_scores
from thesaurus.settings import Settings
from thesaurus.store import file
from thesaurus.store.write import sources

FOLDS = 5
THRESHOLDS = (0.1, 0.3, 0.5, 0.7)
# Every nth pair of the words build; what is added to it or taken away; and its weight in the fit.
MIXES = [
    (1, "", 3),
    (4, "", 1),
    (13, "", 1),
    (40, "", 1),
    (26, "", 0),
    (1, "dictionaries encoder", 1),
    (13, "dictionaries encoder", 1),
    (13, "dictionaries", 1),
    (13, "encoder", 1),
    (40, "corpus", 1),
    (40, "corpus dictionaries encoder", 1),
    (1, "monolingual dictionaries encoder", 1),
    (1, "monolingual encoder", 2),
    (13, "monolingual dictionaries encoder", 1),
]


@cache
def evidence_of(path, only=None):
    db = file.connect(path)  # the vectors are read later
    used = [s for s in sources.ready(db) if s.kind != "wordnet" and (not only or s.name in only)]
    return gather(db, used, Settings())


def mixed(data, work, every, parts):
    """The evidence that a build of this mix would have."""
    tally = evidence_of(builds.words(data, work, every)).tally
    enriched = evidence_of(builds.enriched(builds.words(data, work), work))
    if "monolingual" in parts:
        linking = ("terms", "links", "translated")
        tally = Tally(
            tally.axes, {k: m for k, m in tally.matrices.items() if k.name not in linking}
        )
    general = {
        "dictionaries": enriched.knowledge.tally,
        "corpus": evidence_of(builds.words(data, work, 4)).tally,
    }
    knowledge = Knowledge(
        add_up(counts for name, counts in general.items() if name in parts),
        enriched.knowledge.encoded if "encoder" in parts else lambda _: ([], None),
    )
    tally = with_general_words(tally, knowledge, Settings().background_words)
    return replace(enriched, tally=tally, contexts=tally, knowledge=knowledge, jobs=2)


def rows_of(examples, wanted):
    features = {name: values[wanted] for name, values in examples.features.items()}
    return Examples(features, examples.right[wanted], examples.queries[wanted])


def fit(sets, wanted):
    """On the pairs of the wanted gold words, from every mix."""
    parts = [rows_of(examples, wanted[examples.queries]) for examples in sets]
    features = {
        name: np.concatenate(
            [p.features.get(name, np.zeros(len(p.right))) for p in parts], dtype=np.float32
        )
        for name in dict.fromkeys(name for part in parts for name in part.features)
    }
    return ranker.Ranker.fit(features, np.concatenate([part.right for part in parts]))


def precisions(examples, scores, groups):
    """Of the words that occur three times or more."""
    place = sparse.ranks(examples.queries, scores)
    hit = examples.right & (scores >= Settings().min_score)
    cells = []
    for name, member in groups.items():
        if member[examples.queries].any():
            hits = hit & member[examples.queries]
            at = (100 * (hits & (place < k)).sum() / k / member.sum() for k in (1, 5))
            cells.append("{} {:.1f} / {:.1f}".format(name, *at))
    return "; ".join(cells)


def calibration(right, scores):
    return " ".join(f"{100 * right[scores >= least].mean():.0f}%" for least in THRESHOLDS)


def main(data, work):
    gold = read_gold(data / "gold" / "words-dev.tsv")
    words = [query.word for query in gold.synonyms]
    english = np.array([word.lang == "en" for word in words])
    particle = np.array(["particle" in query.group for query in gold.synonyms])
    groups = {"de particle verbs": particle, "de": ~english, "en": english}

    sets, training, occurring = {}, [], {}
    for every, parts, weight in MIXES:
        name, evidence = f"1/{every} {parts}".strip(), mixed(data, work, every, parts.split())
        sets[name] = word_examples(evidence, Settings(), gold)
        training += [sets[name]] * weight
        counts = word_frequencies(evidence, Settings())
        occurring[name] = np.array([counts.get(word, 0) >= 3 for word in words])
    # Other pivot languages and the user's own dictionaries shift the features too.
    for only in None, ("debates", "cedict"):
        found = word_examples(evidence_of(builds.collocations(data, work), only), Settings(), gold)
        training.append(rows_of(found, english[found.queries]))
    evidence_of.cache_clear()

    fold = np.random.default_rng(0).permutation(len(words)) % FOLDS
    held_out = {name: np.zeros(len(examples.right)) for name, examples in sets.items()}
    for number in range(FOLDS):
        weights = fit(training, fold != number)
        for name, examples in sets.items():
            held = fold[examples.queries] == number
            held_out[name][held] = learned_scores(weights, rows_of(examples, held).features)
    print(f"P@1 / P@5, cross-validated by word; and the right pairs from scores {THRESHOLDS}")
    for name, examples in sets.items():
        asked = {group: member & occurring[name] for group, member in groups.items()}
        figures = precisions(examples, held_out[name], asked)
        print(f"  {name}: {figures}; {calibration(examples.right, held_out[name])}")

    fitted_on = sorted(ranker.fingerprint(*word) for word in words)
    weights = replace(fit(training, np.ones(len(words), bool)), fitted_on=fitted_on)
    ranker.SHIPPED.write_text(json.dumps(weights.dump(), separators=(",", ":")) + "\n")


if __name__ == "__main__":
    options = builds.parser(__doc__).parse_args()
    with threadpool_limits(1):
        main(options.data, options.work)
