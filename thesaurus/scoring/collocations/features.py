"""What `combined` weighs about a pair of collocations.

Nothing here knows a word's identity, or depends on which languages are the pivots or how many.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from thesaurus.arrays import evidence
from thesaurus.arrays.tokens import Relation
from thesaurus.scoring import sparse, vectors
from thesaurus.scoring.collocations.baselines import LinSimilarity
from thesaurus.scoring.collocations.extract import Collocations
from thesaurus.scoring.collocations.translate import Translated
from thesaurus.scoring.threads import cached_property
from thesaurus.scoring.words.candidates import Candidates

Feature = tuple[str, np.ndarray]
TYPICAL_SYNSET_SHARE = 0.15
SMALL_TEXT = 1_000_000  # words; in less, every word would seem a frequent one


class _Pairs:
    """Each pair's heads and its dependents."""

    def __init__(self, found: Collocations, first: np.ndarray, second: np.ndarray) -> None:
        self.found, self.first, self.second = found, first, second
        self.parts = found.parts(first, second)

    def replaced(
        self, measure: Callable[[np.ndarray, np.ndarray], np.ndarray], same: float
    ) -> np.ndarray:
        """A row for the heads and one for the dependents: their measure, or `same` for one word."""
        return np.array([np.where(a == b, same, measure(a, b)) for a, b in self.parts])

    def alike(self, heads: csr_array, dependents: csr_array) -> np.ndarray:
        """The log of the product of the two cosines, given the vectors for each place."""
        cosines = [
            np.where(a == b, 1, sparse.word_dots(matrix, a, b))
            for (a, b), matrix in zip(self.parts, (heads, dependents), strict=True)
        ]
        return np.log(np.array(cosines) + 0.02).sum(axis=0)


class Features:
    """Measures pairs of one language's collocations."""

    def __init__(self, candidates: Candidates, word_scores: csr_array) -> None:
        self._candidates, self._vocab, self._word_scores = candidates, candidates.vocab, word_scores

    @cached_property
    def lin(self) -> LinSimilarity:
        return LinSimilarity(self._vocab)

    def of(
        self,
        found: Collocations,
        translated: Sequence[Translated],
        first: np.ndarray,
        second: np.ndarray,
    ) -> dict[str, np.ndarray]:
        """The features of each pair, without those for which the file has no evidence."""
        pairs = _Pairs(found, first, second)
        features = dict((*self._words(pairs), *self._usage(pairs)))
        if translated := [via for via in translated if via.triples.nnz]:
            features.update(self._translations(pairs, translated))
        if (encoded := self._vocab.embedding) is not None:
            cosines = pairs.replaced(lambda a, b: _cosines(encoded, a, b), 1)
            features["encoder"] = cosines.min(axis=0)
        return features

    def _words(self, pairs: _Pairs) -> Iterator[Feature]:
        """How alike the replaced words are, wherever they stand."""
        vocab = self._vocab
        learned = pairs.replaced(lambda a, b: sparse.values_at(self._word_scores, a, b), 1)
        yield "least_learned", np.sqrt(learned.min(axis=0))
        yield "lin", np.log(pairs.replaced(self.lin, 1) + 0.01).sum(axis=0)
        yield "shared_synsets", pairs.replaced(self._synset_share, 0).sum(axis=0)
        # Words that are joined by "and" or "or" mostly differ.
        conjuncts = vocab.dependencies(Relation.CONJUNCT)
        conjuncts = conjuncts + conjuncts.T
        conjoined = pairs.replaced(lambda a, b: sparse.values_at(conjuncts, a, b), 0)
        yield "conjoined", np.log1p(conjoined).sum(axis=0)
        # The commonest words, such as "take" and "have", mean something else with each partner.
        rate = np.log((vocab.frequency + 1) / (vocab.frequency.sum() + SMALL_TEXT))
        commoner = pairs.replaced(lambda a, b: np.maximum(rate[a], rate[b]), rate.min())
        yield "commonest", commoner.max(axis=0)
        yield "frequency_gap", pairs.replaced(lambda a, b: abs(rate[a] - rate[b]), 0).sum(axis=0)

    def _usage(self, pairs: _Pairs) -> Iterator[Feature]:
        """How firm the two collocations are, and whether their words swap in others too."""
        found, both = pairs.found, np.array([pairs.first, pairs.second])
        yield "log_dice", found.log_dice[both].max(axis=0).clip(max=11)
        yield "least_pmi", (found.wmi / found.counts.data)[both].min(axis=0)
        yield "frequency", np.log(found.counts.data[both].max(axis=0))
        triples = self._vocab.dependencies(evidence.COLLOCATIONS[found.relation])
        places = triples, triples.T.tocsr()
        yield (
            "partners",
            pairs.alike(*(vectors.ppmi_vectors(m, self._vocab.listed) for m in places)),
        )
        swaps = np.zeros(len(pairs.first))
        for (a, b), partners in zip(pairs.parts, (found.counts, found.counts.T), strict=True):
            partners = partners.sign().tocsr()
            totals = sparse.row_sums(partners)
            shared = sparse.word_dots(partners, a, b) / np.minimum(totals[a], totals[b])
            swaps += np.log(shared + 0.05)
        yield "swaps", swaps
        for relation in ("noun-adjective", "verb-adverb"):
            yield (
                f"is_{relation.replace('-', '_')}",
                np.full(len(swaps), found.relation == relation),
            )

    def _translations(self, pairs: _Pairs, translated: Sequence[Translated]) -> Iterator[Feature]:
        """How alike the translations of the collocations and of their words are."""
        first, second, profiles = pairs.first, pairs.second, self._candidates.own.profiles
        cosines = np.array([via.cosines(first, second) for via in translated])
        yield "cosine_max", np.log(cosines.max(axis=0) + 1e-3)
        yield "cosine_mean", np.log(cosines + 1e-3).mean(axis=0)
        yield "profile", pairs.alike(profiles, profiles)
        entropy = sparse.entropy(self._candidates.own.forward)
        yield "ambiguity", pairs.replaced(lambda a, b: entropy[a] + entropy[b], 0).sum(axis=0)

    def _synset_share(self, words: np.ndarray, others: np.ndarray) -> np.ndarray:
        """The log of the cosine between the words' synsets; a typical value if they share none."""
        senses = self._vocab.wordnet.diagonal().clip(1)
        shared = sparse.values_at(self._vocab.wordnet, words, others)
        share = shared / np.sqrt(senses[words] * senses[others])
        return np.log(np.where(share > 0, share, TYPICAL_SYNSET_SHARE))


def _cosines(encoded: np.ndarray, words: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Each distinct pair once, as the same two words meet in many collocations."""
    pairs, inverse = np.unique(words.astype(np.int64) << 32 | others, return_inverse=True)
    return np.einsum("ij,ij->i", encoded[pairs >> 32], encoded[pairs & 0xFFFFFFFF])[inverse]
