"""Scoring pairs of collocations by each method."""

import json
from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from thesaurus.arrays import evidence
from thesaurus.arrays.wording import Wording
from thesaurus.scoring import sparse
from thesaurus.scoring.collocations import baselines
from thesaurus.scoring.collocations.extract import Collocations, expand, extract
from thesaurus.scoring.collocations.features import Features
from thesaurus.scoring.collocations.renderings import Renderings
from thesaurus.scoring.collocations.translate import Translated, translation_probabilities
from thesaurus.scoring.text import StoredText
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
# The weights were fitted on a wordnet's candidates. Learned ones were picked by the very evidence
# that then scores them, and need this much more in log-odds to be as precise.
UNLISTED_DOUBT = 0.8
LEAST_WORD_SCORE = 0.1  # of a learned synonym that may stand in for a word
# Two collocations that share this much of their translations are synonyms, whatever their verbs.
LEAST_OVERLAP = 0.25


@dataclass(frozen=True)
class Pairs:
    """Each unordered pair of candidates once, as indices into the collocations."""

    first: np.ndarray
    second: np.ndarray
    scores: np.ndarray


class CollocationScorer:
    """Finds one language's collocations, and scores their pairs by the method of the settings."""

    def __init__(self, candidates: Candidates, synonyms: Synonyms, text: StoredText) -> None:
        self._text, self.vocab = text, candidates.vocab
        vocab, settings = self.vocab, self.vocab.settings
        self.method = settings.collocation_method
        self.threshold = settings.collocation_threshold or THRESHOLDS[self.method]
        self.found = {relation: extract(vocab, relation) for relation in evidence.COLLOCATIONS}
        word_scores = synonyms.matrix(vocab.size)
        self.features = Features(candidates, word_scores)
        self._choices = vocab.wordnet
        if self.method == "combined" or not self._choices.nnz:
            own = sparse.keep(word_scores, word_scores.data >= LEAST_WORD_SCORE)
            self._choices = self._choices + own
        self.wording = cache(partial(Wording, vocab.tally))  # for each language
        self._probabilities = [
            translation_probabilities(vocab, via) for via in vocab.pivot_languages
        ]

    def translate(self, found: Collocations) -> list[Translated]:
        """The collocations as vectors, in each pivot language."""
        return [
            Translated(self.vocab, via, probabilities, found)
            for via, probabilities in zip(
                self.vocab.pivot_languages, self._probabilities, strict=True
            )
        ]

    def pairs(self, found: Collocations, translated: list[Translated]) -> Pairs:
        """The candidates among these collocations, with their scores."""
        if self.method == "combined":
            return self._combined(found, translated)
        if self.method == "bilingual":
            linked = sorted(baselines.bilingual_pairs(self.vocab, found, self._text))
            first, second = np.array(linked, int).reshape(-1, 2).T
            return Pairs(first, second, np.ones(len(first)))
        first, second = expand(found, self._choices)
        if self.method == "context":
            contexts = baselines.context_vectors(self.vocab, found, self._text)
            scores = sparse.pair_dots(contexts, contexts, first, second)
        elif self.method == "components":
            heads, dependents = found.parts(first, second)
            scores = self.features.lin(*heads) * self.features.lin(*dependents)
        else:
            cosines = [vectors.cosines(first, second) for vectors in translated]
            scores = np.mean(cosines, axis=0) if cosines else np.zeros(len(first))
        return Pairs(first, second, scores.clip(0, 1))

    def _combined(self, found: Collocations, translated: list[Translated]) -> Pairs:
        alike = np.array(Renderings(self.vocab, found).pairs())
        alike = alike[:, _replaceable(self._choices, *found.dependents[alike])]
        candidates = np.hstack([expand(found, self._choices), alike]).astype(np.int64)
        first, second = np.divmod(np.unique(candidates[0] << 32 | candidates[1]), 1 << 32)
        if not len(first):
            return Pairs(first, second, np.zeros(0))
        features = self.features.of(found, translated, first, second)
        weights = json.loads(WEIGHTS.read_text("utf-8"))["models"][model_name(features)]
        return Pairs(first, second, self.scores(found, first, second, log_odds(features, weights)))

    def scores(
        self, found: Collocations, first: np.ndarray, second: np.ndarray, odds: np.ndarray
    ) -> np.ndarray:
        """The scores of `combined`, from its model's log-odds and the rules that go beyond it."""
        renderings = Renderings(self.vocab, found)
        listed = [_replaceable(self.vocab.wordnet, *part) for part in found.parts(first, second)]
        scores = expit(odds - UNLISTED_DOUBT * ~np.all(listed, axis=0))
        overlaps = renderings.overlaps(first, second)
        scores = np.maximum(scores, np.sqrt(overlaps) * (overlaps >= LEAST_OVERLAP))
        return scores * ~(renderings.is_idiom[first] | renderings.is_idiom[second])


def _replaceable(synonyms: csr_array, words: np.ndarray, others: np.ndarray) -> np.ndarray:
    return (words == others) | (sparse.values_at(synonyms, words, others) > 0)


def model_name(features: Container[str]) -> str:
    """Which set of weights is for these features. Each mix of evidence has its own."""
    marks = {"translations": "cosine_max", "encoder": "encoder"}
    return "+".join(["text", *(name for name, feature in marks.items() if feature in features)])


def log_odds(features: Mapping[str, np.ndarray], weights: Mapping[str, float]) -> np.ndarray:
    """Logistic regression. A feature that the fit did not choose has no weight."""
    terms = [weights.get(name, 0) * values for name, values in features.items()]
    return weights["bias"] + np.sum(terms, axis=0)
