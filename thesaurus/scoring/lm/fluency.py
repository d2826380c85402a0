"""How well a candidate reads in a word's place, by an n-gram model.

This is the language-model re-ranker of Wittmann, Weller and Schulte im Walde (LREC 2014).
"""

import math
import os
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Protocol

from thesaurus.errors import ThesaurusError
from thesaurus.scoring.lm.ngrams import ORDERS, RESERVED


class LanguageModel(Protocol):
    """The part of `kenlm.Model` that is used here."""

    def score(self, sentence: str, bos: bool, eos: bool) -> float:
        """The log10 probability of words separated by spaces."""


def require_kenlm() -> None:
    """Fail early, before a model is estimated that could not be loaded."""
    try:
        import kenlm  # noqa: F401  (the ufal.kenlm package installs the same module)
    except ImportError as error:
        raise ThesaurusError(
            "The method lm needs kenlm. Install thesaurus with its extra `lm`: "
            "in its source folder, run `pip install '.[lm]'`."
        ) from error


def load_model(path: Path) -> LanguageModel:
    """Load an ARPA file or a KenLM binary."""
    require_kenlm()
    import kenlm

    if not path.is_file():
        raise ThesaurusError(f"{path}: no such file. Name an ARPA or KenLM binary language model.")
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    try:
        return kenlm.Model(os.fsencode(path), config)
    # kenlm quotes the offending line, and fails to decode its own message if that is not UTF-8.
    except (OSError, UnicodeDecodeError) as error:
        raise ThesaurusError(
            f"{path}: not a language model that kenlm can read. Name a complete, uncompressed "
            f"ARPA file or KenLM binary of order {ORDERS[0]} to {ORDERS[-1]}."
        ) from error


def mean_perplexity(
    model: LanguageModel, windows: Sequence[tuple[str, str]], candidate: str
) -> float:
    """Average over windows, each the text to the left and right of the replaced word.

    With nothing to score the result is infinite, so that alpha / perplexity adds nothing.
    """
    fragments = (
        [word for word in f"{left} {candidate} {right}".split() if word not in RESERVED]
        for left, right in windows
    )
    perplexities = [_perplexity(model, words) for words in fragments if words]
    return fmean(perplexities) if perplexities else math.inf


def _perplexity(model: LanguageModel, words: list[str]) -> float:
    # A window is cut from a sentence, so its edges are not sentence boundaries.
    log_probability = model.score(" ".join(words), bos=False, eos=False)
    return 10 ** (-log_probability / len(words))
