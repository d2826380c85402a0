"""Putting a synonym into the form that the marked word has."""

from collections.abc import Callable
from importlib import import_module

from thesaurus.data.entries import Entry
from thesaurus.query.context import Marked

_MODULES = {"de": "german", "en": "english"}


def inflector(entry: Entry, marked: Marked, tag: str) -> Callable[[str], str | None]:
    """A function from a synonym to its form in the sentence, or to None where that is in doubt.

    A language's module gives a word's `paradigm`, whose slots are named after the tagger's tags,
    and says which slots the sentence `allows`.
    """
    if entry.lang not in _MODULES:
        return lambda _: None
    language = import_module(f"{__package__}.{_MODULES[entry.lang]}")
    typed = marked.word.lower().split()
    slots = [
        slot
        for slot, form in language.paradigm(entry.word, entry.pos).items()
        if typed in (words := form.lower().replace("…", "").split(), words[:1])
        and language.allows(slot, marked)
    ]
    slots = [slot for slot in slots if slot.split()[0] == tag] or slots
    is_capitalised = marked.word[0].isupper() and not entry.word[0].isupper()

    def inflect(synonym: str) -> str | None:
        forms = set(map(language.paradigm(synonym, entry.pos).get, slots))
        form = forms.pop() if len(forms) == 1 else None
        return form[0].upper() + form[1:] if form and is_capitalised else form

    return inflect
