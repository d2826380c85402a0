"""prefer, forbid, check, variants and the concordance, on a small memory."""

import json
import re
import shlex
import shutil
import tempfile
from itertools import product
from pathlib import Path

import pytest
from conftest import ROOT
from helpers import query, run
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from thesaurus import Builder, Thesaurus, ThesaurusError

NOUNS = {
    "password": "das Passwort",
    "image": "das Bild",
    "project": "das Projekt",
    "window": "das Fenster",
    "form": "das Formular",
    "profile": "das Profil",
}
VERBS = {"delete": "löschen", "change": "ändern", "save": "speichern", "check": "prüfen"}
FRAMES = {
    "You can {verb} the {noun}.": "Sie können {noun} {verb}.",
    "We must {verb} the {noun} now.": "Wir müssen {noun} jetzt {verb}.",
    "I want to {verb} the {noun} today.": "Ich will {noun} heute {verb}.",
    "Nobody may {verb} the {noun}.": "Niemand darf {noun} {verb}.",
}
MEMORY = [
    (en.format(noun=noun, verb=verb), de.format(noun=NOUNS[noun], verb=VERBS[verb]))
    for (en, de), noun, verb in product(FRAMES.items(), NOUNS, VERBS)
] + [
    ("They can save the password.", "Sie können das Kennwort speichern."),
    ("The change is new.", "Die Änderung ist neu."),
    ("=Save the project", "=Projekt speichern"),
    ("=Save the project", "=Das Projekt speichern"),
    ("Check the window", "Fenster prüfen"),
    ("Check the window", "Fenster prüfen!"),
]


def write_table(path, pairs, header=("en", "de")):
    path.write_text("".join("\t".join(row) + "\n" for row in [header, *pairs]), "utf-8")
    return path


@pytest.fixture(scope="module")
def memory_db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("memory")
    table = write_table(folder / "memory.tsv", MEMORY)
    Builder(folder / "memory.db", jobs=1).add(table)
    return folder / "memory.db"


@pytest.fixture
def memory(memory_db, tmp_path):
    with Thesaurus(shutil.copy(memory_db, tmp_path)) as opened:
        yield opened


def checked(memory, *pairs, header=("en", "de"), **options):
    findings = memory.check(write_table(memory.path.with_name("new.tsv"), pairs, header), **options)
    return [(f.segment, f.kind, f.term, f.found, f.usual) for f in findings]


def sheets(path):
    book = CalamineWorkbook.from_path(path)
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }


def test_check_finds_what_departs_from_the_memory_and_nothing_else(memory):
    before = memory.path.read_bytes()
    pairs = (
        ("You can change the images.", "Sie können die Bilder ändern."),
        ("", ""),
        ("You can delete the image.", "Sie können das Gemälde löschen."),
        ("We must check the project window.", "Wir müssen das Projektfenster prüfen."),
        ("Changing the profile", "Änderung des Profils"),
    )
    expected = [(3, "unusual", "image", "Gemälde", "Bild")]
    assert checked(memory, pairs[0], ("Untranslated", ""), *pairs[2:]) == expected
    turned = [pair[::-1] for pair in (pairs[0], pairs[3], pairs[2])]
    assert checked(memory, *turned, header=("de", "en"), into="DE") == expected
    assert memory.path.read_bytes() == before


def test_the_command_gives_place_and_example_and_exits_1(memory, tmp_path):
    new = write_table(
        tmp_path / "new.tsv", [("=You can save the form.", "=Sie können das Blatt speichern.")]
    )
    result = run("check", memory.path, new, "--report", tmp_path / "out.xlsx")
    [row] = [line.split("\t") for line in result.stdout.splitlines()]
    assert row[:5] + row[7:9] == ["1", "unusual", "form", "Blatt", "Formular", "new.tsv", "2"]
    assert (row[5], (row[9], row[10]) in MEMORY) == ("'=You can save the form.", True)
    assert sheets(tmp_path / "out.xlsx")["Findings"][1][5] == "=You can save the form."
    assert result.exit_code == run("shell", memory.path, input=f'check "{new}"').exit_code == 1
    assert json.loads(run("check", memory.path, new, "--json").stdout)[0]["found"] == "Blatt"
    sound = run("check", memory.path, write_table(new, MEMORY[:20]))
    assert (sound.exit_code, sound.stdout) == (0, "")


def test_decisions_outrank_the_memory(memory):
    memory.prefer("Image", "Grafik")
    memory.forbid("delete", "entfernen")
    memory.prefer("pull request", "Pull Request", lang="en")
    assert checked(
        memory,
        ("You can save the image.", "Sie können die Grafik speichern."),
        ("You can save the image.", "Sie können das Bild speichern."),
        ("Nobody deletes it.", "Niemand entfernt es."),
        ("Remove it.", "Bitte entfernen."),
        ("Check the pull requests.", "Zuganfragen prüfen."),
    ) == [
        (2, "not preferred", "image", "Bild", "Grafik"),
        (3, "forbidden", "delete", "entfernt", "löschen"),
        (5, "not preferred", "pull request", "Zuganfragen", "Pull Request"),
    ]


def test_a_forbidden_term_is_found_in_any_form_and_in_compounds(memory, tmp_path):
    memory.forbid("Nutzer", lang="de")
    draft = tmp_path / "draft.de"
    words = "Benutzer", "Nutzern", "Nutzerprofil", "Projektnutzer", "Endbenutzer"
    draft.write_text("".join(f"Das gilt für {word}.\n" for word in words), "utf-8")
    assert [(f.segment, f.found) for f in memory.check(draft)] == list(enumerate(words, 1))[1:4]


def test_a_draft_is_checked_for_mixed_synonyms(memory, tmp_path):
    memory.accept("Passwort", "Kennwort")
    draft = tmp_path / "draft.de"
    draft.write_text("Das Passwort fehlt.\nDas Kennwort ist neu.\nEin Passwort gilt.\n", "utf-8")

    def found():
        return [(f.segment, f.kind, f.found, f.usual) for f in memory.check(draft)]

    assert found() == [(2, "mixed", "Kennwort", "Passwort")]
    memory.prefer("Kennwort")
    assert found() == [(n, "not preferred", "Passwort", "Kennwort") for n in (1, 3)]


def test_a_word_that_only_contains_the_preferred_one_is_not_it(memory):
    memory.prefer("password", "Wort")
    pair = "You can save the password.", "Sie können das Passwort speichern."
    assert checked(memory, pair) == [(1, "not preferred", "password", "Passwort", "Wort")]


def test_check_refuses_what_it_has_nothing_to_check_against(memory):
    with pytest.raises(ThesaurusError, match="no fr-de segments"):
        checked(memory, ("Le formulaire.", "Das Formular."), header=("fr", "de"))
    with pytest.raises(ThesaurusError, match="no language 'fr'"):
        checked(memory, ("Save the form.", "Enregistrez le formulaire."), header=("en", "fr"))


PHRASES = st.lists(st.sampled_from([*"ßİ雨_-%'ﬁ", " ", " ", "the image", "form", "Bild", "Nutzer"]))


@given(PHRASES.map("".join), PHRASES.map("".join))
def test_a_finding_marks_what_it_names_in_any_text(memory_db, source, target):
    with tempfile.TemporaryDirectory() as folder, Thesaurus(shutil.copy(memory_db, folder)) as db:
        db.prefer("form", "Blatt")
        db.forbid("Nutzer", lang="de")
        pair = f"Save the form {source}", f"Nutzer {target}"
        findings = db.check(write_table(Path(folder, "new.tsv"), [pair]))
    assert "forbidden" in {finding.kind for finding in findings}
    for finding in findings:
        assert finding.found == "".join(finding.text.text[a:b] for a, b in finding.text.highlights)


def test_variants_are_real_however_rare(memory, tmp_path):
    found = memory.variants(lang="EN", report=tmp_path / "out.xlsx")
    assert [(v.kind, v.word, [r.translation for r in v.renderings]) for v in found] == [
        ("term", "password", ["Passwort", "Kennwort"]),
        ("segment", "=Save the project", ["=Projekt speichern", "=Das Projekt speichern"]),
    ]
    rare = found[0].renderings[1]
    assert (rare.count, rare.sources) == (1, ("memory",))
    assert (rare.example.file, rare.example.unit) == ("memory.tsv", len(MEMORY) - 4)
    assert memory.variants("passwords", source="memory") == found[:1]
    assert sheets(tmp_path / "out.xlsx")["Segments"][1][1] == "=Save the project"
    with pytest.raises(ThesaurusError, match="There are: memory"):
        memory.variants(source="other")


def test_a_report_replaces_no_other_file(memory, tmp_path):
    (tmp_path / "mine.xlsx").write_text("mine")
    assert run("variants", memory.path, "--report", tmp_path / "mine.xlsx").exit_code == 1
    assert (tmp_path / "mine.xlsx").read_text() == "mine"
    run("variants", memory.path, "--report", tmp_path / "mine.xlsx", "--force")
    assert "Terms" in sheets(tmp_path / "mine.xlsx")


def test_a_rejected_translation_leaves_every_answer(memory):
    def translations():
        view = query(memory.path, "SELECT translation FROM translations WHERE word = 'password'")
        listed = {item.translation for item in memory.translations("password")[0].items}
        assert listed == {translation for (translation,) in view}
        return listed

    assert memory.reject("password", "Kennwort").state == "rejected"
    assert "Kennwort" not in translations()
    assert "rejected" in memory.translations("Kennwort")[0].reason
    assert not memory.variants("password")
    memory.forget("Kennwort", "password")
    assert "Kennwort" in translations()


def test_statuses_are_shown_saved_loaded_and_undone(memory, memory_db, tmp_path):
    memory.accept("Passwort", "Kennwort")
    memory.forbid("Kennwort")
    memory.prefer("PASSWORD", "Passwort")
    [reading] = memory.lookup("Passwort").readings
    assert (reading.status, reading.synonyms[0].status) == ("preferred for password", "forbidden")
    assert run("lookup", memory.path, "Passwort", "-n", 1).stdout.split("\t")[12] == "forbidden"
    statuses = {t.translation: t.status for t in memory.translations("password")[0].items}
    assert (statuses["Passwort"], statuses["Kennwort"]) == ("preferred", "forbidden")
    saved = memory.save_decisions(tmp_path / "saved.tsv")
    with Thesaurus(shutil.copy(memory_db, tmp_path / "other.db")) as other:
        assert other.load_decisions(tmp_path / "saved.tsv") == saved == other.decisions()
    assert memory.forget("kennwort").state == "undecided"
    assert [(d.term, d.state) for d in memory.undo() + memory.undo()] == [
        ("Kennwort", "forbidden"),
        ("Passwort", "undecided"),
    ]


@pytest.mark.parametrize(
    ("terms", "fix"), [(["Xyzzy"], "--lang"), (["Bild", "Fenster"], "--into"), ([" "], "empty")]
)
def test_an_unclear_term_is_not_guessed(memory, terms, fix):
    with pytest.raises(ThesaurusError, match=fix):
        memory.forbid(*terms)


def test_removing_a_source_leaves_no_forgotten_words_in_the_history(memory):
    memory.forbid("password", "Kennwort")
    memory.forget("password", "Kennwort")
    Builder(memory.path, jobs=1).remove("memory")
    assert b"Kennwort" not in memory.path.read_bytes()


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("images", "image"),
        ("AENDERN", "ändern"),
        ("the form", "the form"),
        ("ÜSSEN DAS", "üssen das"),
    ],
)
def test_examples_are_a_concordance(memory, typed, text):
    found = [item for listing in memory.examples(typed, limit=0) for item in listing.items]
    lines = [n for n, pair in enumerate(MEMORY, 2) if text in " ".join(pair)]
    assert sorted(example.unit for example in found) == lines
    assert {e.sentence.text[slice(*e.sentence.highlights[0])] for e in found} == {text}


def test_the_walk_through_runs(db, monkeypatch):
    page = (ROOT / "docs" / "translators.md").read_text("utf-8")
    monkeypatch.chdir(db.parent)
    db.rename("demo.db")
    db.with_name("new.csv").write_text(re.findall(r"```csv\n(.*?)```", page, re.S)[0], "utf-8")
    lines = "".join(re.findall(r"```sh\n(.*?)```", page, re.S)).splitlines()
    results = {words[1]: run(*words[1:]) for words in map(shlex.split, lines)}
    assert {name for name, result in results.items() if result.exit_code} == {"check"}
    assert [line[0] for line in results["check"].stdout.splitlines()] == ["1", "3"]
    assert "anfangen" in results["variants"].stdout
    assert "beginnen" in db.with_name("glossary.tbx").read_text("utf-8")
