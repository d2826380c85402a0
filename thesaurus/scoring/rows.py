"""One language's scores, as columns for the tables of schema.sql."""

from collections.abc import Container, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column
from thesaurus.arrays.tally import Tally
from thesaurus.data.folding import fold_all
from thesaurus.scoring import sparse
from thesaurus.scoring.collocations.extract import Collocations
from thesaurus.scoring.collocations.phrasing import Phrasing
from thesaurus.scoring.collocations.translate import Translated
from thesaurus.scoring.scores import LanguageScores
from thesaurus.scoring.vocabulary import Lexis
from thesaurus.scoring.words.senses import Senses, find_senses

Table = tuple[str, dict[str, Any]]
COLLOCATION_TRANSLATIONS = 6


def ids_needed(tally: Tally, lang: str) -> int:
    """No fewer than the language has words or collocations."""
    keys = (evidence.dependencies(lang, relation) for relation in evidence.COLLOCATIONS.values())
    return max(len(tally.axes[lang]), sum(tally.get(key).nnz for key in keys))


def tables(
    scores: LanguageScores, first_id: int, anchors: Container[tuple[str, str, str]]
) -> Iterator[Table]:
    """`anchors` holds the word, part of speech and anchor of each sense of the last scoring."""
    lexis = scores.lexis
    yield "form", _forms(lexis, first_id)
    yield from _translations(lexis, first_id)
    synonyms = scores.synonyms
    stored = lexis.listed.copy()
    stored[synonyms.others] = True
    words = np.flatnonzero(stored)
    yield (
        "word",
        {
            "id": words + first_id,
            "lang": lexis.lang,
            "word": lexis.lemma_column[words],
            "pos": lexis.pos[words],
            "frequency": (lexis.frequency * lexis.listed)[words],
        },
    )
    senses = find_senses(scores.candidates, synonyms)
    links = lexis.translations - lexis.dictionary_counts
    support = sparse.pair_dots(links, links, synonyms.words, synonyms.others, overlap=True)
    yield (
        "synonym",
        {
            "word_id": synonyms.words + first_id,
            "rank": sparse.places(synonyms.words) + 1,
            "synonym_id": synonyms.others + first_id,
            "score": _millionths(synonyms.scores),
            "sense": senses.of_synonyms,
            "support": np.ceil(support - 0.25).astype(int),
        },
    )
    yield "sense", _senses(lexis, senses, first_id, anchors)

    collocations = pairs = 0
    for found in scores.collocations.found.values():
        for name, columns in _collocations(scores, found, first_id, first_id + collocations):
            pairs += len(columns["rank"]) // 2 if name == "collocation_synonym" else 0
            yield name, columns
        collocations += len(found)
    yield (
        "language",
        {
            "lang": [lexis.lang],
            "words": int(lexis.listed.sum()),
            "words_with_synonyms": len(np.unique(synonyms.words)),
            "collocations": collocations,
            "collocation_pairs": pairs,
            "pivots": ",".join(bridge.lang for bridge in lexis.bridges),
        },
    )


def _millionths(values: np.ndarray) -> np.ndarray:
    return np.rint(values.clip(0, 1) * 1e6).astype(np.int32)


def _of_listed(lexis: Lexis, matrix: csr_array) -> np.ndarray:
    return np.repeat(lexis.listed, np.diff(matrix.indptr))


def _forms(lexis: Lexis, first_id: int) -> dict[str, Any]:
    key = evidence.forms(lexis.lang)
    seen = lexis.tally.get(key)
    seen = sparse.keep(seen, _of_listed(lexis, seen))
    listed = np.flatnonzero(lexis.listed)
    spellings = Column(fold_all(lexis.tally.axes[key.columns]), seen.indices)
    keys = Column.join([spellings, lexis.folded[listed]])
    words = np.concatenate([sparse.row_of(seen), listed])
    cells, inverse = np.unique(keys.ids.astype(np.int64) << 32 | words, return_inverse=True)
    return {
        "key": Column(keys.values, cells >> 32),
        "word_id": (cells & 0xFFFFFFFF) + first_id,
        "count": np.bincount(inverse[: seen.nnz], seen.data, len(cells)).astype(int),
        "is_lemma": np.bincount(inverse[seen.nnz :], minlength=len(cells)),
    }


def _translations(lexis: Lexis, first_id: int) -> Iterator[Table]:
    for bridge in lexis.bridges:
        counts, kept = bridge.terms, _of_listed(lexis, bridge.terms)
        back = counts.data / sparse.column_sums(counts)[counts.indices]
        yield (
            "translation",
            {
                "word_id": sparse.row_of(counts)[kept] + first_id,
                "pivot_lang": bridge.lang,
                "translation": Column(bridge.pivots, counts.indices[kept]),
                "count": np.rint(counts.data[kept] * 100).astype(int),
                "probability": _millionths(sparse.probabilities(counts).data[kept]),
                "back": _millionths(back[kept]),
            },
        )


def _senses(
    lexis: Lexis, senses: Senses, first_id: int, anchors: Container[tuple[str, str, str]]
) -> dict[str, Any]:
    pivots = [f"{bridge.lang}:{pivot}" for bridge in lexis.bridges for pivot in bridge.pivots]
    names = Column(pivots, senses.pivots).tolist()
    firsts = np.flatnonzero(np.diff(senses.words, prepend=-1) | np.diff(senses.numbers, prepend=0))
    groups = [names[a:b] for a, b in pairwise([*firsts.tolist(), len(names)])]
    words = senses.words[firsts]
    lemmas, pos = lexis.lemma_column[words].tolist(), lexis.pos[words].tolist()
    return {
        "word_id": words + first_id,
        "sense": senses.numbers[firsts],
        "translations": ["\t".join(group) for group in groups],
        "anchor": [
            next((name for name in group if (lemma, tag, name) in anchors), group[0])
            for lemma, tag, group in zip(lemmas, pos, groups, strict=True)
        ],
    }


def _collocations(
    scores: LanguageScores, found: Collocations, first_word: int, first_id: int
) -> Iterator[Table]:
    lexis, scorer = scores.lexis, scores.collocations
    if not len(found):
        return
    key = evidence.collocation_examples(lexis.lang, evidence.COLLOCATIONS[found.relation])
    examples = lexis.tally.get(key)[found.heads, found.dependents].astype(np.int64)
    yield (
        "collocation",
        {
            "id": range(first_id, first_id + len(found)),
            "relation": found.relation,
            "head_id": found.heads + first_word,
            "dependent_id": found.dependents + first_word,
            "text": Phrasing(lexis.tally, lexis.lang)(
                found.relation, found.heads, found.dependents
            ),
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
            "score": _millionths(both_ways[order]),
        },
    )
    for vectors in translated:
        yield "collocation_translation", _collocation_translations(lexis, found, vectors, first_id)


def _collocation_translations(
    lexis: Lexis, found: Collocations, vectors: Translated, first_id: int
) -> dict[str, Any]:
    weights = vectors.attested
    weights = sparse.keep(weights, weights.data >= 0.03)
    rows = sparse.row_of(weights)
    top = sparse.ranks(rows, weights.data) < COLLOCATION_TRANSLATIONS
    cells, inverse = np.unique(weights.indices[top], return_inverse=True)
    heads, dependents = sparse.row_of(vectors.triples)[cells], vectors.triples.indices[cells]
    texts = Column.of(Phrasing(lexis.tally, vectors.lang)(found.relation, heads, dependents))[
        inverse
    ]
    # Chinese is written without spaces, so two triples can read the same.
    _, first = np.unique(rows[top].astype(np.int64) << 32 | texts.ids, return_index=True)
    return {
        "collocation_id": rows[top][first] + first_id,
        "pivot_lang": vectors.lang,
        "translation": texts[first],
        "weight": _millionths(weights.data[top][first]),
    }
