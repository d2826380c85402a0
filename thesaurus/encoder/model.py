"""Running the encoder."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

import ctranslate2
import numpy as np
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
        """Each batch's places in `texts`, and its vectors: signed bytes, the largest one 127.

        The texts of a batch have the same number of tokens, so no work is spent on padding.
        """
        ids = [self._tokenizer.encode(text).ids for text in texts]
        batches = []
        by_length = sorted(range(len(ids)), key=lambda i: len(ids[i]))
        for length, group in groupby(by_length, lambda i: len(ids[i])):
            places, size = list(group), TOKENS_PER_BATCH // length
            batches += [places[first : first + size] for first in range(0, len(places), size)]
        pool = ThreadPoolExecutor(self._jobs)
        try:
            yield from pool.map(lambda batch: (batch, self._pool([ids[i] for i in batch])), batches)
        finally:
            pool.shutdown(cancel_futures=True)

    def _pool(self, ids: list[list[int]]) -> np.ndarray:
        pooled = np.array(self._model.forward_batch(ids).pooler_output)
        return np.rint(pooled * (127 / np.abs(pooled).max(axis=1, keepdims=True))).astype(np.int8)
