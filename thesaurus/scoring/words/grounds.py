"""Which kinds of knowledge speak for a pair of words."""

import numpy as np
from scipy.sparse import csr_array

from thesaurus.data.entries import Grounds
from thesaurus.scoring import sparse, vectors
from thesaurus.scoring.vocabulary import Vocabulary

CLOSE = 0.4  # the least cosine at which the encoder counts as a reason


def grounds(
    vocab: Vocabulary, words: np.ndarray, others: np.ndarray, support: np.ndarray
) -> np.ndarray:
    """The bits of `Grounds` for each pair, given how many of the user's links it shares."""
    background = vocab.background
    if not background.exists or vocab.settings.method != "learned":
        return np.full(len(words), Grounds.TRANSLATIONS)

    def share_a_pivot(matrices: list[csr_array]) -> np.ndarray:
        joined = sparse.side_by_side(vocab.size, matrices)
        return sparse.pair_dots(joined, joined, words, others) > 0

    defined = background.paraphrases + background.paraphrases.T
    found = {
        Grounds.TRANSLATIONS: (support > 0) | share_a_pivot([vocab.dictionary_counts]),
        Grounds.BACKGROUND_TEXT: share_a_pivot(background.corpora),
        Grounds.DICTIONARIES: share_a_pivot(background.dictionaries)
        | (sparse.values_at(defined, words, others) > 0),
        Grounds.WORDNET: sparse.values_at(background.wordnet, words, others) > 0,
    }
    if (embedding := background.embedding) is not None:
        found[Grounds.ENCODER] = vectors.row_dots(embedding, embedding, words, others) > CLOSE
    return np.sum([int(ground) * holds for ground, holds in found.items()], axis=0)
