"""Which of a source's candidate phrases are worth counting, and under which names."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column
from thesaurus.arrays.tally import Key, Tally, positions
from thesaurus.arrays.tokens import CERTAIN, LEXICAL, Tokens, split_keys, word_key
from thesaurus.arrays.wording import Wording, join_words
from thesaurus.counts.patterns import LONGEST, Kind, Occurrences, find_occurrences
from thesaurus.counts.phrase_links import LinkedShard, can_translate
from thesaurus.data.entries import RELATIONS
from thesaurus.language import profile_of

RECURRING = 3
# A phrase's cohesion is its share of the occurrences of its rarest content word.
COUNTED_COHESION, TERM_COHESION, FIXED_COHESION = 0.02, 0.05, 0.25
# A unit has this many links to translations that its words lack, and this share of its uses.
UNIT_LINKS, UNIT_SHARE = 1.5, 0.1
SURPRISE = 3  # how many times likelier such a translation is for the phrase than for its words
STRAY_LINK = 0.7  # taken from the links to each translation, so that only those that recur count
_OCCURRENCES, _FIRM = range(2)  # slots


class Phrase(NamedTuple):
    """A phrase that a source counts."""

    key: str  # its name and part of speech
    is_fixed: bool  # the source alone shows it to be a term or an expression
    is_unit: bool  # where it is linked to a single word, the whole of it translates that word
    preposition: str  # the one that often follows it, if any


Inventory = dict[str, dict[str, Phrase]]  # by language and candidate


def _key(name: str, lang: str, columns: str) -> Key:
    return Key(name, f"{lang}/candidates", columns)


def survey(
    tally: Tally, langs: Sequence[str], sides: Sequence[Tokens], linked: LinkedShard | None
) -> None:
    """Add a shard's candidates to the tally of its words."""
    found = [find_occurrences(t, profile_of(lang)) for lang, t in zip(langs, sides, strict=True)]
    for side, (lang, tokens, phrases) in enumerate(zip(langs, sides, found, strict=True)):
        tally.axes[f"{lang}/candidates"] = phrases.candidates.values
        ids, members, words = phrases.candidates.ids, phrases.members, tokens.words.ids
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


def take_inventory(tally: Tally, langs: Sequence[str]) -> Inventory:
    """The phrases that a source is to count, from the tally of all its words."""
    return {lang: _choose(tally, lang, langs) for lang in langs if lang in tally.axes}


def without_candidates(tally: Tally) -> Tally:
    """The counts that outlast the inventory."""
    axes = {name: axis for name, axis in tally.axes.items() if not name.endswith("/candidates")}
    return Tally(axes, {key: m for key, m in tally.matrices.items() if key.rows in axes})


class _Candidates:
    """A source's candidates in one language. Each array has an entry for each."""

    def __init__(self, tally: Tally, lang: str, langs: Sequence[str]) -> None:
        self._tally, self._lang, self._langs = tally, lang, langs
        self.axis = tally.axes[f"{lang}/candidates"]
        self.kinds = Column.of(candidate[: candidate.index("\t")] for candidate in self.axis)
        seen = tally.get(_key("seen", lang, "slots"))
        self.frequency, self.firm = seen[:, [_OCCURRENCES, _FIRM]].toarray().T
        self._word_frequency = tally.get(evidence.forms(lang)).sum(axis=1)
        self._parts = tally.get(_key("parts", lang, lang))
        parts = self._parts.tocoo()
        shares = parts.data / self._word_frequency[parts.col]
        self.cohesion = _row_maxima(parts.row, shares, len(self.axis))
        self.least_share = 1 / _row_maxima(parts.row, 1 / shares, len(self.axis)).clip(1)
        self.content_words = self._parts.sum(axis=1) / self.frequency

    @property
    def describes_nouns(self) -> np.ndarray:
        """Which adverbials are none, as they seldom go with a verb: "de page"."""
        with_verbs = self._tally.get(_key("companions", self._lang, self._lang)).sum(axis=1)
        is_noun = split_keys(self._tally.axes[self._lang])[1].isin({"NOUN"})
        return self.of(Kind.ADVERBIAL) & (self._parts @ is_noun > 4 * with_verbs)

    def of(self, *kinds: Kind) -> np.ndarray:
        return self.kinds.isin(kinds)

    def unit_links(self) -> tuple[np.ndarray, np.ndarray]:
        """The links to single words, and those of them that none of a phrase's words explains."""
        if len(self._langs) == 1:
            return np.zeros(len(self.axis)), np.zeros(len(self.axis))
        side = self._langs.index(self._lang)
        key = _key("units", self._lang, self._langs[1 - side])
        units = (self._tally.get(key) / CERTAIN).tocoo()
        links = self._tally.get(evidence.word_links(*self._langs)) / CERTAIN
        parts = self._parts[units.row].tocoo()
        cells = parts.col, units.col[parts.row]
        together = links[cells[::-1] if side else cells] if parts.nnz else np.zeros(0)
        whole = self._word_frequency[parts.col]
        elsewhere = (together - units.data[parts.row]) / (whole - parts.data + 1).clip(1)
        elsewhere *= parts.data < 0.8 * whole  # "meantime" has no meaning of its own
        expected = _row_maxima(parts.row, elsewhere, units.nnz)
        is_new = units.data / self.frequency[units.row] >= SURPRISE * expected
        unexplained = (units.data - STRAY_LINK).clip(0) * is_new
        return units.sum(axis=1), np.bincount(units.row, unexplained, len(self.axis))

    def companions(self) -> tuple[Column, np.ndarray]:
        """The commonest of each phrase's companions, and its share of the phrase's uses."""
        counts = self._tally.get(_key("companions", self._lang, self._lang)).tocoo()
        most = _row_maxima(counts.row, counts.data, len(self.axis))
        best = counts.data == most[counts.row]
        words = _row_maxima(counts.row[best], counts.col[best], len(self.axis)).astype(int)
        return Column(self._tally.axes[self._lang], words), most / self.frequency


def _choose(tally: Tally, lang: str, langs: Sequence[str]) -> dict[str, Phrase]:
    found, profile = _Candidates(tally, lang, langs), profile_of(lang)
    frequency, cohesion, recurs = found.frequency, found.cohesion, found.frequency >= RECURRING
    linked, unexplained = found.unit_links()
    is_firm = found.firm >= 2 * UNIT_SHARE * frequency

    is_prepositional = found.of(Kind.VERB_PREPOSITION)
    # Any preposition can follow a verb by chance, so those need more.
    least = np.maximum(UNIT_LINKS, UNIT_SHARE * frequency) * (1 + is_prepositional)
    is_unit = (unexplained >= least) | (is_firm & (found.firm > 1))
    is_unit &= np.where(
        is_prepositional,
        cohesion < 0.7,  # a verb that seldom lacks its preposition means the same without it
        (cohesion >= COUNTED_COHESION / 2) | (unexplained >= 3 * least),
    )
    is_compound = found.of(Kind.COMPOUND) & (found.content_words == 2) & profile.open_compounds
    is_noun = found.kinds.test(lambda kind: Kind(kind).pos == "NOUN")
    is_fixed = is_unit | is_compound | (is_noun & recurs & (cohesion >= TERM_COHESION))
    is_negated = found.of(Kind.NEGATED)
    is_fixed &= ~is_negated
    is_unit |= (is_compound | is_negated) & (linked > 0)
    counted = is_fixed | is_unit | is_firm | (recurs & (cohesion >= COUNTED_COHESION) & ~is_negated)
    counted |= found.of(Kind.ADVERBIAL) & (frequency >= 3 * RECURRING)  # a lexicon may list it

    companion, share = found.companions()
    before_preposition = share * companion.test(lambda key: key.endswith("\tADP"))
    with_word = share * companion.test(lambda key: key.rpartition("\t")[2] in LEXICAL)
    # These are only pieces: "take into", "into account", "position with regard".
    counted &= ~(found.of(Kind.VERB_PREPOSITION, Kind.ADVERBIAL) & (with_word > 0.4))
    counted &= ~(found.of(Kind.NOUN_PHRASE) & (before_preposition > 0.7) & (frequency > 1))
    counted &= ~found.describes_nouns
    before_preposition *= found.of(Kind.VERB_OBJECT, Kind.VERB_COMPLEMENT) & (not profile.verb_last)
    sticks = (frequency >= 2 * RECURRING) & (cohesion >= FIXED_COHESION)
    # "Make sure" has a verb of little meaning, which has many other uses. "Rise sharply" has not.
    sticks &= ~found.of(Kind.VERB_COMPLEMENT) | (found.least_share < 2 * COUNTED_COHESION)

    at = np.flatnonzero(counted).tolist()
    split = [found.axis[i].split("\t") for i in at]
    inventory = {}
    for i, (kind, *words), name in zip(at, split, _names(tally, lang, split), strict=True):
        is_frozen = bool(sticks[i]) and _is_invariable(kind, words, name)
        preposition = companion.at(i).partition("\t")[0] if before_preposition[i] >= 0.3 else ""
        if before_preposition[i] >= 0.8 and recurs[i]:
            name = join_words(profile, name, preposition)
        inventory[found.axis[i]] = Phrase(
            word_key(name, Kind(kind).pos),
            bool(is_fixed[i]) or is_frozen,
            bool(is_unit[i]) or (is_frozen and kind != Kind.ADVERBIAL),
            preposition,
        )
    return inventory


def _is_invariable(kind: str, words: Sequence[str], name: str) -> bool:
    """Whether an expression lacks the article or plural of a free phrase, as "pay attention"."""
    if kind == Kind.VERB_OBJECT:
        return sorted(name.split()) == sorted(" ".join(words).split())
    return len(words) <= {Kind.VERB_COMPLEMENT: 3, Kind.ADVERBIAL: 2}.get(Kind(kind), 0)


def _row_maxima(rows: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    maxima = np.zeros(size)
    np.maximum.at(maxima, rows, values.astype(float))
    return maxima


def _names(tally: Tally, lang: str, split: Sequence[list[str]]) -> list[str]:
    """Each candidate, given as its kind and words, as a dictionary prints it."""
    profile, wording = profile_of(lang), Wording(tally, lang)
    names = []
    for kind, first, *rest in split:
        verb_last = profile.verb_last and Kind(kind).pos == "VERB"
        names.append(join_words(profile, *((*rest, first) if verb_last else (first, *rest))))
    for relation in (Kind.VERB_OBJECT, Kind.NOUN_ADJECTIVE):
        at = [i for i, words in enumerate(split) if words[0] == relation]
        head, dependent = (
            positions(tally.axes[lang], [word_key(split[i][place], pos[0]) for i in at])
            for place, pos in enumerate(RELATIONS[relation], 1)
        )
        negations = ["".join(split[i][3:]) for i in at]
        for i, name in zip(at, wording(relation, head, dependent, negations), strict=True):
            names[i] = name
    return names
