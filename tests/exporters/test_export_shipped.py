import json
import sys
from dataclasses import replace

import pytest
from exporting import READERS, add_source, decide, query, run, write

from thesaurus import Builder, Thesaurus, ThesaurusError
from thesaurus.exporters import export
from thesaurus.exporters.solr import FORMS_HEADING
from thesaurus.settings import Settings


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.db"


def count(path, table):
    return query(path, f"SELECT count(*) FROM {table}")[0][0]


def test_it_is_one_compact_file_with_the_same_schema(demo_db, out):
    export(demo_db, out)
    for sql in (
        "SELECT name, sql FROM sqlite_schema ORDER BY name",
        "PRAGMA application_id",
        "PRAGMA user_version",
        *(f"SELECT * FROM {name}" for name in ("sources", "words", "collocations", "language")),
    ):
        assert sorted(query(out, sql), key=str) == sorted(query(demo_db, sql), key=str)
    pragmas = [query(out, f"PRAGMA {name}") for name in ("journal_mode", "freelist_count")]
    assert pragmas == [[("delete",)], [(0,)]]
    assert query(out, "PRAGMA integrity_check") == [("ok",)]
    assert list(out.parent.iterdir()) == [out]


def test_it_has_a_title_and_settings_but_no_sentence_or_path(db, out):
    settings = {"window": 7, "lm_models": ["de:/home/ann/de.arpa", r"en:C:\Users\ann\en.arpa"]}
    query(db, "REPLACE INTO about VALUES ('settings', ?)", json.dumps(settings))
    query(db, "INSERT INTO undo VALUES (1, 'private')")
    query(db, "INSERT INTO run VALUES (1, '', 'private', '', '{}', '{}')")
    add_source(db, 9, "private", state="staged")
    export(db, out, title="Demo", licence="CC0-1.0")

    about = {key: json.loads(value) for key, value in query(out, "SELECT * FROM about")}
    assert (about["shipped"], about["title"], about["licence"]) == (True, "Demo", "CC0-1.0")
    assert about["settings"].keys() == vars(Settings()).keys()
    assert about["settings"]["window"] == 7
    assert about["settings"]["lm_models"] == ["de:de.arpa", "en:en.arpa"]
    for table in ("sentence", "usage", "rendering", "shard", "shard_links", "tally", "run", "undo"):
        assert count(out, table) == 0
    assert count(out, "source") == 1
    assert count(out, "collocation WHERE example") == 0
    data = out.read_bytes()
    sentences = [text for row in query(db, "SELECT first, second FROM sentence") for text in row]
    assert not [text for text in (*sentences, str(db.parent), "/home") if text.encode() in data]


def test_examples_are_kept_when_asked_for(demo_db, out):
    export(demo_db, out, examples=2, lang="de", pos="VERB")
    usage = "SELECT source_id << 32, examples FROM usage WHERE word = 'anfangen'"
    assert query(out, usage)[0][1].split() == query(demo_db, usage)[0][1].split()[:2]
    wanted = {
        source << 32 | int(number)
        for source, numbers in query(out, "SELECT source_id, examples FROM usage")
        for number in numbers.split()
    }
    for table in ("collocation", "sense"):
        wanted |= {id for (id,) in query(out, f"SELECT example FROM {table} WHERE example")}
    assert {number for (number,) in query(out, "SELECT id FROM sentence")} == wanted
    assert 0 < len(wanted) < count(demo_db, "sentence")
    assert count(out, "rendering")
    assert not count(
        out, "rendering WHERE source_id << 32 | example NOT IN (SELECT id FROM sentence)"
    )


def test_accepted_only_ships_no_other_words(db, out):
    decide(db, True, ("anfangen", "beginnen"))
    export(db, out, accepted_only=True)
    assert sorted(query(out, "SELECT word FROM word")) == [("anfangen",), ("beginnen",)]


def test_it_answers_as_the_working_file_does_but_cannot_be_built_on(db, out):
    decide(db, True, ("anfangen", "loslegen"))
    export(db, out)
    with Thesaurus(db) as working, Thesaurus(out) as shipped:
        for term in ("anfangen", "fing an", "Autos", "make a decision", "loslegen"):
            assert shipped.lookup(term).synonyms
            without_sentences = replace(working.lookup(term).readings[0], sense_examples={})
            assert shipped.lookup(term).readings[0] == without_sentences
        assert shipped.complete("anf") == working.complete("anf")
    with pytest.raises(ThesaurusError, match="shipped"):
        Builder(out).score()
    with pytest.raises(ThesaurusError, match="Use --source on the file that it was exported from"):
        export(out, out.with_suffix(".tsv"), source="sample")


def test_lookup_and_shell_work_on_it(demo_db, out):
    export(demo_db, out)
    program = sys.executable, "-m", "thesaurus"
    assert "beginnen" in run(*program, "lookup", out, "anfangen")
    answers = run(*program, "shell", out, stdin="fing an\nwhy anfangen beginnen\n")
    assert "beginnen" in answers
    assert "start" in answers.replace("starten", "")


@pytest.mark.parametrize("name", READERS)
def test_exports_from_it_are_those_of_the_working_file(db, out, tmp_path, name):
    decide(db, True, ("anfangen", "loslegen"))
    decide(db, False, ("Auto", "Wagen"), pos="NOUN")
    options = {"title": "Demo", "licence": "CC0-1.0"}
    export(db, out, **options)
    write(db, tmp_path / name, min_score=0, **options)
    forms = FORMS_HEADING.encode()  # of search rules, which a shipped file has without umlauts
    direct = (tmp_path / name).read_bytes().partition(forms)[0]
    write(out, tmp_path / name, min_score=0)
    assert (tmp_path / name).read_bytes().partition(forms)[0] == direct
