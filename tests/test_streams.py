"""The program's standard streams, in real processes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import require
from helpers import run


def program(*arguments, **options):
    command = [sys.executable, "-m", "thesaurus", *map(str, arguments)]
    return subprocess.run(command, stderr=subprocess.PIPE, **options)


@pytest.mark.parametrize("arguments", [["lookup", "anfangen"], ["info", "--json"], ["why", "-h"]])
@pytest.mark.parametrize("state", ["full", "closed"])
def test_output_that_cannot_be_written_is_an_error_in_one_line(demo_db, arguments, state):
    require(Path("/dev/full").exists(), "/dev/full")
    with Path("/dev/full").open("w") as full:
        stdout = {"stdout": full} if state == "full" else {"preexec_fn": lambda: os.close(1)}
        result = program(arguments[0], demo_db, *arguments[1:], **stdout)
    [line] = result.stderr.decode().splitlines()
    assert (result.returncode, line[:33]) == (1, "Error: Could not write the output")


def test_pipes_are_utf_8_whatever_the_code_page(demo_db):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    terms = "fällen\n雨\n".encode()
    result = program("lookup", demo_db, input=terms, stdout=subprocess.PIPE, env=environment)
    assert result.stdout.startswith("fällen\t".encode())
    assert "'雨'".encode() in result.stderr


@pytest.mark.parametrize("line", ["info {}", "{}", "info a --{}", "info a {}", "add new.db {}"])
def test_error_messages_hold_no_terminal_escapes(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*line.format("x\x1b]0;title\x07").split())
    assert "title" in result.stderr
    assert not set(result.stderr) & set("\x1b\x07")
