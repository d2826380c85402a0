"""German forms: made by rule, and kept only if simplemma's dictionary has them.

A slot is an STTS tag, and then what tells it from the other slots of that tag.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from simplemma.strategies.dictionaries.dictionary_factory import DEFAULT_DICTIONARY_FACTORY

from thesaurus.language.de import PROFILE
from thesaurus.query.context import Marked

_VOWEL = re.compile(r"(?:ei|ie|au|äu|eu|aa|[aeiouäöü])(?=[^aeiouäöü]*$)")
_UMLAUT = {"a": "ä", "o": "ö", "u": "ü", "au": "äu", "aa": "ä"}
_NEEDS_E = re.compile(r"(?:[dt]|(?:[^aeiouäöüylrhmn]|ch)[mn])$")  # er redet, atmet, rechnet
_PLURALS = {
    r"(ung|heit|keit|schaft|ion|tät|ei|ur|enz|anz|ik|ist|ant|dent)$": r"\1en",
    r"(?<=[^e]..er)in$": "innen",
    "nis$": "nisse",
    "ium$": "ien",
    "e$": "en",
}
_DEGREES = {
    "gut": ("besser", "best"), "groß": ("größer", "größt"), "hoch": ("höher", "höchst"),
    "nah": ("näher", "nächst"), "nahe": ("näher", "nächst"), "viel": ("", "meist"),
}  # fmt: skip
_INSEPARABLE = re.compile("be|emp|ent|er|ge|hinter|miss|ver|zer|über|unter|um|durch|wider|voll")
# The infinitive, the third person of the present and of the past, and the participle.
_STRONG = {
    verb: parts
    for verb, *parts in map(
        str.split, Path(__file__).with_name("strong-verbs.txt").read_text("utf-8").splitlines()
    )
}
_WEAK = ("bereiten", "begleiten", "verleiden")  # they only look strong
_CLAUSE_END = re.compile(r"\s*(?:[.,;:!?]|und\b|oder\b|$)")
_SUBORDINATE = re.compile(
    r"(?i)(?:\b(?:dass|weil|wenn|ob|obwohl|als|da|damit|nachdem|bevor|während|falls|sobald|indem)"
    r"|, (?:\w+ )?(?:d(?:er|ie|as|em|en|enen|eren|essen)|w(?:as|er|ie|o|arum|elche.?)))\b[^,.;:]*$"
)
_DATIVE = re.compile(r"(?i)\b(?:den|mit|von|zu|bei|aus|nach|seit|in|\w+en) (?:\w+en )*$")
_SINGULAR = re.compile(r"(?i)\b(?:de[ms]|[azv]?[aiuo]m|ein(?:e[mnrs]?)?) (?:\w+en? )*$")


def paradigm(lemma: str, pos: str) -> dict[str, str]:
    """The forms of a word by slot, as far as they are certain."""
    if " " in lemma:
        return {}
    forms = {"NOUN": _noun, "VERB": _verb, "ADJ": _adjective}.get(pos, lambda _: {"ADV": lemma})
    return {slot: form for slot, form in forms(lemma).items() if form}


def allows(slot: str, marked: Marked) -> bool:
    """Whether the words around the marked one leave room for this slot."""
    if slot.startswith("VVFIN"):
        is_last = _CLAUSE_END.match(marked.after) and _SUBORDINATE.search(marked.before)
        return slot.endswith("last") == bool(is_last)
    if slot.startswith("NN plural"):
        is_dative = bool(_DATIVE.search(marked.before))
        return slot.endswith("dative") == is_dative and not _SINGULAR.search(marked.before)
    return True


def _lemma_of(form: str) -> str | None:
    return DEFAULT_DICTIONARY_FACTORY.get_dictionary("de").get(form)


def _only(lemma: str, forms: Iterable[str]) -> str:
    """The one of these that is a form of the lemma, or "" if that is none or several."""
    found = {form for form in forms if _lemma_of(form) == lemma}
    return found.pop() if len(found) == 1 else ""


def _with_umlaut(word: str) -> str:
    stem, ending = re.fullmatch(r"(.+?)(e[lnr]?)?", word).groups("")  # type: ignore[union-attr]
    changed = _VOWEL.sub(lambda vowel: _UMLAUT.get(vowel[0], vowel[0]), stem.lower()) + ending
    return changed.capitalize() if word[0].isupper() else changed


def _noun(lemma: str) -> dict[str, str]:
    by_ending = [re.sub(end, new, lemma) for end, new in _PLURALS.items() if re.search(end, lemma)]
    plural = _only(lemma, by_ending) or _other_plural(lemma)
    if re.fullmatch("Ge.*e", lemma) and _lemma_of(f"{lemma}s"):  # das Gebäude, die Gebäude
        plural = lemma
    dative = plural and plural + "n" * (not plural.endswith(("n", "s")))
    return {"NN singular": lemma, "NN plural": plural, "NN plural dative": dative}


def _other_plural(lemma: str) -> str:
    """A plural shows in its dative: Kindern is a form of Kind, and Kinden is none."""
    changed = _with_umlaut(lemma)
    if lemma.endswith(("er", "el", "en")):
        if changed != lemma and _lemma_of(changed) == lemma:
            return changed
        if not _lemma_of(f"{lemma}s"):  # so it is feminine
            return _only(lemma, [f"{lemma}n"])
        return lemma if lemma.endswith("n") or _lemma_of(f"{lemma}n") else ""
    dative = _only(lemma, (stem + end for stem in (lemma, changed) for end in ("en", "ern")))
    return _only(lemma, [dative[:-1]]) or dative


def _adjective(lemma: str) -> dict[str, str]:
    positive = PROFILE.agree(lemma, "feminine", "")[:-1]
    if not _lemma_of(f"{positive}e"):
        return {"ADJD": lemma}
    # The comparative shows in its declined form, as "schneller" is also a positive.
    stems = {positive, _with_umlaut(positive)}
    comparative = _only(lemma, (f"{stem}ere" for stem in stems))[:-1]
    ending = "este" if re.search("([dtsßxz]|[^i]sch|u)$", lemma) and lemma[-3:] != "end" else "ste"
    superlative = _only(lemma, (stem + ending for stem in (lemma, _with_umlaut(lemma))))[:-1]
    comparative, superlative = _DEGREES.get(lemma, (comparative, superlative))
    forms = {"ADJD": lemma, "ADJD comparative": comparative}
    for degree, stem in enumerate((positive, comparative, superlative)):
        forms |= {f"ADJA {degree} {e}": stem and stem + e for e in ("e", "en", "em", "er", "es")}
    return forms


def _verb(lemma: str) -> dict[str, str]:
    cuts = [(p, lemma[len(p) :]) for p in PROFILE.particles if lemma.startswith(p)]
    separable = [(particle, rest) for particle, rest in cuts if _lemma_of(f"{particle}zu{rest}")]
    particle, verb = max(separable, default=("", lemma))
    third, past, participle = _principal_parts(particle, verb)
    finite = {
        "first": _only(verb, [re.sub("e?n$", "e", verb)]),
        "third": third,
        "plural": verb * (verb != "sein"),
        "past": past,
        "past plural": past and past + ("n" if past.endswith("e") else "en"),
    }
    forms = {"VVINF": lemma, "VVPP": participle and particle + participle}
    forms["VVIZU"] = f"{particle}zu{verb}" if particle else f"zu {verb}"
    for slot, form in finite.items():
        forms[f"VVFIN {slot}"] = form and (f"{form} … {particle}" if particle else form)
        forms[f"VVFIN {slot} last"] = form and particle + form
    return forms


def _principal_parts(particle: str, verb: str) -> list[str]:
    """The third person of the present and of the past, and the participle, without the particle."""
    prefix = match[0] if verb not in _STRONG and (match := _INSEPARABLE.match(verb)) else ""
    if parts := _STRONG.get(verb.removeprefix(prefix)):
        third, past, participle = parts
        if not prefix:
            return parts
        if _lemma_of(prefix + past) and verb not in _WEAK:
            return [prefix + third, prefix + past, prefix + participle.removeprefix("ge")]
    stem = re.sub("e?n$", "", verb)
    weak = stem + ("et" if _NEEDS_E.search(stem) else "t")
    if not (_lemma_of(f"{particle}{weak}e") or _lemma_of(f"{weak}e")):
        return ["", "", ""]
    participles = [f"ge{weak}", weak] if prefix or verb.endswith("ieren") else [f"ge{weak}"]
    return [weak, f"{weak}e", next((p for p in participles if _lemma_of(particle + p)), "")]
