"""Fit the weights of a lookup in its sentence to SWORDS, and cross-validate them by word.

    python benchmarks/fit_context.py THESAURUS swords-dev.jsonl [--save]

The thesaurus needs English, a wordnet and both models. One logistic model is fitted for each mix
of knowledge that a file can have. The figures are strict F at 10 (Lee et al. 2021).
"""

import argparse
import json
import zlib
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from thesaurus.query.context import marked
from thesaurus.query.context.features import Candidates, Features, substituted
from thesaurus.query.context.inflect import inflector
from thesaurus.query.context.knowledge import knowledge_of
from thesaurus.query.context.lookup import WEIGHTS, Weights, best, fit, inputs, shortlist
from thesaurus.query.context.occurrence import find_occurrence
from thesaurus.query.find import Finder
from thesaurus.query.lookup import reading
from thesaurus.store import file

FOLDS = 5
CONCEIVABLE, ACCEPTABLE = 0.1, 0.501  # the share of raters who took a substitute
FAMILIES = ("lists", "wordnet", "vectors", "encoder", "masked")
MIXES = [
    ("lists", *wordnet, *FAMILIES[2:end]) for wordnet in ((), ("wordnet",)) for end in (2, 3, 4, 5)
]


@dataclass
class Item:
    """A word in its sentence, with its candidates."""

    shares: dict[str, float]
    lemma: str = ""
    words: list[str] = field(default_factory=list)
    families: dict[str, Features] = field(default_factory=dict)

    def within(self, mix: tuple[str, ...]) -> "Item":
        return replace(self, families={f: self.families[f] for f in mix if f in self.families})


def gather(path: Path, gold: Path) -> tuple[list[Item], list[Item]]:
    """Each item with all its candidates, and with the shortlist that the encoder has read."""
    with closing(file.connect(path)) as db:
        finder, items, places = Finder(db), [], []
        knowledge = knowledge_of(finder, "en")
        for row in map(json.loads, gold.read_text("utf-8").splitlines()):
            item, sentence = Item(row["substitutes"]), marked(row["text"])
            if occurrence := find_occurrence(finder, sentence, "en", None):
                plain = reading(finder, occurrence.entry, None, 0)
                candidates = Candidates(db, knowledge, plain, sentence.word)
                item.lemma, item.words = occurrence.entry.word, candidates.words
                item.families = candidates.features(occurrence) if item.words else {}
            items.append(item)
            places.append((sentence, occurrence))
        short = list(items)
        for fold in range(FOLDS):  # no item's own gold has a say in its shortlist
            weights = train([i for i in items if fold_of(i) != fold], [])
            for n, (item, (sentence, occurrence)) in enumerate(zip(items, places, strict=True)):
                if item.words and fold_of(item) == fold:
                    kept, families = shortlist(item.families, weights)
                    words = [item.words[i] for i in kept]
                    inflect = inflector(occurrence.entry, sentence, occurrence.tag)
                    forms = [inflect(word) or word for word in words]
                    families |= substituted(knowledge, sentence, forms)
                    short[n] = replace(item, words=words, families=families)
    return items, short


def fold_of(item: Item) -> int:
    return zlib.crc32(item.lemma.encode()) % FOLDS


def train(items: list[Item], short: list[Item]) -> Weights:
    return {
        " ".join(mix): regress([i.within(mix) for i in rows if set(mix) <= set(i.families)])
        for mix in MIXES
        if (rows := short if "encoder" in mix else items)
    }


def regress(items: list[Item]) -> dict[str, float]:
    """Half of the target is being conceivable, and half grows with the share of raters."""
    tables = [inputs(item.families) for item in items]
    x = np.vstack([np.column_stack(list(table.values())) for table in tables])
    shares = np.array([item.shares.get(word.lower(), 0) for item in items for word in item.words])
    y = ((shares >= CONCEIVABLE) + (shares / 0.6).clip(max=1)) / 2
    mean, scale = x.mean(axis=0), x.std(axis=0).clip(0.1)
    model = LogisticRegression(C=0.02, solver="newton-cholesky").fit(
        np.tile((x - mean) / scale, (2, 1)), np.repeat([1, 0], len(y)), np.r_[y, 1 - y]
    )
    weights = model.coef_[0] / scale
    named = {
        "bias": model.intercept_[0] - weights @ mean,
        **dict(zip(tables[0], weights, strict=True)),
    }
    return {name: round(float(weight), 4) for name, weight in named.items()}


def cross_validate(items: list[Item], short: list[Item]) -> None:
    folds = [
        train(*([i for i in rows if fold_of(i) != fold] for rows in (items, short)))
        for fold in range(FOLDS)
    ]
    print(f"{'families':38}acceptable  conceivable  first conceivable  answers")
    for mix in MIXES:
        answers = []
        for item in short if "encoder" in mix else items:
            fits = fit(item.within(mix).families, folds[fold_of(item)]) if item.words else []
            ranked = list(best(dict(zip(item.words, fits, strict=True))))[:10]
            answers.append({word.lower(): item.shares.get(word.lower(), 0) for word in ranked})
        first = np.mean([next(iter(a.values()), 0) >= CONCEIVABLE for a in answers])
        acceptable, conceivable = (f_score(items, answers, s) for s in (ACCEPTABLE, CONCEIVABLE))
        count = np.mean(list(map(len, answers)))
        print(f"{' '.join(mix):38}{acceptable:10.1f}{conceivable:13.1f}{first:19.1%}{count:9.1f}")


def f_score(items: list[Item], answers: list[dict[str, float]], least: float) -> float:
    hits = sum(share >= least for answer in answers for share in answer.values())
    wanted = sum(min(sum(s >= least for s in item.shares.values()), 10) for item in items)
    return 200 * hits / (wanted + sum(map(len, answers)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("thesaurus", type=Path)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--save", action="store_true", help="replace the shipped weights")
    args = parser.parse_args()
    items, short = gather(args.thesaurus, args.gold)
    cross_validate(items, short)
    if args.save:
        WEIGHTS.write_text(json.dumps(train(items, short), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
