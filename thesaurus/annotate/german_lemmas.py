"""German lemmas: a vote between spaCy, simplemma's dictionary and HanTa, once per form and tag."""

import re
from functools import cache
from typing import Any

from simplemma.strategies.dictionaries.dictionary_factory import DEFAULT_DICTIONARY_FACTORY

from thesaurus.language.de import PROFILE

PARTICLES = PROFILE.particles
AUXILIARIES = frozenset("sein haben werden können müssen sollen wollen dürfen mögen".split())
_POS_OF_TAG = (
    ("VV", "VERB"), ("V", "AUX"), ("NN", "NOUN"), ("NE", "PROPN"), ("ADJ", "ADJ"), ("ADV", "ADV"),
    ("AP", "ADP"), ("ART", "DET"), ("CARD", "NUM"), ("KON", "CCONJ"), ("KO", "SCONJ"),
    ("PTK", "PART"), ("P", "PRON"), ("$", "PUNCT"), ("", "SYM"),
)  # fmt: skip
# Since 1996 ß follows only a diphthong or a long vowel, and few stems have the latter.
_SHARP_S = re.compile(
    r"(?i:((?:ei|[aeä]u|ie|fu|fü|ma|mä|gro|grö|spa|spä|gru|grü|sü|blo|blö|sto|stö|bu|bü|gefä|sa"
    r"|ga|fra|stra|klo|spro|\ba|\bso|\bru(?!ßl)|m[uü](?=ße\b|ßig))ß))|ß"
)


def new_spelling(word: str) -> str:
    return _SHARP_S.sub(lambda match: match[1] or "ss", word) if "ß" in word else word


def _listed(form: str) -> str:
    lemma = DEFAULT_DICTIONARY_FACTORY.get_dictionary("de").get(form, "")
    if len(lemma) > len(form) + 2:  # a few forms are filed under a particle that they lack
        for stray in sorted(p for p in PARTICLES if len(p) > 4 and p in lemma and p not in form):
            lemma = lemma.replace(stray, "")
    return _respelt(lemma, form)


def _respelt(lemma: str, form: str) -> str:
    """Both dictionaries mix old, new and Swiss spellings."""
    if "auss" in form:
        lemma = lemma.replace("auß", "auss")
    if lemma.endswith(("eissen", "iessen")):
        lemma = lemma[:-4] + "ßen"
    return new_spelling(lemma)


@cache
def _tagger() -> Any:
    from HanTa import HanoverTagger

    return HanoverTagger.HanoverTagger("morphmodel_ger.pgz")


@cache
def _analysed(form: str, tag: str) -> str:
    # Its search is cubic in the length, and no word is this long.
    return _respelt(_tagger().analyze(form, tag)[0], form) if len(form) < 40 else form


@cache
def is_verb(word: str) -> bool:
    """An infinitive is what the dictionary gives as the lemma of a finite form."""
    if not word.endswith("n"):
        return False
    stem = word[:-2] if word.endswith("en") else word[:-1]
    finite = any(_listed(stem + ending) == word for ending in ("t", "st", "et", "te"))
    return finite or bool(_listed(word) and _listed(word + "d"))


def verb_lemma(form: str) -> str:
    """The infinitive, if the form can be a verb at all."""
    lemma, pos = analyse(form.lower(), "VVFIN", "?")
    return lemma if pos == "VERB" else ""


@cache
def analyse(form: str, tag: str, guess: str) -> tuple[str, str]:
    """The lemma and part of speech of a form, given spaCy's tag and lemma."""
    form, guess = new_spelling(form), new_spelling(guess)
    pos = next(pos for prefix, pos in _POS_OF_TAG if tag.startswith(prefix))
    lower = form.lower()
    listed = _listed(lower)
    is_noun = pos in ("NOUN", "PROPN") and _listed(form)[:1].isupper()
    if listed in AUXILIARIES and not is_noun and pos not in ("PRON", "DET"):
        return listed, "AUX"
    if pos in ("VERB", "AUX"):
        return _verb(lower, tag, guess.lower())
    if pos in ("NOUN", "PROPN", "ADJ", "SYM") and not is_noun and _is_command(form, listed):
        return listed, "VERB"
    if pos == "NOUN":
        return _noun(form, guess), pos
    if pos == "ADJ":
        return re.sub("hoh$", "hoch", _adjective(lower, tag, guess.lower())), pos
    if pos in ("ADV", "DET"):  # an article keeps its form, which shows its noun's gender
        return lower, pos
    return (guess if pos in ("PROPN", "SYM", "PUNCT") else guess.lower()), pos


def forget() -> None:
    for function in (analyse, is_verb, _analysed):
        function.cache_clear()


def _is_command(form: str, listed: str) -> bool:
    """The tagger, trained on newspapers, misses the verb that opens a command or a question."""
    if not form[0].isupper() or not is_verb(listed) or form.lower() == listed:
        return False
    return _tagger().analyze(form.lower())[1] in ("VV(FIN)", "VV(IMP)")


def _verb(form: str, tag: str, guess: str) -> tuple[str, str]:
    listed = _listed(form)
    # HanTa is slow, so it is asked only about real doubts and short, often irregular, forms.
    if is_verb(listed) and (guess == listed or (len(form) > 6 and not is_verb(guess))):
        return listed, "VERB"
    analysed = _analysed(form, f"VV({tag[2:]})")
    if votes := [lemma for lemma in (analysed, listed, guess) if is_verb(lemma)]:
        return max(votes, key=votes.count), "VERB"
    for split in range(len(form) - 3, 1, -1):
        base = form[split:]
        if form[:split] in PARTICLES:
            for lemma in (_listed(base.removeprefix("zu")), _listed(base)):
                if is_verb(lemma):
                    return form[:split] + lemma, "VERB"
    if listed:
        return listed, "ADJ" if tag == "VVPP" else "SYM"
    # A verb too new for the dictionary; or a misspelt or foreign word, where the two differ.
    is_new = analysed == guess and not _listed(form.capitalize())
    return (guess, "VERB") if is_new else (form, "SYM")


def _noun(form: str, guess: str) -> str:
    if form.isupper() and not _listed(form.capitalize()):
        return form
    form = form.capitalize() if form.isupper() else form[0].upper() + form[1:]
    guess = guess[0].upper() + guess[1:]
    # A compound inflects as its last part does.
    for split in (0, *range(2, len(form) - 3)):
        last = form[split:].capitalize()
        if (listed := _listed(last))[:1].isupper():
            break
    else:
        return guess
    other = guess[split:].capitalize()
    if other != listed and _listed(other)[:1].isupper():
        analysed = _analysed(last, "NN")
        if analysed == other or (analysed != listed and _listed(other) == other):
            listed = other
    return form[:split] + (listed.lower() if form[split].islower() else listed)


def _adjective(form: str, tag: str, guess: str) -> str:
    listed = _listed(form) if _listed(form).islower() else ""
    bare = re.sub("e[mnrs]?$", "", form) if tag == "ADJA" else form
    if guess == listed and not is_verb(listed):
        return listed
    if guess == bare and (not listed or is_verb(listed)):
        return bare
    analysed = _analysed(form, f"ADJ({tag[3:]})")
    votes = [analysed, guess] if not listed or is_verb(listed) else [listed, analysed, guess]
    return max(votes, key=lambda lemma: (votes.count(lemma), bool(_listed(lemma))))
