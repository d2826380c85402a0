"""What the learned ranker sees of a pair of words. Nothing here knows a word's identity.

Each module is a family of features: a class that prepares its matrices once, and is then called
with pairs.
"""

from collections.abc import Callable, Iterable

import numpy as np

from thesaurus.scoring import sparse
from thesaurus.scoring.words.candidates import Candidates
from thesaurus.scoring.words.features.contexts import Contexts
from thesaurus.scoring.words.features.spellings import Spellings
from thesaurus.scoring.words.features.translations import Translations
from thesaurus.scoring.words.features.usage import Usage

VERSION = 2  # raise it when a feature comes, goes or changes its meaning
LEADERS = 10
Family = Callable[[np.ndarray, np.ndarray], Iterable[tuple[str, np.ndarray]]]
# These are also given against their mean over the word's leading candidates.
_RELATIVE = (
    "embedding", "smoothed_profile", "pivot_reversed", "shared_pivots",
    "syntax", "window", "frames", "candidate_frequency", "together_pmi",
)  # fmt: skip


class Features:
    def __init__(self, candidates: Candidates, jobs: int = 1) -> None:
        translations = Translations(candidates)
        contexts = Contexts(candidates, translations.smoothed, jobs)
        self._families: list[Family] = [
            translations, contexts, Spellings(candidates), Usage(candidates)
        ]  # fmt: skip

    def of(self, words: np.ndarray, others: np.ndarray) -> dict[str, np.ndarray]:
        """Every feature of pairs that come in order of word, with all of each word's candidates."""
        found = {name: v for family in self._families for name, v in family(words, others)}
        places = sparse.ranks(words, np.exp(found["pivot"]))
        found["pivot_rank"], leading = np.log1p(places), places < LEADERS
        runs = np.cumsum(np.diff(words, prepend=-1) != 0) - 1
        for name in _RELATIVE:
            means = np.bincount(runs, found[name] * leading) / np.bincount(runs, leading)
            found[f"{name}_above_leaders"] = found[name] - means[runs]
        return found
