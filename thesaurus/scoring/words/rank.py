"""Word synonyms by each method (Wittmann, Weller and Schulte im Walde 2014, and beyond)."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.special import expit, logit

from thesaurus.scoring import sparse, vectors
from thesaurus.scoring.threads import in_parallel
from thesaurus.scoring.vocabulary import Vocabulary
from thesaurus.scoring.words import vetoes
from thesaurus.scoring.words.candidates import Candidates
from thesaurus.scoring.words.domain import in_domain, own_weights
from thesaurus.scoring.words.features import Features
from thesaurus.scoring.words.ranker import Ranker

PAIRS_AT_ONCE = 20_000
WORDNET_LOG_ODDS = 0.5  # what a shared synset adds; measured on SWORDS
WORDNET_ALONE = 0.25  # the least score of two words that share all their synsets
PairScorer = Callable[[np.ndarray, np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Synonyms:
    """In order of word, then of rank."""

    words: np.ndarray
    others: np.ndarray
    scores: np.ndarray

    def __getitem__(self, index: np.ndarray) -> "Synonyms":
        return Synonyms(self.words[index], self.others[index], self.scores[index])

    def matrix(self, size: int) -> csr_array:
        """The mean of the scores in both directions."""
        scores = coo_array((self.scores, (self.words, self.others)), (size, size)).tocsr()
        return (scores + scores.T) / 2


def find_synonyms(
    candidates: Candidates,
    wanted: np.ndarray,
    method: str,
    ranker: Ranker,
    perplexity: PairScorer,
    jobs: int,
) -> Synonyms:
    vocab, settings = candidates.vocab, candidates.vocab.settings
    words, others = pairs_to_score(candidates, wanted, method)
    if not len(words):
        return Synonyms(words, others, np.empty(0, np.float32))
    if method == "learned":
        features, weights = Features(candidates, jobs), own_weights(vocab)

        def score(run: slice) -> np.ndarray:
            return learned_scores(ranker, features.of(words[run], others[run]), weights[words[run]])

        scores = np.concatenate(in_parallel(jobs, score, runs(words)))
        return ranked_learned(candidates, Synonyms(words, others, scores))
    scores = pivot = sparse.values_at(candidates.own.pivoted, words, others)
    if method == "cosine":
        scores = pivot * context_cosine(vocab, words, others) ** settings.cosine_power
    elif method == "lm":
        scores = pivot + settings.lm_alpha / perplexity(words, others)
    # Ties, as between cosines of 0 in a small corpus, go to the pivot probability.
    return ranked(candidates, Synonyms(words, others, scores)[sparse.order_within(words, pivot)])


def pairs_to_score(
    candidates: Candidates, wanted: np.ndarray, method: str = "learned"
) -> tuple[np.ndarray, np.ndarray]:
    """The wanted words and those of their candidates that the method allows, in order of word."""
    pairs = candidates.pairs(wanted, beyond_the_paper=method == "learned")
    if method == "learned":
        allowed = ~vetoes.ruled_out(candidates, *pairs)
    else:
        allowed = ~candidates.spelling.repeats(*pairs)
    return pairs[0][allowed], pairs[1][allowed]


def learned_scores(
    ranker: Ranker, features: Mapping[str, np.ndarray], own_weights: np.ndarray
) -> np.ndarray:
    """The pairs' scores, or 0 where they are too low for their kind of pair."""
    log_odds = ranker.log_odds(features)
    if (share := features.get("wordnet")) is not None:
        least = logit(WORDNET_ALONE * np.sqrt(share))
        log_odds = np.maximum(log_odds + WORDNET_LOG_ODDS * (share > 0), least)
    scores = expit(in_domain(ranker, features, log_odds, own_weights)).astype(np.float32)
    return scores * (scores >= vetoes.least_scores(features))


def ranked_learned(candidates: Candidates, found: Synonyms) -> Synonyms:
    found = found[(found.scores > 0) & (found.scores >= candidates.vocab.settings.min_score)]
    negated = vetoes.negates_a_better_one(candidates, found.words, found.others, found.scores)
    return ranked(candidates, found[~negated])


def ranked(candidates: Candidates, found: Synonyms) -> Synonyms:
    """Best first, with one entry for the same words in any order."""
    found = found[sparse.order_within(found.words, found.scores)]
    found = found[sparse.places(found.words) < 2 * candidates.vocab.settings.synonyms]
    identity = candidates.spelling.identity
    entries = found.words.astype(np.int64) << 32 | identity[found.others]
    found = found[np.sort(np.unique(entries, return_index=True)[1])]
    found = found[sparse.places(found.words) < candidates.vocab.settings.synonyms]
    return Synonyms(found.words, found.others, found.scores.clip(0, 1))


def context_cosine(vocab: Vocabulary, words: np.ndarray, others: np.ndarray) -> np.ndarray:
    heads = vocab.heads[words], vocab.heads[others]
    used = np.zeros(vocab.size, bool)
    used[np.concatenate(heads)] = True
    contexts = vectors.lmi_vectors(vocab.window, used)
    return sparse.pair_dots(contexts, contexts, *heads)


def runs(words: np.ndarray) -> Iterator[slice]:
    """Slices of the pairs that part no word from its candidates."""
    cuts = [*np.unique(np.searchsorted(words, words[::PAIRS_AT_ONCE])).tolist(), len(words)]
    return map(slice, cuts, cuts[1:])
