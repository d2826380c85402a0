"""One round of alignment on one shard, given the counts of all shards so far."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from thesaurus.align import kernels
from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column, number, offsets
from thesaurus.arrays.tally import Tally
from thesaurus.arrays.tokens import CERTAIN, Links, Relation, Tokens

# The passes of each round: IBM model 2, then the HMM. Shards pool their counts between rounds.
ROUNDS = ((False, False, False), (True,))
LEAST_LINK = 0.1
LEAST_COUNT = 0.02  # smaller counts are pruned from the table
UNSEEN = 0.005  # the count of a pair that is not in the table
COGNATE, COGNATE_LETTERS = 1.0, 5  # the count that words get for beginning alike
# Added to a word's total, so that rare words do not attract every link.
FIRST_SMOOTHING, SMOOTHING = 0.3, 1.0

# How readily one kind of token translates another, which matters most while counts are few.
_KINDS = {"NOUN": 0, "PROPN": 0, "VERB": 1, "ADJ": 2, "ADV": 2, "PUNCT": 4, "X": 5, "SYM": 5}
_FUNCTION_WORD = 3
_AFFINITY = np.array(
    [
        [1.0, 0.5, 0.7, 0.25, 0.05, 1.0],
        [0.5, 1.0, 0.5, 0.4, 0.05, 1.0],
        [0.7, 0.5, 1.0, 0.5, 0.05, 1.0],
        [0.25, 0.4, 0.5, 1.0, 0.4, 0.5],
        [0.05, 0.05, 0.05, 0.4, 1.0, 0.25],
        [1.0, 1.0, 1.0, 0.5, 0.25, 1.0],
    ],
    np.float32,
)


@dataclass(frozen=True)
class Side:
    """A shard's tokens as the aligner sees them: reordered, and without separated particles."""

    words: Column
    kinds: np.ndarray
    lengths: np.ndarray
    tokens: np.ndarray  # where each stands in the shard

    @staticmethod
    def of(tokens: Tokens, text: str, reorder: bool) -> "Side":
        order = np.arange(len(tokens.moves))
        if reorder:
            order[order + tokens.moves] = order.copy()
        strings = tokens.lemmas
        if text == "inflected":
            strings = tokens.forms
        else:
            order = order[tokens.relations[order] != Relation.PARTICLE]
        if text == "partial":
            inflected = ~tokens.pos.isin({"NOUN", "VERB", "ADJ"})
            strings = strings.replace(inflected, tokens.forms[inflected])
        kinds = np.array([_KINDS.get(pos, _FUNCTION_WORD) for pos in tokens.pos.values], np.int8)
        lengths = np.bincount(tokens.sentences[order], minlength=len(tokens.lengths))
        return Side(strings[order].map(str.lower), kinds[tokens.pos.ids[order]], lengths, order)


@dataclass(frozen=True)
class Prior:
    """The part of the table that one shard needs, with each word's total in the whole table."""

    pairs: csr_array
    totals: tuple[np.ndarray, np.ndarray]
    grand_total: float


class TranslationTable:
    def __init__(self, tally: Tally, langs: tuple[str, ...]) -> None:
        self._tally, self._key = tally, evidence.aligner_table(*langs)
        self._totals = [np.append(tally.get(self._key).sum(axis=axis), 0) for axis in (1, 0)]

    def prior_for(self, a: Side, b: Side) -> Prior:
        rows, columns = self._tally.places(self._key, a.words.values, b.words.values)
        return Prior(
            self._tally.take(self._key, rows, columns).astype(np.float32) / CERTAIN,
            (self._totals[0][rows] / CERTAIN, self._totals[1][columns] / CERTAIN),
            self._totals[0].sum() / CERTAIN,
        )


def align_shard(
    langs: tuple[str, ...], a: Side, b: Side, known: Prior, round_number: int
) -> tuple[Tally, Links]:
    """The shard's expected counts and, in the last round, its links."""
    sentence_of_a = np.repeat(np.arange(len(a.lengths)), a.lengths)
    starts_a, starts_b = offsets(a.lengths), offsets(b.lengths)
    sizes = len(a.words.values), len(b.words.values)
    cells, first, second = kernels.index_cells(
        a.words.ids,
        b.words.ids,
        sentence_of_a,
        starts_b,
        offsets(b.lengths[sentence_of_a]),
        np.argsort(a.words.ids, kind="stable"),
        sizes[1],
    )
    table = known.pairs
    prior = kernels.look_up(first, second, table.indptr, table.indices, table.data, sizes[1])
    beginnings = number(word[:COGNATE_LETTERS] for side in (a, b) for word in side.words.values)
    prior[beginnings[first] == beginnings[sizes[0] :][second]] += COGNATE
    prior += UNSEEN

    counts = np.zeros(len(first), np.float32)
    totals: list[np.ndarray] = [np.zeros(size) for size in sizes]
    null_a, null_b = (
        _unigram(side, whole, known.grand_total)
        for side, whole in zip((a, b), known.totals, strict=True)
    )
    passes = ROUNDS[round_number]
    for step, use_hmm in enumerate(passes, 1):
        smoothing = FIRST_SMOOTHING if (round_number, step) == (0, 1) else SMOOTHING
        scale_a, scale_b = (
            (1 / (own + whole + smoothing)).astype(np.float32)[side.words.ids]
            for own, whole, side in zip(totals, known.totals, (a, b), strict=True)
        )
        is_last = round_number == len(ROUNDS) - 1 and step == len(passes)
        counts, links = kernels.expect(
            cells, prior + counts, starts_a, starts_b, scale_a, scale_b, null_a, null_b,
            a.kinds, b.kinds, _AFFINITY, use_hmm, LEAST_LINK if is_last else 2.0,
        )  # fmt: skip
        if step < len(passes):
            totals = [
                np.bincount(w, counts, n) for w, n in zip((first, second), sizes, strict=True)
            ]

    kept = np.flatnonzero(counts >= LEAST_COUNT)
    fixed_point = np.rint(counts[kept] * CERTAIN).astype(np.int64)
    tokens = np.stack([a.tokens[links[:, 0].astype(int)], b.tokens[links[:, 1].astype(int)]])
    beliefs = np.rint(links[:, 2:].T.clip(0, 1) * CERTAIN).astype(np.uint8)
    return _table(langs, a, b, first[kept], second[kept], fixed_point), Links(tokens, beliefs)


def learn_from_links(langs: tuple[str, ...], a: Side, b: Side, links: Links) -> Tally:
    """The counts of links that came with a source, as a prior for later sources."""
    words = []
    for side, tokens in zip((a, b), links.tokens, strict=True):
        word_of = np.full(max(side.tokens.max(), tokens.max(initial=0)) + 1, -1)
        word_of[side.tokens] = side.words.ids
        words.append(word_of[tokens])
    kept = (words[0] >= 0) & (words[1] >= 0)
    return _table(langs, a, b, words[0][kept], words[1][kept], links.weights[kept])


def _table(langs: tuple[str, ...], a: Side, b: Side, *entries: np.ndarray) -> Tally:
    key = evidence.aligner_table(*langs)
    tally = Tally({key.rows: a.words.values, key.columns: b.words.values})
    tally.count(key, *entries)
    return tally


def _unigram(side: Side, totals: np.ndarray, grand_total: float) -> np.ndarray:
    """How likely each token is as the translation of nothing."""
    frequencies = (np.bincount(side.words.ids) + totals) / (len(side.words.ids) + grand_total)
    return frequencies[side.words.ids].astype(np.float32)
