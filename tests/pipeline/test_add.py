import gzip
import sqlite3
from contextlib import closing, contextmanager

import pytest
from conftest import DATA, SAMPLE
from helpers import PAIRS, public_rows, query, run, synonyms, write_pair

from thesaurus import Builder, Progress


@pytest.mark.parametrize("method", ["learned", "pivot", "cosine"])
def test_each_method_finds_synonyms_in_both_languages(db, method):
    Builder(db).score(method=method)
    assert synonyms(db, "anfangen")[0] == "beginnen"
    assert {"errichten", "bauen"} <= set(synonyms(db, "aufbauen"))
    assert "start" in synonyms(db, "begin")
    assert "switch on" in synonyms(db, "turn on")
    assert {p for (p,) in query(db, "SELECT pos FROM synonyms")} == {"NOUN", "VERB", "ADJ", "ADV"}
    assert query(db, "SELECT count(*) FROM synonyms WHERE score NOT BETWEEN 0 AND 1") == [(0,)]


def test_pivot_scores_follow_from_the_public_translations(db):
    Builder(db).score(method="pivot")
    [(expected,)] = query(
        db,
        """SELECT sum(a.probability * b.probability)
        FROM translations a JOIN translations b ON b.word = a.translation
        WHERE a.word = 'Auto' AND b.translation = 'Wagen'""",
    )
    [(score,)] = query(db, "SELECT score FROM synonyms WHERE word = 'Auto' AND synonym = 'Wagen'")
    assert score == pytest.approx(expected, abs=0.01)


def test_a_compound_links_to_the_whole_term(demo_db):
    best = "SELECT translation FROM translations WHERE word = ? ORDER BY count DESC LIMIT 1"
    assert query(demo_db, best, "Lebensmittelsicherheit") == [("food safety",)]
    assert query(demo_db, best, "food safety") == [("Lebensmittelsicherheit",)]
    assert "Verkehrssicherheit" not in synonyms(demo_db, "Lebensmittelsicherheit")


def test_senses_part_the_meanings_of_a_word(demo_db):
    senses = dict(query(demo_db, "SELECT synonym, sense FROM synonyms WHERE word = 'einstellen'"))
    assert senses["beenden"] == senses["stoppen"] != senses["anstellen"]
    assert query(demo_db, "SELECT DISTINCT sense FROM synonyms WHERE word = 'anfangen'") == [(1,)]


def test_a_language_without_a_model_gets_synonyms_and_a_notice(tmp_path, monkeypatch):
    monkeypatch.setenv("THESAURUS_MODEL_FR", "none")
    result = run("add", tmp_path / "fr.db", DATA / "sample.fr-en.tsv", "--jobs", 1)
    assert result.exit_code == 0
    assert "unset THESAURUS_MODEL_FR" in result.stderr
    assert "débuter" in synonyms(tmp_path / "fr.db", "commencer")
    assert "purchase" in synonyms(tmp_path / "fr.db", "buy")


def test_a_language_without_spaces_needs_a_model(tmp_path, monkeypatch):
    monkeypatch.setenv("THESAURUS_MODEL_JA", "none")
    files = write_pair(tmp_path, "a", [("猫が好きです。", "I like cats.")], ("ja", "en"))
    assert "without spaces" in run("add", tmp_path / "ja.db", *files).stderr


def test_every_pivot_language_counts(db):
    Builder(db, jobs=1).add(DATA / "sample.zh-en.tsv", name="chinese")
    assert {"购买"} <= set(synonyms(db, "买"))
    both = query(db, "SELECT DISTINCT pivot_lang FROM translations WHERE word = 'buy'")
    assert sorted(both) == [("de",), ("zh",)]
    Builder(db).score(pivots="zh")
    assert "purchase" in synonyms(db, "buy")
    assert not synonyms(db, "anfangen")


def test_monolingual_text_and_a_dictionary_give_a_thesaurus(tmp_path):
    builder = Builder(tmp_path / "mono.db", jobs=1)
    builder.add(write_pair(tmp_path, "text", PAIRS)[1])
    assert not synonyms(builder.path, "begin")
    (tmp_path / "words.tsv").write_text("anfangen\tbegin\nanfangen\tstart\nkaufen\tbuy\n")
    builder.add(tmp_path / "words.tsv", format="dictionary", langs="de,en")
    assert synonyms(builder.path, "begin") == ["start"]


def test_given_links_are_used_as_they_are(tmp_path):
    files = write_pair(tmp_path, "c", [("Hunde jagen Katzen", "dogs chase cats")] * 3)
    (tmp_path / "c.links").write_text("0-2 1-1 2-0\n" * 3)
    builder = Builder(tmp_path / "c.db", jobs=1)
    builder.add(*reversed(files), links=tmp_path / "c.links")
    for _ in ("as added", "as rebuilt"):
        rows = query(builder.path, "SELECT translation, count FROM translations WHERE word = 'cat'")
        assert rows == [("Hund", 3)]
        builder.rebuild()


def test_a_treebank_needs_no_model(shared, tmp_path, monkeypatch):
    monkeypatch.setenv("THESAURUS_MODEL_DE", "/nowhere")
    files = [
        shared / "data" / "treebanks" / f"{lang}_pud-ud-test.conllu.gz" for lang in ("de", "en")
    ]
    Builder(tmp_path / "pud.db", jobs=1).add(*files)
    assert query(tmp_path / "pud.db", "SELECT count(*) FROM words WHERE word = 'stattfinden'") == [
        (1,)
    ]
    assert query(tmp_path / "pud.db", "SELECT count(DISTINCT lang) FROM synonyms") == [(2,)]


@pytest.mark.parametrize(
    "pairs", [[("Ja", "Yes")], [("1", "2"), ("...", "?")], [("Haus " * 790, "house " * 660)]]
)
def test_odd_little_sources_build(tmp_path, pairs):
    added = Builder(tmp_path / "odd.db", jobs=1).add(*write_pair(tmp_path, "odd", pairs))
    assert added.sentences == len(pairs)
    assert query(tmp_path / "odd.db", "SELECT count(*) FROM synonyms") == [(0,)]


def test_the_same_content_is_a_no_op_however_it_is_saved(db, tmp_path):
    before = db.read_bytes()
    german, english = write_pair(tmp_path, "copy", PAIRS)
    (tmp_path / "copy.de.gz").write_bytes(
        gzip.compress(german.read_bytes().replace(b"\n", b"\r\n"))
    )
    result = run("add", db, english, tmp_path / "copy.de.gz")
    assert "already there, as 'sample'" in result.stdout
    assert db.read_bytes() == before


def test_no_score_waits_for_the_next_scoring(db, tmp_path):
    before = public_rows(db)["words"]
    files = write_pair(tmp_path, "more", [("Das Zebra schläft.", "The zebra is sleeping.")])
    Builder(db, jobs=1).add(*files, score=False)
    assert public_rows(db)["words"] == before
    Builder(db).score()
    assert ("de", "Zebra", "NOUN", 1) in public_rows(db)["words"]


def test_progress_reaches_each_total(tmp_path):
    done = {}

    class Recording(Progress):
        @contextmanager
        def task(self, description, total=None):
            steps = []
            yield steps.append
            done[description] = sum(steps), total or 0

    Builder(tmp_path / "p.db", jobs=1, progress=Recording()).add(
        *write_pair(tmp_path, "p", PAIRS[:9])
    )
    assert done["Annotating p"] == (9, 9)
    assert all(steps == total for steps, total in done.values())


MISTAKES = {
    "unequal": ({"a.de": b"Eins\nZwei\n", "a.en": b"One\n"}, "has 2 lines but"),
    "undecodable": ({"a.de": b"Eins\nGr\xfc\xdfe\n", "a.en": b"One\nHi\n"}, "--encoding"),
    "unknown language": ({"a.qq": b"Eins\n", "a.en": b"One\n"}, "--lang"),
    "empty": ({"a.de": b""}, "empty"),
    "same name": (
        {"sample.de": b"Etwas anderes.\n", "sample.en": b"Something else.\n"},
        "--replace",
    ),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_gets_one_message_and_changes_nothing(db, tmp_path, mistake):
    files, hint = MISTAKES[mistake]
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    before = db.read_bytes(), sorted(tmp_path.iterdir())
    result = run("add", db, *(tmp_path / name for name in files))
    assert result.exit_code == 1
    assert hint in result.stderr
    assert result.stderr.count("Error") == 1
    assert (db.read_bytes(), sorted(tmp_path.iterdir())) == before


@pytest.mark.parametrize("kind", ["text", "database", "newer"])
def test_a_file_that_is_not_ours_is_refused_untouched(db, tmp_path, kind):
    path = db if kind == "newer" else tmp_path / "other"
    if kind == "text":
        path.write_text("Guten Morgen.\n" * 50)
    else:
        with closing(sqlite3.connect(path)) as other:
            other.executescript("CREATE TABLE theirs (x); PRAGMA user_version = 99")
    before = path.read_bytes()
    for command in (["add", path, SAMPLE], ["score", path], ["remove", path, "sample"]):
        result = run(*command)
        assert ("Upgrade" if kind == "newer" else "is not a thesaurus") in result.stderr
    assert path.read_bytes() == before


def test_only_add_creates_a_file(tmp_path):
    for command in ("score", "rebuild"):
        assert "does not exist" in run(command, tmp_path / "missing.db").stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("setting", "hint"),
    [
        ("speed=9", "no setting"),
        ("synonyms=x", "whole number"),
        ("window=3", "rebuild"),
        ("pivots=fr", "fr"),
    ],
)
def test_a_bad_setting_is_explained(db, setting, hint):
    before = public_rows(db)
    assert hint in run("score", db, "--set", setting).stderr
    assert public_rows(db) == before


def test_settings_stay_in_the_file(db):
    assert run("score", db, "--set", "synonyms=1").exit_code == 0
    Builder(db, jobs=1).rebuild(reorder=False, align_text="inflected")
    assert query(db, "SELECT max(rank) FROM synonyms") == [(1,)]


def test_the_demo_shows_lookups_and_spares_other_files(db, tmp_path):
    result = run("demo", tmp_path / "demo.db")
    assert result.exit_code == 0
    for answer in ("beginnen", "errichten", "switch on", "Entscheidung fällen"):
        assert answer in result.stdout
    assert "has no synonyms" not in result.stderr
    assert "holds other sources" in run("demo", db).stderr


def test_a_models_path_works_from_any_folder(db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Builder(db, jobs=1).score(lm_models="de:models/de.arpa")
    [(stored,)] = query(db, "SELECT value FROM about WHERE key = 'settings'")
    assert f'"de:{tmp_path}/models/de.arpa"' in stored


def test_files_of_one_name_in_two_languages_are_two_sources_with_a_hint(tmp_path):
    german, english = write_pair(tmp_path, "news", PAIRS[:5])
    first = run("add", tmp_path / "a.db", german, "--jobs", 1)
    assert first.stderr.count("thesaurus enrich") == 1
    for options in [], ["--replace"]:
        run("add", tmp_path / "a.db", english, "--jobs", 1, *options)
        assert query(tmp_path / "a.db", "SELECT name FROM sources") == [("news",), ("news.en",)]
