"""Counts from sources that are lists, not text."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column
from thesaurus.arrays.tally import Key, Tally, positions
from thesaurus.arrays.tokens import word_key
from thesaurus.data.entries import RELATIONS
from thesaurus.data.sources import CollocationCount, DictionaryEntry, Synset


def count(langs: Sequence[str], records: Sequence[Any]) -> Tally:
    if isinstance(records[0], DictionaryEntry):
        return _dictionary(langs, records)
    return (_wordnet if isinstance(records[0], Synset) else _collocations)(langs[0], records)


def _dictionary(langs: Sequence[str], entries: Sequence[DictionaryEntry]) -> Tally:
    return _table(evidence.dictionary(*langs), [entry.words for entry in entries])


def _wordnet(lang: str, synsets: Sequence[Synset]) -> Tally:
    members = [
        (word_key(word, synset.pos), word_key("\t".join(sorted(synset.words)), synset.pos))
        for synset in synsets
        for word in synset.words
    ]
    return _table(evidence.wordnet(lang), members)


def _collocations(lang: str, records: Sequence[CollocationCount]) -> Tally:
    heads = [word_key(r.head, RELATIONS[r.relation][0][0]) for r in records]
    dependents = [word_key(r.dependent, RELATIONS[r.relation][1][0]) for r in records]
    counts = np.array([record.frequency for record in records], np.int64)
    occurrences = [(key, key.partition("\t")[0]) for key in heads + dependents]
    tally = _table(evidence.forms(lang), occurrences, np.tile(counts, 2))
    rows, columns = (positions(tally.axes[lang], keys) for keys in (heads, dependents))
    for name, relation in evidence.COLLOCATIONS.items():
        own = np.array([record.relation == name for record in records])
        tally.count(evidence.dependencies(lang, relation), rows[own], columns[own], counts[own])
    return tally


def _table(key: Key, pairs: Sequence[tuple[str, str]], counts: np.ndarray | None = None) -> Tally:
    rows, columns = (Column.of(pair[side] for pair in pairs) for side in (0, 1))
    tally = Tally({key.rows: rows.values, key.columns: columns.values})
    tally.count(key, rows.ids, columns.ids, counts)
    return tally
