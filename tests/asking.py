"""For the tests of the reading commands."""

import sqlite3
from contextlib import closing

from click.testing import CliRunner

from thesaurus.cli import main


def run(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)


def execute(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
