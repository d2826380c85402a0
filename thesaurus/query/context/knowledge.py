"""What a file knows about a language beyond its scores. It is loaded on first use, and kept."""

import os
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import repeat
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse import csr_array, diags_array

from thesaurus.arrays import evidence
from thesaurus.arrays.encodings import Encodings, unit
from thesaurus.arrays.tally import Key, positions
from thesaurus.arrays.tokens import Relation, word_key
from thesaurus.encoder import install
from thesaurus.query.find import Finder
from thesaurus.store.read import context
from thesaurus.store.write import vectors

if TYPE_CHECKING:
    from thesaurus.encoder.model import Encoder, MaskedModel

_known: WeakKeyDictionary[Finder, dict[str, "Knowledge"]] = WeakKeyDictionary()


def knowledge_of(finder: Finder, lang: str) -> "Knowledge":
    """The knowledge about a language, in the state of the file that the finder reads."""
    by_language = _known.setdefault(finder, {})
    if lang not in by_language:
        by_language[lang] = Knowledge(finder.db, lang)
    return by_language[lang]


class Knowledge:
    """Counts, the wordnet and vectors. A `word` is a key of the counts, a `lemma` is bare."""

    def __init__(self, db: Connection, lang: str) -> None:
        self._db, self._lang = db, lang
        keys = [evidence.adjacent(lang), evidence.window(lang)]
        keys += [evidence.dependencies(lang, relation) for relation in Relation]
        self._counts = context.counts(db, keys)
        self._axis = self._counts.axes.get(lang, [])
        # The margins end in a zero, for the position -1 of an unknown word.
        self._margins = {
            key: [np.append(self._counts.get(key).sum(axis=axis), 0.0) for axis in (1, 0)]
            for key in keys
        }
        wordnet = context.counts(db, [evidence.wordnet(lang), evidence.related(lang)])
        self._members = wordnet.axes.get(evidence.wordnet(lang).rows, [])
        self._synsets = wordnet.get(evidence.wordnet(lang))
        self._wordnet = wordnet

    def synset_mates(self, lemma: str, pos: str) -> set[str]:
        """The lemmas that share a synset with this one."""
        return self._linked(lemma, pos, lambda at: self._synsets[[at]] @ self._synsets.T)

    def wordnet_neighbours(self, lemma: str, pos: str) -> set[str]:
        """The lemmas that share a synset with this one, or are related to it either way."""
        related = self._wordnet.get(evidence.related(self._lang))
        others = self._linked(lemma, pos, lambda at: related[[at]] + related[:, [at]].T)
        return self.synset_mates(lemma, pos) | others

    def _linked(self, lemma: str, pos: str, row_of: Callable[[int], csr_array]) -> set[str]:
        [at] = positions(self._members, [word_key(lemma, pos)])
        found = row_of(at).nonzero()[1] if at >= 0 else ()
        return {self._members[i].partition("\t")[0] for i in found}

    def synsets(self, words: Sequence[str]) -> csr_array:
        """The words by the wordnet's synsets."""
        at = positions(self._members, words)
        return diags_array((at >= 0) * 1.0) @ self._synsets[at].sign()

    def related(self, words: Sequence[str]) -> np.ndarray:
        """For each word, which of the others are its hypernyms or similar to it."""
        return self._wordnet.slice(evidence.related(self._lang), words, words).toarray() > 0

    def association(self, key: Key, rows: Sequence[str], columns: Sequence[str]) -> np.ndarray:
        """Pointwise mutual information, drawn towards 0 where the counts are small."""
        seen = self._counts.slice(key, rows, columns).toarray()
        by_row, by_column = self._margins[key]
        if key == evidence.window(self._lang):  # only its upper triangle is stored
            seen = seen + self._counts.slice(key, columns, rows).toarray().T
            by_row = by_column = by_row + by_column
        expected = np.outer(by_row[self._at(rows)], by_column[self._at(columns)])
        return np.log((seen + 1) / (expected / max(by_row.sum(), 1) + 1))

    def spelled(self, lemma: str) -> Sequence[str]:
        """The keys of a lemma in all its parts of speech."""
        first, end = (bisect_left(self._axis, lemma + after) for after in "\t\n")
        return self._axis[first:end]

    def commonest(self, words: Sequence[str]) -> str:
        """Of these words, the one that stands before another most often."""
        frequencies = self._margins[evidence.adjacent(self._lang)][0][self._at(words)]
        return words[frequencies.argmax()] if words else ""

    def pos_fit(self, left: str, pos: str, right: str) -> float:
        """How much likelier these neighbours are beside this part of speech than beside any."""
        key = evidence.adjacent(self._lang)
        has_pos = np.array([word.endswith(f"\t{pos}") for word in self._axis], bool)
        share = (self._margins[key][0][:-1][has_pos].sum() + 1) / (self._margins[key][0].sum() + 1)
        matrix, (row, column) = self._counts.get(key), self._at([left, right])
        sides = [matrix[[row]]] if row >= 0 else []
        sides += [matrix[:, [column]].T] if column >= 0 else []
        return float(np.prod([((s @ has_pos).sum() + 1) / (s.sum() * share + 1) for s in sides]))

    def _at(self, words: Sequence[str]) -> np.ndarray:
        return positions(self._axis, words)

    @cached_property
    def _vectors(self) -> Encodings:
        return vectors.load(self._db, self._lang)

    @property
    def has_vectors(self) -> bool:
        return bool(self._vectors)

    def vectors(self, lemmas: Sequence[str], pos: str) -> np.ndarray:
        """The lemmas' vectors, centred and of length 1. A lemma that has none gets zeros."""
        return unit(self._vectors.centred(self._vectors.places(lemmas, repeat(pos))))

    @cached_property
    def encoder(self) -> "Encoder | None":
        """The file's encoder, if this computer has it. A lookup never downloads."""
        version = vectors.version(self._db)
        if not (version and self.has_vectors and install.location(version).exists()):
            return None
        from thesaurus.encoder.model import Encoder

        return _load(Encoder, install.location(version), min(os.cpu_count() or 1, 4))

    @cached_property
    def masked_model(self) -> "MaskedModel | None":
        """For English, the model that comes with LaBSE, if this computer has it."""
        folder = install.location(install.current(install.BERT))
        has_labse = self.encoder and vectors.version(self._db) == install.current(install.LABSE)
        if not (self._lang == "en" and has_labse and folder.exists()):
            return None
        from thesaurus.encoder.model import MaskedModel

        return _load(MaskedModel, folder, 1)


@lru_cache(2)
def _load(kind: Any, folder: Path, jobs: int) -> Any:
    return kind(folder, jobs)
