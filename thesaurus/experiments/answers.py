"""A thesaurus's answers to a gold list: those that it stores, or those that settings would give."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Protocol

import numpy as np

from thesaurus.arrays.tally import positions
from thesaurus.arrays.tokens import word_key
from thesaurus.data.gold import CollocationPair, Word
from thesaurus.evaluation.judge import Listings, Verdicts
from thesaurus.scoring.collocations.extract import Collocations
from thesaurus.scoring.scores import Evidence, LanguageScores
from thesaurus.scoring.vocabulary import Vocabulary
from thesaurus.scoring.words.rank import Synonyms
from thesaurus.settings import Settings
from thesaurus.store.write import runs


class Answers(Protocol):
    settings: Settings

    def listings(self, words: Iterable[Word]) -> Listings: ...

    def verdicts(self, pairs: Sequence[CollocationPair]) -> Verdicts: ...


class StoredAnswers:
    def __init__(self, db: sqlite3.Connection, settings: Settings) -> None:
        self._db, self.settings = db, settings

    def listings(self, words: Iterable[Word]) -> Listings:
        return {word: runs.synonyms(self._db, word) for word in words}

    def verdicts(self, pairs: Sequence[CollocationPair]) -> Verdicts:
        scores = np.array([runs.collocation_score(self._db, pair) for pair in pairs], float)
        return Verdicts(scores, ~np.isnan(scores))


class FreshAnswers:
    def __init__(self, evidence: Evidence, settings: Settings) -> None:
        self._evidence, self.settings = evidence, settings

    def listings(self, words: Iterable[Word]) -> Listings:
        found: dict[Word, Sequence[tuple[str, float]]] = {}
        for scores, wanted in asked_words(self._evidence, self.settings, words):
            found.update(named(scores.vocab, scores.synonyms_of(wanted)))
        return found

    def verdicts(self, pairs: Sequence[CollocationPair]) -> Verdicts:
        """With the scores below the threshold too, which a file does not keep."""
        best, accepted = np.full(len(pairs), np.nan), np.zeros(len(pairs), bool)
        for scores, found, located in asked_collocations(self._evidence, self.settings, pairs):
            scorer = scores.collocations
            scored = scorer.pairs(found, scorer.translate(found))
            near = np.isin(scored.first, located[1:]) & np.isin(scored.second, located[1:])
            sides = np.sort([scored.first[near], scored.second[near]], axis=0)
            score_of = dict(zip(map(tuple, sides.T.tolist()), scored.scores[near], strict=True))
            for index, first, second in located.T.tolist():
                if (score := score_of.get((first, second))) is not None:
                    best[index] = np.fmax(best[index], score)
                    accepted[index] |= score >= scorer.threshold
        return Verdicts(best.round(6), accepted)


def word_frequencies(evidence: Evidence, settings: Settings) -> dict[Word, int]:
    """What the view `words` would list."""
    found: dict[Word, int] = {}
    for lang in evidence.langs:
        vocab = LanguageScores(evidence, lang, settings).vocab
        listed = np.flatnonzero(vocab.listed)
        found.update(zip(words_at(vocab, listed), vocab.frequency[listed].tolist(), strict=True))
    return found


def words_at(vocab: Vocabulary, ids: np.ndarray) -> list[Word]:
    names = zip(vocab.lemma_column[ids].tolist(), vocab.pos[ids].tolist(), strict=True)
    return [Word(vocab.lang, word, pos) for word, pos in names]


def named(vocab: Vocabulary, synonyms: Synonyms) -> Listings:
    listings = defaultdict(list)
    scores = synonyms.scores.astype(float).round(6).tolist()
    for word, other, score in zip(
        words_at(vocab, synonyms.words), synonyms.others.tolist(), scores, strict=True
    ):
        listings[word].append((vocab.lemmas[other], score))
    return listings


def asked_words(
    evidence: Evidence, settings: Settings, words: Iterable[Word]
) -> Iterator[tuple[LanguageScores, np.ndarray]]:
    """Each language that has some of these words, and a mask of them."""
    keys = defaultdict(list)
    for word in words:
        keys[word.lang].append(word_key(word.word, word.pos))
    for lang in sorted(keys.keys() & evidence.langs):
        scores = LanguageScores(evidence, lang, settings)
        ids = positions(scores.vocab.keys, keys[lang])
        yield scores, np.isin(np.arange(scores.vocab.size), ids)


def asked_collocations(
    evidence: Evidence, settings: Settings, pairs: Sequence[CollocationPair]
) -> Iterator[tuple[LanguageScores, Collocations, np.ndarray]]:
    """For each language and relation, three rows: indices into `pairs`, and of their two sides.

    Gold names no parts of speech, so a pair may be there more than once.
    """
    for lang in sorted({pair.lang for pair in pairs}.intersection(evidence.langs)):
        scores = LanguageScores(evidence, lang, settings)
        lemmas = scores.vocab.lemma_column
        for relation, found in scores.collocations.found.items():
            ids = defaultdict(list)
            names = zip(
                lemmas[found.heads].tolist(), lemmas[found.dependents].tolist(), strict=True
            )
            for at, name in enumerate(names):
                ids[name].append(at)
            located = [
                (index, *sorted(sides))
                for index, pair in enumerate(pairs)
                if (pair.lang, pair.relation) == (lang, relation)
                for sides in product(*(ids[side] for side in pair.sides))
            ]
            if located:
                yield scores, found, np.array(located).T
