"""All the counts of one shard."""

from collections.abc import Sequence

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column
from thesaurus.arrays.tally import Tally, positions
from thesaurus.arrays.tokens import CERTAIN, CONTENT, LEXICAL, Links, Relation, Tokens
from thesaurus.counts.phrases import compounds, linked_terms

BEST_EXAMPLE_LENGTH = 11  # tokens
_COUNTED = [r for r in Relation if r not in (Relation.NONE, Relation.PARTICLE)]


def count_shard(
    langs: Sequence[str], sides: Sequence[Tokens], links: Links | None, first_id: int, window: int
) -> Tally:
    tally = Tally({"slots": list(evidence.EXAMPLE_SLOTS)})
    terms = [
        linked_terms(tokens, sides[1 - side], lang, links, side) if links else None
        for side, (lang, tokens) in enumerate(zip(langs, sides, strict=True))
    ]
    word_ids, term_ids, examples = [], [], []
    for lang, tokens, linked in zip(langs, sides, terms, strict=True):
        heads, compound_words = compounds(tokens, lang)
        phrases = linked.compact().values if linked else []
        axis = tally.axes[lang] = sorted({*tokens.words.values, *compound_words.values, *phrases})
        words = _on(axis, tokens.words)
        example = _examples(tokens, first_id)
        _count_forms(tally, lang, tokens, words, heads, _on(axis, compound_words), example)
        _count_contexts(tally, lang, tokens, words, window)
        _count_dependencies(tally, lang, tokens, words, example)
        word_ids.append(words)
        examples.append(example)
        if linked is not None:
            term_ids.append(_on(axis, linked))
            frequency = tally.get(evidence.forms(lang)).sum(axis=1)
            seen = np.flatnonzero(frequency)
            tally.count(evidence.translated(lang), seen, np.zeros_like(seen), frequency[seen])
    if links:
        a, b = links.tokens
        weights = links.weights
        lexical = sides[0].pos.isin(LEXICAL)[a] & sides[1].pos.isin(LEXICAL)[b]
        kept = lexical & (weights >= CERTAIN // 10)
        rows, columns = word_ids[0][a[kept]], word_ids[1][b[kept]]
        tally.count(evidence.word_links(*langs), rows, columns, weights[kept])
        rows, columns = term_ids[0][kept], term_ids[1][kept]
        tally.count(evidence.term_links(*langs), rows, columns, weights[kept])
        firmness = weights[kept] * 7 // CERTAIN << evidence.SENTENCE_ID_BITS + 4
        tally.count(evidence.link_examples(*langs), rows, columns, examples[0][a[kept]] | firmness)
    return tally


def _on(axis: Sequence[str], column: Column) -> np.ndarray:
    return positions(axis, column.values)[column.ids]


def _examples(tokens: Tokens, first_id: int) -> np.ndarray:
    """For each token, its sentence as an example. Those of a readable length are the best."""
    distance = np.abs(np.log2(tokens.lengths / BEST_EXAMPLE_LENGTH))
    quality = np.clip(15 - 3 * distance, 1, 15).astype(np.int64)
    ids = first_id + np.arange(len(tokens.lengths))
    return (quality << evidence.SENTENCE_ID_BITS | ids)[tokens.sentences]


def _count_forms(
    tally: Tally,
    lang: str,
    tokens: Tokens,
    words: np.ndarray,
    compound_heads: np.ndarray,
    compound_words: np.ndarray,
    examples: np.ndarray,
) -> None:
    particles = np.flatnonzero(tokens.relations == Relation.PARTICLE)
    verbs = tokens.heads[particles]
    in_text_order = np.minimum(verbs, particles), np.maximum(verbs, particles)
    forms = tokens.forms.replace(verbs, _pairs(tokens.forms, *in_text_order))
    lexical = np.flatnonzero(tokens.pos.isin(LEXICAL))
    compound_forms = _pairs(tokens.forms, compound_heads - 1, compound_heads)
    forms = Column.join([forms[lexical], compound_forms])
    occurring = np.concatenate([words[lexical], compound_words])
    key = evidence.forms(lang)
    tally.axes[key.columns] = forms.values
    tally.count(key, occurring, forms.ids)
    found = examples[np.concatenate([lexical, compound_heads])]
    slots = found % len(evidence.EXAMPLE_SLOTS)
    tally.count(evidence.word_examples(lang), occurring, slots, found)


def _pairs(forms: Column, first: np.ndarray, second: np.ndarray) -> Column:
    return forms[first].map("{} {}".format, forms[second])


def _count_contexts(
    tally: Tally, lang: str, tokens: Tokens, words: np.ndarray, window: int
) -> None:
    is_content = tokens.pos.isin(CONTENT)
    at = np.flatnonzero(is_content)
    # Spacing the sentences out makes one test of distance serve for their boundaries too.
    place, content = at + tokens.sentences[at] * window, words[at]
    rows, columns = [], []
    for step in range(1, window + 1):
        near = np.flatnonzero(place[step:] - place[:-step] <= window)
        rows.append(np.minimum(content[near], content[near + step]))
        columns.append(np.maximum(content[near], content[near + step]))
    tally.count(evidence.window(lang), np.concatenate(rows), np.concatenate(columns))

    first = np.flatnonzero((np.diff(tokens.sentences) == 0) & (is_content[:-1] | is_content[1:]))
    tally.count(evidence.adjacent(lang), words[first], words[first + 1])


def _count_dependencies(
    tally: Tally, lang: str, tokens: Tokens, words: np.ndarray, examples: np.ndarray
) -> None:
    for relation in _COUNTED:
        dependents = np.flatnonzero(tokens.relations == relation)
        cells = words[tokens.heads[dependents]], words[dependents]
        tally.count(evidence.dependencies(lang, relation), *cells)
        if relation in evidence.COLLOCATIONS.values():
            tally.count(evidence.collocation_examples(lang, relation), *cells, examples[dependents])
    modifiers = np.isin(tokens.relations, (Relation.ADJECTIVE, Relation.ADVERB))
    before = np.flatnonzero(modifiers & (tokens.head_offsets > 0))
    tally.count(evidence.dependent_first(lang), words[tokens.heads[before]], words[before])
