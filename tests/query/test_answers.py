"""why, examples, translations, collocations, compare, variants and sql."""

import json

import pytest
from conftest import ROOT
from helpers import execute, run

from thesaurus import Thesaurus, ThesaurusError, commands

ARGUMENTS = {
    **dict.fromkeys(("lookup", "examples", "translations"), ("anfangen",)),
    **dict.fromkeys(("why", "accept", "reject", "forget"), ("anfangen", "beginnen")),
    **dict.fromkeys(("prefer", "forbid"), ("anfangen",)),
    "compare": ("make", "take"),
    "collocations": ("light",),
    "sql": ("SELECT name FROM sources",),
}
MENTIONED = {
    **dict.fromkeys(("info", "sources", "sql"), "sample"),
    **{"compare": "decision", "collocations": "light", "settings": "min_frequency"},
}


@pytest.fixture
def thesaurus(db):
    with Thesaurus(db) as opened:
        yield opened


def marked(sentence):
    return [sentence.text[start:end] for start, end in sentence.highlights]


@pytest.mark.parametrize("name", [c.name for c in commands.every() if c.name != "check"])
@pytest.mark.parametrize("as_json", [False, True])
def test_each_answer_is_a_command_and_a_method(thesaurus, name, as_json):
    thesaurus.accept("anfangen", "beginnen")
    result = run(name, thesaurus.path, *ARGUMENTS.get(name, ()), *["--json"] * as_json)
    assert result.exit_code == 0
    expected = MENTIONED.get(name, "anfangen")
    assert expected in (str(json.loads(result.stdout)) if as_json else result.stdout.split())
    assert callable(getattr(Thesaurus, name))
    assert f"`{name}" in (ROOT / "docs" / "lookup.md").read_text("utf-8")


def test_shares_follow_the_pivot_formula(thesaurus):
    execute(
        thesaurus.path,
        """DELETE FROM translation;
        WITH given (word, lang, translation, count, probability, back) AS (VALUES
            ('anfangen', 'en', 'start', 600, 750000, 1), ('beginnen', 'en', 'start', 1, 1, 200000),
            ('anfangen', 'en', 'begin', 200, 250000, 1), ('beginnen', 'en', 'begin', 1, 1, 900000),
            ('anfangen', 'zh', '开始', 200, 1000000, 1), ('beginnen', 'zh', '开始', 1, 1, 500000))
        INSERT INTO translation SELECT id, given.lang, translation, count, probability, back
        FROM given JOIN word USING (word) WHERE pos = 'VERB'""",
    )
    shares = {f.translation: f.share for f in thesaurus.why("anfangen", "beginnen").shared}
    # 0.75 * 0.2 * 0.8, 0.25 * 0.9 * 0.8 and 1 * 0.5 * 0.2, which add up to 0.4.
    assert shares == pytest.approx({"start": 0.3, "begin": 0.45, "开始": 0.25})


def test_why_shows_each_word_with_the_shared_translation(thesaurus):
    answer = thesaurus.why("fing an", "begonnen")
    best = answer.shared[0]
    assert (answer.rank, answer.notes) == (1, ())
    for entry, example in zip((answer.first, answer.second), best.examples, strict=True):
        assert example.source == "sample"
        assert thesaurus.find(" ".join(marked(example.sentence)))[0] == entry
        assert thesaurus.find(marked(example.translation)[0])[0].word == best.translation


def test_why_works_for_a_phrase_with_renderings_only(thesaurus):
    expected = thesaurus.why("anfangen", "beginnen").shared[0]
    execute(
        thesaurus.path,
        "DELETE FROM translation WHERE word_id IN (SELECT id FROM word WHERE word = 'beginnen')",
    )
    found = thesaurus.why("anfangen", "beginnen").shared[0]
    assert found.translation == expected.translation
    assert found.share == pytest.approx(expected.share, abs=0.05)


def test_why_is_honest_about_what_it_cannot_show(thesaurus):
    assert "not listed" in thesaurus.why("Haus", "Regen").notes[0]
    execute(thesaurus.path, "DELETE FROM translation; DELETE FROM rendering")
    assert "through a neighbour" in thesaurus.why("anfangen", "beginnen").notes[0]
    with pytest.raises(ThesaurusError, match="one language and part of speech"):
        thesaurus.why("anfangen", "decision")
    with pytest.raises(ThesaurusError, match="Did you mean: beginnen"):
        thesaurus.why("anfangen", "begxnnen")


def test_why_for_collocations(thesaurus):
    answer = thesaurus.why("make a decision", "took decisions", limit=None)
    assert sum(f.share for f in answer.shared) == pytest.approx(1)
    assert all(marked(example.translation) for example in answer.examples)
    assert [len(marked(example.sentence)) for example in answer.examples] == [2, 2]


def test_a_particle_is_marked_and_not_the_preposition_before_it(thesaurus):
    execute(thesaurus.path, "UPDATE sentence SET first = 'Er fing an der Ecke an, zu singen.'")
    (listing,) = thesaurus.examples("anfangen", limit=1)
    assert listing.items[0].sentence.highlights == ((3, 7), (20, 22))


def test_sentences_of_unfinished_sources_stay_hidden(thesaurus):
    execute(thesaurus.path, "UPDATE source SET state = 'staged'")
    assert not thesaurus.examples("anfangen")[0].items
    assert not thesaurus.examples("heavy rain")[0].items
    assert not thesaurus.why("anfangen", "beginnen").shared[0].examples


def test_translations_and_collocations_match_the_public_views(thesaurus):
    (listing,) = thesaurus.translations("anfangen", limit=None)
    view = thesaurus.sql(
        "SELECT translation, probability FROM translations WHERE word = 'anfangen'"
    )
    assert {(t.translation, t.probability) for t in listing.items} == set(view.rows)
    (listing,) = thesaurus.collocations("light", pos="noun", relation="verb-object", limit=None)
    view = thesaurus.sql(
        "SELECT head FROM collocations WHERE dependent = 'light' AND relation = 'verb-object'"
    )
    assert {(c.collocate,) for c in listing.items} == set(view.rows) >= {("turn on",)}


def test_compare_sorts_collocates_by_who_prefers_them(thesaurus):
    answer = thesaurus.compare("make", "take")
    assert "decision" in [contrast.collocate for contrast in answer.shared]
    answer, reverse = thesaurus.compare("turn on", "make"), thesaurus.compare("make", "turn on")
    assert "light" in [contrast.collocate for contrast in answer.first_prefers]
    assert "decision" in [contrast.collocate for contrast in answer.second_prefers]
    assert [c.collocate for c in answer.first_prefers] == [
        c.collocate for c in reverse.second_prefers
    ]


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM word",
        "UPDATE sqlite_master SET sql = ''",
        "CREATE TEMP TABLE t (x)",
        "PRAGMA user_version = 7",
        "COMMIT",
        "ATTACH '{folder}/new.db' AS new",
        "VACUUM INTO '{folder}/new.db'",
        "SELECT 1; DELETE FROM word",
        "SELEC 1",
    ],
)
def test_sql_only_reads(thesaurus, statement):
    before = thesaurus.path.read_bytes()
    with pytest.raises(ThesaurusError):
        thesaurus.sql(statement.format(folder=thesaurus.path.parent))
    assert [path.read_bytes() for path in thesaurus.path.parent.iterdir()] == [before]
    assert thesaurus.accept("anfangen", "beginnen").state == "accepted"


def test_sql_says_when_it_stops_early(thesaurus):
    answer = thesaurus.sql("SELECT value AS n, x'00ff' FROM json_each('[1, 2]')", limit=1)
    assert (answer.columns[0], answer.rows, answer.truncated) == ("n", ((1, "<2 bytes>"),), True)


@pytest.mark.parametrize("as_json", [False, True])
def test_printed_text_holds_no_controls_and_no_formula(db, as_json):
    execute(db, "UPDATE sentence SET first = '=SUM(1)' || char(27, 9, 10, 155, 8238) || 'x'")
    printed = run("examples", db, "anfangen", "-n", 1, *["--json"] * as_json).stdout
    assert not set(printed) & set("\x1b\x9b\u202e")
    if as_json:
        assert (
            json.loads(printed)[0]["items"][0]["sentence"]["text"] == "=SUM(1)\x1b\t\n\x9b\u202ex"
        )
    else:
        assert printed.split("\t")[4] == "'=SUM(1)     x"
