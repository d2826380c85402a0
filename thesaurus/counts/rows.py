"""The part of a source's counts that people query: where it uses a word, and how it renders it."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column
from thesaurus.arrays.tally import Tally
from thesaurus.arrays.tokens import CERTAIN, CONTENT, LEXICAL, split_keys
from thesaurus.data.entries import SENTENCE_BITS

_NUMBER = (1 << SENTENCE_BITS) - 1  # of an example: the sentence's number in its source


def source_rows(tally: Tally, langs: Sequence[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    """The columns of the tables `usage` and `rendering`, from a source's counts."""
    words = {lang: split_keys(tally.axes[lang]) for lang in langs if lang in tally.axes}
    for lang, (lemmas, pos) in words.items():
        yield "usage", _usage(tally, lang, lemmas, pos)
    if len(words) < 2:
        return
    links = tally.get(evidence.term_links(*langs)).tocoo()
    examples = tally.get(evidence.link_examples(*langs)).data  # the same cells in the same order
    for side, lang in enumerate(langs):
        (lemmas, pos), (other_lemmas, other_pos) = words[lang], words[langs[1 - side]]
        ours, theirs = links.coords[side], links.coords[1 - side]
        kept = np.flatnonzero((links.data >= CERTAIN / 2) & pos.isin(CONTENT)[ours])
        kept = kept[np.argsort(ours[kept], kind="stable")]
        yield (
            "rendering",
            {
                "lang": lang,
                "word": lemmas[ours[kept]],
                "pos": pos[ours[kept]],
                "translation": other_lemmas[theirs[kept]],
                "translation_pos": other_pos[theirs[kept]],
                "count": links.data[kept] * 100 // CERTAIN,
                "example": examples[kept] & _NUMBER,
            },
        )


def _usage(tally: Tally, lang: str, lemmas: Column, pos: Column) -> dict[str, Any]:
    frequency = tally.get(evidence.forms(lang)).sum(axis=1)
    words = np.flatnonzero((frequency > 0) & pos.isin(LEXICAL))
    examples = tally.get(evidence.word_examples(lang))[words].tocoo()
    best_first = examples.data[np.lexsort((-examples.data, examples.row))] & _NUMBER
    numbers = list(map(str, best_first.tolist()))
    bounds = np.searchsorted(examples.row, np.arange(len(words) + 1)).tolist()
    return {
        "lang": lang,
        "word": lemmas[words],
        "pos": pos[words],
        "frequency": frequency[words],
        "examples": [" ".join(numbers[bounds[i] : bounds[i + 1]]) for i in range(len(words))],
    }
