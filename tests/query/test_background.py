"""How answers show background knowledge, names, senses and the state of the file."""

import json

import pytest
from helpers import execute, run

from thesaurus import Builder, Thesaurus
from thesaurus.commands.screen import Screen
from thesaurus.commands.synonyms import COMMANDS
from thesaurus.data.entries import Grounds

ANFANGEN = "(SELECT id FROM word WHERE word = 'anfangen' AND pos = 'VERB')"


@pytest.fixture
def enriched(db):
    """The rows that enrichment leaves: its sources, a word that only they have, and an opposite."""
    grounds = int(Grounds.DICTIONARIES | Grounds.ENCODER)
    execute(
        db,
        f"""INSERT INTO source (name, kind, langs, sentences, sha256, added, annotators,
            given_links, state, background, licence)
        SELECT 'de-' || value, 'dictionary', 'de,' || value, 5, '', '', '{{}}', 0, 'ready', 1, 'CC0'
        FROM json_each('["fi", "pl", "sv"]');
        INSERT INTO word (id, lang, word, pos, frequency, background)
        VALUES (-1, 'de', 'ansetzen', 'VERB', 0, 1);
        INSERT INTO form VALUES ('ansetzen', -1, 0, 1);
        DELETE FROM synonym WHERE word_id = {ANFANGEN} AND rank > 1;
        INSERT INTO synonym (word_id, rank, synonym_id, score, sense, support, grounds)
        VALUES ({ANFANGEN}, 2, -1, 300000, 1, 0, {grounds}), (-1, 1, {ANFANGEN}, 300000, 1, 0, 4);
        INSERT INTO opposite VALUES ({ANFANGEN}, 'aufhören')""",
    )
    with Thesaurus(db) as thesaurus:
        yield thesaurus


def test_background_words_are_marked_and_can_be_looked_up(enriched):
    assert [s.background for s in enriched.lookup("anfangen").synonyms] == [False, True]
    [reading] = enriched.lookup("ansetzen").readings
    assert (reading.background, reading.synonyms[0].background) == (True, False)
    result = run("lookup", enriched.path, "anfangen")
    assert [line.split("\t")[11] for line in result.stdout.splitlines()] == ["", "background"]
    assert "aufhören" not in result.stdout
    assert result.stderr == "Opposites of anfangen: aufhören\n"


def test_why_names_the_knowledge_and_invents_nothing(enriched):
    answer = enriched.why("anfangen", "ansetzen")
    assert (answer.grounds, answer.shared, answer.examples) == (("dictionaries", "encoder"), (), ())
    assert "general dictionaries; the encoder" in answer.notes[0]
    assert "neighbour" not in " ".join(answer.notes)


def test_background_text_is_never_quoted(db):
    execute(
        db,
        """UPDATE source SET background = 1;
        INSERT INTO source (name, kind, langs, sentences, sha256, added, annotators, given_links,
            state) VALUES ('own', 'parallel', 'de,en', 0, '', '', '{}', 0, 'ready')""",
    )
    with Thesaurus(db) as thesaurus:
        assert not thesaurus.examples("anfangen", limit=0)[0].items
        assert not thesaurus.why("anfangen", "beginnen").shared[0].examples
        assert not thesaurus.variants()


def test_info_sums_the_parts_up_and_sources_lists_them(enriched):
    shown = run("info", enriched.path).stdout
    assert "dictionary\tCC0\t15\tde-fi, de-pl, de-sv\n" in shown
    assert [language.lang for language in enriched.info().languages] == ["de", "en"]
    assert "MIT" in shown  # the models' licence
    assert run("sources", enriched.path).stdout.count("\tbackground\tCC0\n") == 3
    assert "It has: de, en." in run("lookup", enriched.path, "talo", "--lang", "fi").stderr


def test_only_a_file_without_general_knowledge_is_told_to_get_it(enriched, demo_db):
    assert "thesaurus enrich" not in enriched.lookup("xyzzy").reason
    with Thesaurus(demo_db) as plain:
        (rare,) = plain.sql("SELECT word FROM words WHERE frequency = 1 AND pos = 'NOUN'").rows[-1]
        assert "thesaurus enrich" in plain.lookup(rare).reason


def test_info_says_when_a_file_is_tuned_or_would_gain_from_newer_rules(db):
    def said():
        result = run("info", db)
        return "tuned" in result.stdout, "reannotate" in result.stderr

    assert said() == (False, False)
    execute(
        db, """UPDATE source SET rules = '{"de": 0}'; REPLACE INTO about VALUES ('ranker', '[1]')"""
    )
    assert said() == (True, True)


def test_a_sense_shows_its_label_and_example(db):
    execute(
        db,
        f"""UPDATE sense SET label = 'loslegen' || char(9) || 'Start', example = (
            SELECT id FROM sentence WHERE first LIKE '%wo ich anfangen soll%'
        ) WHERE word_id = {ANFANGEN} AND sense = 1""",
    )
    with Thesaurus(db) as thesaurus:
        [table] = COMMANDS[0].view([thesaurus.lookup("anfangen", limit=1)])
    lines = list(Screen(80).table(table))
    assert lines[2:4] == [" loslegen, Start", " “Ich weiß nicht, wo ich anfangen soll.”"]


def test_a_name_is_said_to_be_one(db, tmp_path):
    text = tmp_path / "notes.en"
    text.write_text("".join(f"We will meet {n} guests on Monday.\n" for n in range(2, 6)))
    Builder(db, jobs=1).add(text)
    [answer] = json.loads(run("lookup", db, "monday", "--json").stdout)
    assert "'monday' is a name" in answer["reason"]
