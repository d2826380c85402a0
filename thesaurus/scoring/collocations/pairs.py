"""Scoring pairs of collocations by each method."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import expit

from thesaurus.arrays import evidence
from thesaurus.scoring import sparse
from thesaurus.scoring.collocations import baselines
from thesaurus.scoring.collocations.extract import Collocations, expand, extract, wordnet_synonyms
from thesaurus.scoring.collocations.translate import Translated, translation_probabilities
from thesaurus.scoring.text import StoredText
from thesaurus.scoring.threads import cached_property
from thesaurus.scoring.vectors import root_vectors
from thesaurus.scoring.words.candidates import Candidates
from thesaurus.scoring.words.rank import Synonyms

WEIGHTS = Path(__file__).with_name("weights.json")
THRESHOLDS = {
    "combined": 0.4,
    "translation": 0.01,
    "context": 0.03,
    "components": 0.05,
    "bilingual": 0.5,
}
TYPICAL_SYNSET_SHARE = 0.15
# The weights were fitted on a wordnet's candidates. Learned ones were picked by the very evidence
# that then scores them, and need this much more in log-odds to be as precise.
UNLISTED_DOUBT = 0.8
LEAST_WORD_SCORE = 0.1  # of a learned synonym that may stand in for a word


@dataclass(frozen=True)
class Pairs:
    """Each unordered pair of candidates once, as indices into the collocations."""

    first: np.ndarray
    second: np.ndarray
    scores: np.ndarray


class CollocationScorer:
    def __init__(self, candidates: Candidates, synonyms: Synonyms, text: StoredText) -> None:
        self._candidates, self._text, self.vocab = candidates, text, candidates.vocab
        vocab, settings = self.vocab, self.vocab.settings
        self.method = settings.collocation_method
        self.threshold = settings.collocation_threshold or THRESHOLDS[self.method]
        self.found = {relation: extract(vocab, relation) for relation in evidence.COLLOCATIONS}
        self._word_scores = synonyms.matrix(vocab.size)
        self._wordnet = wordnet_synonyms(vocab)
        self._choices = self._wordnet
        if self.method == "combined" or not self._wordnet.nnz:
            own = sparse.keep(self._word_scores, self._word_scores.data >= LEAST_WORD_SCORE)
            self._choices = self._wordnet + own
        self._probabilities = [
            translation_probabilities(vocab, via) for via in vocab.pivot_languages
        ]

    def translate(self, found: Collocations) -> list[Translated]:
        return [
            Translated(self.vocab, via, probabilities, found)
            for via, probabilities in zip(
                self.vocab.pivot_languages, self._probabilities, strict=True
            )
        ]

    def pairs(self, found: Collocations, translated: list[Translated]) -> Pairs:
        if self.method == "bilingual":
            linked = sorted(baselines.bilingual_pairs(self.vocab, found, self._text))
            first, second = np.array(linked, int).reshape(-1, 2).T
            return Pairs(first, second, np.ones(len(first)))
        first, second = expand(found, self._choices)
        if self.method == "context":
            contexts = baselines.context_vectors(self.vocab, found, self._text)
            scores = sparse.pair_dots(contexts, contexts, first, second)
        elif self.method == "components":
            heads, dependents = _parts(found, first, second)
            scores = self._lin(*heads) * self._lin(*dependents)
        elif self.method == "translation" or not translated:
            cosines = [vectors.cosines(first, second) for vectors in translated]
            scores = np.mean(cosines, axis=0) if cosines else np.zeros(len(first))
        else:
            features = self.features(found, translated, first, second)
            listed = [
                (a == b) | (sparse.values_at(self._wordnet, a, b) > 0)
                for a, b in _parts(found, first, second)
            ]
            scores = combine(features, _shipped_weights(), UNLISTED_DOUBT * ~np.all(listed, axis=0))
        return Pairs(first, second, scores.clip(0, 1))

    @cached_property
    def _lin(self) -> baselines.LinSimilarity:
        return baselines.LinSimilarity(self.vocab)

    def features(
        self,
        found: Collocations,
        translated: list[Translated],
        first: np.ndarray,
        second: np.ndarray,
    ) -> dict[str, np.ndarray]:
        """What `combined` weighs. None depends on which languages are the pivots, or how many."""
        cosines = np.array([t.cosines(first, second) for t in translated])
        rooted = [root_vectors(t.attested) for t in translated]
        overlaps = np.array([sparse.pair_dots(r, r, first, second) for r in rooted])
        parts = _parts(found, first, second)
        profile, lin, learned = (
            np.array([np.where(a == b, 1, similarity(a, b)) for a, b in parts])
            for similarity in (
                lambda a, b: sparse.word_dots(self._candidates.profiles, a, b),
                self._lin,
                lambda a, b: sparse.values_at(self._word_scores, a, b),
            )
        )
        replaced = [(a, b, a != b) for a, b in parts]
        return {
            "cosine_max": np.log(cosines.max(axis=0) + 1e-3),
            "cosine_mean": np.log(cosines + 1e-3).mean(axis=0),
            "overlap": np.sqrt(overlaps).mean(axis=0),
            "profile": np.log(profile + 0.01).sum(axis=0),
            "lin": np.log(lin + 0.01).sum(axis=0),
            "learned": np.log(learned + 0.02).sum(axis=0),
            "shared_synsets": np.sum([self._synset_share(a, b) * new for a, b, new in replaced], 0),
            "ambiguity": np.sum(
                [(self._entropy[a] + self._entropy[b]) * new for a, b, new in replaced], 0
            ),
            "log_dice": np.maximum(found.log_dice[first], found.log_dice[second]).clip(max=11),
            "is_noun_adjective": np.full(len(first), found.relation == "noun-adjective"),
        }

    @cached_property
    def _entropy(self) -> np.ndarray:
        return sparse.entropy(self.vocab.forward)

    def _synset_share(self, words: np.ndarray, others: np.ndarray) -> np.ndarray:
        """The log of the cosine between the words' synsets; a typical value if they share none."""
        senses = self._wordnet.diagonal().clip(1)
        share = sparse.values_at(self._wordnet, words, others) / np.sqrt(
            senses[words] * senses[others]
        )
        return np.log(np.where(share > 0, share, TYPICAL_SYNSET_SHARE))


def _parts(
    found: Collocations, first: np.ndarray, second: np.ndarray
) -> list[tuple[np.ndarray, np.ndarray]]:
    return [(words[first], words[second]) for words in (found.heads, found.dependents)]


def _shipped_weights() -> dict[str, float]:
    return json.loads(WEIGHTS.read_text("utf-8"))["weights"]


def combine(
    features: Mapping[str, np.ndarray], weights: Mapping[str, float], doubt: np.ndarray | float = 0
) -> np.ndarray:
    """Logistic regression."""
    return expit(
        weights["bias"] - doubt + sum(weights[name] * values for name, values in features.items())
    )
