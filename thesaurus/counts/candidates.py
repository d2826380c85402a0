"""What a source shows about its candidate phrases: the first of the two passes over it."""

from collections.abc import Container, Sequence

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column
from thesaurus.arrays.tally import Key, Tally
from thesaurus.arrays.tokens import CERTAIN, LEXICAL, Tokens, split_keys
from thesaurus.counts.patterns import LONGEST, Kind, Occurrences, find_occurrences
from thesaurus.counts.phrase_links import LinkedShard, can_translate
from thesaurus.language import profile_of

SURPRISE = 3  # how many times likelier a phrase's own translation is for it than for its words
STRAY_LINK = 0.7  # taken from the links to each translation, so that only those that recur count
_OCCURRENCES, _FIRM = range(2)  # slots


def _key(name: str, lang: str, columns: str) -> Key:
    return Key(name, f"{lang}/candidates", columns)


def survey(
    tally: Tally, langs: Sequence[str], sides: Sequence[Tokens], linked: LinkedShard | None
) -> None:
    """Add a shard's candidates to the tally of its words."""
    found = [find_occurrences(t, profile_of(lang)) for lang, t in zip(langs, sides, strict=True)]
    for side, (lang, tokens, phrases) in enumerate(zip(langs, sides, found, strict=True)):
        candidates = phrases.candidates.compact()
        tally.axes[f"{lang}/candidates"] = candidates.values
        ids, members, words = candidates.ids, phrases.members, tokens.words.ids
        rows, places = np.nonzero(tokens.pos.isin(LEXICAL)[members] & (members >= 0))
        tally.count(_key("parts", lang, lang), ids[rows], words[members[rows, places]])
        rows, companions = _companions(tokens, phrases)
        tally.count(_key("companions", lang, lang), ids[rows], words[companions])
        firm = ids[:0]
        if linked:
            other = sides[1 - side]
            matches = linked.matches([p if p is phrases else p[ids[:0]] for p in found])
            at, theirs = matches.units[side] - len(words), matches.units[1 - side]
            fit = can_translate(phrases.kinds[at].map(lambda k: Kind(k).pos), other.pos[theirs])
            at, theirs = at[fit], theirs[fit]
            key = _key("units", lang, langs[1 - side])
            tally.count(key, ids[at], other.words.ids[theirs], matches.weights[fit])
            firm = ids[at[linked.firmly(side, members[at], theirs)]]
        slots = np.repeat([_OCCURRENCES, _FIRM], [len(ids), len(firm)])
        tally.count(_key("seen", lang, "slots"), np.concatenate([ids, firm]), slots)


def _companions(tokens: Tokens, phrases: Occurrences) -> tuple[np.ndarray, np.ndarray]:
    """The words that may show a phrase to be part of a longer one: the verb of an adverbial,
    and the word after another phrase."""
    last = phrases.members.max(axis=1)
    adverbial = phrases.kinds.isin({Kind.ADVERBIAL})
    heads = last
    for _ in range(LONGEST):  # up to the first word outside the phrase
        heads = np.where(
            (phrases.members == heads[:, None]).any(axis=1), tokens.heads[heads], heads
        )
    companions = np.where(adverbial, heads, last + 1).clip(max=len(tokens.moves) - 1)
    followed = ~phrases.kinds.isin({Kind.ADVERBIAL, Kind.COMPOUND, Kind.NOUN_ADJECTIVE})
    at = np.flatnonzero(followed | (adverbial & tokens.pos[companions].isin({"VERB", "AUX"})))
    return at, companions[at]


def without_candidates(tally: Tally) -> Tally:
    """The counts that outlast the inventory."""
    axes = {name: axis for name, axis in tally.axes.items() if not name.endswith("/candidates")}
    return Tally(axes, {key: m for key, m in tally.matrices.items() if key.rows in axes})


class Candidates:
    """A source's candidates in one language. Each array has an entry for each."""

    def __init__(self, tally: Tally, lang: str, langs: Sequence[str]) -> None:
        self._tally, self._lang, self._langs = tally, lang, langs
        self.axis = tally.axes[f"{lang}/candidates"]
        self.kinds = Column.of(candidate[: candidate.index("\t")] for candidate in self.axis)
        self.pos = self.kinds.map(lambda kind: Kind(kind).pos)
        seen = tally.get(_key("seen", lang, "slots"))
        self.frequency, self.firm = seen[:, [_OCCURRENCES, _FIRM]].toarray().T
        self._word_frequency = tally.get(evidence.forms(lang)).sum(axis=1)
        self._word_pos = split_keys(tally.axes[lang])[1]
        self._parts = tally.get(_key("parts", lang, lang))

    def of(self, *kinds: Kind) -> np.ndarray:
        """A mask of the candidates of these kinds."""
        return self.kinds.isin(kinds)

    def cohesion(self, pos: Container[str] = LEXICAL) -> np.ndarray:
        """Each phrase's share of the uses of its rarest word with such a part of speech."""
        parts = self._parts.tocoo()
        shares = parts.data / self._word_frequency[parts.col] * self._word_pos.isin(pos)[parts.col]
        return _row_maxima(parts.row, shares, len(self.axis))

    def words(self, pos: Container[str]) -> np.ndarray:
        """How many of each phrase's words have such a part of speech."""
        return self._parts @ self._word_pos.isin(pos).astype(int) / self.frequency

    def word_links(self) -> np.ndarray:
        """Three rows: each phrase's links to single words, those of them that none of its words
        explains, and those of these that recur."""
        if len(self._langs) == 1:
            return np.zeros((3, len(self.axis)))
        side = self._langs.index(self._lang)
        key = _key("units", self._lang, self._langs[1 - side])
        units = (self._tally.get(key) / CERTAIN).tocoo()
        links = self._tally.get(evidence.word_links(*self._langs)) / CERTAIN
        parts = self._parts[units.row].tocoo()
        cells, phrases = (parts.col, units.col[parts.row]), units.row[parts.row]
        together = links[cells[::-1] if side else cells] if parts.nnz else np.zeros(0)
        whole = self._word_frequency[parts.col]
        elsewhere = (together - units.data[parts.row]) / (whole - parts.data + 1).clip(1)
        elsewhere *= parts.data < 0.8 * whole  # "meantime" has no meaning of its own
        # The aligner may link "sidebar" to "latéral" alone, but an adjective explains no noun.
        alike = can_translate(self._word_pos[parts.col], self.pos[phrases])
        elsewhere *= alike | self.of(Kind.ADVERBIAL)[phrases]
        expected = _row_maxima(parts.row, elsewhere, units.nnz)
        own = units.data * (units.data / self.frequency[units.row] >= SURPRISE * expected)
        weights = units.data, own, (own - STRAY_LINK).clip(0)
        return np.array([np.bincount(units.row, each, len(self.axis)) for each in weights])

    def companions(self) -> tuple[Column, np.ndarray, np.ndarray]:
        """Each phrase's commonest companion, its share of the phrase's uses, and that of all."""
        counts = self._tally.get(_key("companions", self._lang, self._lang)).tocoo()
        most = _row_maxima(counts.row, counts.data, len(self.axis))
        best = counts.data == most[counts.row]
        words = _row_maxima(counts.row[best], counts.col[best], len(self.axis)).astype(int)
        shares = np.array([most, counts.sum(axis=1)]) / self.frequency
        return Column(self._tally.axes[self._lang], words), shares[0], shares[1]


def _row_maxima(rows: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    maxima = np.zeros(size)
    np.maximum.at(maxima, rows, values.astype(float))
    return maxima
