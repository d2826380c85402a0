"""The tok2vec network (MultiHashEmbed, then MaxoutWindowEncoder) and the classifiers on it."""

import numpy as np
from numba import njit
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from thesaurus.annotate.fast.tokenizer import COLUMNS, NORM, ORTH, SPACY
from thesaurus.arrays.column import distinct, offsets, ranges

BLOCK = 512  # rows per matrix product, so that its output stays in cache
PAIRS = 128  # of rows, likewise
_TERMS = (-1, 1, -1), (0, 1, 1), (1, 0, -1), (2, 0, -1)  # two rows, and the second one's sign


def layers_named(model: Model, name: str) -> list[Model]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


class Encoder:
    def __init__(self, nlp: Language) -> None:
        model = nlp.get_pipe("tok2vec").model
        embed, encode = model.get_ref("embed"), model.get_ref("encode")
        (extractor,) = layers_named(embed, "extract_features")
        self._attributes = [COLUMNS.index(name) for name in extractor.attrs["columns"]]
        self._vocab, self._word_vectors = nlp.vocab, layers_named(embed, "static_vectors")
        self._tables = layers_named(embed, "ints-getitem>>hashembed")
        (self._mix,), self._layers = (
            list(map(kind, layers_named(part, "maxout"), layers_named(part, "layernorm")))
            for kind, part in ((_Layer, embed), (_WindowLayer, encode))
        )

    def embed(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A vector for each distinct token, and each token's index among them."""
        first, inverse = distinct(rows[:, ORTH] * np.uint64(3) + rows[:, NORM] + rows[:, SPACY])
        vectors = np.zeros((len(first), self._mix.width), np.float32)
        for start in range(0, len(first), BLOCK):
            block = rows[first[start : start + BLOCK]]
            parts = [table.predict(block[:, self._attributes]) for table in self._tables]
            for layer in self._word_vectors:
                words = [self._vocab.strings[key] for key in block[:, ORTH].tolist()]
                parts.append(layer.predict([Doc(self._vocab, words)]).data)
            self._mix.add(np.hstack(parts), vectors, np.arange(start, start + len(block)))
        return vectors, inverse

    def encode(self, vectors: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        # thinc separates sentences by zero rows that pass through the layers like tokens.
        # Each starts on an even row, so that its rounding does not depend on the others.
        gap = len(self._layers) + len(self._layers) % 2
        starts = offsets(lengths + lengths % 2 + gap) + gap + 2
        tokens = ranges(starts[:-1], lengths)
        state = np.zeros((starts[-1] + 2, vectors.shape[1]), np.float32)
        state[tokens] = vectors
        # A padding row is computed only while it can still reach a token.
        reach = np.zeros(len(state), bool)
        reach[tokens] = True
        needed = []
        for _ in self._layers:
            needed.append(2 * np.flatnonzero(reach[::2] | reach[1::2]))
            reach = reach | np.roll(reach, 1) | np.roll(reach, -1)
        for layer, rows in zip(self._layers, reversed(needed), strict=True):
            inputs, state = state, state.copy()
            for start in range(0, len(rows), PAIRS):
                layer.add(inputs, state, rows[start : start + PAIRS])
        return state[tokens]


class _Layer:
    """Maxout over three pieces, then layer normalisation."""

    def __init__(self, maxout: Model, norm: Model) -> None:
        self.width, _, inputs = maxout.get_param("W").shape
        self._weights = np.ascontiguousarray(maxout.get_param("W").T.reshape(inputs, -1))
        self._bias = np.ascontiguousarray(maxout.get_param("b").T).ravel()
        self._gain, self._shift = np.array(norm.get_param("G")), np.array(norm.get_param("b"))

    def add(self, inputs: np.ndarray, output: np.ndarray, rows: np.ndarray) -> None:
        _add_normalised(inputs @ self._weights, self._bias, self._gain, self._shift, output, rows)


class _WindowLayer(_Layer):
    """The same over a window of three rows. Winograd's F(2, 3) gives two rows from four matrix
    products, in place of six."""

    def __init__(self, maxout: Model, norm: Model) -> None:
        super().__init__(maxout, norm)
        a, b, c = np.split(self._weights, 3)
        self._weights = np.stack([a, (a + b + c) / 2, (a - b + c) / 2, c])

    def add(self, inputs: np.ndarray, output: np.ndarray, rows: np.ndarray) -> None:
        """Each of `rows` is the first of two."""
        pieces = _two_rows(_differences(inputs, rows) @ self._weights)
        both = np.concatenate([rows, rows + 1])
        _add_normalised(pieces, self._bias, self._gain, self._shift, output, both)


@njit(cache=True, nogil=True)
def _differences(inputs: np.ndarray, rows: np.ndarray) -> np.ndarray:
    result = np.empty((4, len(rows), inputs.shape[1]), np.float32)
    for i, row in enumerate(rows):
        for term, (first, second, sign) in enumerate(_TERMS):
            a, b, total = inputs[row + first], inputs[row + second], result[term, i]
            for k in range(len(total)):
                total[k] = a[k] + np.float32(sign) * b[k]
    return result


@njit(cache=True, nogil=True)
def _two_rows(products: np.ndarray) -> np.ndarray:
    """In place: all the first rows, then all the second ones."""
    a, b, c, d = products[0].ravel(), products[1].ravel(), products[2].ravel(), products[3].ravel()
    for k in range(len(a)):
        a[k], b[k] = a[k] + b[k] + c[k], b[k] - c[k] + d[k]
    return products.reshape(-1, products.shape[2])[: 2 * products.shape[1]]


@njit(cache=True, nogil=True, fastmath=True)
def _add_normalised(
    pieces: np.ndarray,
    bias: np.ndarray,
    gain: np.ndarray,
    shift: np.ndarray,
    output: np.ndarray,
    rows: np.ndarray,
) -> None:
    width = len(gain)
    best = np.empty(width, np.float32)
    bias1, bias2 = bias[width:], bias[2 * width :]
    for i in range(len(rows)):
        piece0, piece1, piece2 = pieces[i], pieces[i, width:], pieces[i, 2 * width :]
        total = np.float32(0)
        for k in range(width):
            best[k] = max(piece0[k] + bias[k], piece1[k] + bias1[k], piece2[k] + bias2[k])
            total += best[k]
        mean = total / np.float32(width)
        squares = np.float32(0)
        for k in range(width):
            squares += (best[k] - mean) * (best[k] - mean)
        scale = np.float32(1 / np.sqrt(squares / width + 1e-8))
        row = output[rows[i]]
        for k in range(width):
            row[k] += (best[k] - mean) * scale * gain[k] + shift[k]


class Classifier:
    """The softmax layer of a tagger, a morphologizer or a trainable lemmatiser."""

    def __init__(self, model: Model) -> None:
        softmax = model.get_ref("softmax")
        self._weights = np.vstack([softmax.get_param("W").T, softmax.get_param("b")])

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        inputs = np.ones((len(vectors), len(self._weights)), np.float32)
        inputs[:, :-1] = vectors
        best = np.empty(len(vectors), np.int32)
        for start in range(0, len(vectors), BLOCK):
            block = slice(start, start + BLOCK)
            best[block] = (inputs[block] @ self._weights).argmax(axis=1)
        return best
