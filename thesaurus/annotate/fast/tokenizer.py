"""Tokenising each distinct run of non-space characters once."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np
from spacy import attrs
from spacy.language import Language
from spacy.tokens import Doc

from thesaurus.annotate.fast.architecture import ATTRIBUTES
from thesaurus.arrays.column import offsets, ranges

COLUMNS = [*ATTRIBUTES, "TAG", "LEMMA"]  # a token is a row of these
ORTH, NORM, SPACY = (COLUMNS.index(name) for name in ("ORTH", "NORM", "SPACY"))
_PLAIN_LETTERS = re.compile(r"[A-Za-zÀ-ÖØ-öø-ÿ]+")
_NEEDED = {
    attrs.LANG, attrs.LOWER, attrs.NORM, attrs.PREFIX, attrs.SUFFIX, attrs.SHAPE, attrs.IS_SPACE,
}  # fmt: skip


def from_docs(docs: Sequence[Doc]) -> tuple[np.ndarray, np.ndarray]:
    """Token rows and sentence lengths."""
    rows = [doc.to_array(COLUMNS) for doc in docs]
    return np.concatenate(rows), np.array([len(doc) for doc in docs])


def drop_unused_attributes(nlp: Language) -> None:
    getters = nlp.vocab.lex_attr_getters
    for attribute in set(getters) - _NEEDED:
        del getters[attribute]


class ChunkTokenizer:
    """spaCy's rules never look across a space, so a chunk always splits the same way."""

    def __init__(self, nlp: Language) -> None:
        self._tokenizer = nlp.tokenizer
        # No affix rule splits plain letters, and the rules are slow to say so.
        is_token = self._tokenizer.token_match or _PLAIN_LETTERS.fullmatch
        self._tokenizer.token_match = lambda text: _PLAIN_LETTERS.fullmatch(text) or is_token(text)
        self._chunks: dict[str, int] = {}
        self._rows = np.empty((0, len(COLUMNS)), np.uint64)
        self._bounds = np.zeros(1, np.int64)

    def __call__(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        split = [text.split() for text in texts]
        chunks = list(chain.from_iterable(split))
        self._learn([chunk for chunk in dict.fromkeys(chunks) if chunk not in self._chunks])
        ids = np.fromiter(map(self._chunks.__getitem__, chunks), np.int64, len(chunks))
        sizes = self._bounds[ids + 1] - self._bounds[ids]
        rows = self._rows[ranges(self._bounds[ids], sizes)]
        starts = offsets(sizes)[offsets(np.array([len(words) for words in split]))]
        rows[starts[1:] - 1, SPACY] = 0
        return rows, np.diff(starts)

    def _learn(self, chunks: list[str]) -> None:
        if not chunks:
            return
        # A filler between them keeps spaCy's special cases from matching across chance neighbours.
        rows, _ = from_docs([self._tokenizer(" xx ".join(chunks) + " ")])
        spaces_before = rows[:, SPACY].cumsum() - rows[:, SPACY]
        rows = rows[spaces_before % 2 == 0]
        ends = np.flatnonzero(rows[:, SPACY]) + 1 + len(self._rows)
        known = len(self._chunks)
        self._chunks.update(zip(chunks, range(known, known + len(ends)), strict=True))
        self._rows = np.concatenate([self._rows, rows])
        self._bounds = np.concatenate([self._bounds, ends])
