"""Annotated sentences and their word links, in a form that is the same for every language."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from thesaurus.arrays import blobs
from thesaurus.arrays.column import Column, offsets, ranges
from thesaurus.data.entries import PARTS_OF_SPEECH

CONTENT = frozenset(PARTS_OF_SPEECH)
LEXICAL = CONTENT | {"PROPN"}  # names count as evidence but are not listed


class Relation(IntEnum):
    """How a token depends on its head. The numbers are part of the file format."""

    NONE = 0
    OBJECT = 1
    ADJECTIVE = 2
    ADVERB = 3
    SUBJECT = 4
    OBLIQUE = 5  # a noun attached by a preposition or a genitive
    FRAME = 6  # the preposition or reflexive pronoun that a word takes
    CONJUNCT = 7
    COMPOUND = 8
    PARTICLE = 9  # already part of its head's lemma


@dataclass(frozen=True)
class Tokens:
    """One language's side of a shard. Arrays other than `lengths` have an entry per token."""

    lengths: np.ndarray
    forms: Column
    lemmas: Column
    pos: Column
    relations: np.ndarray
    head_offsets: np.ndarray
    moves: np.ndarray  # how far reordering for alignment shifts the token

    @cached_property
    def starts(self) -> np.ndarray:
        return offsets(self.lengths)

    @cached_property
    def sentences(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    @cached_property
    def heads(self) -> np.ndarray:
        return self.head_offsets + np.arange(len(self.head_offsets))

    @cached_property
    def words(self) -> Column:
        return self.lemmas.map(word_key, self.pos)

    def select(self, sentences: np.ndarray) -> "Tokens":
        lengths = self.lengths[sentences]
        index = ranges(self.starts[sentences], lengths)
        return Tokens(lengths, *(getattr(self, name)[index] for name in _COLUMNS + _ARRAYS[1:]))

    @staticmethod
    def join(parts: Sequence["Tokens"]) -> "Tokens":
        columns = {n: Column.join([getattr(part, n) for part in parts]) for n in _COLUMNS}
        arrays = {n: np.concatenate([getattr(part, n) for part in parts]) for n in _ARRAYS}
        return Tokens(**columns, **arrays)  # type: ignore[arg-type]

    def pack(self) -> bytes:
        arrays = {name: getattr(self, name).astype(np.int16) for name in _ARRAYS}
        for name in _COLUMNS:
            column = getattr(self, name).compact()
            arrays[name] = column.ids.astype(np.min_scalar_type(len(column.values)))
            arrays[f"{name}.values"] = blobs.from_strings(column.values)
        return blobs.pack(arrays)

    @staticmethod
    def unpack(blob: bytes) -> "Tokens":
        arrays = blobs.unpack(blob)
        columns = {
            name: Column(blobs.to_strings(arrays[f"{name}.values"]), arrays[name].astype(np.int32))
            for name in _COLUMNS
        }
        return Tokens(**columns, **{n: arrays[n] for n in _ARRAYS})  # type: ignore[arg-type]


_COLUMNS = ("forms", "lemmas", "pos")
_ARRAYS = ("lengths", "relations", "head_offsets", "moves")


def word_key(lemma: str, pos: str) -> str:
    """A word's name on an axis of counts. Keys sort as (lemma, pos) pairs do."""
    return f"{lemma}\t{pos}"


def split_keys(keys: Sequence[str]) -> tuple[Column, Column]:
    """The lemmas and parts of speech of word keys."""
    parts = "\t".join(keys).split("\t") if keys else []
    return Column.of(parts[::2]), Column.of(parts[1::2])


CERTAIN = 255  # the fixed-point value of probability 1 in a link


@dataclass(frozen=True)
class Links:
    """Soft links between the tokens of a shard's two sides. Both arrays have a row per side."""

    tokens: np.ndarray
    beliefs: np.ndarray  # how sure that side's token is that it translates the other

    @property
    def weights(self) -> np.ndarray:
        return self.beliefs.prod(axis=0, dtype=np.int64) // CERTAIN

    def pack(self) -> bytes:
        steps = np.diff(self.tokens, prepend=0).astype(np.int32)
        return blobs.pack({"steps": steps, "beliefs": self.beliefs.astype(np.uint8)})

    @staticmethod
    def unpack(blob: bytes) -> "Links":
        arrays = blobs.unpack(blob)
        return Links(arrays["steps"].cumsum(axis=1), arrays["beliefs"])
