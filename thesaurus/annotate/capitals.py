"""Giving text in capitals its ordinary case, without which a tagger takes every word for a name."""

import re
from collections.abc import Callable

from thesaurus.annotate.lemma_lists import lemma_list

_WORD = re.compile(r"([\W\d_]*)([^\W\d_]+)(?=(['’]?))")
_LONGEST_ACRONYM = 4


def truecase(text: str, lang: str, choose: Callable[[str, str], str] | None = None) -> str:
    """The text as it is, unless it is all in capitals.

    `choose` may give the spelling of a word, from it and the word before, both in lower case.
    """
    if not text.replace("ß", "").isupper():
        return text
    is_caseless = any(letter.isalpha() and letter.upper() == letter.lower() for letter in text)
    if is_caseless or len(text) <= _LONGEST_ACRONYM:  # the capitals are an acronym's
        return text
    listed, previous = lemma_list(lang), ""

    def respell(match: re.Match[str]) -> str:
        nonlocal previous
        gap, word, apostrophe = match.groups()
        lower, title = word.lower(), word.capitalize()
        spelling = choose(lower, previous) if choose else ""
        if not spelling and (lemma := listed(lower)):
            spelling = lower if lemma.islower() else word if lemma.isupper() else title
        elif not spelling and (apostrophe or gap in ("'", "’")) and not listed(title):
            spelling = lower
        elif not spelling:
            spelling = word if len(word) <= _LONGEST_ACRONYM and not listed(title) else title
        opens = not previous or re.search(r"[.!?]\W*\s", gap)
        previous = lower
        return gap + (spelling[0].upper() + spelling[1:] if opens else spelling)

    return _WORD.sub(respell, text)
