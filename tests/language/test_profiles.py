from pkgutil import resolve_name

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus.data.folding import fold
from thesaurus.language import PROFILES, profile_of
from thesaurus.language.inflection import bases


@pytest.mark.parametrize("lang", PROFILES)
def test_a_profile_names_a_module_and_spells_lookup_words_folded(lang):
    profile = PROFILES[lang]
    assert callable(resolve_name(f"thesaurus.annotate.{profile.annotation}:RULES").prepare)
    words = [*profile.function_words, *profile.negations, *profile.verb_prefixes]
    words += [form for forms in profile.irregular.values() for form in forms]
    assert words == list(map(fold, words))


@pytest.mark.parametrize(
    ("lang", "gender", "pairs"),
    [
        ("de", "masculine", "ober:oberer hoch:hoher dunkel:dunkler teuer:teurer müde:müder"),
        ("fr", "feminine", """grand:grande réel:réelle bon:bonne complet:complète net:nette
            premier:première heureux:heureuse supérieur:supérieure créateur:créatrice
            actif:active public:publique blanc:blanche rapide:rapide nouveau:nouvelle"""),
        ("es", "feminine", "nuevo:nueva francés:francesa mayor:mayor creador:creadora azul:azul"),
        ("it", "feminine", "nuovo:nuova grande:grande"),
    ],
)  # fmt: skip
def test_adjectives_agree(lang, gender, pairs):
    forms = dict(pair.split(":") for pair in pairs.split())
    assert {lemma: profile_of(lang).agree(lemma, gender, "") for lemma in forms} == forms


@given(st.text("abcegilnrsuzáé' -", max_size=30), st.sampled_from(list(PROFILES)))
def test_any_text_gives_a_bounded_number_of_guesses(text, lang):
    assert len(bases(PROFILES[lang], "VERB", text)) < 500
