"""Small tools that several test files share."""

import sqlite3
from contextlib import closing

from click.testing import CliRunner
from conftest import SAMPLE

from thesaurus.__main__ import main

PUBLIC = ("words", "translations", "synonyms", "collocations", "synonymous_collocations")
PAIRS = [line.split("\t") for line in SAMPLE.read_text("utf-8").splitlines()[1:]]


def query(path, sql, *parameters):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql, parameters).fetchall()


def public_rows(path):
    """Everything that the public SQL shows, but for the time at which a source was added."""
    rows = {view: sorted(query(path, f"SELECT * FROM {view}")) for view in PUBLIC}
    columns = "name, kind, langs, sentences, sha256"
    return rows | {"sources": sorted(query(path, f"SELECT {columns} FROM sources"))}


def synonyms(path, word):
    sql = "SELECT synonym FROM synonyms WHERE word = ? ORDER BY pos, rank"
    return [synonym for (synonym,) in query(path, sql, word)]


def write_pair(folder, name, pairs, langs=("de", "en")):
    paths = [folder / f"{name}.{lang}" for lang in langs]
    for side, path in enumerate(paths):
        path.write_text("".join(f"{pair[side]}\n" for pair in pairs), "utf-8")
    return paths


def run(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)


def execute(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
