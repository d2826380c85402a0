"""The examples in docs/sql.md and docs/exports.md, run as they are printed."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from conftest import ROOT, require
from exporting import CONSUMERS, query, run

from thesaurus.__main__ import main
from thesaurus.exporters import export

SQL_PAGE, EXPORTS_PAGE = (
    (ROOT / "docs" / name).read_text("utf-8") for name in ("sql.md", "exports.md")
)
# For each section of docs/sql.md: the program that it needs, and a pattern for what it prints.
SECTIONS = {
    "The sqlite3 program": ("sqlite3", r"(?m)^beginnen\|0\.\d"),
    "Translations": ("sqlite3", r"(?m)^begin\|0\.\d"),
    "Collocations": ("sqlite3", r"(?s)make a decision\|\d.*take\|decision\|0\.\d"),
    "Datasette": ("datasette", r'"synonym": "beginnen"'),
    "Node": ("node", r"'beginnen'"),
    "FTS5 query expansion": ("sqlite3", r"\AThe meeting started late\n\Z"),
}
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def blocks(text, language=r"\w+"):
    return re.findall(rf"(?ms)^```({language})\n(.*?)^```", text)


EXAMPLES = [
    pytest.param(section.partition("\n")[0], *block, id=section.partition("\n")[0])
    for section in SQL_PAGE.split("\n## ")
    for block in blocks(section)
]


@pytest.fixture(scope="module")
def shipped(demo_db, tmp_path_factory):
    return export(demo_db, tmp_path_factory.mktemp("docs") / "shipped.db").files[0]


@pytest.mark.parametrize(("section", "language", "code"), EXAMPLES)
def test_sql_example(shipped, section, language, code):
    program, expected = SECTIONS[section]
    modules = CONSUMERS / "node_modules"
    require(shutil.which(program, path=PATH), f"{program} (.ci/install-consumers)")
    require(program != "node" or modules.is_dir(), "better-sqlite3 (.ci/install-consumers)")
    command = {"sh": ["sh", "-e"], "sql": ["sqlite3", "-bail", "shipped.db"], "js": ["node"]}
    environment = os.environ | {"PATH": PATH, "NODE_PATH": str(modules)}
    printed = run(*command[language], stdin=code, cwd=shipped.parent, env=environment)
    assert re.search(expected, printed), printed


def test_every_public_view_is_listed_with_its_columns(shipped):
    views = query(shipped, "SELECT name FROM sqlite_schema WHERE type = 'view' AND name LIKE '%s'")
    rows = [re.findall(r"`(\w+)`", row) for row in re.findall(r"(?m)^\| `.*", SQL_PAGE)]
    assert {name: columns for name, *columns in rows} == {
        view: [name for (name,) in query(shipped, "SELECT name FROM pragma_table_info(?)", view)]
        for (view,) in views
    }


@pytest.mark.parametrize(
    ("view", "column"),
    [
        ("words", "word"),
        ("translations", "word"),
        ("synonyms", "word"),
        ("collocations", "head"),
        ("collocations", "dependent"),
        ("synonymous_collocations", "head"),
    ],
)
@pytest.mark.parametrize("more", ["", "AND lang = 'de'"])
def test_views_use_indexes(shipped, view, column, more):
    plan = query(shipped, f"EXPLAIN QUERY PLAN SELECT * FROM {view} WHERE {column} = 'x' {more}")
    steps = [step for *_, step in plan]
    assert any(step.startswith("SEARCH") for step in steps)
    assert not [
        s for s in steps if "AUTOMATIC" in s or (s.startswith("SCAN") and s != f"SCAN {view}")
    ]


def test_export_examples_run(demo_db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(demo_db, "my.db")
    for line in "".join(code for _, code in blocks(EXPORTS_PAGE, "sh")).splitlines():
        result = CliRunner().invoke(main, shlex.split(line)[1:])
        assert result.exit_code == 0, result.output
    ((_, code),) = blocks(EXPORTS_PAGE, "python")
    exec(code, {})
    assert "\tbeginnen\t" in Path("verbs.tsv").read_text("utf-8")
