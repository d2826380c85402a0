"""How German is written: the old ß, inclusive forms, and the case of words in capitals."""

import re

from thesaurus.annotate.lemma_lists import lemma_list

# Kund:innen, Kund*in, Kund_innen, Mitarbeiter/-innen, Mitarbeiter(innen), KundInnen
INCLUSIVE = r"([A-ZÄÖÜ][\w-]*[a-zäöüß])(?:(?:[:*_·]|/-?)in(?:nen)?|\(in(?:nen)?\)|In(?:nen)?)"
# Since 1996 ß follows only a diphthong or a long vowel. It always did so before an ending that
# opens with a vowel, and few other stems have a long one.
_SHARP_S = re.compile(
    r"""(?ix)(
        ß(?=(?:e[lmnrs]?|ig|ung)(?:e[mnrs]?|t|st)?\b)
        | (?:ei|[aeä]u|ie|f[uü]|m[aä]|gr[oöuü]|sp[aä]|sü|[bfk]l[oö]|st[oö]|b[uü]|gefä|s[aäo]|ga
            |fr[aä]|stra|\b[aä]|(?<!ge)sch[oö]|(?<!d)ru(?!ßl))ß
    )|ß"""
)
_LISTED_AS = lemma_list("de")


def new_spelling(word: str) -> str:
    return _SHARP_S.sub(lambda match: match[1] or "ss", word) if "ß" in word else word


def with_sharp_s(word: str) -> str:
    """Capitals write ß as SS."""
    sharp = word.replace("ss", "ß")
    is_word = _LISTED_AS(sharp) or _LISTED_AS(sharp.capitalize())
    return sharp if is_word and new_spelling(sharp) == sharp else word


def without_inclusive_ending(form: str) -> str:
    """The plain noun, so that Kund:innen counts for Kunde, and Ärzt*in for Arzt."""
    if not (match := re.fullmatch(INCLUSIVE, form)):
        return form
    stem = match[1]
    plain = re.sub("[äöüÄÖÜ](?=[^aeiou]*$)", lambda m: "aouAOU"["äöüÄÖÜ".index(m[0])], stem)
    for cut in range(len(stem) - 2):  # a compound ends as its last part does
        for noun in (stem + "e", stem, plain, plain + "e"):
            last = noun[cut:].capitalize()
            if _LISTED_AS(last) == last and _LISTED_AS(f"{stem[cut:].capitalize()}in"):
                return noun
    return form if form.endswith("In") else stem  # AddIn
