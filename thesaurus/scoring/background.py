"""General knowledge of a language's words: dictionaries, wordnets, other text and an encoder.

It is kept apart from the user's evidence. No pivot is shared between the two, so a translation in
the user's domain never leads to the words that it has elsewhere.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column
from thesaurus.arrays.encodings import Encodings
from thesaurus.arrays.tally import Key, Tally, add_up, positions
from thesaurus.arrays.tokens import CERTAIN, CONTENT, split_keys, word_key
from thesaurus.data.folding import fold_all
from thesaurus.language import profile_of
from thesaurus.scoring import sparse, vectors
from thesaurus.scoring.headwords import find_headwords
from thesaurus.scoring.sparse import selector
from thesaurus.scoring.threads import cached_property
from thesaurus.settings import Settings

LEAST_EVIDENCE = 1.7  # about two translations
LEAST_SHARE = 0.2  # of a lemma's evidence, for one of its parts of speech
LONGEST_TERM = 3
USUAL_TRANSLATIONS = 30  # of the 500 words that have the most


class Knowledge(NamedTuple):
    """The counts of all background sources and wordnets, and each language's encoded words."""

    tally: Tally
    encoded: Callable[[str], Encodings | None]


class Background:
    """Every matrix has a row for each of the given words."""

    def __init__(self, knowledge: Knowledge, lang: str, lemmas: Column, pos: Column) -> None:
        self._tally, self._encoded = knowledge
        self._lang, self._lemmas, self._pos = lang, lemmas, pos

    @cached_property
    def exists(self) -> bool:
        """Whether there is any knowledge of this language."""
        axes = (axis.partition("/")[0] for axis in self._tally.axes)
        return self._lang in axes or self.embedding is not None

    @cached_property
    def knows(self) -> np.ndarray:
        """A mask of the words that a dictionary, a wordnet or background text has."""
        matches = self._in_lexicon, self._in_wordnet, self._in_text
        return np.any([np.diff(matrix.indptr) for matrix in matches], axis=0)

    def _matching(self, axis: str) -> csr_array:
        """Our words by those on another axis, which may give a part of speech otherwise or not."""
        lemmas, pos = self._tally.words(axis)
        if not len(lemmas):
            return csr_array((len(self._pos), 0), dtype=np.float32)
        ours = positions(lemmas.values, self._lemmas.values)[self._lemmas.ids]
        ours[~self._pos.isin(CONTENT)] = -1
        same_lemma = selector(ours, len(lemmas.values)) @ selector(lemmas.ids, len(lemmas.values)).T
        same_lemma = same_lemma.tocsr()
        alike = {"ADJ", "ADV"} if profile_of(self._lang).adjectives_are_adverbs else set()
        fits = [
            [a == b or {a, b} == alike or bool({a, b} & {"", "X"}) for b in pos.values]
            for a in self._pos.values
        ]
        cells = self._pos.ids[sparse.row_of(same_lemma)], pos.ids[same_lemma.indices]
        return sparse.keep(same_lemma, np.array(fits, bool)[cells])

    @cached_property
    def _in_lexicon(self) -> csr_array:
        return self._matching(f"{self._lang}/lexicon")

    @cached_property
    def _in_text(self) -> csr_array:
        matching = self._matching(self._lang)
        if not matching.nnz:
            return matching
        listed = find_headwords(self._tally, self._lang, Settings(), self._tally)
        return sparse.keep(matching, listed[matching.indices])

    @cached_property
    def _in_wordnet(self) -> csr_array:
        return self._matching(evidence.wordnet(self._lang).rows)

    def _get(self, key: Key) -> csr_array:
        return self._tally.get(key).astype(np.float32)

    def _towards_others(self, name: str, axis: str) -> list[csr_array]:
        keys = [key for key in sorted(self._tally.matrices) if key.name == name and axis in key[1:]]
        return [self._get(key) if key.rows == axis else self._get(key).T.tocsr() for key in keys]

    @cached_property
    def dictionaries(self) -> list[csr_array]:
        """For each other language, the translations that dictionaries give; 1 for a first sense."""
        glossed = self._towards_others("glossed", f"{self._lang}/lexicon")
        return [self._in_lexicon @ matrix * (self._scale / 100) for matrix in glossed]

    @cached_property
    def _scale(self) -> float:
        """Shrinks the counts of many dictionaries to those of the few that the ranker has seen."""
        glossed = self._towards_others("glossed", f"{self._lang}/lexicon")
        richest = np.sort(sum(map(sparse.row_sums, glossed), np.zeros(1)))[-500:].mean() / 100
        return float(USUAL_TRANSLATIONS / max(richest, USUAL_TRANSLATIONS))

    @cached_property
    def corpora(self) -> list[csr_array]:
        """The same from parallel text, cut and scaled so that it reads like a dictionary."""
        found = []
        for links in self._towards_others("terms", self._lang):
            links = self._in_text @ links / CERTAIN
            shares = sparse.probabilities(links).data
            weights = np.sqrt(shares * 3) * (links.data / 3).clip(max=1)
            firm = (links.data > 0.7) & (shares > 0.01)
            found.append(sparse.keep(sparse.with_values(links, weights), firm))
        return found

    @cached_property
    def translations(self) -> csr_array:
        """The pivots of all dictionaries and corpora, side by side."""
        return sparse.side_by_side(len(self._pos), self.dictionaries + self.corpora)

    @cached_property
    def contexts(self) -> csr_array:
        """The words that stand near each word in background text, and those right beside it."""
        near, after = self._get(evidence.window(self._lang)), evidence.adjacent(self._lang)
        counts = [near + near.T, self._get(after), self._get(after).T.tocsr()]
        return self._in_text @ hstack(counts, format="csr")

    @cached_property
    def listed_together(self) -> csr_array:
        """How many senses of foreign words each two of our words translate together."""
        return self._between(self._in_lexicon, evidence.listed_together(self._lang)) * self._scale

    @cached_property
    def opposites(self) -> csr_array:
        return self._between(self._in_wordnet, evidence.opposites(self._lang))

    def _between(self, matching: csr_array, key: Key) -> csr_array:
        one_way = matching @ self._get(key) @ matching.T.tocsr()
        return one_way + one_way.T

    @cached_property
    def definitions(self) -> csr_array:
        """Each word by the defining words; 1 if one of its definitions has it."""
        return (self._in_lexicon @ self._get(evidence.definitions(self._lang))).sign()

    @cached_property
    def as_defining(self) -> csr_array:
        """Each word by itself as a defining word."""
        axis = self._tally.axes.get(evidence.definitions(self._lang).columns, ())
        return selector(positions(axis, fold_all(self._lemmas.values))[self._lemmas.ids], len(axis))

    @cached_property
    def paraphrases(self) -> csr_array:
        """Each word by those that are a whole part of one of its definitions."""
        phrases = self._in_lexicon @ self._get(evidence.paraphrases(self._lang))
        return (phrases @ self.as_defining.T.tocsr()).sign()

    @cached_property
    def synsets(self) -> csr_array:
        return (self._in_wordnet @ self._get(evidence.wordnet(self._lang))).sign()

    @cached_property
    def wordnet(self) -> csr_array:
        """How many synsets each two words share; on the diagonal, how many a word has."""
        return self.synsets @ self.synsets.T.tocsr()

    @cached_property
    def commonness(self) -> np.ndarray:
        """A stand-in for each word's log frequency in the language at large."""
        translations = sum(map(sparse.row_sums, self.dictionaries), np.zeros(len(self._pos)))
        mentions = self.as_defining @ sparse.column_sums(
            self._get(evidence.definitions(self._lang)).sign()
        )
        occurrences = self._in_text @ sparse.row_sums(self._get(evidence.forms(self._lang)))
        return np.log1p(
            translations + np.sqrt(mentions * translations.clip(max=1)) + np.sqrt(occurrences)
        )

    @cached_property
    def embedding(self) -> np.ndarray | None:
        """The encoder's directions, of length 1 or else 0; None without an encoder."""
        encodings = self._encoded(self._lang)
        if encodings is None or len(encodings) < 2:
            return None
        places = encodings.places(self._lemmas.tolist(), self._pos.tolist())
        return vectors.principal_directions(encodings, places)

    @cached_property
    def parts_of_speech(self) -> csr_array:
        """Each word by the sorted content tags: its translations in dictionaries, as each."""
        axis = f"{self._lang}/lexicon"
        pos = self._tally.words(axis)[1]
        tags = selector(positions(sorted(CONTENT), pos.values)[pos.ids], len(CONTENT))
        weights = sum(
            map(sparse.row_sums, self._towards_others("glossed", axis)), np.zeros(len(pos))
        )
        return self._in_lexicon @ sparse.scale_rows(tags, weights / 100)


def with_general_words(tally: Tally, knowledge: Knowledge, most: int) -> Tally:
    """The user's counts, with empty rows for the commonest words that only the background has."""
    langs = [key.rows for key in tally.matrices if key.name == "forms"]
    axes: dict[str, Sequence[str]] = {
        k: _general_words(knowledge, k, tally.axes[k], most) for k in langs
    }
    return add_up([tally, Tally(axes)]) if any(axes.values()) else tally


def _general_words(knowledge: Knowledge, lang: str, own: Sequence[str], most: int) -> list[str]:
    axes = (lang, f"{lang}/lexicon", evidence.wordnet(lang).rows)
    lemmas, pos = map(Column.join, zip(*map(knowledge.tally.words, axes), strict=True))
    if not len(lemmas):
        return []
    usable = pos.isin(CONTENT) & lemmas.test(_is_term)
    if profile_of(lang).capitalised_nouns:
        usable &= pos.isin({"NOUN"}) == lemmas.test(lambda t: t.rpartition(" ")[2][:1].isupper())
    has_nouns, has_untagged = (any(key.endswith(t) for key in own) for t in ("\tNOUN", "\tX"))
    if has_untagged and not has_nouns:  # the language has no tagger
        pos = Column(["X"], np.zeros_like(pos.ids))
    elif profile_of(lang).adjectives_are_adverbs:
        usable &= ~pos.isin({"ADV"}) | ~lemmas.isin(set(lemmas[pos.isin({"ADJ"})].tolist()))
    keys = list(lemmas[usable].map(word_key, pos[usable]).values)
    if not keys:
        return []
    lemmas, pos = split_keys(keys)
    background, is_own = Background(knowledge, lang, lemmas, pos), positions(own, keys) >= 0
    beside_own = background.synsets @ (is_own @ background.synsets)
    worth = np.expm1(background.commonness) + 2 * beside_own
    # A translation has its headword's part of speech, which now and then is not its own.
    worth *= worth >= LEAST_SHARE * np.bincount(lemmas.ids, worth)[lemmas.ids]
    best = np.sort(np.argsort(-worth, kind="stable")[:most])
    return [keys[i] for i in best[(worth[best] >= LEAST_EVIDENCE) & ~is_own[best]].tolist()]


def _is_term(lemma: str) -> bool:
    words = lemma.replace("-", " ").replace("'", "").split(" ")
    return len(words) <= LONGEST_TERM and all(map(str.isalpha, words))
