"""What each occurrence of a phrase is translated as."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array, eye_array, vstack

from thesaurus.arrays.column import Column
from thesaurus.arrays.tokens import CERTAIN, LEXICAL, Links, Tokens
from thesaurus.counts.patterns import Kind, Occurrences, negations
from thesaurus.language import profile_of

FIRM = 0.6 * CERTAIN
LEAST_OVERLAP = 0.7
LEAST_WEIGHT = 0.4


class Matches(NamedTuple):
    """Pairs of units that translate each other. A side's units are its tokens, then its phrases."""

    units: np.ndarray  # a row for each side
    weights: np.ndarray  # of the links between the two, up to `CERTAIN`
    overlaps: np.ndarray  # the share of all their links that stays between them


class LinkedShard:
    """The links of a shard, seen from its phrases."""

    def __init__(self, langs: Sequence[str], sides: Sequence[Tokens], links: Links) -> None:
        self._sides, self._links = sides, links
        self._lexical = [tokens.pos.isin(LEXICAL) for tokens in sides]
        self._negations = [
            negations(tokens, profile_of(lang)) for lang, tokens in zip(langs, sides, strict=True)
        ]
        self._nouns = [tokens.pos.isin({"NOUN"}) for tokens in sides]
        # A token is tied to the one word that it surely translates.
        self._ties = [np.full(len(tokens.moves), -1) for tokens in sides]
        for side, firm in enumerate(links.beliefs > FIRM):
            self._ties[side][links.tokens[side, firm]] = links.tokens[1 - side, firm]
        a, b = links.tokens
        meaningful = [x | y for x, y in zip(self._lexical, self._negations, strict=True)]
        weights = links.weights / CERTAIN * (meaningful[0][a] | meaningful[1][b])
        self._weights = coo_array((weights, (a, b)), [len(t.moves) for t in sides]).tocsr()

    def between_words(self) -> np.ndarray:
        """Which links count. "Unsaved" does not translate "gespeichert" in "nicht gespeichert"."""
        kept = self._links.weights >= CERTAIN // 10
        for side, ends in enumerate(self._links.tokens):
            tokens = self._sides[side]
            negated = np.roll(self._negations[side], 1) & tokens.pos.isin({"ADJ", "ADV"})
            kept &= self._lexical[side][ends] & ~(negated & self._negated_alone(side))[ends]
        return kept

    def _negated_alone(self, side: int) -> np.ndarray:
        """For each token, whether the translation of its sentence has no word such as "not"."""
        other = self._sides[1 - side]
        found = np.bincount(other.sentences, self._negations[1 - side], len(other.lengths))
        return (found == 0)[self._sides[side].sentences]

    def matches(self, phrases: Sequence[Occurrences]) -> Matches:
        """The phrases that have most of their links in common with a word or a phrase."""
        a, b = map(_units, phrases, self._weights.shape)
        shared = (a @ self._weights @ b.T).tocoo()
        units, weights = np.stack(shared.coords), shared.data
        totals = a @ self._weights.sum(axis=1), b @ self._weights.sum(axis=0)
        overlaps = weights / (totals[0][units[0]] + totals[1][units[1]] - weights).clip(1e-9)
        is_phrase = units >= np.array(self._weights.shape)[:, None]
        kept = (overlaps >= LEAST_OVERLAP) & (weights >= LEAST_WEIGHT) & is_phrase.any(axis=0)
        for side, found in enumerate(phrases):
            fits = (
                ~found.kinds.isin({Kind.NEGATED}) | self._negated_alone(side)[found.members[:, 0]]
            )
            kept &= np.concatenate([self._lexical[side], fits])[units[side]]
            # A phrase is not one word's translation if its noun surely translates another.
            at = np.flatnonzero(kept & ~is_phrase[1 - side])
            members = found.members[units[side, at] - self._weights.shape[side]]
            ties = self._ties[side][members]
            bound = self._nouns[side][members] & self._nouns[1 - side][ties]
            bound &= (members >= 0) & (ties >= 0) & (ties != units[1 - side, at, None])
            kept[at[bound.any(axis=1)]] = False
        weights = np.rint(weights[kept].clip(0, 1) * CERTAIN).astype(np.int64)
        return Matches(units[:, kept], weights, overlaps[kept])

    def firmly(self, side: int, members: np.ndarray, words: np.ndarray) -> np.ndarray:
        """Whether each phrase has two content words or more, all sure to translate its word."""
        content = self._lexical[side][members] & (members >= 0)
        tied = self._ties[side][members] == words[:, None]
        return (content.sum(axis=1) > 1) & (tied | ~content).all(axis=1)


def _units(phrases: Occurrences, tokens: int) -> csr_array:
    """Units by tokens, with a 1 for each member."""
    rows, places = np.nonzero(phrases.members >= 0)
    cells = rows, phrases.members[rows, places]
    members = coo_array((np.ones(len(rows)), cells), (len(phrases.members), tokens))
    return vstack([eye_array(tokens), members], format="csr")


def can_translate(pos: Column, other_pos: Column) -> np.ndarray:
    """Whether terms of these parts of speech can stand for each other."""
    alike = {"PROPN": "NOUN", "ADV": "ADJ"}
    pairs, inverse = pos.distinct(other_pos)
    fits = [
        "X" in (a, b) or alike.get(a, a) == alike.get(b, b) for a, b in zip(*pairs, strict=True)
    ]
    return np.array(fits, bool)[inverse]
