"""The candidates for a marked word, and what speaks for each in its sentence.

Each family of features needs one more kind of knowledge. In every array the marked word comes
first and the candidates follow, until `_of_candidates` drops it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from sqlite3 import Connection
from typing import Any

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.encodings import unit
from thesaurus.arrays.tokens import Relation, word_key
from thesaurus.data.entries import Reading
from thesaurus.query.context import Marked
from thesaurus.query.context.knowledge import Knowledge
from thesaurus.query.context.occurrence import Occurrence
from thesaurus.store.read import context

Features = dict[str, np.ndarray]
SEEDS, INDIRECT = 12, 30  # the first 12 synonyms offer the best 30 of their own synonyms
PLURAL_SCORE = 0.7  # of the words that share a synset with the plural alone
REACH = 10  # the tokens that the encoder reads on each side of the marked word


class Candidates:
    """The word's synonyms, theirs, and its neighbours in the wordnet."""

    def __init__(self, db: Connection, knowledge: Knowledge, reading: Reading, form: str) -> None:
        self._knowledge, self._word, self._pos = knowledge, reading.word, reading.pos
        own = {synonym.word: synonym.score for synonym in reading.synonyms}
        self._translated_alike = {s.word for s in reading.synonyms if "translations" in s.grounds}
        self.in_wordnet = knowledge.wordnet_neighbours(reading.word, reading.pos)
        # A plural may have a meaning of its own, as "glasses" and "arms" do.
        plural = {}
        if reading.pos == "NOUN" and form.lower() != reading.word.lower():
            plural = dict.fromkeys(sorted(knowledge.synset_mates(form, "NOUN")), PLURAL_SCORE)
            plural |= context.scores(db, reading, [form])[form]
        self._listed = dict((Counter(own) | Counter(plural)).most_common())
        self._indirect = Counter[str]()
        for seed, theirs in context.scores(db, reading, list(self._listed)[:SEEDS]).items():
            self._indirect.update({w: self._listed[seed] * score for w, score in theirs.items()})
        unwanted = {form, reading.word, *reading.opposites, *context.rejected(db, reading)}
        unwanted = {word.lower() for word in unwanted}
        offered = [*plural, *dict(self._indirect.most_common(INDIRECT)), *sorted(self.in_wordnet)]
        offered = [word for word in offered if word.lower() not in unwanted]
        # Only words of the file, so that each can be looked up, explained and rejected.
        self.entries = context.entries(db, reading, [reading.word, *own, *offered])
        self.words = list(dict.fromkeys([*own, *filter(self.entries.get, offered)]))
        self._all = [reading.word, *self.words]
        self._keys = [word_key(word, reading.pos) for word in self._all]
        lists = context.scores(db, reading, self._all)
        self._back = {w: max(lists[w].get(reading.word, 0), plural.get(w, 0)) for w in lists}

    def features(self, occurrence: Occurrence) -> dict[str, Features]:
        """The features that need no model, by family, as far as the file has the knowledge."""
        families = {"lists": self._in_lists() | self._in_text(occurrence)}
        if self.in_wordnet:
            families["wordnet"] = self._in_wordnet()
        if self._knowledge.has_vectors:
            vectors = self._knowledge.vectors(self._all, self._pos)
            families["vectors"] = {"cosine": vectors @ vectors[0]}
        return {family: _of_candidates(features) for family, features in families.items()}

    def _column(self, values: Mapping[str, float]) -> np.ndarray:
        return np.array([values.get(word, 0) for word in self._all], float)

    def _in_lists(self) -> dict[str, Any]:
        """How the thesaurus links the two words, and how common the candidate is."""
        frequency = np.log1p(self._column({w: e.frequency for w, e in self.entries.items()}))
        return {
            "score": _log(self._column(self._listed)),
            "reciprocal rank": self._column({w: 1 / n for n, w in enumerate(self._listed, 2)}),
            "score the other way": _log(self._column(self._back)),
            "through a synonym": _log(self._column(self._indirect)),
            "translated alike": [word in self._translated_alike for word in self._all],
            "frequency": frequency,
            "frequency squared": frequency**2,
            "commoner": (frequency - frequency[0]).clip(0),
            "phrase": [" " in word for word in self._all],
            "holds the word": [self._word in word for word in self._all],
            "part of the word": [word in self._word for word in self._all],
            "same start": [word[:4] == self._word[:4] for word in self._all],
        }

    def _in_text(self, occurrence: Occurrence) -> dict[str, Any]:
        """Whether the sources use the candidate with the words of this sentence."""
        lang, keys, association = occurrence.entry.lang, self._keys, self._knowledge.association
        adjacent = [
            association(evidence.adjacent(lang), [occurrence.left], keys)[0],
            association(evidence.adjacent(lang), keys, [occurrence.right])[:, 0],
        ]
        linked = [
            association(evidence.dependencies(lang, relation), [head], keys)[0]
            for relation, head in occurrence.heads
            if relation != Relation.CONJUNCT  # "and" joins siblings more than synonyms
        ] + [
            association(evidence.dependencies(lang, relation), keys, [dependent])[:, 0]
            for relation, dependent in occurrence.dependents
            if relation != Relation.CONJUNCT
        ]
        nearby = association(evidence.window(lang), occurrence.nearby, keys)
        typical = nearby[:, 0].clip(0)  # a word counts by how typical it is of the marked one
        return {
            "adjacent": sum(adjacent),
            "collocates": sum(linked, np.zeros(len(keys))) / max(len(linked), 1) ** 0.5,
            "nearby": typical @ nearby / max(len(nearby), 1) ** 0.5,
        }

    def _in_wordnet(self) -> dict[str, Any]:
        """How the wordnet links the two. A synset counts by how well the scores bear it out."""
        synsets, related = self._knowledge.synsets(self._keys), self._knowledge.related(self._keys)
        scores, shared = self._column(self._listed), (synsets @ synsets.T).toarray()
        senses = synsets[:, synsets[[0]].indices].toarray()
        weights = 0.05 + scores @ senses
        linked = (shared > 0) | related
        np.fill_diagonal(linked, False)
        return {
            "same synset": shared[0] > 0,
            "likely synset": np.sqrt(senses @ weights / max(weights.sum(), 1e-9)),
            "hypernym or similar": related[0],
            "hyponym": related[:, 0],
            "linked to synonyms": _log(linked @ scores),
        }


def substituted(knowledge: Knowledge, marked: Marked, forms: Sequence[str]) -> dict[str, Features]:
    """The features of each form in the word's place, by family, as far as there are models.

    The encoder sees how little the sentence and the word change, and the masked model how likely
    the form is there.
    """
    families = {}
    if encoder := knowledge.encoder:
        found = encoder.in_place(marked.before, [marked.word, *forms], marked.after, REACH)
        sentences, words = map(unit, found)
        families["encoder"] = {
            "change of sentence": np.log(1.001 - sentences[1:] @ sentences[0]),
            "change of word": np.log(1.001 - words[1:] @ words[0]),
        }
    if model := knowledge.masked_model:
        logits = model.logits(marked.before, marked.word, marked.after, forms, 2 * REACH)
        likelihood = np.nan_to_num(logits, nan=0).clip(0)
        families["masked"] = {"logit": likelihood, "several tokens": 1.0 * np.isnan(logits)}
    return families


def _log(values: Any) -> np.ndarray:
    return np.log(np.asarray(values, float) + 0.02)


def _of_candidates(features: Mapping[str, Any]) -> Features:
    return {name: np.asarray(values, float)[1:] for name, values in features.items()}
