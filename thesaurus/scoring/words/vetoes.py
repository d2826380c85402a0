"""The pairs that `learned` never lists, or lists only with a high score."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array

from thesaurus.scoring import sparse
from thesaurus.scoring.words.candidates import Candidates


def ruled_out(candidates: Candidates, words: np.ndarray, others: np.ndarray) -> np.ndarray:
    """A mask of the pairs in which one word repeats, inflects, misspells or opposes the other."""
    vocab, spelling = candidates.vocab, candidates.spelling
    # A phrasal verb is a word of its own, and often means what its base verb means.
    verbs = vocab.pos.isin({"VERB"}) & vocab.listed
    phrasal = verbs[words] & verbs[others] & (spelling.identity[words] != spelling.identity[others])
    unfit = spelling.repeats(words, others) & ~phrasal
    unfit |= spelling.copies(words, others) | spelling.opposed(words, others)
    unfit |= sparse.values_at(vocab.background.opposites, words, others) > 0
    return (
        unfit | _part_of_expression(candidates, words, others) | _family(candidates, words, others)
    )


def _part_of_expression(
    candidates: Candidates, words: np.ndarray, others: np.ndarray
) -> np.ndarray:
    """An expression means something else than its own words do: "get rid of" is not "rid"."""
    mixed = np.flatnonzero(candidates.is_expression[words] | candidates.is_expression[others])
    terms, sides = np.unique([words[mixed], others[mixed]], return_inverse=True)
    parts = [set(candidates.vocab.lemmas[term].split()) for term in terms.tolist()]
    found = np.zeros(len(words), bool)
    found[mixed] = [
        parts[a] <= parts[b] or parts[b] <= parts[a]
        for a, b in zip(*sides.reshape(2, -1).tolist(), strict=True)
    ]
    return found


def _family(candidates: Candidates, words: np.ndarray, others: np.ndarray) -> np.ndarray:
    """With no tagger, a word's derivatives and unknown forms are translated just as it is."""
    spelling = candidates.spelling
    stem = spelling.shared_ends(words, others)[0]
    shorter = np.minimum(spelling.lengths[words], spelling.lengths[others])
    return candidates.vocab.pos[words].isin({"X"}) & (stem >= np.maximum(4, 0.6 * shorter))


def least_scores(features: Mapping[str, np.ndarray]) -> np.ndarray:
    """A higher bar for the kinds of pair whose mistakes a reader minds most."""
    on_a_stray_link = features["shared_links"] < np.log(0.75)
    on_a_stray_link &= features.get("general_profile", 0) + features.get("encoder", 0) < 0.3
    # A compound beside a part of itself, or beside another that differs in an unrelated part.
    other_head = (features["same_modifier"] > 0) & (features["head_similarity"] < 0.3)
    other_modifier = (features["same_head"] > 0) & (features["modifier_similarity"] < 0.3)
    relatives = (other_head | other_modifier) & (features["is_verb"] == 0)
    # Opposites and siblings are joined by "and" or "or" more often than they share a translation.
    listed_together = features["conjoined"] > np.maximum(features["shared_links"], 1)
    return np.select([relatives, listed_together, on_a_stray_link], [0.4, 0.3, 0.1], 0)


def negates_a_better_one(
    candidates: Candidates, words: np.ndarray, others: np.ndarray, scores: np.ndarray
) -> np.ndarray:
    """A mask of pairs: "not fair" is often translated as "unjust" is, but "just" scores higher."""
    size, spelling = candidates.vocab.size, candidates.spelling
    identities = spelling.identity[others]
    by_identity = csr_array((scores, (words, identities)), (size, size))
    return scores < sparse.pair_dots(by_identity, spelling.negations, words, identities)
