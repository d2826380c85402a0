import gzip

import conllu
import numpy as np
import pytest

from thesaurus.annotate.annotator import annotate
from thesaurus.annotate.german_lemmas import new_spelling
from thesaurus.annotate.models import choose_annotator


def german(*texts, tokenised=False):
    return annotate("de", choose_annotator("de", print), texts, tokenised)


def separated_verbs(shared):
    for path in sorted((shared / "data" / "treebanks").glob("de_*")):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            for sentence in conllu.parse_incr(file):
                words = [word for word in sentence if isinstance(word["id"], int)]
                for word in words:
                    verb = words[word["head"] - 1]
                    if word["deprel"] == "compound:prt" and verb["upos"] == "VERB":
                        particle = word["form"].lower()
                        lemma = particle + verb["lemma"].removeprefix(particle)
                        yield sentence.metadata["text"], verb["form"], new_spelling(lemma)


def test_rejoins_the_treebanks_separated_verbs(shared):
    cases = list(separated_verbs(shared))
    tokens = german(*(" ".join(text.split()) for text, _, _ in cases))
    found = set(
        zip(tokens.sentences.tolist(), tokens.forms.tolist(), tokens.lemmas.tolist(), strict=True)
    )
    right = [(number, form, lemma) in found for number, (_, form, lemma) in enumerate(cases)]
    assert len(cases) > 250
    assert np.mean(right) >= 0.9


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("Er fing gestern mit der Arbeit an.", "anfangen"),
        ("Sie hat viel dazu beigesteuert.", "beisteuern"),
        ("Warum läufst du so schnell?", "laufen"),
        ("Hör endlich damit auf!", "aufhören"),
        ("Wir analysieren die Daten.", "analysieren"),
        ("Der Ausschuß tagt heute.", "Ausschuss"),
        ("Ich weiß, daß er kommen muß.", "dass"),
        ("Ich weiß, daß er kommen muß.", "müssen"),
    ],
)
def test_lemmas(text, lemma):
    assert lemma in german(text).lemmas.tolist()


@pytest.mark.parametrize("word", ["Fuß", "Straße", "Maßnahme", "groß", "heißt", "Größe", "aß"])
def test_sharp_s_stays_after_a_long_vowel(word):
    assert new_spelling(word) == word


@pytest.mark.parametrize("word", ["läßt", "Einfluß", "Rußland", "Schlußakte", "mußte", "Faß"])
def test_sharp_s_goes_after_a_short_vowel(word):
    assert new_spelling(word) == word.replace("ß", "ss")


def test_verbs_move_to_where_english_has_them():
    tokens = german("Ich glaube, dass der Mann das Buch gelesen hat.")
    order = np.argsort(np.arange(len(tokens.moves)) + tokens.moves)
    assert " ".join(tokens.forms[order].tolist()) == (
        "Ich glaube , dass der Mann hat gelesen das Buch ."
    )
