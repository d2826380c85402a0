"""A parser's output for many sentences, in the parser's own tags and labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from thesaurus.arrays.column import Column, offsets
from thesaurus.data.sources import ParsedWord


@dataclass(frozen=True)
class Parse:
    lengths: np.ndarray
    forms: Column
    lemmas: Column
    pos: Column
    tags: Column
    labels: Column
    heads: np.ndarray  # indices over all tokens; a root is its own head

    @cached_property
    def starts(self) -> np.ndarray:
        return offsets(self.lengths)

    @staticmethod
    def of(sentences: Sequence[Sequence[ParsedWord]]) -> "Parse":
        lengths = np.array([len(sentence) for sentence in sentences])
        forms, lemmas, pos, tags, heads, labels = zip(
            *(word for sentence in sentences for word in sentence), strict=True
        )
        return Parse(
            lengths,
            Column.of(forms),
            Column.of(lemmas),
            Column.of(pos),
            Column.of(tags),
            Column.of(labels),
            np.array(heads) + np.repeat(offsets(lengths)[:-1], lengths),
        )
