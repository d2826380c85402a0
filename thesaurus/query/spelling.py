"""Completing a word, and correcting a mistyped one."""

from collections.abc import Collection, Sequence
from string import ascii_lowercase

from thesaurus.data.cells import printable, tidy
from thesaurus.data.entries import Entry
from thesaurus.data.folding import fold
from thesaurus.query.find import Finder
from thesaurus.store.read import lookups, spellings

_LONGEST = 40
_SHORTEST_WITH_TWO_TYPOS = 5


def complete(finder: Finder, prefix: str, lang: str | None, limit: int | None) -> list[str]:
    key = fold(printable(prefix).lstrip())
    if not key:
        return []
    added = [
        word
        for spelling, names in finder.decided_words.items()
        if spelling.startswith(key)
        for word_lang, _, word in names
        if lang in (None, word_lang)
    ]
    words = dict.fromkeys(spellings.lemmas_starting(finder.db, key, lang, limit) + sorted(added))
    return list(words)[:limit]


def suggest(finder: Finder, term: str, lang: str | None, limit: int = 5) -> list[str]:
    """Words one typo away, or else two; the most frequent first."""
    term = tidy(term)
    key = fold(term)
    if not 1 < len(key) <= _LONGEST:
        return []
    near = _words(finder, _one_typo_from(key), lang)
    if not near and len(words := term.replace("-", " ").split()) > 1:
        return _corrected_phrases(finder, words, lang)[:limit]
    if not near and len(key) >= _SHORTEST_WITH_TWO_TYPOS:
        near = _words(finder, _two_typos_from(finder, key), lang)
    return list(dict.fromkeys(word.word for word in near if fold(word.word) != key))[:limit]


def did_you_mean(suggestions: Sequence[str]) -> str:
    return f"Did you mean: {', '.join(suggestions)}?" if suggestions else ""


def _words(finder: Finder, keys: Collection[str], lang: str | None) -> list[Entry]:
    forms = [f for f in lookups.forms(finder.db, keys) if lang in (None, f.entry.lang)]
    forms.sort(key=lambda f: (-(f.entry.frequency if f.is_lemma else f.seen), f.entry.key))
    return [form.entry for form in forms]


def _one_typo_from(key: str) -> set[str]:
    letters = {*ascii_lowercase, *key, " ", "-"}
    cuts = [(key[:i], key[i:]) for i in range(len(key) + 1)]
    near = {a + b[1:] for a, b in cuts} | {a + b[1:2] + b[:1] + b[2:] for a, b in cuts}
    near |= {a + letter + b[gap:] for a, b in cuts for letter in letters for gap in (0, 1)}
    return near - {key}


def _two_typos_from(finder: Finder, key: str) -> list[str]:
    """People seldom get the first letter wrong as well."""
    from rapidfuzz.distance import OSA

    keys = spellings.keys_starting(finder.db, key[0], len(key) - 2, len(key) + 2)
    return [other for other in keys if OSA.distance(key, other, score_cutoff=2) == 2]


def _corrected_phrases(finder: Finder, words: list[str], lang: str | None) -> list[str]:
    """With a typo corrected, or else with a word left out, as in "make a big decision"."""
    corrected = [
        [*words[:i], near.word, *words[i + 1 :]]
        for i, word in enumerate(words)
        if len(word) > 3 and not finder.find(word, lang)
        for near in _words(finder, _one_typo_from(fold(word)), lang)[:5]
    ]
    shortened = [words[:i] + words[i + 1 :] for i in reversed(range(len(words)))]
    for phrases in corrected, [words], shortened:
        found = (finder.find(" ".join(phrase), lang) for phrase in phrases)
        if suggestions := [entries[0].word for entries in found if entries]:
            return list(dict.fromkeys(suggestions))
    return []
