"""A collocation as people say it."""

import re
from collections.abc import Sequence

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.tally import Tally, positions
from thesaurus.arrays.tokens import word_key
from thesaurus.language import profile_of
from thesaurus.scoring import sparse

# Each gender's adjective ending, with the articles that vote for it ("den" opens any dative plural
# too) and the noun endings that settle it.
_GERMAN_GENDERS: dict[str, tuple[dict[str, float], tuple[str, ...]]] = {
    "er": ({"einen": 1, "den": 0.2}, ()),
    "e": ({"eine": 1, "einer": 1}, ("ung", "heit", "keit", "schaft", "tion", "sion", "tät")),
    "es": ({"das": 1}, ("ium", "ment")),
}


class Phrasing:
    def __init__(self, tally: Tally, lang: str) -> None:
        self._tally, self._lang, self._profile = tally, lang, profile_of(lang)
        self._keys = tally.axes.get(lang, ())

    def __call__(self, relation: str, heads: np.ndarray, dependents: np.ndarray) -> list[str]:
        """Heads and dependents are places on the language's axis."""
        head_words, dependent_words = (
            [self._keys[i].partition("\t")[0] for i in ids.tolist()] for ids in (heads, dependents)
        )
        if self._lang == "de" and relation == "noun-adjective":
            endings = self._endings(heads, head_words)
            dependent_words = list(map(_inflect, dependent_words, endings))
        join = self._profile.join
        return [
            join(dependent, head) if first else join(head, dependent)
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
        usual = self._profile.puts_dependent_first(relation)
        before = self._tally.get(evidence.dependent_first(self._lang))
        fixed = self._profile.verb_last or (usual and relation == "noun-adjective")
        if relation == "verb-object" or fixed or not before.nnz:  # ready-made counts do not say
            return [usual] * len(heads)
        triples = self._tally.get(
            evidence.dependencies(self._lang, evidence.COLLOCATIONS[relation])
        )
        first = 2 * sparse.values_at(before, heads, dependents) >= sparse.values_at(
            triples, heads, dependents
        )
        return first.tolist()

    def _endings(self, nouns: np.ndarray, lemmas: list[str]) -> list[str]:
        adjacent, votes = self._tally.get(evidence.adjacent("de")), []
        for articles, suffixes in _GERMAN_GENDERS.values():
            rows = positions(self._keys, [word_key(article, "DET") for article in articles])
            seen = np.array(list(articles.values()))[rows >= 0] @ adjacent[rows[rows >= 0]]
            votes.append(seen[nouns] + [1e6 * lemma.endswith(suffixes) for lemma in lemmas])
        votes[1] += [0.1 * lemma.endswith("e") for lemma in lemmas]  # mostly feminine
        return np.array(list(_GERMAN_GENDERS))[np.argmax(votes, axis=0)].tolist()


def _inflect(adjective: str, ending: str) -> str:
    stem = re.sub(
        r"(?<=der)er$|(?<=chst|erst|etzt|selb)er$|e$|(?<=[bkdt])e(?=l$)|(?<=[ae]u)e(?=r$)|(?<=ho)c(?=h$)",
        "",
        adjective,
    )
    return stem + ending
