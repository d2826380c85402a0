"""The aligner's inner loops. A cell is one token of a sentence against one of its translation."""

import numpy as np
from numba import njit

F = np.float32
NULL = F(0.1)  # the chance that a token translates nothing
TENSION = 3.0  # how strongly IBM model 2 favours the diagonal (Dyer et al. 2013)
# The HMM's jumps: stay, one forward, further forward or back with geometric decay, or anywhere.
STAY, NEXT, FORWARD, BACK, DECAY, ANYWHERE = F(0.1), F(0.35), F(0.1), F(0.05), F(0.6), F(0.2)


@njit(cache=True)
def warm_up() -> None:
    """Do nothing. A process's first compiled call takes numba half a second."""


@njit(cache=True, nogil=True)
def index_cells(
    a: np.ndarray,
    b: np.ndarray,
    sentence_of_a: np.ndarray,
    starts_b: np.ndarray,
    row_starts: np.ndarray,
    by_word: np.ndarray,
    words_b: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Number the distinct word pairs, grouped by first word, and give each cell its pair."""
    cells = np.empty(row_starts[-1], np.int32)
    first, second = np.empty(len(cells), np.int32), np.empty(len(cells), np.int32)
    latest = np.full(words_b, -1, np.int32)
    pairs, group_start, word = 0, 0, -1
    for token in by_word:
        if a[token] != word:
            word, group_start = a[token], pairs
        cell = row_starts[token]
        sentence = sentence_of_a[token]
        for other in b[starts_b[sentence] : starts_b[sentence + 1]]:
            if latest[other] < group_start:
                latest[other], first[pairs], second[pairs] = pairs, word, other
                pairs += 1
            cells[cell] = latest[other]
            cell += 1
    return cells, first[:pairs].copy(), second[:pairs].copy()


@njit(cache=True, nogil=True)
def look_up(
    first: np.ndarray,
    second: np.ndarray,
    starts: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    width: int,
) -> np.ndarray:
    """A sparse matrix's value for each pair."""
    found, row = np.empty(len(first), F), np.zeros(width, F)
    pair = 0
    while pair < len(first):
        word = first[pair]
        for k in range(starts[word], starts[word + 1]):
            row[columns[k]] = values[k]
        while pair < len(first) and first[pair] == word:
            found[pair] = row[second[pair]]
            pair += 1
        for k in range(starts[word], starts[word + 1]):
            row[columns[k]] = 0
    return found


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _diagonal(emit: np.ndarray, null: np.ndarray, n: int, m: int, work: np.ndarray) -> None:
    """IBM model 2. Each of n tokens picks one of m; `emit` becomes the posteriors."""
    rising, falling = work[:m], work[m : 2 * m]
    for j in range(m):
        rising[j] = np.exp(TENSION * (j + 0.5) / m)
        falling[j] = 1 / rising[j]
    for i in range(n):
        row = emit[i * m : (i + 1) * m]
        up = F(np.exp(TENSION * (i + 0.5) / n))
        down, mass, total = F(1) / up, F(0), F(0)
        for j in range(m):
            closeness = min(rising[j] * down, falling[j] * up)
            mass += closeness
            row[j] *= closeness
            total += row[j]
        scale = F(1) / (total + NULL * null[i] * mass)
        for j in range(m):
            row[j] *= scale


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _jump(source: np.ndarray, target: np.ndarray, m: int, step: int) -> None:
    """One transition (step 1) or its transpose (step -1), in linear time."""
    total = F(0)
    for j in range(m):
        total += source[j]
    anywhere = total * ANYWHERE / F(m)
    j = 0 if step == 1 else m - 1
    previous, tail = F(0), F(0)
    for _ in range(m):
        target[j] = anywhere + STAY * source[j] + NEXT * previous + FORWARD * tail
        tail, previous = tail * DECAY + previous, source[j]
        j += step
    tail = F(0)
    for _ in range(m):
        j -= step
        target[j] += BACK * tail
        tail = tail * DECAY + source[j]


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _hmm(emit: np.ndarray, null: np.ndarray, n: int, m: int, work: np.ndarray) -> None:
    """Forward-backward (Vogel et al. 1996). A token that translates nothing keeps its place."""
    state, moved, scales = work[:m], work[m : 2 * m], work[2 * m : 2 * m + n]
    forward = work[2 * m + n :]
    state[:] = 0
    state[0] = 1
    for i in range(n):
        _jump(state, moved, m, 1)
        row, linked = emit[i * m : (i + 1) * m], forward[i * m : (i + 1) * m]
        skip, total = NULL * null[i], F(0)
        for j in range(m):
            linked[j] = moved[j] * row[j]
            state[j] = linked[j] + state[j] * skip
            total += state[j]
        scale = scales[i] = F(1) / total
        for j in range(m):
            state[j] *= scale
    state[:] = 1
    for i in range(n - 1, -1, -1):
        row, linked = emit[i * m : (i + 1) * m], forward[i * m : (i + 1) * m]
        skip, scale = NULL * null[i], scales[i]
        for j in range(m):
            state[j] *= scale
            onward = state[j] * row[j]
            row[j] = state[j] * linked[j]
            linked[j] = onward
        _jump(linked, moved, m, -1)
        for j in range(m):
            state[j] = moved[j] + state[j] * skip


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def expect(
    cells: np.ndarray,
    strengths: np.ndarray,
    starts: np.ndarray,
    others: np.ndarray,
    scale: np.ndarray,
    other_scale: np.ndarray,
    null: np.ndarray,
    other_null: np.ndarray,
    kinds: np.ndarray,
    other_kinds: np.ndarray,
    affinity: np.ndarray,
    use_hmm: bool,
    least: float,
) -> tuple[np.ndarray, np.ndarray]:
    """One E-step in both directions, trained to agree (Liang et al. 2006).

    Returns each pair's expected count, and the links whose two posteriors multiply to `least` or
    more, as rows of token, other token and the two posteriors.
    """
    counts = np.zeros(len(strengths), F)
    longest = 1
    for s in range(len(starts) - 1):
        longest = max(longest, starts[s + 1] - starts[s], others[s + 1] - others[s])
    ours, theirs = np.empty(longest * longest, F), np.empty(longest * longest, F)
    work = np.empty(longest * (longest + 3), F)
    links = np.empty((int(starts[-1] / least) + 1 if least <= 1 else 0, 4))
    found, cell = 0, 0
    for s in range(len(starts) - 1):
        a, b = starts[s], others[s]
        n, m = starts[s + 1] - a, others[s + 1] - b
        pairs = cells[cell : cell + n * m]
        cell += n * m
        for i in range(n):
            fit = affinity[kinds[a + i]]
            for j in range(m):
                strength = strengths[pairs[i * m + j]] * fit[other_kinds[b + j]]
                ours[i * m + j] = strength * other_scale[b + j]
                theirs[j * n + i] = strength * scale[a + i]
        if use_hmm:
            _hmm(ours, null[a:], n, m, work)
            _hmm(theirs, other_null[b:], m, n, work)
        else:
            _diagonal(ours, null[a:], n, m, work)
            _diagonal(theirs, other_null[b:], m, n, work)
        for i in range(n):
            for j in range(m):
                agreed = ours[i * m + j] * theirs[j * n + i]
                counts[pairs[i * m + j]] += agreed
                # A one-sided link is kept too: that is how a word finds a phrase.
                sure = max(ours[i * m + j], theirs[j * n + i]) > 0.7 and least <= 1
                if (agreed >= least or sure) and found < len(links):
                    links[found, 0], links[found, 1] = a + i, b + j
                    links[found, 2], links[found, 3] = ours[i * m + j], theirs[j * n + i]
                    found += 1
    return counts, links[:found]
