"""Words as a search engine sees them: by their Snowball stems."""

from collections.abc import Callable
from functools import cache

import Stemmer

from thesaurus.data.folding import fold
from thesaurus.language import profile_of
from thesaurus.store.export.search import SureForms, Word

LEAST_SHARE = 0.01  # of a word's occurrences; a rarer irregular form is often a parser's slip


@cache
def _stemmer(lang: str) -> Callable[[str], str]:
    try:
        return Stemmer.Stemmer(lang).stemWord
    except KeyError:  # Snowball has none for this language
        return str


def stem(lang: str, text: str) -> str:
    """The stem of a word, in lower case."""
    return _stemmer(lang)(text.lower())


def forms_by_stem(forms: SureForms, word: Word) -> dict[str, list[str]]:
    """The word's forms under their stems, the commonest first. The first stem is the lemma's.

    Auxiliaries get none: they are stop words, and the file counts few of their uses.
    """
    found: dict[str, list[str]] = {stem(word.lang, word.word): []}
    if word.pos == "VERB" and (fold(word.word), word.pos) in profile_of(word.lang).irregular:
        return found
    for form, share in forms.of(word).items():
        if form.isalpha() and (share >= LEAST_SHARE or stem(word.lang, form) in found):
            found.setdefault(stem(word.lang, form), []).append(form)
    return found
