"""Word synonyms by each method (Wittmann, Weller and Schulte im Walde 2014, and beyond)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from thesaurus.scoring import sparse, vectors
from thesaurus.scoring.candidates import Candidates
from thesaurus.scoring.features import Features
from thesaurus.scoring.lexis import Lexis
from thesaurus.scoring.ranker import Ranker

PAIRS_AT_ONCE = 40_000
PairScorer = Callable[[np.ndarray, np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Synonyms:
    """In order of word, then of rank."""

    words: np.ndarray
    others: np.ndarray
    scores: np.ndarray

    def __getitem__(self, index: np.ndarray) -> "Synonyms":
        return Synonyms(self.words[index], self.others[index], self.scores[index])


def find_synonyms(
    candidates: Candidates, wanted: np.ndarray, ranker: Ranker, perplexity: PairScorer
) -> Synonyms:
    lexis, settings = candidates.lexis, candidates.lexis.settings
    words, others = candidates.pairs(wanted, beyond_the_paper=settings.method == "learned")
    pivot = sparse.values_at(candidates.pivoted, words, others)
    if settings.method == "pivot" or not len(words):
        scores = pivot
    elif settings.method == "cosine":
        scores = pivot * context_cosine(lexis, words, others)
    elif settings.method == "lm":
        scores = pivot + settings.lm_alpha / perplexity(words, others)
    else:
        features = Features(candidates)
        scores = np.concatenate([ranker(features.of(words[s], others[s])) for s in runs(words)])
    if settings.method != "learned":
        # Ties, as between cosines of 0 in a small corpus, go to the pivot probability.
        order = sparse.order_within(words, pivot)
        return ranked(candidates, Synonyms(words, others, scores)[order])
    return ranked(candidates, Synonyms(words, others, scores)[scores >= settings.min_score])


def ranked(candidates: Candidates, found: Synonyms) -> Synonyms:
    """Best first, with one entry for the same words in any order."""
    found = found[sparse.order_within(found.words, found.scores)]
    found = found[sparse.places(found.words) < 2 * candidates.lexis.settings.synonyms]
    identity = candidates.spelling.identity
    entries = found.words.astype(np.int64) << 32 | identity[found.others]
    found = found[np.sort(np.unique(entries, return_index=True)[1])]
    found = found[sparse.places(found.words) < candidates.lexis.settings.synonyms]
    return Synonyms(found.words, found.others, found.scores.clip(0, 1))


def context_cosine(lexis: Lexis, words: np.ndarray, others: np.ndarray) -> np.ndarray:
    heads = lexis.heads[words], lexis.heads[others]
    used = np.zeros(lexis.size, bool)
    used[np.concatenate(heads)] = True
    contexts = vectors.lmi_vectors(lexis.window, used)
    return sparse.pair_dots(contexts, contexts, *heads)


def runs(words: np.ndarray) -> Iterator[slice]:
    """Slices of the pairs that part no word from its candidates."""
    cuts = [*np.unique(np.searchsorted(words, words[::PAIRS_AT_ONCE])).tolist(), len(words)]
    return map(slice, cuts, cuts[1:])
