"""Undoing inflection by the rules in a language's profile.

The rules work on folded text and guess freely: the caller keeps the guesses that are words.
"""

import re

from thesaurus.language.profile import Profile


def changed_forms(profile: Profile, pos: str, key: str) -> set[str]:
    """The form itself, and what any of the profile's changes, in their order, make of it."""
    forms = {key}
    for change in profile.changes:
        if pos in change.pos:
            forms |= {re.sub(change.pattern, change.replacement, form, count=1) for form in forms}
    return forms


def bases(profile: Profile, pos: str, key: str) -> set[str]:
    """What the form may be an inflection of."""
    forms, shortest_stem = changed_forms(profile, pos, key), 2 if profile.spaced else 1
    return (forms - {key}) | {
        form.removesuffix(ending) + base
        for rule in profile.endings
        if rule.pos == pos
        for form in forms
        for ending in rule.inflected
        if form.endswith(ending) and len(form) - len(ending) >= shortest_stem
        for base in rule.base
    }
