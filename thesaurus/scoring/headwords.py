"""Which of the counted words and phrases are headwords."""

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.tally import Tally
from thesaurus.arrays.tokens import CONTENT, split_keys
from thesaurus.settings import Settings


def find_headwords(tally: Tally, lang: str, settings: Settings) -> np.ndarray:
    """A mask over the language's axis: the content words. A compound is one only if it recurs."""
    lemmas, pos = split_keys(tally.axes[lang])
    compound = lemmas.test(lambda lemma: " " in lemma) & pos.isin({"NOUN"})
    least = np.where(compound, settings.compound_frequency, 1)
    return pos.isin(CONTENT) & (tally.get(evidence.forms(lang)).sum(axis=1) >= least)
