"""The counts of one shard's words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column
from thesaurus.arrays.tally import Key, Tally, positions
from thesaurus.arrays.tokens import CONTENT, LEXICAL, Links, Relation, Tokens
from thesaurus.counts.candidates import survey
from thesaurus.counts.phrase_links import LinkedShard
from thesaurus.counts.wordings import count_wordings

BEST_EXAMPLE_LENGTH = 11  # tokens
_COUNTED = [r for r in Relation if r not in (Relation.NONE, Relation.PARTICLE)]


class Shard(NamedTuple):
    """Sentences to count."""

    langs: Sequence[str]
    sides: Sequence[Tokens]
    links: Links | None
    ids: np.ndarray  # of the sentences
    window: int  # the tokens on either side of a word that are its context

    def examples(self, side: int) -> np.ndarray:
        """For each token, its sentence as an example. Those of a readable length are the best."""
        tokens = self.sides[side]
        distance = np.abs(np.log2(tokens.lengths / BEST_EXAMPLE_LENGTH))
        quality = np.clip(15 - 3 * distance, 1, 15).astype(np.int64)
        return (quality << evidence.SENTENCE_ID_BITS | self.ids)[tokens.sentences]


def count_words(shard: Shard) -> Tally:
    """A shard's words, their contexts and links, and the candidates for `take_inventory`."""
    langs, sides, links = shard.langs, shard.sides, shard.links
    tally = Tally({"slots": list(evidence.EXAMPLE_SLOTS)})
    for side, (lang, tokens) in enumerate(zip(langs, sides, strict=True)):
        tally.axes[lang], words = tokens.words.values, tokens.words.ids
        examples, lexical = shard.examples(side), tokens.pos.isin(LEXICAL)
        forms = written_forms(tokens)[lexical].compact()
        count_forms(tally, lang, words[lexical], forms, examples[lexical], links is not None)
        count_contexts(tally, lang, tokens, shard.window, np.ones(len(words), bool))
        _count_collocations(tally, lang, tokens, examples)
        count_wordings(tally, lang, tokens)
    linked = LinkedShard(langs, sides, links) if links else None
    if links and linked:
        kept = linked.between_words()
        rows, columns = (t.words.ids[at[kept]] for t, at in zip(sides, links.tokens, strict=True))
        tally.count(evidence.word_links(*langs), rows, columns, links.weights[kept])
    survey(tally, langs, sides, linked)
    return tally


def written_forms(tokens: Tokens) -> Column:
    """Each token's form; a verb's with its particle, in the order of the text."""
    particles = np.flatnonzero(tokens.relations == Relation.PARTICLE)
    verbs = tokens.heads[particles]
    first, second = (tokens.forms[at] for at in np.sort([verbs, particles], axis=0))
    return tokens.forms.replace(verbs, first.map("{} {}".format, second))


def count_forms(
    tally: Tally,
    lang: str,
    words: np.ndarray,
    forms: Column,
    examples: np.ndarray,
    is_translated: bool,
) -> None:
    """Count occurrences of words or phrases, given the form and the example of each."""
    key = evidence.forms(lang)
    tally.axes[key.columns] = forms.values
    tally.count(key, words, forms.ids)
    slots = examples % len(evidence.EXAMPLE_SLOTS)
    tally.count(evidence.word_examples(lang), words, slots, examples)
    if is_translated:
        tally.count(evidence.translated(lang), words, np.zeros_like(words))


def count_contexts(
    tally: Tally, lang: str, tokens: Tokens, window: int, wanted: np.ndarray
) -> None:
    """Count the pairs of tokens that are near, adjacent or dependent, if either is `wanted`."""
    words = positions(tally.axes[lang], tokens.words.values)[tokens.words.ids]

    def count(key: Key, first: np.ndarray, second: np.ndarray) -> None:
        kept = wanted[first] | wanted[second]
        rows, columns = words[first[kept]], words[second[kept]]
        if key == evidence.window(lang):
            rows, columns = np.minimum(rows, columns), np.maximum(rows, columns)
        tally.count(key, rows, columns)

    is_content = tokens.pos.isin(CONTENT)
    at = np.flatnonzero(is_content)
    # Spacing the sentences out makes one test of distance serve for their boundaries too.
    place = at + tokens.sentences[at] * window
    near = [np.flatnonzero(place[n:] - place[:-n] <= window) for n in range(1, window + 1)]
    further = [first + step for step, first in enumerate(near, 1)]
    count(evidence.window(lang), at[np.concatenate(near)], at[np.concatenate(further)])
    first = np.flatnonzero((np.diff(tokens.sentences) == 0) & (is_content[:-1] | is_content[1:]))
    count(evidence.adjacent(lang), first, first + 1)
    for relation in _COUNTED:
        dependents = np.flatnonzero(tokens.relations == relation)
        count(evidence.dependencies(lang, relation), tokens.heads[dependents], dependents)


def _count_collocations(tally: Tally, lang: str, tokens: Tokens, examples: np.ndarray) -> None:
    words = tokens.words.ids
    for relation in evidence.COLLOCATIONS.values():
        dependents = np.flatnonzero(tokens.relations == relation)
        cells = words[tokens.heads[dependents]], words[dependents]
        tally.count(evidence.collocation_examples(lang, relation), *cells, examples[dependents])
    modifiers = np.isin(tokens.relations, (Relation.ADJECTIVE, Relation.ADVERB))
    before = np.flatnonzero(modifiers & (tokens.head_offsets > 0))
    tally.count(evidence.dependent_first(lang), words[tokens.heads[before]], words[before])
