"""Which of the counted words and phrases are headwords."""

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.tally import Tally
from thesaurus.arrays.tokens import CERTAIN, CONTENT
from thesaurus.settings import Settings


def find_headwords(tally: Tally, lang: str, settings: Settings, background: Tally) -> np.ndarray:
    """A mask over the language's axis: the content words, and the phrases that recur and that a
    source shows to be fixed, that a lexicon lists, or that translate an expression."""
    lemmas, pos = tally.words(lang)
    frequency = tally.get(evidence.forms(lang)).sum(axis=1)
    as_phrase = tally.get(evidence.phrases(lang)).sum(axis=1)
    # Format 1 counted its only phrases, the noun compounds, as it counted words.
    is_spaced_noun = lemmas.test(lambda lemma: " " in lemma) & pos.isin({"NOUN"})
    is_word = frequency > as_phrase
    is_term = (
        is_word | _fixed(tally, lang) | (_links_to_expressions(tally, lang) > 1 + frequency / 6)
    )
    is_term |= lemmas.isin(set(tally.axes.get(f"{lang}/entries", ())))
    for axis in (f"{lang}/members", f"{lang}/lexicon"):
        is_term |= lemmas.isin(set(background.words(axis)[0].values))
    recurs = frequency >= settings.compound_frequency
    return pos.isin(CONTENT) & ((is_word & ~is_spaced_noun) | (is_term & recurs))


def _fixed(tally: Tally, lang: str) -> np.ndarray:
    """A mask of the phrases that some source shows to be terms or expressions."""
    phrases = tally.get(evidence.phrases(lang))
    return phrases @ np.arange(phrases.shape[1]) > 0


def _links_to_expressions(tally: Tally, lang: str) -> np.ndarray:
    """Each term's links to other languages' expressions, as of "zum Beispiel" to "for example"."""
    found = np.zeros(len(tally.axes[lang]))
    for key, links in tally.matrices.items():
        if key == evidence.term_links(*key[1:]) and lang in key[1:]:
            other, links = (key.columns, links) if key.rows == lang else (key.rows, links.T)
            is_noun = [word.endswith("\tNOUN") for word in tally.axes[other]]
            found += links @ (_fixed(tally, other) & ~np.array(is_noun, bool)) / CERTAIN
    return found


def counted_as_phrases(tally: Tally, lang: str) -> np.ndarray:
    """A mask of the terms and expressions. A verb with its particle is a word, and none of them."""
    as_phrase = tally.get(evidence.phrases(lang)).sum(axis=1)
    return 2 * as_phrase > tally.get(evidence.forms(lang)).sum(axis=1)
