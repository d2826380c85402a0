import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest
from conftest import ROOT
from helpers import run
from hypothesis import given
from hypothesis import strategies as st
from knowledge import write_bert, write_wordnet

from thesaurus import Builder, Thesaurus
from thesaurus.data.entries import Entry
from thesaurus.encoder import install
from thesaurus.encoder.model import Encoder
from thesaurus.query.context import marked
from thesaurus.query.context.inflect import inflector

NOUNS = ["door", "window", "box", "report", "house", "letter"]
# Each line occurs with each noun. "close" is a verb and an adjective.
TEXT = ["She will close the {}.", "She will shut the {}.", "The {} is very close."] * 2
TEXT += ["We will seal the {}.", "We will open the {}."]
TEXT += ["The {} is very near.", "He made a big {}.", "He made a large {}."]
TEXT += ["They had heavy rain near the {}.", "They had strong tea near the {}."]
TEXT += ["They had intense rain near the {}.", "They had potent tea near the {}."]
SYNSETS = {"v1": ["close", "shut"], "v2": ["open"], "v3": ["seal"], "a1": ["close", "near"]}
SYNSETS |= {
    "n1": ["letters", "report"],
    "a2": ["big", "large"],
    "a3": ["strong", "intense", "potent"],
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("context")
    lines = [line.format(noun) for line in TEXT for noun in NOUNS]
    (folder / "text.en").write_text("\n".join(lines), "utf-8")
    relations = [("v1", "hypernym", "v3"), ("v1", "similar", "v2")]
    write_wordnet(folder / "net.xml", SYNSETS, relations, [("v1-close", "v2-open")])
    builder = Builder(folder / "text.db", jobs=1)
    builder.add(folder / "text.en", score=False)
    builder.enrich(folder, encoder=False)
    return folder / "text.db"


def answers(path, sentence, **options):
    with Thesaurus(path) as thesaurus:
        return {s.word: s for s in thesaurus.lookup(sentence, **options).synonyms}


def test_the_sentence_picks_the_reading_and_the_form(built):
    verbs, adjectives = (
        answers(built, "He [closes] the gate."),
        answers(built, "It is very [close]."),
    )
    assert [(s.word, s.inflected) for s in verbs.values()] == [("shut", "shuts"), ("seal", "seals")]
    assert next(iter(adjectives)) == "near" and "shut" not in adjectives
    assert "shut" in answers(built, "It is very [close].", pos="verb")


def test_a_plural_brings_its_own_meaning(built):
    assert next(iter(answers(built, "She studied [letters]."))) == "report"
    assert not answers(built, "She wrote a [letter].").get("report")


def test_the_collocation_decides_between_synonyms(built):
    assert list(answers(built, "We had [strong] rain."))[:2] == ["intense", "potent"]
    assert list(answers(built, "We had [strong] tea."))[:2] == ["potent", "intense"]


def test_without_a_parser_the_neighbours_pick_the_reading(built, monkeypatch):
    monkeypatch.setattr("thesaurus.query.context.occurrence.annotate_offline", lambda *_: None)
    assert next(iter(answers(built, "We will [close] the gate."))) == "shut"
    assert next(iter(answers(built, "It is very [close]."))) == "near"


def test_decisions_hold(built, tmp_path):
    with Thesaurus(shutil.copy(built, tmp_path)) as thesaurus:
        thesaurus.reject("close", "seal", pos="verb")
        thesaurus.accept("close", "fasten", pos="verb")
        found = thesaurus.lookup("He [closed] the gate.").synonyms
    assert [(s.inflected, s.rank) for s in found] == [("fastened", 1), ("shut", 2)]


def test_the_encoder_reads_the_inflected_candidates_if_this_computer_has_it(
    built, tmp_path, monkeypatch
):
    monkeypatch.setattr(install, "cache_folder", lambda: tmp_path / "cache")
    write_bert(tmp_path / "model")
    path = shutil.copy(built, tmp_path)
    Builder(path, jobs=1).enrich(built.parent, tmp_path / "model")
    read, in_place = [], Encoder.in_place
    monkeypatch.setattr(Encoder, "in_place", lambda e, *a: read.extend(a[1]) or in_place(e, *a))
    with_model = answers(path, "He [closes] the gate.")
    assert {"closes", "shuts", "seals"} <= set(read)
    shutil.rmtree(tmp_path / "cache")
    assert answers(path, "He [closes] the gate.")["shut"].score != with_model["shut"].score


def test_a_shipped_file_answers_too(built, tmp_path):
    run("export", built, tmp_path / "shipped.db")
    assert answers(tmp_path / "shipped.db", "He [closes] the gate.")["shut"].inflected == "shuts"


def test_the_sentence_tells_the_language_and_an_unknown_word_its_reason(demo_db):
    with Thesaurus(demo_db) as thesaurus:
        [reading] = thesaurus.lookup("Das Treffen [begann] um neun.").readings
        unknown = thesaurus.lookup("The [wombats] sleep.")
    assert (reading.lang, reading.word) == ("de", "beginnen")
    assert "fing … an" in [synonym.inflected for synonym in reading.synonyms]
    assert not unknown.synonyms and "wombats" in unknown.reason


@pytest.fixture(scope="module")
def thesaurus(built):
    with Thesaurus(built) as opened:
        yield opened


@given(st.text(max_size=20), st.sampled_from(["close", "big", "a big box", ".", "\0"]), st.text())
def test_any_sentence_gets_answers_in_order_or_a_reason(thesaurus, before, word, after):
    found = thesaurus.lookup(f"{before}[{word}]{after}", limit=3)
    scores = [synonym.score for synonym in found.synonyms]
    assert scores == sorted(scores, reverse=True) and len(scores) <= 3
    assert bool(scores) != bool(found.reason)


@pytest.mark.parametrize(
    ("word", "sentence", "tag", "synonym", "form"),
    [
        ("en leave VERB", "She [left].", "VBD", "go away", "went away"),
        ("en leave VERB", "She has [left].", "VBN", "go away", "gone away"),
        ("en leave VERB", "She [left].", "", "go away", None),
        ("en leave VERB", "She [left].", "", "exit", "exited"),
        ("en leave VERB", "[Leaving] is hard.", "VBG", "quit", "Quitting"),
        ("en give_up VERB", "He [gave] it up.", "VBD", "stop", "stopped"),
        ("en view NOUN", "Their [views] differ.", "NNS", "point of view", "points of view"),
        ("en big ADJ", "A [bigger] one.", "JJR", "sizeable", "more sizeable"),
        ("de beginnen VERB", "Es [beginnt] bald.", "VVFIN", "anfangen", "fängt … an"),
        ("de beginnen VERB", "Ich weiß, dass es [beginnt].", "VVFIN", "anfangen", "anfängt"),
        ("de verkaufen VERB", "Er hat es [verkauft].", "VVPP", "absetzen", "abgesetzt"),
        ("de anfangen VERB", "Sie [fingen] früh an.", "VVFIN", "starten", "starteten"),
        ("de Haus NOUN", "Die [Häuser] stehen.", "NN", "Wohnung", "Wohnungen"),
        ("de Frau NOUN", "Mit alten [Frauen].", "NN", "Weib", "Weibern"),
        ("de Haus NOUN", "Die [Häuser] stehen.", "NN", "Gebäude", "Gebäude"),
        ("de Junge NOUN", "Mit dem [Jungen].", "NN", "Kind", None),
        ("de schnell ADJ", "Ein [schnelleres] Auto.", "ADJA", "flott", "flotteres"),
        ("de finster ADJ", "In [finsteren] Zeiten.", "ADJA", "dunkel", "dunklen"),
        ("fr maison NOUN", "Les [maisons].", "NOUN", "demeure", None),
    ],
)
def test_a_synonym_takes_the_form_of_the_marked_word(word, sentence, tag, synonym, form):
    lang, lemma, pos = word.split()
    entry = Entry(lang, lemma.replace("_", " "), pos, 1)
    assert inflector(entry, marked(sentence), tag)(synonym) == form


def test_a_plain_lookup_loads_no_model(built):
    code = "import sys, thesaurus; thesaurus.Thesaurus(sys.argv[1]).lookup('close')"
    command = [sys.executable, "-c", f"{code}; print(*sys.modules)", built]
    loaded = subprocess.check_output(command, text=True).split()
    assert not {"numpy", "spacy", "ctranslate2"} & set(loaded)


def test_the_writers_page_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "writers.md").read_text("utf-8")
    results = [run(*shlex.split(line)) for line in re.findall(r"(?m)^thesaurus (.*)", page)]
    assert [result.exit_code for result in results] == [0] * 4
    assert "started" in results[1].output and "fing … an" in results[2].output
    assert any(name.endswith(".dat") for name in zipfile.ZipFile("words.oxt").namelist())
