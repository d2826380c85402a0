"""One profile for each language. Standard library only, so that any layer may import it."""

from thesaurus.language import de, en, zh
from thesaurus.language.profile import Profile

_HEAD_LAST = Profile(verb_last=True, adjective_first=True, adverb_first=True)
PROFILES = {
    "de": de.PROFILE,
    "en": en.PROFILE,
    "zh": zh.PROFILE,
    "ja": _HEAD_LAST._replace(spaced=False),
    **dict.fromkeys(("hi", "ko", "tr"), _HEAD_LAST),
    **dict.fromkeys(("af", "hu", "nl"), _HEAD_LAST._replace(particle_first=True)),
    **dict.fromkeys(("bo", "km", "lo", "my", "th"), Profile(spaced=False)),
}


def profile_of(lang: str) -> Profile:
    """The profile of the language with this code, or the defaults."""
    return PROFILES.get(lang, Profile())
