"""Many files as one source."""

import pytest
from helpers import query, run

from thesaurus import Builder

ORIGINS = """SELECT unit, (
    SELECT name FROM document WHERE first_sentence <= id ORDER BY first_sentence DESC LIMIT 1
) FROM sentence WHERE ? IN (first, second)"""
CATALOGUES = {
    "de/a.po": ("de", {"Open the file": "Datei öffnen", "Save the file": "Datei speichern"}),
    "de/b.po": ("de", {"Close the window": "Fenster schließen"}),
    "de/empty.po": ("de", {"Print the page": ""}),
    "nl/a.po": ("nl", {"Open the file": "Bestand openen"}),
}


@pytest.fixture
def locale(tmp_path, monkeypatch):
    monkeypatch.setenv("THESAURUS_MODEL_NL", "none")
    for name, (lang, messages) in CATALOGUES.items():
        (path := tmp_path / "locale" / name).parent.mkdir(parents=True, exist_ok=True)
        entries = {"": f"Language: {lang}\\n", **messages}.items()
        path.write_text("".join(f'msgid "{a}"\nmsgstr "{b}"\n\n' for a, b in entries), "utf-8")
    return tmp_path / "locale"


def test_a_folder_gives_a_source_for_each_pair_and_one_summary(locale, tmp_path):
    db = tmp_path / "a.db"
    printed = run("add", db, locale, "--name", "locale", "--jobs", 1).stdout
    sizes = dict(query(db, "SELECT name, sentences FROM sources"))
    assert sizes == {"locale.de-en": 3, "locale.en-nl": 1}
    assert printed.count("Read ") == printed.count("empty.po") == 1
    assert [file for _, file in query(db, ORIGINS, "Close the window")] == ["de/b.po"]
    assert Builder(db, jobs=1).add(locale).others[0].duplicate_of == "locale.en-nl"
    Builder(db, jobs=1).remove("locale.de-en")
    assert b"b.po" not in db.read_bytes()


def test_a_recipes_glob_follows_the_files(locale, tmp_path):
    (recipe := tmp_path / "r.toml").write_text('[[sources]]\nfiles = "locale/de/*.po"')
    builder = Builder(tmp_path / "a.db", jobs=1)
    assert [added.sentences for added in builder.build(recipe).added] == [3]
    (locale / "de" / "b.po").unlink()
    assert [(added.sentences, added.parsed) for added in builder.build(recipe).added] == [(2, 0)]


def test_standard_input_is_a_source(tmp_path):
    text = "The cat sleeps.\n\nThe dog barks.\n"
    run("add", tmp_path / "a.db", "-", "--lang", "en", "--jobs", 1, input=text)
    assert query(tmp_path / "a.db", ORIGINS, "The dog barks.")[0][0] == 3
