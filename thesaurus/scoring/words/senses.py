"""Senses: groups of a word's synonyms that are synonyms of each other, and of no other group."""

from dataclasses import dataclass

import numpy as np
from numba import njit

from thesaurus.scoring import sparse
from thesaurus.scoring.vocabulary import Vocabulary
from thesaurus.scoring.words.rank import Synonyms

LEAST_MASS = 0.07  # of any sense: its synonyms' squared scores, divided by the word's best score
LEAST_STRENGTH = 0.14  # of a sense of a word of usual ambiguity
USUAL_AMBIGUITY, MOST_AMBIGUITY = 1.5, 2.3
INHERITED = 0.15  # two good synonyms of a word seem this alike even if their senses differ


@dataclass(frozen=True)
class Senses:
    """Each array has an entry for each synonym."""

    numbers: np.ndarray  # from 1, in the order of each sense's best synonym
    centrality: np.ndarray  # how well it stands for its sense


def find_senses(vocab: Vocabulary, synonyms: Synonyms) -> Senses:
    """Cluster each word's synonyms."""
    starts = np.searchsorted(synonyms.words, np.arange(vocab.size + 1))
    bars = LEAST_STRENGTH * np.exp(2 * (USUAL_AMBIGUITY - _ambiguity(vocab)))
    others, scores = synonyms.others.astype(np.int32), synonyms.scores.astype(np.float32)
    alike = max(vocab.settings.sense_similarity, 1e-6)
    return Senses(*_cluster(starts, others, scores, bars, alike))


def _ambiguity(vocab: Vocabulary) -> np.ndarray:
    """Like the log of each word's number of meanings, from how variously it is translated."""
    total, weight = np.full(vocab.size, 0.1 * USUAL_AMBIGUITY), np.full(vocab.size, 0.1)
    for via in vocab.pivot_languages:
        links = sparse.row_sums(via.terms)
        trust = 1.5 * links / (links + 3)
        total += trust * sparse.entropy(sparse.probabilities(via.terms))
        weight += trust
    if dictionaries := vocab.background.dictionaries:
        listings = sum(np.diff(each.indptr) > 0 for each in dictionaries)
        of_later_senses = sum(np.diff(sparse.keep(d, d.data < 0.99).indptr) for d in dictionaries)
        total += 1.5 * np.log1p(of_later_senses / np.maximum(listings, 1))
        weight += listings > 0
    return np.minimum(total / weight, MOST_AMBIGUITY)


@njit(cache=True, nogil=True)
def _cluster(
    starts: np.ndarray, others: np.ndarray, scores: np.ndarray, bars: np.ndarray, alike: float
) -> tuple[np.ndarray, np.ndarray]:
    # Loops, because numba takes seconds to compile each assignment to a slice or an index array.
    numbers, centrality = np.ones(len(others), np.int32), scores.copy()
    place = np.full(len(bars), -1)
    for word in range(len(bars)):
        first, size = starts[word], starts[word + 1] - starts[word]
        if size < 2:
            continue
        members, own = others[first : first + size], scores[first : first + size] + 1e-6
        for a, member in enumerate(members):
            place[member] = a
        similarity = np.zeros((size, size))
        for a, member in enumerate(members):
            for pair in range(starts[member], starts[member + 1]):
                b = place[others[pair]]
                if b >= 0:
                    similarity[a, b] += scores[pair] / 2
                    similarity[b, a] += scores[pair] / 2
        for a in range(size):
            place[members[a]] = -1
            for b in range(size):
                inherited = INHERITED * np.sqrt(own[a] * own[b])
                similarity[a, b] = np.sqrt(similarity[a, b]) - inherited
        groups = _merge(similarity.copy(), own, bars[word], alike)
        count = 0
        for a in range(size):
            count += groups[a] == a
            numbers[first + a] = count if groups[a] == a else numbers[first + groups[a]]
            for b in range(size):
                centrality[first + a] += (
                    (groups[a] == groups[b]) * own[b] * max(similarity[a, b], 0)
                )
    return numbers, centrality


@njit(cache=True, nogil=True)
def _merge(similarity: np.ndarray, scores: np.ndarray, bar: float, alike: float) -> np.ndarray:
    """Each synonym's group, named by its best member, from average-link clustering.

    Groups that are `alike` merge. Then the weakest joins its nearest, until all reach the `bar`.
    A group is strong if it has good synonyms and is far from the others.
    """
    size = len(scores)
    groups, weights, mass = np.arange(size), scores.copy(), scores**2 / scores[0]
    nearest = np.zeros(size, np.int64)
    for a in range(size):
        similarity[a, a] = -1
        nearest[a] = similarity[a].argmax()
    for _ in range(size - 1):
        chosen, need = 0, np.inf
        for a in range(size):
            if groups[a] == a:
                close = similarity[a, nearest[a]]
                if close >= alike:
                    strength = -close
                else:
                    strength = mass[a] * (1 - close / alike) ** 2 / bar
                    strength = min(strength, mass[a] / LEAST_MASS)
                if strength < need:
                    chosen, need = a, strength
        if need >= 1:
            break
        a, b = min(chosen, nearest[chosen]), max(chosen, nearest[chosen])
        share = weights[a] / (weights[a] + weights[b])
        weights[a] += weights[b]
        mass[a] += mass[b]
        for c in range(size):
            joint = -1 if c in (a, b) else share * similarity[a, c] + (1 - share) * similarity[b, c]
            similarity[a, c] = similarity[c, a] = joint
            similarity[c, b] = -1
            groups[c] = a if groups[c] == b else groups[c]
        for c in range(size):
            if groups[c] == c and (c == a or nearest[c] in (a, b)):
                nearest[c] = similarity[c].argmax()
    return groups
