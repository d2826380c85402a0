"""Exports are repeatable, stream, and appear whole or not at all."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest
from exporting import FILES, query, run, write

from thesaurus import Thesaurus, ThesaurusError
from thesaurus.exporters import export
from thesaurus.store.export.pairs import Pairs

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")
OLD = b"an earlier export"


@pytest.fixture
def folder(tmp_path):
    """Holds an earlier export in every format."""
    (tmp_path / "exports").mkdir()
    for name in (*FILES, "out.idx"):
        (tmp_path / "exports" / name).write_bytes(OLD)
    return tmp_path / "exports"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_untouched(folder):
    assert contents(folder) == dict.fromkeys((*FILES, "out.idx"), OLD)


def midway(monkeypatch, action):
    entries = Pairs.rows

    def interrupted(*arguments):
        for i, entry in enumerate(entries(*arguments)):
            if i == 20:
                action()
            yield entry

    monkeypatch.setattr(Pairs, "rows", interrupted)


def test_same_file_gives_same_bytes_without_the_build_libraries(demo_db, tmp_path):
    script = f"""if True:
        import sys
        from thesaurus.exporters import export
        for name in {list(FILES)}:
            export(sys.argv[1], name, format="solr" if name == "out.txt" else None, min_score=0)
        export(sys.argv[1], "examples.db", examples=2)
        print(*{{"numpy", "scipy", "spacy", "numba", "sklearn"}} & sys.modules.keys())"""
    for seed in "12":
        (tmp_path / seed).mkdir()
        copy = shutil.copy(demo_db, tmp_path / f"copy{seed}.db")
        environment = os.environ | {"PYTHONHASHSEED": seed}
        assert run(sys.executable, "-c", script, copy, cwd=tmp_path / seed, env=environment) == "\n"
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


@pytest.mark.parametrize(
    "name", ["out.sqlite", "out.tsv", "out.jsonl", "out.ttl", "out.txt", "out.dat", "out.tbx"]
)
def test_pairs_are_not_held_in_memory(db, tmp_path, name):
    write(db, tmp_path / name)  # so that imports are not counted
    query(db, "DELETE FROM synonym")
    query(
        db,
        """INSERT INTO synonym SELECT a.id, b.id - a.id, b.id, 500000, 1, 1, 1 FROM word a
        JOIN word b ON b.id BETWEEN a.id + 1 AND a.id + 60 WHERE a.id < 500""",
    )
    tracemalloc.start()
    try:
        done = write(db, tmp_path / name, min_score=0)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert done.written > 10_000
    assert peak < 40 * done.written  # a pair as a Python object takes well over 100 bytes


@pytest.mark.parametrize("name", ["out.sqlite", "out.ttl"])
def test_export_shows_the_file_at_one_moment(db, tmp_path, monkeypatch, name):
    query(db, "PRAGMA journal_mode = WAL")
    write(db, tmp_path / name, min_score=0)
    before = (tmp_path / name).read_bytes()
    midway(monkeypatch, lambda: [query(db, f"DELETE FROM {t}") for t in ("synonym", "sense")])
    write(db, tmp_path / name, min_score=0)
    assert query(db, "SELECT * FROM synonym") == []
    assert (tmp_path / name).read_bytes() == before


@pytest.mark.parametrize("name", FILES)
def test_interrupt_changes_nothing(demo_db, folder, monkeypatch, name):
    midway(monkeypatch, lambda: signal.default_int_handler(signal.SIGINT, None))
    with pytest.raises(KeyboardInterrupt):
        write(demo_db, folder / name, min_score=0, force=True)
    assert_untouched(folder)


@posix
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL"])
def test_killed_export_harms_nothing(demo_db, folder, stop):
    script = f"""if True:
        import os, signal
        from thesaurus.__main__ import main
        os.fsync = lambda _: signal.raise_signal(signal.{stop})
        main()"""
    command = [sys.executable, "-c", script, "export", demo_db, folder / "out.tsv", "--force"]
    assert subprocess.run(command, capture_output=True, check=False).returncode < 0
    assert_untouched(folder)


@posix
def test_full_disk_changes_nothing(demo_db, folder):
    # A limit on the size of files makes writes fail as a full disk does.
    script = f"""if True:
        import resource, sys
        from thesaurus import ThesaurusError
        from thesaurus.exporters import export
        for name, size in [("out.sqlite", 200_000), *((name, 2000) for name in {list(FILES)})]:
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
            try:
                export(sys.argv[1], name, format="solr" if name == "out.txt" else None, min_score=0)
            except ThesaurusError as error:
                print(error)"""
    messages = run(sys.executable, "-B", "-c", script, demo_db, cwd=folder).splitlines()
    names = [message.split(":")[0].removeprefix("Could not write ") for message in messages]
    assert names == ["out.sqlite", *FILES]
    assert_untouched(folder)


def test_index_is_put_back_if_the_data_file_cannot_move(demo_db, folder, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "replace", refuse)
    for name in ("out.dat", "new.dat"):
        with pytest.raises(ThesaurusError, match="Permission denied"):
            export(demo_db, folder / name, force=True)
    assert_untouched(folder)


@pytest.mark.parametrize("name", FILES)
def test_only_an_unchanged_export_is_replaced(demo_db, folder, name):
    out = folder / name
    with pytest.raises(ThesaurusError, match="--force"):
        write(demo_db, out)
    assert_untouched(folder)
    write(demo_db, out, force=True)
    write(demo_db, out, lang="de")
    out.write_bytes(edited := out.read_bytes() + b"\n")
    with pytest.raises(ThesaurusError, match="changed since"):
        write(demo_db, out, lang="de")
    assert out.read_bytes() == edited


def test_decisions_made_in_a_shipped_file_keep_it(db, tmp_path):
    out = tmp_path / "out.db"
    with Thesaurus(db) as working:
        working.reject("Auto", "Wagen")
        export(db, out)
        working.undo()
    with Thesaurus(out) as shipped:
        assert shipped.lookup("anfangen").synonyms
    export(db, out)
    with Thesaurus(out) as shipped:
        shipped.accept("anfangen", "loslegen")
    with pytest.raises(ThesaurusError, match=r"holds decisions .* --save"):
        export(db, out)
    assert query(out, "SELECT count(*) FROM word_decision") == [(2,)]
    export(db, out, force=True)
    assert query(out, "SELECT count(*) FROM word_decision") == [(0,)]


def test_unwritable_paths_are_refused(demo_db, folder):
    for out, message in [
        (folder, "is a folder"),
        (folder / "out.tsv" / "below", "no such folder"),
        (folder / ("long" * 100), "Could not write"),
    ]:
        with pytest.raises(ThesaurusError, match=message):
            export(demo_db, out, format="tsv")
    assert_untouched(folder)


@posix
def test_no_working_thesaurus_is_replaced(db, tmp_path):
    before = db.read_bytes()
    other = Path(shutil.copy(db, tmp_path / "other.db"))
    (tmp_path / "link.db").symlink_to(db)
    (tmp_path / "th.idx").hardlink_to(db)
    for name in (db.name, "link.db", "th.dat", f"{db.name}-wal"):
        with pytest.raises(ThesaurusError, match="is a file that this command reads"):
            export(db, tmp_path / name, format="mythes")
    with pytest.raises(ThesaurusError, match="is a working thesaurus"):
        export(db, other, force=True)
    assert db.read_bytes() == other.read_bytes() == before


@posix
def test_replacing_keeps_links_and_permissions_and_spares_open_databases(demo_db, folder):
    (folder / "out.tsv").chmod(0o640)
    (folder / "link.tsv").symlink_to("out.tsv")
    export(demo_db, folder / "link.tsv", force=True)
    assert (folder / "link.tsv").is_symlink()
    assert (folder / "out.tsv").read_bytes().startswith(b"lang\t")
    assert (folder / "out.tsv").stat().st_mode & 0o777 == 0o640

    export(demo_db, folder / "out.sqlite", force=True)
    export(demo_db, folder / "out.sqlite")
    with closing(sqlite3.connect(folder / "out.sqlite")) as other:
        other.executescript("PRAGMA journal_mode = WAL; DELETE FROM form")
        with pytest.raises(ThesaurusError, match="another program has open"):
            export(demo_db, folder / "out.sqlite")
