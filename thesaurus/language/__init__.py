"""One profile for each language. Standard library only, so that any layer may import it."""

from thesaurus.language import de, en, es, fr, it, ja, zh
from thesaurus.language.profile import Profile

_HEAD_LAST = Profile(verb_last=True, adjective_first=True, adverb_first=True)
PROFILES = {
    "de": de.PROFILE,
    "en": en.PROFILE,
    "es": es.PROFILE,
    "fr": fr.PROFILE,
    "it": it.PROFILE,
    "ja": ja.PROFILE,
    "zh": zh.PROFILE,
    **dict.fromkeys(("hi", "ko", "tr"), _HEAD_LAST),
    **dict.fromkeys(("af", "hu", "nl"), _HEAD_LAST._replace(particle_first=True)),
    **dict.fromkeys(("bo", "km", "lo", "my", "th"), Profile(spaced=False)),
}


def profile_of(lang: str) -> Profile:
    """The profile of the language with this code, or the defaults."""
    return PROFILES.get(lang, Profile())
