"""One language's scores, as columns for the tables of schema.sql."""

from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column, TableRows
from thesaurus.arrays.tally import Tally
from thesaurus.data.folding import fold_all
from thesaurus.scoring import sparse
from thesaurus.scoring.collocations.rows import collocation_rows
from thesaurus.scoring.scores import LanguageScores
from thesaurus.scoring.sparse import millionths
from thesaurus.scoring.vocabulary import Vocabulary
from thesaurus.scoring.words.grounds import grounds
from thesaurus.scoring.words.sense_names import sense_rows
from thesaurus.scoring.words.senses import find_senses


def ids_needed(tally: Tally, lang: str) -> int:
    """No fewer than the language has words or collocations."""
    keys = (evidence.dependencies(lang, relation) for relation in evidence.COLLOCATIONS.values())
    return max(len(tally.axes[lang]), sum(tally.get(key).nnz for key in keys))


def tables(
    scores: LanguageScores, first_id: int, anchors: Collection[tuple[str, str, str]]
) -> Iterator[TableRows]:
    """`anchors` holds the word, part of speech and anchor of each sense of the last scoring."""
    vocab = scores.vocab
    yield "form", _forms(vocab, vocab.listed, first_id)
    yield from _translations(vocab, first_id)
    synonyms = scores.synonyms
    stored = vocab.listed.copy()
    stored[synonyms.others] = stored[synonyms.words] = True
    yield "form", _forms(vocab, stored & vocab.is_general, first_id)
    is_absent = vocab.is_general & (vocab.frequency + np.diff(vocab.translations.indptr) == 0)
    words = np.flatnonzero(stored)
    yield (
        "word",
        {
            "id": words + first_id,
            "lang": vocab.lang,
            "word": vocab.lemma_column[words],
            "pos": vocab.pos[words],
            "frequency": (vocab.frequency * vocab.listed)[words],
            "background": is_absent[words],
        },
    )
    senses = find_senses(vocab, synonyms)
    links = vocab.translations - vocab.dictionary_counts
    support = sparse.pair_dots(links, links, synonyms.words, synonyms.others, overlap=True)
    yield (
        "synonym",
        {
            "word_id": synonyms.words + first_id,
            "rank": sparse.places(synonyms.words) + 1,
            "synonym_id": synonyms.others + first_id,
            "score": millionths(synonyms.scores),
            "sense": senses.numbers,
            "support": np.ceil(support - 0.25).astype(int),
            "grounds": grounds(vocab, synonyms.words, synonyms.others, support),
        },
    )
    yield "opposite", _opposites(vocab, stored, first_id)
    yield "sense", sense_rows(vocab, synonyms, senses, first_id, anchors)

    collocations = pairs = 0
    for found in scores.collocations.found.values():
        for name, columns in collocation_rows(
            scores.collocations, found, first_id, first_id + collocations
        ):
            pairs += len(columns["rank"]) // 2 if name == "collocation_synonym" else 0
            yield name, columns
        collocations += len(found)
    yield (
        "language",
        {
            "lang": [vocab.lang],
            "words": int(vocab.listed.sum()),
            "words_with_synonyms": int(vocab.listed[np.unique(synonyms.words)].sum()),
            "collocations": collocations,
            "collocation_pairs": pairs,
            "pivots": ",".join(via.lang for via in vocab.pivot_languages),
        },
    )


def _opposites(vocab: Vocabulary, stored: np.ndarray, first_id: int) -> dict[str, Any]:
    by_lemma = sparse.selector(vocab.lemma_column.ids, len(vocab.lemma_column.values))
    opposites = sparse.only_rows(vocab.background.opposites @ by_lemma, stored)
    names = Column(vocab.lemma_column.values, opposites.indices)
    return {"word_id": sparse.row_of(opposites) + first_id, "opposite": names}


def _forms(vocab: Vocabulary, wanted: np.ndarray, first_id: int) -> dict[str, Any]:
    key = evidence.forms(vocab.lang)
    seen = vocab.tally.get(key)
    seen = sparse.only_rows(seen, wanted)
    listed = np.flatnonzero(wanted)
    spellings = Column(vocab.tally.axes[key.columns], seen.indices).tolist()
    keys = Column.of(fold_all(spellings) + vocab.folded[listed].tolist())
    words = np.concatenate([sparse.row_of(seen), listed])
    cells, inverse = np.unique(keys.ids.astype(np.int64) << 32 | words, return_inverse=True)
    return {
        "key": Column(keys.values, cells >> 32),
        "word_id": (cells & 0xFFFFFFFF) + first_id,
        "count": np.bincount(inverse[: seen.nnz], seen.data, len(cells)).astype(int),
        "is_lemma": np.bincount(inverse[seen.nnz :], minlength=len(cells)),
    }


def _translations(vocab: Vocabulary, first_id: int) -> Iterator[TableRows]:
    for via in vocab.pivot_languages:
        counts, kept = via.terms, vocab.listed[sparse.row_of(via.terms)]
        back = counts.data / sparse.column_sums(counts)[counts.indices]
        yield (
            "translation",
            {
                "word_id": sparse.row_of(counts)[kept] + first_id,
                "pivot_lang": via.lang,
                "translation": Column(via.pivots, counts.indices[kept]),
                "count": np.rint(counts.data[kept] * 100).astype(int),
                "probability": millionths(sparse.probabilities(counts).data[kept]),
                "back": millionths(back[kept]),
            },
        )
