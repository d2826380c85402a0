"""The language, part of speech and folded lemma of each irregular form in the profiles."""

from thesaurus.language import PROFILES

IRREGULAR = {
    form: (lang, pos, lemma)
    for lang, profile in PROFILES.items()
    for (lemma, pos), forms in profile.irregular.items()
    for form in forms
}
