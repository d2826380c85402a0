"""English forms, from LemmInflect's dictionary. Slots are Penn Treebank tags."""

from lemminflect import getAllInflections, getAllInflectionsOOV

from thesaurus.query.context import Marked

_DEGREES = {"ADJ": "JJ", "ADV": "RB"}
_AFTER_A_HEAD = ("of", "in", "on", "at", "to", "for")  # points of view


def paradigm(lemma: str, pos: str) -> dict[str, str]:
    """The forms of a word or phrase, by slot."""
    if tag := _DEGREES.get(pos):
        listed = {slot: forms[0] for slot, forms in getAllInflections(lemma, pos).items()}
        compared = {f"{tag}R": f"more {lemma}", f"{tag}S": f"most {lemma}"}
        return (compared if pos == "ADJ" or lemma.endswith("ly") else {}) | listed | {tag: lemma}
    if pos not in ("NOUN", "VERB"):
        return {}
    words = lemma.split()
    ends = (i for i, word in enumerate(words) if i and word in _AFTER_A_HEAD)
    head = 0 if pos == "VERB" else next(ends, len(words)) - 1
    found = getAllInflections(words[head], pos)
    if not found and not words[head].endswith("s"):  # it may be a plural already
        found = getAllInflectionsOOV(words[head], pos)
    forms = {slot: spellings[0] for slot, spellings in found.items()}
    if words[head] == "be":  # was or were, am or are: that depends on the subject
        forms = {slot: form for slot, form in forms.items() if slot not in ("VBD", "VBP")}
    elif pos == "VERB":
        forms = {"VBP": words[head], "VBN": forms.get("VBD", "")} | forms
    return {
        slot: " ".join([*words[:head], form, *words[head + 1 :]])
        for slot, form in forms.items()
        if form
    }


def allows(slot: str, marked: Marked) -> bool:
    """Whether the sentence leaves room for this slot. In English only the tagger can tell."""
    return True
