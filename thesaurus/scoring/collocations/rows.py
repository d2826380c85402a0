"""Collocations, their synonyms and their translations, as columns for the tables of schema.sql."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column, TableRows
from thesaurus.scoring import sparse
from thesaurus.scoring.collocations.extract import Collocations
from thesaurus.scoring.collocations.pairs import CollocationScorer
from thesaurus.scoring.collocations.translate import Translated
from thesaurus.scoring.sparse import millionths

COLLOCATION_TRANSLATIONS = 6


def collocation_rows(
    scorer: CollocationScorer, found: Collocations, first_word: int, first_id: int
) -> Iterator[TableRows]:
    """The rows for one relation. Ids count from `first_word` and from `first_id`."""
    vocab = scorer.vocab
    if not len(found):
        return
    key = evidence.collocation_examples(vocab.lang, evidence.COLLOCATIONS[found.relation])
    examples = vocab.tally.get(key)[found.heads, found.dependents].astype(np.int64)
    yield (
        "collocation",
        {
            "id": range(first_id, first_id + len(found)),
            "relation": found.relation,
            "head_id": found.heads + first_word,
            "dependent_id": found.dependents + first_word,
            "text": scorer.wording(vocab.lang)(found.relation, found.heads, found.dependents),
            "frequency": found.counts.data.astype(int),
            "wmi": found.wmi.astype(float).round(3),
            "log_dice": found.log_dice.astype(float).round(3),
            "example": examples & (1 << evidence.SENTENCE_ID_BITS) - 1,
        },
    )
    translated = scorer.translate(found)
    pairs = scorer.pairs(found, translated)
    accepted = np.flatnonzero(pairs.scores >= scorer.threshold)
    rows = np.concatenate([pairs.first[accepted], pairs.second[accepted]])
    others = np.concatenate([pairs.second[accepted], pairs.first[accepted]])
    both_ways = np.tile(pairs.scores[accepted], 2)
    order = sparse.order_within(rows, both_ways)
    yield (
        "collocation_synonym",
        {
            "collocation_id": rows[order] + first_id,
            "rank": sparse.places(rows[order]) + 1,
            "synonym_id": others[order] + first_id,
            "score": millionths(both_ways[order]),
        },
    )
    for vectors in translated:
        yield "collocation_translation", _collocation_translations(scorer, found, vectors, first_id)


def _collocation_translations(
    scorer: CollocationScorer, found: Collocations, vectors: Translated, first_id: int
) -> dict[str, Any]:
    weights = vectors.attested
    weights = sparse.keep(weights, weights.data >= 0.03)
    rows = sparse.row_of(weights)
    top = sparse.ranks(rows, weights.data) < COLLOCATION_TRANSLATIONS
    cells, inverse = np.unique(weights.indices[top], return_inverse=True)
    heads, dependents = sparse.row_of(vectors.triples)[cells], vectors.triples.indices[cells]
    texts = Column.of(scorer.wording(vectors.lang)(found.relation, heads, dependents))[inverse]
    # Chinese is written without spaces, so two triples can read the same.
    _, first = np.unique(rows[top].astype(np.int64) << 32 | texts.ids, return_index=True)
    return {
        "collocation_id": rows[top][first] + first_id,
        "pivot_lang": vectors.lang,
        "translation": texts[first],
        "weight": millionths(weights.data[top][first]),
    }
