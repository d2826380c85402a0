"""Greedy decoding for spaCy's dependency parser.

The transition system is non-monotonic arc-eager with sentence breaks (Honnibal and Johnson 2015),
and crossing arcs are recovered from decorated labels (Nivre and Nilsson 2005).
"""

import numpy as np
from numba import njit
from spacy.language import Language

from thesaurus.annotate.fast.encoder import layers_named
from thesaurus.arrays.column import offsets

MOVES = "SDLRB"
SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(len(MOVES))
BLOCK = 256  # tokens whose precomputed features stay in cache together


class Parser:
    def __init__(self, nlp: Language) -> None:
        parser = nlp.get_pipe("parser")
        project, lower, upper = parser.model.layers
        linear = layers_named(project, "linear")[0]
        self._project = np.array(linear.get_param("W").T), np.array(linear.get_param("b"))
        # Each feature's two maxout pieces are laid end to end, which lets the loops vectorise.
        weights = lower.get_param("W").transpose(3, 0, 2, 1)
        self._lower = np.ascontiguousarray(weights.reshape(len(weights), -1))
        self._missing = lower.get_param("pad")[0].transpose(0, 2, 1).ravel()
        self._bias = lower.get_param("b").T.ravel()
        self._upper = np.array(upper.get_param("W").T, order="C"), np.array(upper.get_param("b"))

        system = parser.moves
        names = [system.get_class_name(i) for i in range(system.n_moves)]
        parts = [name[2:].partition("||") for name in names]
        self.labels = sorted({"ROOT"} | {label for part in parts for label in part[::2]})
        self._moves = np.array([MOVES.index(name[0]) for name in names])
        # One more entry, at -1, stands for the tokens that no arc reaches.
        self._label = np.array(
            [self.labels.index(p[0]) for p in parts] + [self.labels.index("ROOT")]
        )
        self._true_head = np.array([self.labels.index(p[2]) if p[2] else -1 for p in parts] + [-1])

    def __call__(self, vectors: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each token's head and the index of its label."""
        starts = offsets(lengths)
        heads, actions = np.full((2, len(vectors)), -1)
        projected = vectors @ self._project[0] + self._project[1]
        for first, last in batches(starts, BLOCK):
            span = slice(starts[first], starts[last])
            features = np.empty((span.stop - span.start + 1, len(self._missing)), np.float32)
            np.matmul(projected[span], self._lower, out=features[:-1])
            features[-1] = self._missing
            bounds = starts[first : last + 1] - span.start
            _decode(
                features, bounds, self._bias, *self._upper, self._moves, heads[span], actions[span]
            )
            heads[span] += span.start
        labels = self._label[actions]
        _reattach(heads, labels, self._true_head[actions], starts)
        return heads, labels


def batches(starts: np.ndarray, size: int) -> list[tuple[int, int]]:
    """Runs of whole sentences of about `size` tokens."""
    cuts = np.unique(np.searchsorted(starts, [*range(0, starts[-1], size), starts[-1]])).tolist()
    return list(zip(cuts, cuts[1:], strict=False))  # noqa: RUF007


@njit(cache=True, nogil=True, fastmath=True)
def _decode(
    features: np.ndarray,
    starts: np.ndarray,
    bias: np.ndarray,
    upper: np.ndarray,
    upper_bias: np.ndarray,
    moves: np.ndarray,
    heads: np.ndarray,
    actions: np.ndarray,
) -> None:
    # Index -1 means "no token", and finds the last row of `features` or a spare -1 here.
    size = len(heads) + 1
    left, right, earlier_right = np.full(size, -1), np.full(size, -1), np.full(size, -1)
    stack, buffer = np.full(size + 3, -1), np.full(size + 2, -1)
    returned, breaks = np.zeros(size, np.bool_), np.zeros(size, np.bool_)
    valid = np.zeros(5, np.bool_)
    width = len(upper)
    pieces, scores = np.empty(2 * width, np.float32), np.empty(len(moves), np.float32)
    second_pieces = pieces[width:]
    for sentence in range(len(starts) - 1):
        depth, waiting = 0, starts[sentence + 1] - starts[sentence]
        for i in range(waiting):
            buffer[i] = starts[sentence + 1] - 1 - i
        while depth or waiting:
            b0, b1 = buffer[waiting - 1], buffer[waiting - 2]
            s0, s1, s2 = stack[depth - 1], stack[depth - 2], stack[depth - 3]
            valid[LEFT] = valid[RIGHT] = depth > 0 and waiting > 0 and not breaks[b0]
            valid[SHIFT] = depth == 0 or (waiting > 1 and not breaks[b0] and not returned[b0])
            valid[REDUCE] = depth > 0
            valid[BREAK] = waiting > 1 and b1 == b0 + 1 and not breaks[b1]
            action, move = -1, REDUCE
            if valid[SHIFT] or valid[LEFT] or valid[BREAK]:
                for k in range(2 * width):
                    pieces[k] = bias[k]
                for slot, token in enumerate((b0, b1, s0, s1, s2, left[b0], left[s0], right[s0])):
                    row = features[token, slot * 2 * width :]
                    for k in range(2 * width):
                        pieces[k] += row[k]
                for k in range(width):
                    pieces[k] = max(pieces[k], second_pieces[k])
                for c in range(len(scores)):
                    scores[c] = upper_bias[c]
                for k in range(0, width, 4):
                    h0, h1, h2, h3 = pieces[k], pieces[k + 1], pieces[k + 2], pieces[k + 3]
                    w0, w1, w2, w3 = upper[k], upper[k + 1], upper[k + 2], upper[k + 3]
                    for c in range(len(scores)):
                        scores[c] += h0 * w0[c] + h1 * w1[c] + h2 * w2[c] + h3 * w3[c]
                best = np.float32(-1e30)
                for c in range(len(scores)):
                    if scores[c] > best and valid[moves[c]]:
                        action, best = c, scores[c]
                move = moves[action]
            if move == BREAK:
                breaks[b1] = True
            elif move == REDUCE:
                depth -= 1
                if heads[s0] < 0 and depth > 0:
                    returned[s0], buffer[waiting] = True, s0
                    waiting += 1
            elif move == LEFT:
                if heads[s0] >= 0:
                    right[heads[s0]] = earlier_right[s0]
                heads[s0], actions[s0], left[b0], returned[b0] = b0, action, s0, False
                depth -= 1
            else:
                if move == RIGHT:
                    heads[b0], actions[b0] = s0, action
                    earlier_right[b0], right[s0] = right[s0], b0
                stack[depth] = b0
                depth, waiting = depth + 1, waiting - 1
    for token in range(len(heads)):
        if heads[token] < 0:
            heads[token] = token


@njit(cache=True, nogil=True)
def _reattach(
    heads: np.ndarray, labels: np.ndarray, wanted: np.ndarray, starts: np.ndarray
) -> None:
    """Move each lifted token down to the nearest descendant of its head with the wanted label."""
    queue = np.empty(len(heads), np.int64)
    for sentence in range(len(starts) - 1):
        for token in range(starts[sentence], starts[sentence + 1]):
            if wanted[token] < 0:
                continue
            queue[0], done, size, found = heads[token], 0, 1, False
            while done < size and not found:
                for child in range(starts[sentence], starts[sentence + 1]):
                    if heads[child] == queue[done] and child != token and child != heads[child]:
                        # A later lifted token still has its decorated label, which never matches.
                        if labels[child] == wanted[token] and (wanted[child] < 0 or child < token):
                            heads[token], found = child, True
                            break
                        queue[size] = child
                        size += 1
                done += 1
