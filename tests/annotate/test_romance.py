import pytest
from annotating import tokens_of, words_of

from thesaurus import Builder, Thesaurus
from thesaurus.arrays.tokens import Relation


@pytest.mark.parametrize(
    ("lang", "text", "words"),
    [
        ("fr", "Affiche le texte de l’objet.", "afficher/VERB objet/NOUN"),
        ("fr", "Cliquez sur la zone active.", "cliquer/VERB actif/ADJ"),
        ("fr", "Les données personnalisées sont là.", "donnée/NOUN personnalisé/ADJ être/AUX"),
        ("fr", "Elle ne s'est pas souvenue des journaux.", "souvenir/VERB journal/NOUN pas/PART"),
        ("fr", "L'Etat doit faire de nouvelles lois.", "état/NOUN faire/VERB nouveau/ADJ"),
        ("fr", "Ouvre l'en-tête avec la touche.", "ouvrir/VERB en-tête/NOUN touche/NOUN"),
        (
            "fr",
            "Voulez-vous parler du coeur en tant que médecin ?",
            "vouloir/VERB cœur/NOUN tant/PART",
        ),
        ("fr", "LES ENFANTS MANGENT UNE POMME.", "enfant/NOUN manger/VERB pomme/NOUN"),
        ("es", "Quiere levantarse temprano y comprarlo.", "levantar/VERB comprar/VERB"),
        ("es", "Muestra el menú del gran programa.", "mostrar/VERB de/ADP grande/ADJ"),
        ("es", "Las niñas tuvieron buenas razones.", "niña/NOUN tener/VERB bueno/ADJ razón/NOUN"),
        ("it", "L'uomo vuole alzarsi presto per comprarlo.", "uomo/NOUN alzare/VERB comprare/VERB"),
        ("it", "Le finestre della casa sono nuove.", "finestra/NOUN di/ADP essere/AUX nuovo/ADJ"),
        ("it", "Mostra le opzioni avanzate.", "mostrare/VERB opzione/NOUN avanzato/ADJ"),
    ],
)
def test_headwords(lang, text, words):
    assert set(words.split()) <= set(words_of(lang, text))


@pytest.mark.parametrize(
    ("lang", "text"),
    [("fr", "Il s'approche de nous."), ("es", "Él se queja mucho."), ("it", "Lui si alza presto.")],
)
def test_a_reflexive_pronoun_belongs_to_its_verb(lang, text):
    tokens = tokens_of(lang, text)
    assert (tokens.relations[1], tokens.heads[1]) == (Relation.FRAME, 2)


# Model-written: a sentence, then what a lookup is given and what it finds.
LOOKUPS = {
    "fr": (
        "Le journal appelle une réforme sérieuse et finit un bel article sur l'avion.",
        {
            "journaux": "journal", "appelleraient": "appeler", "finissions": "finir",
            "s'appelle": "appeler", "l'avion": "avion", "sérieuses": "sérieux",
            "réformes sérieuses": "réforme sérieuse", "beaux articles": "bel article",
        },
    ),
    "es": (
        "La nación busca una solución rápida y tuvo un buen resultado que muestra la luz.",
        {
            "naciones": "nación", "busquemos": "buscar", "buscándolo": "buscar", "luces": "luz",
            "tuvieron": "tener", "mostrarse": "mostrar", "soluciones rápidas": "solución rápida",
            "buenos resultados": "buen resultado",
        },
    ),
    "it": (
        "Il negozio cerca una soluzione rapida e finisce un buon lavoro per l'amica.",
        {
            "negozi": "negozio", "cercherebbero": "cercare", "cercarlo": "cercare",
            "finivano": "finire", "dell'amica": "amica", "amiche": "amica",
            "soluzioni rapide": "soluzione rapida", "buoni lavori": "buon lavoro",
        },
    ),
}  # fmt: skip


@pytest.mark.parametrize("lang", LOOKUPS)
def test_any_form_finds_its_word_and_collocations_agree(tmp_path, lang):
    sentence, lookups = LOOKUPS[lang]
    text = tmp_path / f"text.{lang}"
    text.write_text("".join(f"{sentence} ({number})\n" for number in range(12)), "utf-8")
    Builder(tmp_path / "t.db", jobs=1).add(text)
    with Thesaurus(tmp_path / "t.db") as thesaurus:
        found = {form: [entry.word for entry in thesaurus.find(form)][:1] for form in lookups}
    assert found == {form: [word] for form, word in lookups.items()}
