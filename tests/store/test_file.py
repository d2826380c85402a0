"""Opening files: damaged ones, odd paths, and those that others are using."""

import sqlite3
import threading
import time
from contextlib import closing
from pathlib import PureWindowsPath

import pytest
from helpers import PAIRS, execute, run, write_pair

from thesaurus import Builder, Thesaurus, ThesaurusError
from thesaurus.store import file


@pytest.mark.parametrize(
    ("damage", "commands"),
    [
        ("UPDATE about SET value = '{' WHERE key = 'settings'", ["info", "score"]),
        ("UPDATE about SET value = '[1]' WHERE key = 'settings'", ["info", "score"]),
        ("UPDATE source SET annotators = 'x'", ["info", "score"]),
        ("DROP TABLE source", ["info", "score"]),
        ("DROP TABLE synonym", ["lookup anfangen", "score"]),
        ("UPDATE tally SET data = substr(data, 1, 40)", ["score"]),
        ("UPDATE shard SET first = zeroblob(9)", ["rebuild --jobs 1"]),
    ],
)
def test_damage_gets_a_message(db, damage, commands):
    execute(db, damage)
    for name, *arguments in map(str.split, commands):
        assert "damaged" in run(name, db, *arguments).stderr


def test_a_loop_of_links_gets_a_message(tmp_path):
    (loop := tmp_path / "loop").symlink_to(loop)
    files = write_pair(tmp_path, "a", PAIRS[:2])
    for arguments in ("info", loop), ("add", loop, *files), ("add", loop / "a.db", *files):
        assert "loop of symbolic links" in run(*arguments).stderr


def test_a_new_thesaurus_spares_files_of_similar_names(tmp_path):
    files = write_pair(tmp_path, "a", PAIRS[:2])
    neighbours = [tmp_path / f"thes-{end}" for end in ("new", "lock", "journal")]
    for path in neighbours:
        path.write_text("Dear diary")
    assert "thes-journal" in run("add", tmp_path / "thes", *files).stderr
    neighbours[2] = neighbours[2].rename(tmp_path / "diary")
    assert run("add", tmp_path / "thes", *files, "--jobs", 1).exit_code == 0
    assert {path.read_text() for path in neighbours} == {"Dear diary"}


def test_windows_paths_become_uris_without_a_host():
    assert file.uri(PureWindowsPath(r"\\server\share\a b.db")) == "file:////server/share/a%20b.db"
    assert file.uri(PureWindowsPath(r"C:\a.db")) == "file:///C:/a.db"


def test_an_old_sqlite_is_named(db, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(ThesaurusError, match=r"needs 3\.\d+ or later"):
        Thesaurus(db)


@pytest.mark.parametrize("writer", ["build", "decision"])
def test_a_waiting_writer_lets_lookups_through(db, writer):
    def write():
        if writer == "build":
            return Builder(db, jobs=1).score(synonyms=1)
        with Thesaurus(db) as thesaurus:
            return thesaurus.reject("anfangen", "beginnen")

    def synonyms():
        with closing(sqlite3.connect(db, timeout=1)) as reader:
            return reader.execute("SELECT * FROM synonyms WHERE word = 'anfangen'").fetchall()

    before, thread = synonyms(), threading.Thread(target=write)
    with closing(sqlite3.connect(db)) as slow:
        slow.executescript("BEGIN; SELECT count(*) FROM word")
        thread.start()
        for _ in range(15):
            time.sleep(0.1)
            assert synonyms() == before
        assert thread.is_alive()
    thread.join()
    assert len(synonyms()) < len(before)
