"""What kind of word each of the two is: how common, how ambiguous and how freely it is used."""

from collections.abc import Iterator

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.scoring.sparse import column_sums, entropy, row_sums
from thesaurus.scoring.words.candidates import Candidates


class Usage:
    def __init__(self, candidates: Candidates) -> None:
        vocab, own = candidates.vocab, candidates.own
        translated = vocab.tally.get(evidence.translated(vocab.lang)).sum(axis=1)
        chances, lemma = np.maximum(translated, candidates.linked), vocab.lemma_column.ids
        properties = {
            "frequency": np.log1p(chances),
            "share_linked": candidates.linked / (chances + 0.5),
            "share_of_pos": (vocab.frequency + 0.5)
            / (np.bincount(lemma, vocab.frequency)[lemma] + 0.5),
            "hubness": np.log(column_sums(own.alike) + 0.1),
            "entropy": entropy(own.forward),
            "self_pivot": np.log(row_sums(own.forward * own.backward.T) + 1e-3),
            "crowding": np.log1p(row_sums(own.alike)),
            "occurrences": np.log1p(vocab.frequency),
            "length": np.log1p(candidates.spelling.lengths),
            "is_phrase": vocab.is_phrase,
            "sentence_length": np.log((row_sums(vocab.window) + 3) / (vocab.frequency + 1)),
            "context_variety": (np.diff(vocab.beside.indptr) + 1) / (row_sums(vocab.beside) + 1),
            "forms": np.log1p(np.diff(vocab.tally.get(evidence.forms(vocab.lang)).indptr)),
        }
        self._properties = {name: values.astype(np.float32) for name, values in properties.items()}
        self._pos, self._classes = vocab.pos, vocab.classes

    def __call__(self, words: np.ndarray, others: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        for name, values in self._properties.items():
            yield f"word_{name}", values[words]
            yield f"candidate_{name}", values[others]
        yield "is_verb", self._classes[words].isin({"VERB"})
        yield "is_noun", self._classes[words].isin({"NOUN"})
        yield "same_pos", self._pos.ids[words] == self._pos.ids[others]
