"""Light rules that undo German and English inflection, for forms that no source has.

They work on folded text and guess freely: only guesses that are in the file count.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple


class Guess(NamedTuple):
    lang: str
    pos: str
    key: str


class Frame(NamedTuple):
    """A term whose lemma is `before`, the lemma of `inflected`, and `after`."""

    lang: str
    pos: str
    before: str
    inflected: str
    after: str


_ADJECTIVE = "e en em er es"
_DEGREES = " ".join(
    f"{degree}{ending}" for degree in ("er", "st", "est") for ending in ("", *_ADJECTIVE.split())
)
_PRESENT = "e st est t et en n te test ten tet ete etest eten etet end nd"
# Language, part of speech, the endings to take off, and those to put on ("-" for none).
_ENDINGS = (
    ("de", "NOUN", "e en n s es er ern ns ens se sen ses nen", "-"),
    ("de", "NOUN", "en a", "um us a on o"),
    ("de", "NOUN", "ien", "-"),
    ("de", "ADJ", f"{_ADJECTIVE} {_DEGREES}", "- e"),
    ("de", "VERB", f"{_PRESENT} -", "en n"),
    ("de", "VERB", "le", "eln"),
    *(("de", "ADJ", f"{c}e {c}en {c}em {c}er {c}es", f"e{c}") for c in "lr"),
    ("en", "NOUN", "s es 's s'", "-"),
    ("en", "NOUN", "ies", "y"),
    ("en", "NOUN", "ves", "f fe"),
    ("en", "NOUN", "men", "man"),
    ("en", "NOUN", "es", "is"),
    ("en", "VERB", "s es", "-"),
    ("en", "VERB", "ed ing", "e -"),
    ("en", "VERB", "ies ied", "y"),
    ("en", "VERB", "ying", "ie"),
    ("en", "ADJ", "er est", "e -"),
    ("en", "ADJ", "ier iest", "y"),
)
_RULES: dict[str, list[tuple[str, str, str]]] = {}
for _lang, _pos, _olds, _news in _ENDINGS:
    for _old in _olds.split():
        _RULES.setdefault(_old.strip("-"), []).extend(
            (_lang, _pos, new.strip("-")) for new in _news.split()
        )
_LONGEST_ENDING = max(map(len, _RULES))
_SHORTEST_STEM = 2
_LAST_UMLAUT = re.compile(r"([aou])e(u?[^aeiou]+(?:e[lrn]?)?)$")
_PREFIXES = """
    ab an auf aus auseinander be bei bereit da dar davon dazu durch ein emp ent entgegen er
    fern fest fort frei gegenueber heim her herab heran herauf heraus herbei herein herum
    herunter hervor hin hinauf hinaus hinein hinter hinterher hinzu hoch los miss mit nach
    nahe nieder statt teil ueber ueberein um unter ver voll vor voran voraus vorbei wahr weg
    weiter wider wieder zer zu zurecht zurueck zusammen
"""
_VERB_PREFIXES = frozenset(_PREFIXES.split())


def guesses(key: str) -> Iterator[Guess]:
    for size in range(min(_LONGEST_ENDING, len(key) - _SHORTEST_STEM), -1, -1):
        stem = key[: len(key) - size]
        for lang, pos, ending in _RULES.get(key[len(stem) :], ()):
            yield Guess(lang, pos, stem + ending)
            if lang == "en":
                if pos != "NOUN" and not ending and stem[-1] == stem[-2]:
                    yield Guess(lang, pos, stem[:-1])
            elif pos != "VERB":
                yield Guess(lang, pos, _LAST_UMLAUT.sub(r"\1\2", stem) + ending)
            elif stem.startswith("ge") and key.endswith(("t", "en")):
                yield Guess(lang, pos, stem[2:] + ending)
    yield Guess("de", "NOUN", _LAST_UMLAUT.sub(r"\1\2", key))


def participles(key: str) -> Iterator[str]:
    """What a German participle was before it took an adjective's ending."""
    if match := re.fullmatch(r"(.{3,}(?:t|en|nd))e[nmrs]?", key):
        yield match[1]


def frames(key: str) -> Iterator[Frame]:
    first, _, rest = key.partition(" ")
    if rest:
        yield Frame("en", "VERB", "", first, f" {rest}")
        start, _, last = key.rpartition(" ")
        yield Frame("en", "NOUN", f"{start} ", last, "")
        if " " not in rest:
            yield Frame("de", "VERB", rest, first, "")  # fing an
            yield Frame("de", "VERB", first, rest, "")  # kennen gelernt
        return
    for cut in range(2, len(key) - 2):
        if key[:cut] in _VERB_PREFIXES:
            yield Frame("de", "VERB", key[:cut], key[cut:], "")
            # The base verb's participle shows the stem: verbunden is like gebunden.
            yield Frame("de", "VERB", key[:cut], f"ge{key[cut:]}", "")
        if key.startswith(("zu", "ge"), cut):
            yield Frame("de", "VERB", key[:cut], key[cut:].removeprefix("zu"), "")
