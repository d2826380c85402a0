import json
from inspect import signature

import pytest
from click.testing import CliRunner
from exporting import FILES, add_source, decide, jsonl_rows, query, set_synonyms, tsv_rows, write

from thesaurus import ThesaurusError
from thesaurus.__main__ import main
from thesaurus.cli.export import command
from thesaurus.exporters import Options, export

SOFA = {"couch": 0.9, "bench": 0.8, "settee": 0.6, "seat": 0.4, "divan": 0.1}
PAIRS = "SELECT lang, word, pos, synonym, score, rank, sense FROM synonyms"
COLLOCATION_PAIRS = "SELECT * FROM synonymous_collocations"


@pytest.fixture
def sofa(db):
    """A file in which every filter and both kinds of decision have something to act on."""
    frequencies = {"sofa": 50, "couch": 2, "bench": 50, "settee": 50, "seat": 50, "divan": 1}
    set_synonyms(db, "sofa", SOFA, frequencies=frequencies)
    decide(db, False, ("sofa", "bench"), lang="en", pos="NOUN")
    decide(db, True, ("sofa", "divan"), ("sofa", "davenport"), lang="en", pos="NOUN")
    decide(db, False, (("fix", "problem"), ("solve", "problem")), lang="en", pos="verb-object")
    decide(db, True, (("fix", "problem"), ("crack", "problem")), lang="en", pos="verb-object")
    add_source(db, 9, "shop")
    for word in ("sofa", "seat", "divan"):
        query(db, "INSERT INTO usage VALUES (9, 'en', ?, 'NOUN', 1, '')", word)
    return db


def assert_rows_are_the_views(rows, db):
    for view, sql, columns in (
        ([r for r in rows if "head" not in r], PAIRS, "lang word pos synonym score rank sense"),
        (
            [r for r in rows if "head" in r],
            COLLOCATION_PAIRS,
            "lang relation head dependent synonym_head synonym_dependent score rank",
        ),
    ):
        assert sorted(tuple(r[c] for c in columns.split()) for r in view) == sorted(query(db, sql))


def test_unfiltered_tables_are_the_public_views(sofa, tmp_path):
    export(sofa, tmp_path / "out.jsonl")
    export(sofa, tmp_path / "out.tsv")
    rows = jsonl_rows(tmp_path / "out.jsonl")
    assert_rows_are_the_views(rows, sofa)
    cells = [{k: v for k, v in row.items() if v} for row in tsv_rows(tmp_path / "out.tsv")]
    assert cells == [
        {k: str(int(v) if k == "accepted" else v) for k, v in row.items()} for row in rows
    ]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, "divan davenport couch settee seat"),
        ({"min_score": 0.6}, "divan davenport couch settee"),
        ({"min_frequency": 10}, "divan davenport settee seat"),
        ({"min_frequency": 51}, "divan davenport"),
        ({"top": 1}, "divan davenport"),
        ({"top": 3}, "divan davenport couch"),
        ({"top": 3, "min_frequency": 10}, "divan davenport settee"),
        ({"source": "shop"}, "divan seat"),
        ({"accepted_only": True}, "divan davenport"),
        ({"lang": "EN", "pos": ["noun", "ADJ"], "kind": "words", "top": 2}, "divan davenport"),
        ({"lang": "de"}, ""),
        ({"pos": "VERB"}, ""),
        ({"kind": "collocations"}, ""),
    ],
)
def test_filters_are_the_same_in_a_table_and_a_shipped_file(sofa, tmp_path, filters, expected):
    done = export(sofa, tmp_path / "out.jsonl", **filters)
    rows = jsonl_rows(tmp_path / "out.jsonl")
    found = [(row["rank"], row["synonym"]) for row in rows if row["word"] == "sofa"]
    assert found == list(enumerate(expected.split(), 1))
    assert export(sofa, tmp_path / "out.db", **filters).written == done.written == len(rows)
    assert_rows_are_the_views(rows, tmp_path / "out.db")


def test_collocations_have_their_own_minimum_score(sofa, tmp_path):
    export(sofa, tmp_path / "out.jsonl", lang="en", min_score=0.6, min_collocation_score=1)
    rows = jsonl_rows(tmp_path / "out.jsonl")
    assert {r["word"] for r in rows if "head" in r} == {"fix a problem", "crack problem"}
    assert "settee" in {row["synonym"] for row in rows}


@pytest.mark.parametrize("name", FILES)
def test_empty_export_says_why(demo_db, tmp_path, name):
    done = write(demo_db, tmp_path / name, accepted_only=True)
    assert done.written == 0
    assert "No accepted pair" in str(done)
    assert all(path.stat().st_size or name == "out.jsonl" for path in done.files)


@pytest.mark.parametrize(
    ("change", "filters", "cause"),
    [
        ("DELETE FROM synonym", {"min_score": 0.5}, "no synonyms at all"),
        ("UPDATE synonym SET score = 100000", {"min_score": 0.5}, "--min-score below 0.5"),
        ("UPDATE word SET background = 1", {"min_score": 0.5}, "Give --background"),
        ("UPDATE word SET frequency = 2", {"min_score": 0.5, "min_frequency": 3}, "--min-freq"),
        ("UPDATE word SET lang = 'de', word = id", {"min_score": 0.5, "lang": "en"}, "--lang"),
        ("SELECT 1", {"min_score": 0.5, "kind": "collocations"}, "change --kind"),
        ("SELECT 1", {"min_score": 1, "min_frequency": 10_000}, "filters together"),
    ],
)
def test_empty_export_names_the_real_cause(db, tmp_path, change, filters, cause):
    query(db, "DELETE FROM collocation_synonym")
    query(db, change)
    (notice,) = export(db, tmp_path / "out.tsv", **filters).notices
    assert cause in notice


def test_options_are_the_same_in_python_and_on_the_command_line():
    keywords = [*signature(export).parameters][2:]
    assert keywords == [*Options.__annotations__]
    assert set(keywords) == {option.name for option in command.params[2:]}


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out.foo", {}, "Give --format as one of: sqlite, tsv"),
        ("out.tsv", {"format": "xls"}, "no format 'xls'"),
        ("out.idx", {"format": "mythes"}, "out.dat"),
        ("out.tsv", {"lang": "fr"}, "no language 'fr'. Choose from: de, en"),
        ("out.tsv", {"pos": "thing"}, "Choose from: NOUN, VERB"),
        ("out.tsv", {"kind": "phrases"}, "Choose from: words, collocations"),
        ("out.tsv", {"source": "nowhere"}, "Choose from: sample"),
        ("out.tsv", {"min_score": 60}, "from 0 to 1"),
        ("out.tsv", {"min_score": float("nan")}, "from 0 to 1"),
        ("out.tsv", {"top": 0}, "--top must be"),
        ("out.tsv", {"min_frequency": 10**30}, "--min-frequency must be"),
        ("out.tsv", {"examples": 2}, "--examples is only for sqlite, tbx, xlsx"),
        ("out.tbx", {"title": "two\nlines"}, "--title must be one line"),
        ("out.ttl", {"base_uri": "my words"}, "not a URI"),
        ("missing/out.tsv", {}, "no such folder"),
    ],
)
def test_mistakes_name_the_fix_and_write_nothing(demo_db, tmp_path, name, options, message):
    with pytest.raises(ThesaurusError, match=message):
        export(demo_db, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_command_prints_rows_to_stdout_and_notices_to_stderr(db):
    query(db, "REPLACE INTO about VALUES ('settings', ?)", json.dumps({"method": "pivot"}))
    decide(db, True, ("anfangen", "=SUM(1)"))
    result = CliRunner().invoke(main, ["export", str(db), "-", "--format", "tsv", "--lang", "de"])
    assert result.exit_code == 0
    assert result.stdout.startswith("lang\tword\t")
    assert "\nde\tanfangen\tVERB\tbeginnen\t" in result.stdout
    assert "\tanfangen\tVERB\t'=SUM(1)\t" in result.stdout
    assert "method pivot, whose scores are not probabilities" in result.stderr
