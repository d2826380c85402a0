"""German lemmas: a vote between spaCy, simplemma's dictionary and HanTa, once per form and tag."""

import re
from functools import cache, lru_cache
from typing import Any

from thesaurus.annotate.german_spelling import new_spelling, with_sharp_s, without_inclusive_ending
from thesaurus.annotate.lemma_lists import lemma_list
from thesaurus.language.de import PROFILE

PARTICLES = PROFILE.particles
AUXILIARIES = frozenset("sein haben werden können müssen sollen wollen dürfen mögen".split())
_POS_OF_TAG = (
    ("VV", "VERB"), ("V", "AUX"), ("NN", "NOUN"), ("NE", "PROPN"), ("ADJ", "ADJ"), ("ADV", "ADV"),
    ("AP", "ADP"), ("ART", "DET"), ("CARD", "NUM"), ("KON", "CCONJ"), ("KO", "SCONJ"),
    ("PTK", "PART"), ("P", "PRON"), ("$", "PUNCT"), ("", "SYM"),
)  # fmt: skip
_LISTED_AS = lemma_list("de")
# Forms that are words in their own right, or that the dictionary files under a rarer word.
_NOUNS = {"Daten": "Daten", "Medien": "Medien", "Matrizen": "Matrix", "Indizes": "Index"}
_DEGREES = ("nächst", "weiter")
_ARTICLE = re.compile(
    r"d(er|ie|as|e[nms])|([kmds]?ein|ihr|unser|dies|jed)(e[mnrs]?)?|(a|i|bei|vo|zu)m|zur"
)
_REMEMBERED = 400_000
_USUAL_NOUN = -13.5  # HanTa's log probability of a word that its newspapers have a few times


@lru_cache(_REMEMBERED)
def _listed(form: str) -> str:
    lemma = _NOUNS.get(form) or _LISTED_AS(form)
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


@lru_cache(_REMEMBERED)
def _tags(form: str, casesensitive: bool = True) -> dict[str, float]:
    """The likely tags of a word out of context, best first, with their log probabilities."""
    return dict(_tagger().tag_word(form, 4, casesensitive)) if len(form) < 40 else {}


@lru_cache(_REMEMBERED)
def _analysed(form: str, tag: str) -> str:
    # Its search is cubic in the length, and no word is this long.
    return _respelt(_tagger().analyze(form, tag)[0], form) if len(form) < 40 else form


@lru_cache(_REMEMBERED)
def is_verb(word: str) -> bool:
    """An infinitive is what the dictionary gives as the lemma of a finite form."""
    if not word.endswith(("en", "ln", "rn", "tun", "sein")):
        return False
    stem = word[:-2] if word.endswith("en") else word[:-1]
    finite = any(_listed(stem + ending) == word for ending in ("t", "st", "et", "te"))
    return finite or bool(_listed(word) and _listed(word + "d"))


def verb_lemma(form: str) -> str:
    """The infinitive, if the form can be a verb at all."""
    lemma, pos = analyse(form.lower(), "VVFIN", "?")
    return lemma if pos == "VERB" else ""


@lru_cache(_REMEMBERED)
def analyse(form: str, tag: str, guess: str) -> tuple[str, str]:
    """The lemma and part of speech of a form, given spaCy's tag and lemma."""
    form, guess = new_spelling(form), new_spelling(guess)
    if (plain := without_inclusive_ending(form)) != form:
        return plain, "NOUN"
    if (corrected := _corrected(form, tag)) != tag:
        tag, guess = corrected, form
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
        return _uninflected(_adjective(lower, tag, guess.lower()), lower), pos
    if pos in ("ADV", "DET"):  # an article keeps its form, which shows its noun's gender
        return lower, pos
    return (guess if pos in ("PROPN", "SYM", "PUNCT") else guess.lower()), pos


def choose_case(word: str, previous: str) -> str:
    """The spelling of a word from text in capitals, or "" for the usual choice."""
    word = with_sharp_s(word)
    noun = word.capitalize()
    if not _listed(word):
        return noun if _listed(noun) else ""
    if not _listed(noun)[:1].isupper():
        return word
    likeliest = _likeliest(word, casesensitive=False)
    follows_article = _ARTICLE.fullmatch(previous) and likeliest.startswith("VV")
    return noun if likeliest.startswith("N") or follows_article else word


@lru_cache(_REMEMBERED)
def is_command_label(form: str) -> bool:
    """Whether a capitalised word with no article is an infinitive, like a menu's Einfügen.

    Some are nouns in their own right (Leben) or plurals (Spalten). Speichern is no plural there,
    as only a dative would end so.
    """
    if not (form.istitle() and is_verb(form.lower())):
        return False
    noun = _listed(form)
    if noun[:1].isupper() and noun != form:
        return noun[-1] != "e" and _listed(noun + "s") == noun
    return all(_tags(form).get(tag, -99) < _USUAL_NOUN for tag in ("NN", "NNI"))


def _corrected(form: str, tag: str) -> str:
    """A better tag, where the word cannot be what the tagger took it for."""
    lower = form.lower()
    listed = _listed(lower)
    if tag.startswith("ADJ") and form.istitle() and not form.endswith("er"):  # but Berliner
        start = _last_part(form)
        last = _listed(form[start:].lower()) if start is not None and not listed else listed
        if start is not None and (not last or is_verb(last)) and not _is_adjective(lower):
            return "NN"
    if tag.startswith("ADJ") and listed == lower and is_verb(lower) and not _is_adjective(lower):
        return "VVINF"
    if tag == "VVPP" and re.match("un(?!ter)", lower):
        return "ADJD"
    is_other = form == lower or (listed == lower and not _listed(form))
    if tag == "NN" and listed.islower() and is_other and _likeliest(lower)[:2] in ("VV", "AD"):
        return _likeliest(lower)
    return tag


def _is_adjective(form: str) -> bool:
    tags = _tags(form)
    return "VV(PP)" in tags or (any(tag[:3] == "ADJ" for tag in tags) and _likeliest(form) != "NN")


def _likeliest(form: str, casesensitive: bool = True) -> str:
    return re.sub("[()]", "", next(iter(_tags(form, casesensitive)), ""))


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


def _last_part(form: str) -> int | None:
    """Where the longest listed noun at the end of a compound starts. It inflects as that does."""
    splits = (0, *range(2, len(form) - 3))
    return next((at for at in splits if _listed(form[at:].capitalize())[:1].isupper()), None)


def _noun(form: str, guess: str) -> str:
    if form.isupper() and not _listed(form.capitalize()):
        return form
    form = form.capitalize() if form.isupper() else form[0].upper() + form[1:]
    guess = guess[0].upper() + guess[1:]
    if is_verb(form.lower()) and not _listed(form)[:1].isupper():
        return form  # das Senden
    if (split := _last_part(form)) is None:
        return guess
    last, other = form[split:].capitalize(), guess[split:].capitalize()
    listed = _listed(last)
    if last == listed + "e" and _listed(last + "n") == last:  # Spalte is seldom Spalt's plural
        other = last
    if other != listed and last not in _NOUNS and _listed(other)[:1].isupper():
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


def _uninflected(lemma: str, form: str) -> str:
    """The lemmatisers leave an ending on some adjectives that never stand alone (letzter)."""
    bare = re.sub("e[mnrs]?$", "", form)
    if bare in _DEGREES or (
        lemma == bare + "er" and len(bare) > 2 and _listed(bare + "es").islower()
    ):
        return bare
    return re.sub("hoh$", "hoch", re.sub("(?<=er)er$", "", lemma))
