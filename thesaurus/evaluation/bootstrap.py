"""Intervals and paired significance, by resampling the gold's items (Koehn 2004)."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from thesaurus.evaluation.results import Group

RESAMPLES = 1000
_AT_ONCE = 100
_SEED = 0

# From some of the items, and rows of how often each counts, to each figure for each row.
Statistic = Callable[[np.ndarray, np.ndarray], dict[str, np.ndarray]]


def compare(
    statistics: Sequence[Statistic], members: Mapping[str, Sequence[int]]
) -> list[dict[str, Group]]:
    """Each method's groups. All methods meet the same resamples, which is what pairs them."""
    found: list[dict[str, Group]] = [{} for _ in statistics]
    for name, listed in members.items():
        items = np.array(listed)
        batches = [[s(items, weights) for s in statistics] for weights in _weights(len(items))]
        draws = [
            {figure: np.concatenate([batch[figure] for batch in own]) for figure in own[0]}
            for own in zip(*batches, strict=True)
        ]
        for groups, own in zip(found, draws, strict=True):
            groups[name] = _group(len(items), own, None if own is draws[0] else draws[0])
    return found


def _weights(size: int) -> Iterator[np.ndarray]:
    """First the items as they are, then the resamples."""
    yield np.ones((1, size))
    random = np.random.default_rng(_SEED)
    for _ in range(RESAMPLES // _AT_ONCE):
        picks = random.integers(size, size=(_AT_ONCE, size))
        yield np.array([np.bincount(row, minlength=size) for row in picks], float)


def _group(
    size: int, draws: Mapping[str, np.ndarray], reference: Mapping[str, np.ndarray] | None
) -> Group:
    group = Group(size, {}, {}, {})
    for figure, values in draws.items():
        if np.isnan(values[0]):
            continue
        group.figures[figure] = float(values[0])
        low, high = np.nanpercentile(values, (2.5, 97.5)).tolist()
        group.intervals[figure] = low, high
        if reference and not np.isnan(reference[figure][0]):
            group.p_values[figure] = _p_value((values - reference[figure])[1:].round(9))
    return group


def _p_value(differences: np.ndarray) -> float:
    """Two-sided: how often the resampled difference fails to keep its sign."""
    against = min(np.sum(differences <= 0), np.sum(differences >= 0))
    return float(min(1, 2 * (against + 1) / (np.sum(~np.isnan(differences)) + 1)))
