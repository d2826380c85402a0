"""Undoing inflection by the rules in a language's profile, for forms that no source has.

The rules work on folded text and guess freely: only guesses that are in the file count.
"""

import re
from collections.abc import Iterator

from thesaurus.data.folding import fold
from thesaurus.language.profile import Profile

_SHORTEST_STEM = 2


def changed_forms(profile: Profile, pos: str, key: str) -> set[str]:
    """The form itself, and what any of the profile's changes, in their order, make of it."""
    forms = {key}
    for change in profile.changes:
        if pos in change.pos:
            forms |= {re.sub(change.pattern, change.replacement, form, count=1) for form in forms}
    return forms


def bases(profile: Profile, pos: str, key: str) -> set[str]:
    """What the form may be an inflection of."""
    forms = changed_forms(profile, pos, key)
    return (forms - {key}) | {
        form.removesuffix(ending) + base
        for rule in profile.endings
        if rule.pos == pos
        for form in forms
        for ending in rule.inflected
        if form.endswith(ending) and len(form) - len(ending) >= _SHORTEST_STEM
        for base in rule.base
    }


def splits(profile: Profile, pos: str, key: str) -> Iterator[tuple[str, str, str]]:
    """The ways to cut a term into the part that inflects and what stands before and after it."""
    first, _, rest = key.partition(" ")
    if not rest and pos == "VERB":
        prefixes = profile.verb_prefixes | set(map(fold, profile.particles))
        for form in changed_forms(profile, pos, key):
            for prefix in filter(form[:-2].startswith, prefixes):
                yield prefix, form.removeprefix(prefix), ""
                # The bare verb's participle shows the stem: verbunden is like gebunden.
                yield prefix, profile.participle_prefix + form.removeprefix(prefix), ""
    elif rest and pos == "VERB" and profile.particle_first:
        yield rest, first, ""  # fing an
        yield first, rest, ""  # kennen gelernt
    elif rest and pos == "NOUN" and profile.adjective_first:
        start, _, last = key.rpartition(" ")
        yield f"{start} ", last, ""  # hard disks
    elif rest:
        yield "", first, f" {rest}"  # turned on, pommes de terre
