"""Forms that a build files elsewhere, mostly as auxiliaries, and that no rule can reach."""

_FORMS = {
    ("de", "VERB", "sein"): "bin bist ist sind seid war warst waren wart sei seien waere waeren "
    "gewesen",
    ("de", "VERB", "haben"): "habe hast hat habt hatte hattest hatten haette haetten gehabt",
    ("de", "VERB", "werden"): "werde wirst wird werdet wurde wurden wuerde wuerden geworden",
    ("de", "VERB", "koennen"): "kann kannst konnte konnten koennte koennten gekonnt",
    ("de", "VERB", "moegen"): "mag magst mochte mochten moechte moechten gemocht",
    ("en", "VERB", "be"): "am is are was were been being",
    ("en", "ADJ", "good"): "better best",
    ("en", "ADJ", "bad"): "worse worst",
}
# Each folded form's language, part of speech and folded lemma.
IRREGULAR = {form: lemma for lemma, forms in _FORMS.items() for form in forms.split()}
