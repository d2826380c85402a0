"""Fit the word ranker that ships on words-dev.tsv, and print its cross-validated figures.

One ranker serves every mix of evidence, so it is fitted on many. No wordnet is among them.
"""

import csv
import json
from collections import defaultdict
from dataclasses import replace
from functools import cache

import builds
import numpy as np
from threadpoolctl import threadpool_limits

from thesaurus.arrays.tally import Tally, add_up
from thesaurus.data.gold import Word, match_key
from thesaurus.experiments.answers import word_frequencies, words_at
from thesaurus.experiments.tune import joined, right_keys, word_examples
from thesaurus.pipeline.score import gather
from thesaurus.readers.gold import read_gold
from thesaurus.scoring import sparse
from thesaurus.scoring.background import Knowledge, with_general_words
from thesaurus.scoring.words import ranker
from thesaurus.scoring.words.domain import own_features
from thesaurus.settings import Settings
from thesaurus.store import file
from thesaurus.store.write import sources

FOLDS = 5
SAMPLE, OPPOSITES_WEIGHT = 5000, 4
THRESHOLDS = (0.1, 0.3, 0.5, 0.7)
# Every nth pair of the words build; what is added to it or taken away; and its weight in the fit.
MIXES = [
    (1, "", 4),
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
        enriched.knowledge.encoded if "encoder" in parts else lambda _: None,
    )
    tally = with_general_words(tally, knowledge, Settings().background_words)
    return replace(enriched, tally=tally, contexts=tally, knowledge=knowledge, jobs=2)


def examples_of(evidence, keys, opposites):
    """The candidates of the gold's words; and labelled pairs of other words, which come after.

    The gold has only words that are rich in synonyms. For a sample of the others, it still judges
    each candidate that it has, so the ranker also sees words such as "Monday".
    """
    pool = sorted(word_frequencies(evidence, Settings()).keys() - keys.keys())
    sample = [pool[i] for i in np.random.default_rng(0).permutation(len(pool))[:SAMPLE]]
    asked = keys | {word: () for word in [*opposites, *sample] if word not in keys}
    numbers = {word: number for number, word in enumerate(asked)}
    own, reverse, opposed = [], [], []
    for candidates, words, others, examples in word_examples(evidence, Settings(), asked):
        is_gold = examples.queries < len(keys)
        own.append(examples.only(is_gold))
        pairs = list(
            zip(*(words_at(candidates.vocab, ids) for ids in (words, others)), strict=True)
        )
        judged = np.flatnonzero(~is_gold & [other in keys for _, other in pairs])
        judges = [pairs[i] for i in judged]
        reverse.append(
            examples.only(judged)._replace(
                right=np.array(
                    [match_key(word.word) in keys[other] for word, other in judges], bool
                ),
                queries=np.array([numbers[other] for _, other in judges], int),
            )
        )
        is_opposite = [other.word in opposites.get(word, ()) for word, other in pairs]
        opposed.append(examples.only(np.array(is_opposite) & ~examples.right))
    return joined(own), joined(reverse + opposed * OPPOSITES_WEIGHT)


def fit(examples, wanted):
    return ranker.Ranker.fit(*examples.only(wanted)[:2])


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
    keys, opposites = right_keys(gold), defaultdict(set)
    with (data / "gold" / "opposites-en.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            opposites[Word(row["lang"], row["word"], row["pos"])].add(row["opposite"])
    # Half of them are left to measure by.
    opposites = dict(sorted(opposites.items())[::2])
    english = np.array([word.lang == "en" for word in keys])
    particle = np.array(["particle" in query.group for query in gold.synonyms])
    groups = {"de particle verbs": particle, "de": ~english, "en": english}

    sets, parts, occurring = {}, [], {}
    for every, mix, weight in MIXES:
        name, evidence = f"1/{every} {mix}".strip(), mixed(data, work, every, mix.split())
        sets[name], more = examples_of(evidence, keys, opposites)
        parts += [sets[name]] * weight + [more] * (bool(weight) + bool(mix))
        if mix.endswith("dictionaries encoder") and every == 13:  # as a domain's words are judged
            parts.append(sets[name]._replace(features=own_features(sets[name].features)))
        counts = word_frequencies(evidence, Settings())
        occurring[name] = np.array([counts.get(word, 0) >= 3 for word in keys])
    # Other pivot languages and the user's own dictionaries shift the features too.
    for only in None, ("debates", "cedict"):
        evidence = evidence_of(builds.collocations(data, work), only)
        found = [part.examples for part in word_examples(evidence, Settings(), keys)]
        parts += [examples.only(english[examples.queries]) for examples in found]
    evidence_of.cache_clear()
    training = joined(parts)

    def fold_of(examples):
        return examples.queries % FOLDS

    held_out = {name: np.zeros(len(examples.right)) for name, examples in sets.items()}
    for number in range(FOLDS):
        weights = fit(training, fold_of(training) != number)
        for name, examples in sets.items():
            held = fold_of(examples) == number
            held_out[name][held] = examples.only(held).scores(weights)
    print(f"P@1 / P@5, cross-validated by word; and the right pairs from scores {THRESHOLDS}")
    for name, examples in sets.items():
        asked = {group: member & occurring[name] for group, member in groups.items()}
        figures = precisions(examples, held_out[name], asked)
        print(f"  {name}: {figures}; {calibration(examples.right, held_out[name])}")

    fitted_on = sorted(ranker.fingerprint(*word) for word in keys)
    weights = replace(fit(training, slice(None)), fitted_on=fitted_on)
    ranker.SHIPPED.write_text(json.dumps(weights.dump(), separators=(",", ":")) + "\n")


if __name__ == "__main__":
    options = builds.parser(__doc__).parse_args()
    with threadpool_limits(1):
        main(options.data, options.work)
