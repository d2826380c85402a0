"""The tok2vec network (MultiHashEmbed, then MaxoutWindowEncoder) and the classifiers on it."""

import numpy as np
from numba import njit
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

from thesaurus.annotate.fast.tokenizer import COLUMNS, NORM, ORTH, SPACY
from thesaurus.arrays.column import distinct, offsets

BLOCK = 512  # rows per matrix product, so that its output stays in cache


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
        self._mix, *self._layers = (
            _Layer(maxout, norm)
            for part in (embed, encode)
            for maxout, norm in zip(
                layers_named(part, "maxout"), layers_named(part, "layernorm"), strict=True
            )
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
        depth = len(self._layers)
        tokens = np.arange(len(vectors)) + depth * np.repeat(np.arange(len(lengths)) + 1, lengths)
        state = np.zeros((offsets(lengths + depth)[-1] + depth, vectors.shape[1]), np.float32)
        state[tokens] = vectors
        # A padding row is computed only while it can still reach a token.
        reach = np.zeros(len(state), bool)
        reach[tokens] = True
        needed = []
        for _ in self._layers:
            needed.append(np.flatnonzero(reach))
            reach = reach | np.roll(reach, 1) | np.roll(reach, -1)
        for layer, rows in zip(self._layers, reversed(needed), strict=True):
            windows = np.lib.stride_tricks.as_strided(
                state, (len(state) - 2, 3 * layer.width), state.strides
            )
            state = state.copy()
            for start in range(0, len(rows), BLOCK):
                block = rows[start : start + BLOCK]
                layer.add(windows[block - 1], state, block)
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
