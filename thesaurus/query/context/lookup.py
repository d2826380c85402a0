"""Ranking a marked word's candidates by how well they fit its sentence."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from thesaurus.data.entries import Lookup, Synonym
from thesaurus.query.context import Marked
from thesaurus.query.context.features import Candidates, Features, substituted
from thesaurus.query.context.inflect import inflector
from thesaurus.query.context.knowledge import knowledge_of
from thesaurus.query.context.occurrence import find_occurrence
from thesaurus.query.find import Finder
from thesaurus.query.lookup import checked, look_up, reading

Weights = Mapping[str, Mapping[str, float]]
WEIGHTS = Path(__file__).with_name("weights.json")  # written by benchmarks/fit_context.py
SHORTLIST = 24  # the candidates that the encoder reads in the sentence
LEAST_FIT, FEWEST = 0.15, 5  # poorer answers are given only to make up this number


def look_up_in_sentence(
    finder: Finder,
    marked: Marked,
    lang: str | None,
    pos: str | None,
    limit: int | None,
    min_score: float,
    suggest: bool = False,
) -> Lookup:
    """The one reading that the marked word has here, with its synonyms in order of fit."""
    rows, occurrence = checked(limit), find_occurrence(finder, marked, lang, pos)
    if not occurrence:
        return look_up(finder, marked.word, lang, pos, limit, min_score, suggest)
    entry, knowledge = occurrence.entry, knowledge_of(finder, occurrence.entry.lang)
    plain = reading(finder, entry, None, 0)
    candidates = Candidates(finder.db, knowledge, plain, marked.word)
    if not candidates.words:
        return Lookup(marked.word, (plain,), plain.reason)
    inflect = cache(inflector(entry, marked, occurrence.tag))
    places, families = shortlist(candidates.features(occurrence), _weights())
    words = [candidates.words[i] for i in places]
    if knowledge.encoder:
        families |= substituted(knowledge, marked, [inflect(w) or w for w in words])
    fits = dict(zip(words, fit(families, _weights()).tolist(), strict=True))
    accepted = [synonym.word for synonym in plain.synonyms if synonym.accepted]
    fits = dict.fromkeys(accepted, 1.0) | {w: f for w, f in best(fits).items() if w not in accepted}

    listed = {synonym.word: synonym for synonym in plain.synonyms}
    synonyms = []
    for rank, word in enumerate([w for w in fits if fits[w] >= min_score][:rows], 1):
        synonym = listed.get(word) or Synonym(
            word, 0, 0, 0, 0, False,
            background=candidates.entries[word].background,
            grounds=("wordnet",) * (word in candidates.in_wordnet),
            status=finder.statuses.label(entry.lang, word),
        )  # fmt: skip
        score = round(fits[word], 6)
        synonyms.append(replace(synonym, score=score, rank=rank, sense=1, inflected=inflect(word)))
    reason = None if synonyms else f"Nothing fits here with a score of {min_score:g} or more."
    answer = replace(plain, synonyms=tuple(synonyms), senses={}, sense_examples={}, reason=reason)
    return Lookup(marked.word, (answer,), reason)


def fit(families: Mapping[str, Features], weights: Weights) -> np.ndarray:
    """Each candidate's fit, from 0 to 1, by the logistic model for these families of features."""
    model = weights[" ".join(families)]
    return expit(model["bias"] + sum(model[name] * x for name, x in inputs(families).items()))


def inputs(families: Mapping[str, Features]) -> Features:
    """Each feature as it is, and as it stands against the other candidates."""
    own = {name: values for family in families.values() for name, values in family.items()}
    return own | {f"{name}, above the mean": values - values.mean() for name, values in own.items()}


def shortlist(
    families: Mapping[str, Features], weights: Weights
) -> tuple[np.ndarray, dict[str, Features]]:
    """The places of the candidates that fit best so far, and their features."""
    places = np.argsort(-fit(families, weights), kind="stable")[:SHORTLIST]
    return places, {
        family: {name: values[places] for name, values in features.items()}
        for family, features in families.items()
    }


def best(fits: Mapping[str, float]) -> dict[str, float]:
    """The words that are worth showing, the best first."""
    ranked = sorted(fits, key=lambda word: -fits[word])
    return {w: fits[w] for n, w in enumerate(ranked) if fits[w] >= LEAST_FIT or n < FEWEST}


@cache
def _weights() -> Weights:
    return json.loads(WEIGHTS.read_text("utf-8"))
