"""The figures. Given rows of weights for the items, each has a value for each row."""

from collections.abc import Collection, Sequence

import numpy as np
from scipy.sparse import csr_array

from thesaurus.data.gold import match_key

CUTOFFS = (1, 5, 10, 30)
PAPER_RECALL = 0.64  # at which Wu and Zhou (2003) report precision
WORD_FIGURES = (*(f"P@{k}" for k in CUTOFFS), "recall", "MRR", "coverage")


def word_marks(answers: Sequence[str], synonyms: Collection[str]) -> list[float]:
    """One word's share in each of `WORD_FIGURES`. A missing or repeated answer is wrong."""
    right = set(map(match_key, synonyms))
    keys = [match_key(answer) for answer in answers[: max(CUTOFFS)]]
    hits = [key in right and key not in keys[:i] for i, key in enumerate(keys)]
    return [
        *(sum(hits[:k]) / k for k in CUTOFFS),
        sum(hits) / len(right),
        1 / (hits.index(True) + 1) if any(hits) else 0,
        bool(answers),
    ]


def word_figures(marks: np.ndarray, weights: np.ndarray) -> dict[str, np.ndarray]:
    means = 100 * (weights @ marks).T / weights.sum(axis=1)
    return dict(zip(WORD_FIGURES, means, strict=True))


def pair_figures(
    scores: np.ndarray, accepted: np.ndarray, right: np.ndarray, weights: np.ndarray
) -> dict[str, np.ndarray]:
    """A pair that the method never considered has the score NaN."""
    seen, found, positives = weights @ accepted, weights @ (accepted & right), weights @ right
    _, seen_above, found_above = _above_each_score(scores, right, weights)
    reaches = found_above >= PAPER_RECALL * positives[:, None]
    precisions = reaches * found_above / np.maximum(seen_above, 1)
    return {
        "P": 100 * found / np.maximum(seen, 1),
        "R": 100 * _ratio(found, positives),
        "F": 200 * _ratio(found, seen + positives),
        "P@R64": 100 * precisions.max(axis=1, initial=0),
    }


def precision_recall(scores: np.ndarray, right: np.ndarray) -> list[tuple[float, float]]:
    """Recall and precision as the threshold falls."""
    _, (seen,), (found,) = _above_each_score(scores, right, np.ones((1, len(scores))))
    recalls, precisions = 100 * found / max(right.sum(), 1), 100 * found / seen
    return list(zip(recalls.round(2).tolist(), precisions.round(2).tolist(), strict=True))


def best_threshold(scores: np.ndarray, right: np.ndarray) -> float:
    """Halfway between the last score that the best F accepts and the first that it does not."""
    levels, (seen,), (found,) = _above_each_score(scores, right, np.ones((1, len(scores))))
    best = int(np.argmax(found / (seen + right.sum())))
    below = levels[best + 1] if best + 1 < len(levels) else levels[best] - 1e-6
    return float(levels[best] + below) / 2


def rating_figures(
    scores: np.ndarray, ratings: np.ndarray, weights: np.ndarray
) -> dict[str, np.ndarray]:
    """For `rho`, the pairs that are not listed tie below all that are."""
    listed = ~np.isnan(scores)
    return {
        "rho": spearman(np.where(listed, scores, -1), ratings, weights),
        "rho listed": spearman(scores[listed], ratings[listed], weights[:, listed]),
        "coverage": 100 * (weights @ listed) / weights.sum(axis=1),
    }


def spearman(first: np.ndarray, second: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Weighted, so that a thousand resamples need one sort."""
    a, b = _centred_ranks(first, weights), _centred_ranks(second, weights)
    ab, aa, bb = (np.einsum("ij,ij,ij->i", weights, x, y) for x, y in ((a, b), (a, a), (b, b)))
    return _ratio(ab, np.sqrt(aa * bb))


def _centred_ranks(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    levels, level_of = np.unique(values, return_inverse=True)
    tied = _totals(weights, level_of, len(levels))
    return (tied.cumsum(axis=1) - (tied + tied.sum(axis=1, keepdims=True)) / 2)[:, level_of]


def _above_each_score(
    scores: np.ndarray, right: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct scores, falling; the pairs at or above each; and the right ones among them."""
    scored = ~np.isnan(scores)
    levels, level_of = np.unique(-scores[scored], return_inverse=True)
    seen, found = (
        _totals(counted[:, scored], level_of, len(levels)).cumsum(axis=1)
        for counted in (weights, weights * right)
    )
    return -levels, seen, found


def _totals(weights: np.ndarray, level_of: np.ndarray, levels: int) -> np.ndarray:
    size = len(level_of)
    return weights @ csr_array((np.ones(size), level_of, np.arange(size + 1)), (size, levels))


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.full(len(above), np.nan), where=below > 0)
