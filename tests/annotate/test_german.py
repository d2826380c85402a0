import gzip

import conllu
import numpy as np
import pytest
from annotating import tokens_of, words_of

from thesaurus.annotate.german_spelling import new_spelling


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
    tokens = tokens_of("de", *(" ".join(text.split()) for text, _, _ in cases))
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
    assert lemma in tokens_of("de", text).lemmas.tolist()


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Wählen Sie Datei – Öffnen.", "wählen/VERB"),
        ("Wählen Sie Datei – Öffnen.", "öffnen/VERB"),
        ("Einfügen", "einfügen/VERB"),
        ("Speichern unter", "speichern/VERB"),
        ("Sortieren nach:", "sortieren/VERB"),
        ("Das Leben ist kurz.", "Leben/NOUN"),
        ("Unternehmen", "Unternehmen/NOUN"),
        ("Spalten", "Spalte/NOUN"),
        ("Klicken Sie in der Symbolleiste Zeichnung auf das Symbol.", "Symbolleiste/NOUN"),
        ("Klicken Sie auf die Schaltfläche Hinzufügen.", "Schaltfläche/NOUN"),
        ("Fügt eine Spalte ein.", "Spalte/NOUN"),
        ("Die letzte Zeile bleibt leer.", "letzt/ADJ"),
        ("Der obere Rand ist breit.", "ober/ADJ"),
        ("Die Daten werden gespeichert.", "Daten/NOUN"),
        ("Die Datei ist noch ungespeichert.", "ungespeichert/ADJ"),
        ("Das AddIn fehlt.", "AddIn/NOUN"),
        ("Er baute ein Floß.", "Floß/NOUN"),
        ("Es gibt Klöße mit Tomatensoße.", "Tomatensoße/NOUN"),
    ],
)
def test_headwords(text, word):
    assert word in words_of("de", text)


@pytest.mark.parametrize(
    ("form", "noun"),
    [
        ("Kund:innen", "Kunde"),
        ("Stammkund*innen", "Stammkunde"),
        ("Ärzt_innen", "Arzt"),
        ("Mitarbeiter/-innen", "Mitarbeiter"),
        ("Lehrer(innen)", "Lehrer"),
        ("StudentInnen", "Student"),
    ],
)
def test_an_inclusive_form_is_one_word(form, noun):
    assert words_of("de", f"Wir danken den {form}.")[3:] == [f"{noun}/NOUN", "./PUNCT"]


@pytest.mark.parametrize(
    "word", "Fuß Straße Maßnahme groß heißt Größe aß Floß Klöße Schoßhund Rußfilter".split()
)
def test_sharp_s_stays_after_a_long_vowel(word):
    assert new_spelling(word) == word


@pytest.mark.parametrize(
    "word", "läßt Einfluß Rußland Schlußakte mußte Faß Erdgeschoß Mißerfolg Schloß".split()
)
def test_sharp_s_goes_after_a_short_vowel(word):
    assert new_spelling(word) == word.replace("ß", "ss")


def test_verbs_move_to_where_english_has_them():
    tokens = tokens_of("de", "Ich glaube, dass der Mann das Buch gelesen hat.")
    order = np.argsort(np.arange(len(tokens.moves)) + tokens.moves)
    assert " ".join(tokens.forms[order].tolist()) == (
        "Ich glaube , dass der Mann hat gelesen das Buch ."
    )
