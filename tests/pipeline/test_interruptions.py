"""Real processes, killed at seeded moments, and what they leave behind."""

import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import pytest
from helpers import PAIRS, public_rows, query, synonyms, write_pair

from thesaurus import Builder, Progress, ThesaurusError
from thesaurus.pipeline import read
from thesaurus.store.write import sources

SHARD = 6000
PROGRAM = f"""
import sys
from thesaurus import builder, __main__
from thesaurus.pipeline import read, align, score
read.SHARD_CHARACTERS = {SHARD}
print(flush=True)
__main__.main(sys.argv[1:])
"""
MORE = [(f"Heute: {de}", f"Today: {en}") for de, en in PAIRS]


def start(*arguments, **options):
    """Returns once the imports are done, so that a kill lands in the work itself."""
    command = [sys.executable, "-c", PROGRAM, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = subprocess.Popen(command, start_new_session=True, text=True, **pipes, **options)
    process.stdout.readline()
    return process


def survivors(session):
    def belongs(process):
        try:
            return os.getsid(process.pid) == session and process.status() != psutil.STATUS_ZOMBIE
        except (ProcessLookupError, psutil.NoSuchProcess):
            return False

    return psutil.wait_procs(list(filter(belongs, psutil.process_iter())), timeout=0)[1]


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(read, "SHARD_CHARACTERS", SHARD)


@pytest.mark.parametrize(("command", "kills"), [("add", 8), ("remove", 6), ("score", 6)])
def test_a_killed_command_happened_whole_or_not_at_all(db, tmp_path, command, kills):
    files = write_pair(tmp_path, "more", MORE)
    arguments, finish = {
        "add": ([*files, "--jobs", 2], lambda builder: builder.add(*files)),
        "remove": (["more"], lambda builder: builder.remove("more")),
        "score": (["--method", "cosine"], lambda builder: builder.score(method="cosine")),
    }[command]
    if command != "add":
        Builder(db, jobs=1).add(*files)
    before, reference = public_rows(db), shutil.copy(db, tmp_path / "reference.db")
    process, began = start(command, reference, *arguments), time.monotonic()
    process.stdout.readline()
    duration = time.monotonic() - began
    process.communicate()
    after = public_rows(reference)
    assert before != after

    generator = random.Random(command)
    for number in range(kills):
        path = shutil.copy(db, tmp_path / f"{number}.db")
        process = start(command, path, *arguments)
        time.sleep(duration * (number + generator.random()) / kills)
        if number % 2:
            os.killpg(process.pid, signal.SIGINT)  # as a terminal sends Ctrl-C
        else:
            process.kill()
        process.communicate(timeout=60)  # a worker that lived on would hold the pipes open
        time.sleep(0.1)
        assert not survivors(process.pid)
        assert query(path, "PRAGMA integrity_check") == [("ok",)]
        assert public_rows(path) in (before, after)
        if command != "remove" or query(path, "SELECT 1 FROM source WHERE name = 'more'"):
            finish(Builder(path, jobs=1))
        assert public_rows(path) == after


def interrupt_after(monkeypatch, shards):
    save, saved = sources.save_shard, []

    def save_some(db, source, first, segments, *rest):
        if len(saved) == shards:
            monkeypatch.setattr(sources, "save_shard", save)
            raise KeyboardInterrupt
        save(db, source, first, segments, *rest)
        saved.append(len(segments))

    monkeypatch.setattr(sources, "save_shard", save_some)
    return saved


def test_finished_shards_are_not_parsed_again(db, tmp_path, monkeypatch):
    files, saved = write_pair(tmp_path, "more", MORE), interrupt_after(monkeypatch, 3)
    with pytest.raises(KeyboardInterrupt):
        Builder(db, jobs=1).add(*files)
    assert Builder(db, jobs=1).add(*files).parsed == len(MORE) - sum(saved) < len(MORE)


def test_remove_purges_an_unfinished_source(db, tmp_path, monkeypatch):
    interrupt_after(monkeypatch, 1)
    with pytest.raises(KeyboardInterrupt):
        Builder(db, jobs=1).add(*write_pair(tmp_path, "more", MORE))
    assert b"Today: " in db.read_bytes()
    Builder(db).remove("more")
    assert b"Today: " not in db.read_bytes()


@pytest.mark.parametrize("room", [20_000, 400_000])
def test_a_full_disk_gets_a_message_and_loses_nothing(db, tmp_path, room):
    files, before = write_pair(tmp_path, "more", MORE), public_rows(db)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    process = start("add", db, *files, "--jobs", 1, preexec_fn=limit)
    _, errors = process.communicate()
    assert process.returncode == 1
    assert "full" in errors
    assert "Traceback" not in errors
    assert query(db, "PRAGMA integrity_check") == [("ok",)]
    assert public_rows(db) == before
    assert Builder(db, jobs=1).add(*files).sentences == len(MORE)


def test_during_a_build_readers_go_on_and_a_second_writer_is_told(db, tmp_path):
    seen = []

    class Meddling(Progress):
        @contextmanager
        def task(self, description, total=None):
            yield lambda _: None
            seen.append(
                (description, synonyms(db, "anfangen")[0], query(db, "SELECT name FROM sources"))
            )
            with pytest.raises(ThesaurusError, match="Another command is writing"):
                Builder(db).score()

    Builder(db, jobs=1, progress=Meddling()).add(*write_pair(tmp_path, "more", MORE))
    assert seen[-1] == ("Scoring", "beginnen", [("sample",)])
    assert [path.name for path in tmp_path.glob(f"{db.name}*")] == [db.name]
