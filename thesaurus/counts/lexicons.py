"""Counts from sources that are lists, not text."""

from collections.abc import Iterator, Sequence
from typing import Any

from thesaurus.arrays import evidence
from thesaurus.arrays.tally import Cell, Tally
from thesaurus.arrays.tokens import word_key
from thesaurus.counts.dictionaries import dictionary_cells
from thesaurus.data.entries import RELATIONS
from thesaurus.data.sources import CollocationCount, DictionaryEntry, Synset


def count(langs: Sequence[str], records: Sequence[Any], background: bool = False) -> Tally:
    """The counts of a dictionary's entries, a wordnet's synsets or a list of collocations."""
    if isinstance(records[0], DictionaryEntry):
        return Tally.of(_dictionary(langs, records, background))
    cells = _wordnet if isinstance(records[0], Synset) else _collocations
    return Tally.of(cells(langs[0], records))


def _dictionary(
    langs: Sequence[str], entries: Sequence[DictionaryEntry], background: bool
) -> Iterator[Cell]:
    if not background:
        yield from ((evidence.dictionary(*langs), *entry.words, 1) for entry in entries)
    if background or entries[0].sense:
        yield from dictionary_cells(langs, entries)


def _wordnet(lang: str, synsets: Sequence[Synset]) -> Iterator[Cell]:
    members, opposites, related = (
        key(lang) for key in (evidence.wordnet, evidence.opposites, evidence.related)
    )
    for synset in synsets:
        pos = synset.pos
        name = word_key("\t".join(sorted(synset.words)), pos)
        for word in (word_key(word, pos) for word in synset.words):
            yield members, word, name, 1
            yield from ((related, word, word_key(other, pos), 1) for other in synset.related)
        yield from ((opposites, word_key(a, pos), word_key(b, pos), 1) for a, b in synset.opposites)


def _collocations(lang: str, records: Sequence[CollocationCount]) -> Iterator[Cell]:
    for head, relation, dependent, frequency in records:
        heads, dependents = RELATIONS[relation]
        keys = word_key(head, heads[0]), word_key(dependent, dependents[0])
        yield evidence.dependencies(lang, evidence.COLLOCATIONS[relation]), *keys, frequency
        yield evidence.forms(lang), keys[0], head, frequency
        yield evidence.forms(lang), keys[1], dependent, frequency
