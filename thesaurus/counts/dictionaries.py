"""Counts from a general dictionary: its translations by sense, and its definitions."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from itertools import combinations

from thesaurus.arrays import evidence
from thesaurus.arrays.tally import Cell
from thesaurus.arrays.tokens import word_key
from thesaurus.data.folding import fold
from thesaurus.data.sources import DictionaryEntry
from thesaurus.language import profile_of

FIRST_SENSE = 100  # the weight of its translations; sense n has this over the root of n
MOST_TOGETHER = 8  # translations of one sense; a longer list is no list of synonyms
_REMARK = re.compile(r"\([^()]*\)|\[[^][]*\]|[^;:]*:")
_WORD = re.compile(r"[^\W\d_]{3,}")


def dictionary_cells(langs: Sequence[str], entries: Sequence[DictionaryEntry]) -> Iterator[Cell]:
    """The cells of the matrices `glossed`, `listed_together`, `definitions` and `paraphrases`."""
    senses = defaultdict(list)
    for entry in entries:
        if entry.pos != "PROPN":
            senses[entry.sense or entry.words].append(entry)
    bare = [partial(_bare, profile_of(lang).function_words) for lang in langs]
    glossed, together = evidence.glossed(*langs), list(map(evidence.listed_together, langs))
    numbers: dict[str, int] = defaultdict(int)
    for sense in senses.values():
        first, side = sense[0], sense[0].headword
        pairs = [[word_key(bare[i](e.words[i]), e.pos) for i in (0, 1)] for e in sense]
        headword = pairs[0][side]
        numbers[headword] += 1
        for a, b in pairs:
            yield glossed, a, b, int(FIRST_SENSE / numbers[headword] ** 0.5)
        if len(pairs) <= MOST_TOGETHER:
            for a, b in combinations((pair[1 - side] for pair in pairs), 2):
                yield together[1 - side], a, b, 1
        if first.definition:
            yield from _defining(langs[side], headword, first.definition, bare[side])


def _defining(
    lang: str, headword: str, definition: str, bare: Callable[[str], str]
) -> Iterator[Cell]:
    text, key = fold(_REMARK.sub("", definition)), evidence.definitions(lang)
    for word in _WORD.findall(text):
        yield key, headword, word, 1
    for phrase in map(bare, re.split("[,;/]", text.rstrip("."))):
        if phrase and phrase.count(" ") < 3:
            yield evidence.paraphrases(lang), headword, phrase, 1


def _bare(function_words: Container[str], term: str) -> str:
    """The term without what a dictionary puts before it: "to", "sich", "a", "something"."""
    first, _, rest = term.strip().partition(" ")
    return _bare(function_words, rest) if rest and first in function_words else term.strip()
