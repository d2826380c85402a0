"""tests/formats holds schema.sql as it was in each version of the format."""

import re
import sqlite3
from contextlib import closing

import pytest
from conftest import ROOT
from helpers import public_rows, query
from sqlite_utils import Migrations

from thesaurus.store import file, migrations


def structure(db):
    rows = db.execute("SELECT name, sql FROM sqlite_schema WHERE name NOT LIKE '%sqlite_%'")
    return {name: re.sub(r'--.*|[\s"]', "", sql) for name, sql in rows}


@pytest.mark.parametrize("version", range(1, file.VERSION + 1))
def test_every_format_migrates_to_schema_sql(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((ROOT / "tests" / "formats" / f"{version}.sql").read_text("utf-8"))
    with (
        closing(sqlite3.connect(":memory:")) as new,
        closing(file.connect(tmp_path / "old.db")) as old,
    ):
        new.executescript(file.schema())
        assert structure(old) == structure(new), "schema.sql changed: see store/migrations.py"
        for db in (old, new):
            assert db.execute("PRAGMA user_version").fetchone() == (file.VERSION,)


def test_a_migration_commits_whole_with_its_version(db, monkeypatch):
    steps, before = Migrations("test"), public_rows(db)
    for number in range(1, file.VERSION):
        steps(name=f"released {number}")(lambda _: pytest.fail("ran again"))

    @steps()
    def works(database):
        database.execute("CREATE TABLE added (x)")

    @steps()
    def fails(database):
        database.execute("DELETE FROM synonym")
        raise RuntimeError

    monkeypatch.setattr(migrations, "migrations", steps)
    monkeypatch.setattr(file, "VERSION", file.VERSION + 2)
    with pytest.raises(RuntimeError):
        file.connect(db)
    assert query(db, "PRAGMA user_version") == [(file.VERSION - 1,)]
    assert query(db, "SELECT * FROM added") == []
    assert public_rows(db) == before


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
