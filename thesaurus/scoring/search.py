"""Related words for query expansion: those that mean alike and occur in the same documents.

The word ranker counts occurring together against a pair, so its scores do not serve here.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from thesaurus.scoring import sparse, vectors

FEWEST_DOCUMENTS = 3
MOST_DOCUMENTS = 0.25  # as a share; a word in more would make the one that it joins seem common
MOST_WORDS = 30_000  # those in the most documents; the time grows with the square of this
RELATED = 6
LEAST_SIMILARITY = 0.8  # of the two cosines added
LEAST_WEIGHT, MOST_WEIGHT = 0.15, 0.75  # at that similarity, and at 2
SPELLING_COSINE = 0.6  # without an encoder, that of two stems that start alike


def related(
    stems: Sequence[str], counts: csr_array, encoded: np.ndarray | None
) -> Iterator[tuple[int, int, float]]:
    """Each stem's number with that of a related one and its weight, by stem and falling weight.

    `counts` has the stems by the documents, and `encoded` the direction of each, or zeros.
    """
    documents = counts.shape[1]
    spread = np.diff(counts.indptr)
    rows = np.sort(np.argsort(-spread, kind="stable")[:MOST_WORDS])
    rows = rows[spread[rows] >= FEWEST_DOCUMENTS]
    if encoded is not None:
        rows = rows[encoded[rows].any(axis=1)]
    rare = np.flatnonzero(spread[rows] <= MOST_DOCUMENTS * documents)
    if len(rare) < 2:
        return
    topics, everyone = _topics(counts[rows]), np.arange(len(rows))
    if encoded is None:
        near = vectors.nearest(topics, everyone, rare, 5 * RELATED)
        pairs = zip(rows[sparse.row_of(near)].tolist(), rows[near.indices].tolist(), strict=True)
        alike = np.array([_start_alike(stems[a], stems[b]) for a, b in pairs], bool)
        near.data = (near.data + SPELLING_COSINE) * alike
    else:
        both = np.hstack([topics, encoded[rows]])
        near = vectors.nearest(both, everyone, rare, RELATED)
    near = sparse.keep(near, near.data >= LEAST_SIMILARITY)
    weights = np.interp(near.data, (LEAST_SIMILARITY, 2), (LEAST_WEIGHT, MOST_WEIGHT))
    words, others = rows[sparse.row_of(near)], rows[near.indices]
    best = sparse.order_within(words, weights)[sparse.places(words) < RELATED]
    yield from zip(words[best].tolist(), others[best].tolist(), weights[best].tolist(), strict=True)


def _start_alike(*stems: str) -> bool:
    """Whether they share five letters or more, and all but the last two of the shorter stem."""
    shorter, longer = sorted(stems, key=len)
    return len(shorter) >= 5 and longer.startswith(shorter[: max(5, len(shorter) - 2)])


def _topics(counts: csr_array) -> np.ndarray:
    """Latent semantic analysis (Deerwester et al. 1990) of tf-idf, with documents of length 1."""
    idf = np.log1p(counts.shape[1] / np.diff(counts.indptr))
    weighted = sparse.scale_rows(sparse.with_values(counts, np.log1p(counts.data)), idf)
    return vectors.embed(sparse.unit_rows(weighted.T.tocsr()).T.tocsr(), jobs=1)
