"""Running the encoder."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from scipy.special import erf
from tokenizers import Tokenizer, Truncation

MAX_TOKENS = 128
TOKENS_PER_BATCH = 1024


class Encoder:
    """A converted model, loaded. It runs `jobs` batches at once, each on one core."""

    def __init__(self, folder: Path, jobs: int = 1) -> None:
        self._jobs = jobs
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding, tokenizer.truncation = None, Truncation(MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        self._model = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=jobs, intra_threads=1
        )

    def batches(self, texts: Sequence[str]) -> Iterator[tuple[list[int], np.ndarray]]:
        """Each batch's places in `texts`, and its vectors: signed bytes, the largest one 127."""
        ids = [self._tokenizer.encode(text).ids for text in texts]
        for places, output in self._run(ids, TOKENS_PER_BATCH):
            pooled = np.array(output.pooler_output)
            pooled *= 127 / np.abs(pooled).max(axis=1, keepdims=True)
            yield places, np.rint(pooled).astype(np.int8)

    def in_place(
        self, before: str, words: Sequence[str], after: str, reach: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """With each word in turn between the two texts, the vectors of the whole and of the word.

        Only `reach` tokens of each text are read.
        """
        left, right = (self._tokenizer.encode(t, truncation=None).ids for t in (before, after))
        start, end = left[:1] + left[1:-1][-reach:], right[1:-1][:reach] + right[-1:]
        ids = [start + self._tokenizer.encode(word).ids[1:-1] + end for word in words]
        order, wholes, parts = [], [], []
        for places, output in self._run(ids, TOKENS_PER_BATCH // 4):
            order += places
            wholes.append(np.array(output.pooler_output))
            parts.append(np.array(output.last_hidden_state)[:, len(start) : -len(end)].sum(axis=1))
        return np.vstack(wholes)[np.argsort(order)], np.vstack(parts)[np.argsort(order)]

    def _run(self, ids: list[list[int]], batch_tokens: int) -> Iterator[tuple[list[int], Any]]:
        """The texts of a batch have the same number of tokens, so no work is spent on padding."""
        batches = []
        by_length = sorted(range(len(ids)), key=lambda i: len(ids[i]))
        for length, group in groupby(by_length, lambda i: len(ids[i])):
            places, size = list(group), max(batch_tokens // length, 1)
            batches += [places[first : first + size] for first in range(0, len(places), size)]
        pool = ThreadPoolExecutor(self._jobs)
        try:
            outputs = pool.map(self._model.forward_batch, ([ids[i] for i in b] for b in batches))
            yield from zip(batches, outputs, strict=True)
        finally:
            pool.shutdown(cancel_futures=True)


class MaskedModel(Encoder):
    """A model that also predicts a hidden word."""

    def __init__(self, folder: Path, jobs: int = 1) -> None:
        super().__init__(folder, jobs)
        with np.load(folder / "head.npz") as head:
            self._head = dict(head)

    def logits(
        self, before: str, word: str, after: str, forms: Sequence[str], reach: int
    ) -> np.ndarray:
        """How likely each form is in the word's place, or NaN if it is not one token.

        The model reads the text with the word, and then with a gap, so as to keep to the meaning.
        """
        left, right, own, gap, *others = (
            self._tokenizer.encode(text, truncation=None).ids
            for text in (before, after, word, "[MASK]", *forms)
        )
        start, end = left[1:-1][-reach:], right[1:-1][:reach] + right[-1:]
        first, second = left[:1] + start + own[1:-1][:reach] + end, start + gap[1:-1] + end
        output = self._model.forward_batch(
            [first + second], token_type_ids=[[0] * len(first) + [1] * len(second)]
        )
        head, state = self._head, np.array(output.last_hidden_state)[0, len(first) + len(start)]
        state = head["dense"] @ state + head["dense_bias"]
        state *= (1 + erf(state / 2**0.5)) / 2
        state = (state - state.mean()) / state.std() * head["gamma"] + head["beta"]
        tokens = [ids[1] for ids in others]
        logits = (
            head["weight"][tokens] @ state / head["weight_scale"][tokens] + head["bias"][tokens]
        )
        return np.where([len(ids) == 3 for ids in others], logits, np.nan)
