"""tests/formats holds files as each released version wrote them, from the bundled sample."""

import lzma
import re
import sqlite3
from contextlib import closing
from itertools import pairwise

import pytest
from conftest import ROOT
from helpers import PAIRS, execute, query, run, synonyms, write_pair

from thesaurus import Builder, Thesaurus
from thesaurus.store import file, migrations

RELEASED = sorted((ROOT / "tests" / "formats").glob("*.db.xz"))
every_file = pytest.mark.parametrize("old", RELEASED, indirect=True, ids=lambda path: path.stem)
working_files = pytest.mark.parametrize(
    "old",
    [path for path in RELEASED if "working" in path.name],
    indirect=True,
    ids=lambda p: p.stem,
)


@pytest.fixture
def old(request, tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(lzma.decompress(request.param.read_bytes()))
    return path


def structure(db):
    rows = db.execute("SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite_%'")
    return {
        name: db.execute(f"PRAGMA table_info({name})").fetchall() if kind == "table" else sql
        for kind, name, sql in rows.fetchall()
    }


def contents(path):
    names = query(path, "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')")
    return {name: query(path, f"SELECT * FROM {name}") for (name,) in names}


@every_file
def test_reading_leaves_an_old_file_as_it_is(old, tmp_path):
    before = old.read_bytes()
    old.chmod(0o444)
    with Thesaurus(old) as thesaurus:
        found = [synonym.word for synonym in thesaurus.lookup("fing an").synonyms]
        assert found[:2] == ["loslegen", "beginnen"] and "starten" not in found
        assert len(thesaurus.decisions()) == 3
        assert thesaurus.info().settings["synonyms"] == 12
        assert thesaurus.why("anfangen", "beginnen").shared
        assert thesaurus.examples("anfangen")[0].items
        assert thesaurus.export(tmp_path / "shipped.db").written
    assert synonyms(tmp_path / "shipped.db", "anfangen")[:2] == found[:2]
    assert old.read_bytes() == before


@every_file
def test_a_migration_gives_the_current_format_and_keeps_every_row(old):
    before = contents(old)
    with closing(file.connect(old)) as db, closing(sqlite3.connect(":memory:")) as new:
        with file.transaction(db):
            pass
        new.executescript(file.schema())
        assert structure(db) == structure(new)
        for each in db, new:
            assert each.execute("PRAGMA user_version").fetchone() == (file.VERSION,)
    after = contents(old)
    for name, rows in before.items():
        assert len(after[name]) == len(rows)
        assert {row[: len(rows[0])] for row in after[name]} == set(rows), name


@every_file
def test_a_migration_that_fails_changes_nothing(old, monkeypatch):
    before, migrate = old.read_bytes(), migrations.migrate

    def fail(*arguments):
        migrate(*arguments)
        raise RuntimeError

    monkeypatch.setattr(migrations, "migrate", fail)
    with Thesaurus(old) as thesaurus:
        with pytest.raises(RuntimeError):
            thesaurus.accept("Haus", "Bude")
        assert thesaurus.lookup("anfangen").synonyms
    assert old.read_bytes() == before


@working_files
def test_an_old_file_is_built_on_while_it_is_being_read(old, tmp_path):
    more = [(f"Heute: {de}", f"Today: {en}") for de, en in PAIRS[:20]]
    with Thesaurus(old) as reader:
        decisions = [(d.first.key, d.state) for d in reader.decisions()]
        Builder(old, jobs=1).add(*write_pair(tmp_path, "more", more))
        assert {source.name for source in reader.sources()} == {"sample", "glossary", "more"}
        assert [(d.first.key, d.state) for d in reader.decisions()] == decisions
    Builder(old, jobs=1).rebuild()
    Builder(old, jobs=1).remove("more")
    assert synonyms(old, "anfangen")[:2] == ["loslegen", "beginnen"]
    assert "gold.tsv" in run("eval", old, "--runs").stdout


def test_settings_that_this_version_does_not_know_are_ignored(db):
    stored = '{"future": 1, "method": "future", "synonyms": 5}'
    execute(db, f"REPLACE INTO about VALUES ('settings', '{stored}')")
    assert "synonyms=5" in run("info", db).stdout
    Builder(db, jobs=1).score()
    assert query(db, "SELECT max(rank) FROM synonyms") == [(5,)]


@pytest.mark.parametrize(
    "sql",
    [
        "words WHERE lang = 'de' AND word = 'Haus'",
        "translations WHERE lang = 'de' AND word = 'Haus'",
        "synonyms WHERE word = 'Haus' ORDER BY rank",
        "collocations WHERE lang = 'de' AND dependent = 'Haus'",
        "synonymous_collocations WHERE lang = 'de' AND head = 'bauen' AND dependent = 'Haus'",
    ],
)
def test_the_public_views_go_through_indexes(demo_db, sql):
    plan = [step for *_, step in query(demo_db, f"EXPLAIN QUERY PLAN SELECT * FROM {sql}")]
    assert not [step for step in plan if re.match(r"SCAN (?!synonym)", step)]


@working_files
def test_a_refused_or_idle_command_migrates_nothing(old, tmp_path):
    before, shifted = old.read_bytes(), [(a[0], b[1]) for a, b in pairwise(PAIRS)]
    write_pair(tmp_path, "fine", PAIRS[:3])
    recipe = '[[sources]]\nfiles = "fine.de"\n[[sources]]\nfiles = ["shifted.de", "shifted.en"]'
    (tmp_path / "r.toml").write_text(recipe)
    assert "Nothing to add" in run("add", old, *write_pair(tmp_path, "same", PAIRS)).stdout
    for arguments in (
        ["add", old, *write_pair(tmp_path, "shifted", shifted)],
        ["build", tmp_path / "r.toml", old],
        ["score", old, "--set", "pivots=fr"],
        ["rebuild", old, "--set", "contexts=nothing"],
        ["remove", old, "nothing"],
        ["tune", old, tmp_path / "missing.tsv"],
    ):
        assert run(*arguments).exit_code == 1
        assert old.read_bytes() == before, arguments


@working_files
def test_an_old_files_segments_count_once(old, tmp_path):
    more = [*PAIRS, ("Das Zebra schläft.", "The zebra is sleeping.")]
    assert Builder(old, jobs=1).add(*write_pair(tmp_path, "more", more)).new == 1
    assert query(old, "SELECT count(*) FROM sentence WHERE NOT repeated") == [(len(more),)]
