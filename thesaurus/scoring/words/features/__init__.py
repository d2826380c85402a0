"""What the learned ranker sees of a pair of words. Nothing here knows a word's identity.

Each module is a family of features: a class that prepares its matrices once, and is then called
with pairs.
"""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from thesaurus.scoring import sparse, vectors
from thesaurus.scoring.threads import in_parallel
from thesaurus.scoring.words.candidates import Candidates
from thesaurus.scoring.words.features.background import BackgroundLikeness
from thesaurus.scoring.words.features.contexts import Contexts
from thesaurus.scoring.words.features.encoder import EncoderLikeness
from thesaurus.scoring.words.features.spellings import Spellings
from thesaurus.scoring.words.features.translations import Translations
from thesaurus.scoring.words.features.usage import Usage
from thesaurus.scoring.words.features.wordnet import SharedSynsets

VERSION = 3  # raise it when a feature comes, goes or changes its meaning
LEADERS = 10
Family = Callable[[np.ndarray, np.ndarray], Iterable[tuple[str, np.ndarray]]]
# These are also given against their mean over the word's leading candidates.
_RELATIVE = (
    "embedding", "smoothed_profile", "pivot_reversed", "shared_pivots",
    "syntax", "window", "frames", "candidate_frequency", "together_pmi",
    "general_profile", "general_smoothed_profile", "general_shared_pivots", "general_definitions",
    "general_candidate_commonness", "encoder",
)  # fmt: skip


class Features:
    """A family whose evidence the file lacks is left out. The ranker takes its features as 0."""

    def __init__(self, candidates: Candidates, jobs: int = 1) -> None:
        makers = [partial(Contexts, jobs=jobs), Translations, Spellings, Usage]
        background, self._embedding = candidates.vocab.background, None
        if candidates.has_background:
            makers += [BackgroundLikeness] * bool(
                background.translations.nnz or background.contexts.nnz
            )
            makers += [SharedSynsets] * bool(background.wordnet.nnz)
            self._embedding = background.embedding
            makers += [EncoderLikeness] * (self._embedding is not None)
        self._families: list[Family] = in_parallel(jobs, lambda make: make(candidates), makers)

    def of(self, words: np.ndarray, others: np.ndarray) -> dict[str, np.ndarray]:
        """Every feature of pairs that come in order of word, with all of each word's candidates."""
        found = {name: v for family in self._families for name, v in family(words, others)}
        cues = {"pivot": np.exp(found["pivot"] / 2)}
        cues |= {k: found[k].clip(0) for k in ("general_profile", "encoder") if k in found}
        for name, cue in cues.items():
            found[f"{name}_rank"] = (cue > 0.004) / np.sqrt(1 + sparse.ranks(words, cue))
        leading = sparse.ranks(words, cues["pivot"] + sum(cues.values())) < LEADERS
        runs = np.cumsum(np.diff(words, prepend=-1) != 0) - 1
        shares = (leading / np.bincount(runs, leading)[runs]).astype(np.float32)
        for name in filter(found.__contains__, _RELATIVE):
            found[f"{name}_above_leaders"] = (
                found[name] - np.bincount(runs, found[name] * shares)[runs]
            )
        if (embedding := self._embedding) is not None:
            cells = runs[leading], others[leading]
            centres = (
                csr_array((shares[leading], cells), (runs[-1] + 1, len(embedding))) @ embedding
            )
            found["encoder_leaders"] = vectors.row_dots(centres, embedding, runs, others)
            found["is_leader"] = leading
        return found
