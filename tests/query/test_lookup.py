"""Finding terms and their synonyms."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import DATA
from helpers import execute, run, synonyms
from hypothesis import given
from hypothesis import strategies as st

from thesaurus import Builder, Thesaurus, ThesaurusError
from thesaurus.store import file
from thesaurus.store.write import connection


@pytest.fixture(scope="module")
def demo(demo_db):
    with Thesaurus(demo_db) as thesaurus:
        yield thesaurus


def test_a_lookup_matches_the_public_view(demo):
    answer = demo.lookup("anfangen", limit=None)
    view = demo.sql("SELECT synonym, score, rank, sense FROM synonyms WHERE word = 'anfangen'")
    assert {(s.word, s.score, s.rank, s.sense) for s in answer.synonyms} == set(view.rows)
    assert answer.synonyms[0].word == "beginnen"
    assert answer.synonyms[0].support > 0
    assert {"start", "begin"} & set(answer.readings[0].senses[1])
    assert demo.lookup("anfangen", limit=1).synonyms == answer.synonyms[:1]


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [
        ("fing an", "anfangen"),
        ("ANGEFANGEN", "anfangen"),
        ("  zu   beginnen. ", "beginnen"),
        ("Haeuser", "Haus"),
        ("stellte sich ein", "einstellen"),
        ("turned on", "turn on"),
        ("to begin", "begin"),
        ("turn on the light", "turn on the light"),
        ("turned on lights", "turn on the light"),
        ("turn the light on", "turn on the light"),
        ("heavy rain", "heavy rain"),
        ("eine Entscheidung treffen", "eine Entscheidung treffen"),
        ("traf eine Entscheidung", "eine Entscheidung treffen"),
        ("schaltet das Licht ein", "das Licht einschalten"),
    ],
)
def test_terms_are_found_however_they_are_typed(demo, typed, lemma):
    assert demo.find(typed)[0].word == lemma


@pytest.mark.parametrize("typed", ["starker Regen", "des starken Regens"])
def test_german_adjectives_may_have_any_ending(demo, typed):
    assert demo.find(typed)[0].lemmas == ("Regen", "stark")


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [
        ("Häusern", "Haus"),
        ("schnellstem", "schnell"),
        ("aufgebaut", "aufbauen"),
        ("aufzubauen", "aufbauen"),
        ("bautest auf", "aufbauen"),
        ("aufgebauten", "aufbauen"),
        ("stopping", "stop"),
        ("decisions", "decision"),
        ("quickest", "quick"),
        ("turns on", "turn on"),
        ("made", None),
    ],
)
def test_rules_find_forms_that_no_source_has(db, typed, lemma):
    execute(db, "DELETE FROM form WHERE NOT is_lemma")
    with Thesaurus(db) as thesaurus:
        assert next((entry.word for entry in thesaurus.find(typed)), None) == lemma


def test_a_separated_form_is_made_from_the_base_verb(db):
    execute(
        db,
        """INSERT INTO word (id, lang, word, pos, frequency) VALUES (-1, 'de', 'biegen', 'VERB', 9);
        INSERT INTO word (id, lang, word, pos, frequency) VALUES (-2, 'de', 'umbiegen', 'VERB', 9);
        INSERT INTO form VALUES ('bog', -1, 9, 0), ('umbiegen', -2, 9, 1)""",
    )
    with Thesaurus(db) as thesaurus:
        assert [thesaurus.find(t)[0].word for t in ("bog um", "umbog")] == ["umbiegen"] * 2


def test_chinese_collocations_need_no_spaces(tmp_path):
    path = tmp_path / "zh.db"
    Builder(path, jobs=1).add(DATA / "sample.zh-en.tsv")
    with Thesaurus(path) as thesaurus:
        query = (
            "SELECT head, dependent FROM collocations WHERE lang = 'zh' AND text LIKE head || '%'"
        )
        head, dependent = thesaurus.sql(query).rows[0]
        for typed in head + dependent, f"{head}了{dependent}", f"{head} {dependent}":
            assert (head, dependent) in [entry.lemmas for entry in thesaurus.find(typed)]
        (listing,) = thesaurus.examples(head + dependent, pos=thesaurus.find(typed)[0].pos)
        sentence = listing.items[0].sentence
        assert {sentence.text[a:b] for a, b in sentence.highlights} == {head, dependent}


def test_typos_get_suggestions_and_prefixes_completions(demo):
    assert demo.lookup("anfagnen", suggest=True).suggestions[0] == "anfangen"
    assert "Entscheidung" in demo.suggest("Enscheidunk")
    assert demo.suggest("hevy rain") == ["heavy rain"]
    assert "make a decision" in demo.suggest("make a purple decision")
    assert "Entscheidung" in demo.complete("ENTSCH")
    assert demo.complete("entsch", lang="en") == []


@given(st.text(st.characters(), max_size=30) | st.text("aegnstzu -'的", max_size=12))
def test_any_text_gets_synonyms_or_a_reason(demo, term):
    answer = demo.lookup(term, suggest=True)
    assert bool(answer.synonyms) != bool(answer.reason)
    assert len(demo.complete(term)) <= 10


def test_empty_answers_say_why(demo):
    (rare,) = demo.sql(
        "SELECT word FROM words GROUP BY lower(word) HAVING sum(frequency) = 1"
    ).rows[-1]
    assert "too rare" in demo.lookup(rare).reason
    assert "not in this thesaurus" in demo.lookup("xyzzy").reason
    assert "only known as de VERB" in demo.lookup("anfangen", pos="adv").reason
    assert "its best has" in demo.lookup("anfangen", min_score=1).reason
    assert "not a known collocation" in demo.lookup("heavy decision").reason


def test_reasons_follow_the_sources(db, tmp_path):
    text = tmp_path / "notes.en"
    text.write_text("".join(f"We saw the giraffe on day {day}.\n" for day in range(5)))
    Builder(db, jobs=1).add(text, score=False)
    with Thesaurus(db) as thesaurus:
        assert "thesaurus score" in thesaurus.lookup("giraffe").reason
        Builder(db, jobs=1).score()
        assert "never translated" in thesaurus.lookup("giraffe").reason
        Builder(db, jobs=1).remove("sample")
        assert "no bilingual source" in thesaurus.lookup("giraffe").reason
        Builder(db, jobs=1).remove("notes")
        assert "no sources yet" in thesaurus.lookup("giraffe").reason


def test_collocations_name_the_pivot_that_they_lack(db):
    execute(db, "DELETE FROM collocation_synonym; UPDATE language SET collocations = 0")
    with Thesaurus(db) as thesaurus:
        assert (
            "no pivot language (de) has collocations"
            in thesaurus.lookup("heavy rain", pos="noun-adjective").reason
        )


@pytest.mark.parametrize(
    ("options", "fix"),
    [({"lang": "xx"}, "It has: de, en"), ({"pos": "thing"}, "noun"), ({"limit": -1}, "1 or more")],
)
def test_wrong_options_name_the_fix(demo, options, fix):
    with pytest.raises(ThesaurusError, match=fix):
        demo.lookup("anfangen", **options)


def test_lookups_see_only_committed_scores_and_never_block_a_writer(db):
    with Thesaurus(db) as thesaurus:
        before = thesaurus.lookup("anfangen")
        with connection.opened(db, print) as writer:
            writer.executescript("BEGIN IMMEDIATE; DELETE FROM synonym")
            assert thesaurus.lookup("anfangen") == before
            writer.execute("COMMIT")
            assert not thesaurus.lookup("anfangen").synonyms
    assert [path.name for path in db.parent.iterdir()] == [db.name]


def test_threads_share_a_thesaurus(demo):
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(demo.lookup, ["anfangen"] * 100))
    assert answers == [demo.lookup("anfangen")] * 100


def test_a_read_only_file_answers_and_refuses_decisions(db, monkeypatch):
    # Permissions would not stop root.
    connect = file.connect_unchecked
    monkeypatch.setattr(file, "connect_unchecked", lambda path, _: connect(path, "ro"))
    with Thesaurus(db) as thesaurus:
        with pytest.raises(ThesaurusError, match="read-only"):
            thesaurus.reject("anfangen", "beginnen")
        assert thesaurus.lookup("anfangen").synonyms[0].word == "beginnen"


def test_the_command_prints_tsv_and_keeps_notices_apart(demo_db):
    result = run("lookup", demo_db, "-n", 1, input="fing an\n\nxyzzy\nbeginnen\n")
    rows = [line.split("\t") for line in result.stdout.splitlines()]
    best = synonyms(demo_db, "beginnen")[0]
    assert [row[:6] for row in rows] == [
        ["fing an", "de", "anfangen", "VERB", "1", "beginnen"],
        ["beginnen", "de", "beginnen", "VERB", "1", best],
    ]
    advice = "For general knowledge: thesaurus enrich DB"
    assert (result.exit_code, result.stderr) == (0, f"'xyzzy' is not in this thesaurus. {advice}\n")


def test_the_command_prints_json(demo_db):
    known, unknown = json.loads(run("lookup", demo_db, "anfangen", "anfagen", "--json").stdout)
    assert known["readings"][0]["synonyms"][0]["word"] == "beginnen"
    assert unknown["suggestions"][0] == "anfangen"


@pytest.mark.parametrize("command", ["lookup word", "info", "shell", "accept a b"])
def test_reading_creates_no_file(tmp_path, command):
    name, *arguments = command.split()
    result = run(name, tmp_path / "missing.db", *arguments)
    assert result.exit_code == 1
    assert "does not exist" in result.stderr
    assert not list(tmp_path.iterdir())


def test_reading_loads_no_slow_library(db):
    script = (
        "import sys; from thesaurus.__main__ import main\n"
        "for name, *rest in ['lookup', 'anfangen', 'anfagen'], ['why', 'anfangen', 'beginnen'],"
        " ['accept', 'anfangen', 'loslegen'], ['info']:\n"
        "    main([name, sys.argv[1], *rest], standalone_mode=False)\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, db], text=True).splitlines()[-1]
    slow = {"numpy", "scipy", "spacy", "rich", "prompt_toolkit", "sqlite_utils", "rapidfuzz"}
    assert "thesaurus.query.thesaurus" in loaded.split()
    assert not slow & set(loaded.split())


def test_info_shows_unfinished_sources_and_plain_languages(db):
    execute(
        db,
        """UPDATE source SET annotators = '{"de": "plain", "en": "conllu"}';
        INSERT INTO source (id, name, kind, langs, sentences, sha256, added, annotators,
            given_links, state)
        VALUES (9, 'half', 'monolingual', 'de', 5, '', '', '{}', 0, 'staged')""",
    )
    result = run("info", db)
    assert "no parts of speech" in result.stdout
    assert "thesaurus remove DB half" in result.stderr
    info = json.loads(run("info", db, "--json").stdout)
    assert [source["ready"] for source in info["sources"]] == [True, False]
    assert [language["annotators"] for language in info["languages"]] == [["plain"], ["conllu"]]
    assert info["settings"]["min_frequency"] == 3


def test_a_shipped_file_says_what_it_cannot_answer(demo, tmp_path):
    demo.export(tmp_path / "slim.db", format="sqlite", title="Sample", licence="MIT")
    with Thesaurus(tmp_path / "slim.db") as shipped:
        assert shipped.lookup("fing an").synonyms[0].word == "beginnen"
        assert (shipped.info().title, shipped.info().licence) == ("Sample", "MIT")
        assert "shipped" in shipped.examples("anfangen")[0].reason
        assert "shipped" in shipped.why("anfangen", "beginnen").notes[0]
        with pytest.raises(ThesaurusError, match="shipped"):
            shipped.variants()


def test_completion_keeps_to_a_language_however_many_words_another_has(db):
    execute(
        db,
        """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 400)
        INSERT INTO word (id, lang, word, pos, frequency)
        SELECT -i, 'en', 'ent' || i, 'X', 99 FROM n;
        INSERT INTO form SELECT word, id, 99, 1 FROM word WHERE id < 0""",
    )
    with Thesaurus(db) as thesaurus:
        assert "Entscheidung" in thesaurus.complete("ent", lang="DE")


def test_expressions_are_found_in_forms_that_no_source_has(db):
    execute(
        db,
        """INSERT INTO word (id, lang, word, pos, frequency)
        VALUES (-1, 'en', 'take into account', 'VERB', 9),
            (-2, 'de', 'ins Mark treffen', 'VERB', 9);
        INSERT INTO form SELECT lower(word), id, 9, 1 FROM word WHERE id < 0;
        UPDATE sentence SET second = 'It begins with rain.' WHERE second LIKE '%beg%'""",
    )
    with Thesaurus(db) as thesaurus:
        typed = "took it into account", "traf ins Mark", "ins Mark getroffen", "begins with"
        assert [thesaurus.find(text)[0].word for text in typed] == [
            *("take into account", "ins Mark treffen", "ins Mark treffen", "begin")
        ]
        assert not thesaurus.find("begins under")
