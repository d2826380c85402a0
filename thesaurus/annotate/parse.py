"""A parser's output for many sentences, in the parser's own tags and labels."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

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
    # The lemmas that the model lists for "noun", "verb", "adj" and "adv", if it has such lists.
    known: Mapping[str, Container[str]] = field(default_factory=dict)

    @cached_property
    def starts(self) -> np.ndarray:
        return offsets(self.lengths)

    @cached_property
    def opens(self) -> np.ndarray:
        """Whether each token is the first of its segment, or follows a full stop or the like."""
        opens = np.roll(self.forms.isin({".", "!", "?", ":"}), 1)
        opens[self.starts[:-1]] = True
        return opens

    def after(self, marked: np.ndarray) -> np.ndarray:
        """Whether each token comes right after a marked one in its segment."""
        shifted = np.roll(marked, 1)
        shifted[self.starts[:-1]] = False
        return shifted

    def before(self, marked: np.ndarray) -> np.ndarray:
        """Whether each token comes right before a marked one in its segment."""
        shifted = np.roll(marked, -1)
        shifted[self.starts[1:] - 1] = False
        return shifted

    def spelt_as(self, texts: Sequence[str]) -> "Parse":
        """With forms cut from `texts`, which match the parsed ones character for character."""
        letters = "".join("".join(texts).split())
        sizes = np.array([len("".join(form.split())) for form in self.forms.values])
        bounds = offsets(sizes[self.forms.ids]).tolist()
        return replace(self, forms=Column.of(letters[a:b] for a, b in pairwise(bounds)))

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
