"""A collocation as people say it."""

import re
from collections.abc import Sequence

import numpy as np

from thesaurus import evidence
from thesaurus.scoring import sparse
from thesaurus.scoring.threads import cached_property
from thesaurus.tally import Tally, positions
from thesaurus.tokens import word_key

_OBJECT_FIRST = frozenset({"de", "nl", "ja", "ko", "tr", "hi"})
# Articles that, in the singular, go with one gender only; and that gender's adjective ending.
_GERMAN_ENDINGS = {"er": ("einen", "den"), "e": ("eine", "einer"), "es": ("das",)}


class Phrasing:
    def __init__(self, tally: Tally, lang: str) -> None:
        self._tally, self._lang = tally, lang
        self._keys = tally.axes.get(lang, ())

    def __call__(self, relation: str, heads: np.ndarray, dependents: np.ndarray) -> list[str]:
        """Heads and dependents are places on the language's axis."""
        head_words, dependent_words = (
            [self._keys[i].partition("\t")[0] for i in ids.tolist()] for ids in (heads, dependents)
        )
        if self._lang == "de" and relation == "noun-adjective":
            endings = self._endings[heads].tolist()
            dependent_words = list(map(_inflect, dependent_words, endings))
        space = "" if self._lang in ("zh", "ja") else " "
        return [
            f"{dependent}{space}{head}" if first else f"{head}{space}{dependent}"
            for head, dependent, first in zip(
                head_words,
                dependent_words,
                self._dependent_first(relation, heads, dependents),
                strict=True,
            )
        ]

    def _dependent_first(
        self, relation: str, heads: np.ndarray, dependents: np.ndarray
    ) -> Sequence[bool]:
        if relation == "verb-object" or self._lang == "de":
            return [self._lang in _OBJECT_FIRST] * len(heads)
        before = self._tally.get(evidence.dependent_first(self._lang))
        if not before.nnz:  # ready-made counts do not say
            return [relation == "noun-adjective" and self._lang in ("en", "nl", "zh")] * len(heads)
        triples = self._tally.get(
            evidence.dependencies(self._lang, evidence.COLLOCATIONS[relation])
        )
        first = 2 * sparse.values_at(before, heads, dependents) >= sparse.values_at(
            triples, heads, dependents
        )
        return (first | (relation == "noun-adjective" and self._lang == "en")).tolist()

    @cached_property
    def _endings(self) -> np.ndarray:
        adjacent = self._tally.get(evidence.adjacent("de"))
        votes = []
        for articles in _GERMAN_ENDINGS.values():
            rows = positions(self._keys, [word_key(article, "DET") for article in articles])
            # "den" opens any dative plural too, so it only settles what the others leave open.
            weights = np.array([0.2 if article == "den" else 1 for article in articles])
            votes.append(weights[rows >= 0] @ adjacent[rows[rows >= 0]])
        votes[1] = votes[1] + 0.1  # -e is also right after any definite article
        return np.array(list(_GERMAN_ENDINGS))[np.argmax(votes, axis=0)]


def _inflect(adjective: str, ending: str) -> str:
    stem = re.sub(r"e$|(?<=[bkdt])e(?=l$)|(?<=[ae]u)e(?=r$)|(?<=^ho)c", "", adjective)
    return stem + ending
