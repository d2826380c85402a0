"""One language's words and the evidence about them, gathered from the counts of all sources."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column
from thesaurus.arrays.encodings import cued
from thesaurus.arrays.tally import Key, Tally, positions
from thesaurus.arrays.tokens import CERTAIN, CONTENT, Relation, word_key
from thesaurus.data.folding import fold_all
from thesaurus.language import profile_of
from thesaurus.scoring import sparse
from thesaurus.scoring.background import Background, Knowledge
from thesaurus.scoring.headwords import find_headwords
from thesaurus.scoring.sparse import selector
from thesaurus.scoring.threads import cached_property
from thesaurus.settings import Settings


@dataclass(frozen=True)
class PivotLanguage:
    """The evidence from one other language. Matrices have a row for each of our words."""

    lang: str
    pivots: list[str]  # its lemmas and dictionary entries
    terms: csr_array  # by pivot: links to whole terms, and the dictionary
    links: csr_array  # by its word: links between single words
    entries: csr_array  # by pivot: 1 for a dictionary's translation
    pivot_of: np.ndarray  # for each of its words


class Vocabulary:
    def __init__(
        self, tally: Tally, lang: str, settings: Settings, contexts: Tally, knowledge: Knowledge
    ) -> None:
        self.tally, self.lang, self.settings, self._contexts = tally, lang, settings, contexts
        self.keys = tally.axes[lang]
        self.size = len(self.keys)
        self.lemma_column, self.pos = tally.words(lang)
        self._knowledge = knowledge
        self.background = Background(knowledge, lang, self.lemma_column, self.pos)
        self.lemmas = self.lemma_column.tolist()
        self.frequency = np.asarray(tally.get(evidence.forms(lang)).sum(axis=1))

    @cached_property
    def folded(self) -> Column:
        return Column(fold_all(self.lemma_column.values), self.lemma_column.ids)

    @cached_property
    def is_phrase(self) -> np.ndarray:
        return self.lemma_column.test(lambda lemma: " " in lemma)

    @cached_property
    def listed(self) -> np.ndarray:
        return find_headwords(self.tally, self.lang, self.settings, self._knowledge.tally)

    @cached_property
    def is_general(self) -> np.ndarray:
        """A mask of the words that background knowledge has, and the user does not."""
        return ~self.listed & self.background.knows

    @property
    def encodable(self) -> list[str]:
        """The texts of the words that are worth a vector. One that is seen once may be a slip."""
        wanted = self.background.knows | (self.listed & (self.frequency > 1))
        return cued(self.lang, self.lemma_column[wanted].tolist(), self.pos[wanted].tolist())

    @property
    def embedding(self) -> np.ndarray | None:
        return self.background.embedding

    @property
    def wordnet(self) -> csr_array:
        return self.background.wordnet

    @cached_property
    def classes(self) -> Column:
        """The parts of speech within which words can be synonyms.

        Where no tagger gave one, it is that of most of the word's translations.
        """
        classes, tags = self.pos, sorted(CONTENT)
        if (untagged := classes.isin({"X"})).any():
            votes = self.background.parts_of_speech.toarray()
            for via in self.pivot_languages:
                pos = self.tally.words(via.lang)[1]
                votes += (
                    via.links @ selector(positions(tags, pos.values)[pos.ids], len(tags))
                ).toarray()
            votes[:, tags.index("X")] = 1e-3
            classes = classes.replace(untagged, Column(tags, votes[untagged].argmax(axis=1)))
        if profile_of(self.lang).adjectives_are_adverbs:
            classes = classes.fill(classes.isin({"ADV"}), "ADJ")
        return classes.compact()

    @cached_property
    def heads(self) -> np.ndarray:
        """The word whose contexts stand for each term: itself, or a phrase's head."""
        heads = np.arange(self.size)
        phrases = np.flatnonzero(self.is_phrase & (np.diff(self.window.indptr) == 0))
        parts = [(self.lemmas[i].split(), self.pos.at(i)) for i in phrases.tolist()]
        keys = [word_key(words[end], pos) for end in (0, -1) for words, pos in parts]
        ends = positions(self.keys, keys).reshape(2, -1)
        for found in ends if profile_of(self.lang).adjective_first else ends[::-1]:
            heads[phrases[found >= 0]] = found[found >= 0]
        return heads

    def _context(self, key: Key) -> csr_array:
        if self._contexts is self.tally:
            return self.tally.get(key).astype(np.float32)
        return self._contexts.slice(key, self.keys, self.keys).astype(np.float32)

    @cached_property
    def window(self) -> csr_array:
        upper = self._context(evidence.window(self.lang))
        return upper + upper.T

    @cached_property
    def beside(self) -> csr_array:
        """Each word by the words right after it, then by those right before it."""
        after = self._context(evidence.adjacent(self.lang))
        return hstack([after, after.T.tocsr()], format="csr")

    def dependencies(self, relation: Relation) -> csr_array:
        return self.tally.get(evidence.dependencies(self.lang, relation)).astype(np.float32)

    @cached_property
    def pivot_languages(self) -> list[PivotLanguage]:
        pairs = {
            (key.rows.split("/")[0], key.columns.split("/")[0])
            for key in self.tally.matrices
            if key.name in ("terms", "dictionary")
        }
        others = sorted(b if a == self.lang else a for a, b in pairs if self.lang in (a, b))
        wanted = self.settings.pivots or others
        return [self._pivot_language(other) for other in others if other in wanted]

    def _pivot_language(self, other: str) -> PivotLanguage:
        def towards_other(key: Key) -> csr_array:
            matrix = self.tally.get(key).astype(np.float32)
            return matrix if self.lang < other else matrix.T.tocsr()

        pair = sorted((self.lang, other))
        keys = self.tally.axes.get(other, ())
        lemmas = [key[: key.index("\t")] for key in keys]
        # A capitalised noun is often tagged as a name ("the Commission").
        names = [i for i, key in enumerate(keys) if key.endswith("\tPROPN")]
        as_nouns = positions(keys, [word_key(lemmas[i].lower(), "NOUN") for i in names])
        for name, noun in zip(names, as_nouns.tolist(), strict=True):
            lemmas[name] = lemmas[noun if noun >= 0 else name]
        pivots = Column.of([*lemmas, *self.tally.axes.get(f"{other}/entries", ())])
        pivot_of, pivot_of_entry = np.split(pivots.ids, [len(lemmas)])
        entry_of = positions(self.tally.axes.get(f"{self.lang}/entries", ()), self.lemmas)
        entry_of[~self.pos.isin(CONTENT)] = -1
        dictionary = towards_other(evidence.dictionary(*pair))
        entries = (
            selector(entry_of, dictionary.shape[0])
            @ dictionary.sign()
            @ selector(pivot_of_entry, len(pivots.values))
        )
        terms = towards_other(evidence.term_links(*pair)) @ selector(pivot_of, len(pivots.values))
        terms = terms / CERTAIN + entries * self.settings.dictionary_weight
        links = towards_other(evidence.word_links(*pair)) / CERTAIN
        return PivotLanguage(
            other, list(pivots.values), sparse.tidy(terms), sparse.tidy(links), entries, pivot_of
        )

    @cached_property
    def translations(self) -> csr_array:
        """Words by the pivots of every language, side by side."""
        return sparse.side_by_side(self.size, [via.terms for via in self.pivot_languages])

    @cached_property
    def links(self) -> csr_array:
        """The same from single-word links, with the pivots' parts of speech kept apart."""
        return sparse.side_by_side(
            self.size, [b.links for b in self.pivot_languages] + [self.dictionary_counts]
        )

    @cached_property
    def dictionary_counts(self) -> csr_array:
        """The part of `translations` that no sentence gave."""
        return (
            sparse.side_by_side(self.size, [b.entries for b in self.pivot_languages])
            * self.settings.dictionary_weight
        )
