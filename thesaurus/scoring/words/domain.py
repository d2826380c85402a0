"""The user's own text comes first.

The ranker is fitted on a general thesaurus, where an argument is a dispute. The further the user's
text is from general language, and the more often it has a word, the more of that word's scores
comes from the user's evidence alone.
"""

from collections.abc import Mapping

import numpy as np

from thesaurus.scoring.vocabulary import Vocabulary
from thesaurus.scoring.words.ranker import Ranker

CORE_WORDS, SAMPLE = 2000, 30_000
# The share of the language's core words in a sample of general text, and of a specialist's.
GENERAL_COVERAGE, SPECIALISED_COVERAGE = 0.55, 0.4
OWN_SHARE = 0.7  # of the log-odds, at most
SETTLED, ESTABLISHED = 10, 30  # the occurrences at which a word, and a candidate, count by half
_BACKGROUND = ("general_", "encoder", "is_leader", "wordnet")


def own_weights(vocab: Vocabulary) -> np.ndarray:
    """For each word, from 0 to 1: how far the user's use of it outranks general knowledge."""
    background, frequency = vocab.background, vocab.frequency * vocab.listed
    commonness = (
        background.commonness + np.log1p(background.wordnet.diagonal()) / 2
    ) * ~vocab.is_phrase
    if not commonness.any():
        return np.zeros(vocab.size)
    core = np.argsort(-commonness, kind="stable")[:CORE_WORDS]
    core = core[commonness[core] > 0]
    core = core[len(core) // 4 :]  # the very commonest are in any text
    expected = frequency[core] * SAMPLE / max(frequency[~vocab.is_phrase].sum(), 1)
    coverage = np.mean(1 - np.exp(-expected))
    specialised = np.interp(coverage, (SPECIALISED_COVERAGE, GENERAL_COVERAGE), (1, 0))
    return specialised * frequency / (frequency + SETTLED)


def own_features(features: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Those that the user's sources give."""
    return {name: values for name, values in features.items() if not name.startswith(_BACKGROUND)}


def in_domain(
    ranker: Ranker, features: Mapping[str, np.ndarray], log_odds: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """The log-odds of pairs in the user's domain, from the general ones and the words' weights."""
    if not weights.any():
        return log_odds
    own = ranker.log_odds(own_features(features)).clip(min=-6)
    # What the user's translators wrote, and wrote often, is the domain's word for it.
    occurrences = np.expm1(features["candidate_occurrences"])
    established = (occurrences / (occurrences + ESTABLISHED) - 0.7) * (
        features["word_frequency"] > 0
    )
    attested = 2 * (np.exp(features["pivot"] / 2) + established)
    return log_odds + weights * (OWN_SHARE * (own - log_odds) + attested)
