"""Senses: a word's translations fall into groups, and each synonym goes with one group.

Two translations are close if they also translate the same other words.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from thesaurus.scoring import sparse
from thesaurus.scoring.vectors import root_vectors
from thesaurus.scoring.words.candidates import Candidates
from thesaurus.scoring.words.rank import Synonyms

TRANSLATIONS = 14  # a word's most frequent, which are grouped
LEAST_LINKS = 2.0  # of a sense beside the first
LEAST_SHARE = 0.025
MAJOR_SHARE = 0.25  # a group with less of the word's links joins another more readily


@dataclass(frozen=True)
class Senses:
    of_synonyms: np.ndarray
    # Each sense's translations, in order of word, sense and falling count.
    words: np.ndarray
    numbers: np.ndarray
    pivots: np.ndarray


def find_senses(candidates: Candidates, synonyms: Synonyms) -> Senses:
    words, row = np.unique(synonyms.words, return_inverse=True)
    pivots, counts = _top_translations(candidates.vocab.translations[words])
    groups = _group(candidates, words, pivots, counts)

    # A synonym goes where it shares most; one that shares nothing, with the largest group.
    split = np.flatnonzero(groups.max(axis=1)[row] > 0)
    shares = _grid(candidates.own.profiles, synonyms.others[split, None], pivots[row[split]])[:, 0]
    shares = (shares + 1e-6) * np.sqrt(counts[row[split]])
    chosen = np.zeros(len(row), np.int64)
    chosen[split] = _sum_by_group(shares, groups[row[split]]).argmax(axis=1)

    first_use = np.full(groups.shape, len(row))
    np.minimum.at(first_use, (row, chosen), np.arange(len(row)))
    numbers = np.where(first_use < len(row), first_use.argsort(axis=1).argsort(axis=1) + 1, 0)
    of_pivots = np.take_along_axis(numbers, groups.clip(0), axis=1) * (groups >= 0)
    at, slot = np.nonzero(of_pivots)
    order = np.argsort(at * (TRANSLATIONS + 1) + of_pivots[at, slot], kind="stable")
    at, slot = at[order], slot[order]
    return Senses(numbers[row, chosen], words[at], of_pivots[at, slot], pivots[at, slot])


def _top_translations(translations: csr_array) -> tuple[np.ndarray, np.ndarray]:
    rows = sparse.row_of(translations)
    place = sparse.ranks(rows, translations.data)
    top = place < TRANSLATIONS
    pivots = np.zeros((translations.shape[0], TRANSLATIONS), np.int32)
    counts = np.zeros(pivots.shape, np.float32)
    pivots[rows[top], place[top]] = translations.indices[top]
    counts[rows[top], place[top]] = translations.data[top]
    return pivots, counts


def _group(
    candidates: Candidates, words: np.ndarray, pivots: np.ndarray, counts: np.ndarray
) -> np.ndarray:
    """Each translation's group, named by its first member; -1 if it is in no sense."""
    groups = np.where(counts > 0, 0, -1)
    rich = np.flatnonzero(counts[:, 1:].sum(axis=1) >= LEAST_LINKS)
    similarity = _similarities(candidates, words[rich], pivots[rich], counts[rich] > 0)
    merged = _cluster(similarity, counts[rich], candidates.vocab.settings.sense_similarity)
    # Stray links are many and small, and do not add up to a sense.
    links = _sum_by_group(counts[rich] * (counts[rich] > 1.2), merged)
    is_sense = (links >= LEAST_LINKS) & (links >= LEAST_SHARE * links.sum(axis=1, keepdims=True))
    is_sense[:, 0] = True
    in_sense = np.take_along_axis(is_sense, merged, axis=1) & (counts[rich] > 0)
    groups[rich] = np.where(in_sense, merged, -1)
    return groups


def _similarities(
    candidates: Candidates, words: np.ndarray, pivots: np.ndarray, present: np.ndarray
) -> np.ndarray:
    """The cosine between each two translations of a word, leaving out the word itself."""
    back = root_vectors(candidates.vocab.translations.T.tocsr())
    own = _grid(back.T.tocsr(), words[:, None], pivots)[:, 0]
    row, a, b = np.nonzero(np.triu(present[:, :, None] & present[:, None, :], 1))
    dots = sparse.pair_dots(back, back, pivots[row, a], pivots[row, b]) - own[row, a] * own[row, b]
    rest = np.sqrt((1 - own**2).clip(0.05))
    similarity = np.zeros((*pivots.shape, TRANSLATIONS), np.float32)
    similarity[row, a, b] = similarity[row, b, a] = dots / (rest[row, a] * rest[row, b])
    return similarity


def _grid(matrix: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """For each word, the matrix's values at each of its rows and each of its columns."""
    rows, columns = np.broadcast_arrays(rows[:, :, None], columns[:, None, :])
    return sparse.values_at(matrix, rows.ravel(), columns.ravel()).reshape(rows.shape)


def _cluster(similarity: np.ndarray, counts: np.ndarray, least: float) -> np.ndarray:
    """Average-link clustering, of every word's translations at once."""
    groups = np.tile(np.arange(TRANSLATIONS), (len(counts), 1))
    weights = counts / counts.sum(axis=1, keepdims=True)
    first, second = np.triu_indices(TRANSLATIONS, 1)
    rows = np.arange(len(counts))
    while len(rows):
        smaller = np.minimum(weights[rows][:, first], weights[rows][:, second])
        bar = least * (smaller / MAJOR_SHARE).clip(0.1, 1)
        close = similarity[rows][:, first, second]
        close *= close > bar
        going_on = close.max(axis=1) > 0
        rows, best = rows[going_on], close[going_on].argmax(axis=1)
        a, b = first[best], second[best]
        share = (weights[rows, a] / (weights[rows, a] + weights[rows, b]))[:, None]
        joint = share * similarity[rows, a] + (1 - share) * similarity[rows, b]
        similarity[rows, a] = similarity[rows, :, a] = joint
        similarity[rows, b] = similarity[rows, :, b] = 0
        weights[rows, a] += weights[rows, b]
        groups[rows] = np.where(groups[rows] == b[:, None], a[:, None], groups[rows])
    return groups


def _sum_by_group(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    cells = np.arange(len(values))[:, None] * TRANSLATIONS + groups.clip(0)
    return np.bincount(cells.ravel(), (values * (groups >= 0)).ravel(), values.size).reshape(
        values.shape
    )
