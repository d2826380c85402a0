"""The shell, through a pipe and on a pseudo-terminal."""

import os
import re
import sys

import pexpect
import pyte
import pytest
from helpers import execute, run
from hypothesis import given
from hypothesis import strategies as st

from thesaurus import Thesaurus, commands
from thesaurus.commands.screen import Screen, width_of
from thesaurus.data.tables import Bar, Marked, Table
from thesaurus.shell.lines import sentence_arguments

UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"
PASTE, PASTED = "\x1b[200~", "\x1b[201~"


class Terminal:
    def __init__(self, db, columns=80, **env):
        self.screen = pyte.Screen(columns, 60)
        self.received = ""
        self._stream = pyte.Stream(self.screen)
        env = {"TERM": "xterm", "NO_COLOR": "", "HOME": str(db.parent), **env}
        self.process = pexpect.spawn(
            sys.executable,
            ["-m", "thesaurus", "shell", str(db)],
            env=os.environ | {"XDG_STATE_HOME": str(db.parent), "PYTHONUTF8": "1"} | env,
            dimensions=(60, columns),
            encoding="utf-8",
        )
        self.process.delaybeforesend = None
        self.screen.write_process_input = self.process.send  # answers "where is the cursor?"
        self.wait_for("Ctrl-D leaves" if columns >= 60 else "thesaurus>")

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def wait_for(self, pattern):
        while not re.search(pattern, self.text, re.MULTILINE):
            try:
                data = self.process.read_nonblocking(65536, timeout=30)
            except (pexpect.TIMEOUT, pexpect.EOF):
                pytest.fail(f"No {pattern!r} on the screen:\n{self.text}")
            self.received += data
            self._stream.feed(data)

    def type(self, keys, expecting):
        self.process.send(keys)
        self.wait_for(expecting)

    def enter(self, line, expecting):
        """Waits for the next prompt too."""
        self.type(f"{line}\r", rf"{expecting}[\s\S]*^thesaurus>$")

    def leave(self):
        self.process.send(CTRL_D)
        self.process.expect(pexpect.EOF)
        return self.process.wait()


@pytest.fixture
def terminal(db):
    opened = []
    yield lambda **options: opened.append(Terminal(db, **options)) or opened[-1]
    for each in opened:
        each.process.close(force=True)


def test_a_visit(terminal):
    shell = terminal()
    shell.enter("fing an", r"anfangen  de verb[\s\S]*1  beginnen +━+.* \d+$")
    shell.wait_for(r"numbers: anfangen \(de VERB\)")
    shell.enter("why 1", r"anfangen → beginnen[\s\S]* in sample")
    assert re.search(r"\x1b\[1;33mbeg\w+\x1b\[0m", shell.received, re.IGNORECASE)
    shell.enter("reject 1", "rejected  de  VERB  anfangen  beginnen")
    shell.enter("undo", "undecided")
    shell.enter("anfagen", "Did you mean: anfangen")
    assert shell.leave() == 0


def test_completion_and_history(terminal):
    shell = terminal()
    shell.type("transl", "translations +command")
    shell.type("\t Entsch", "^ +Entscheidung")
    shell.type(CTRL_C, "^thesaurus>$")
    shell.type("why anfangen ", "beginnen +synonym")
    shell.type("\t --la", "--lang +Only this language")
    shell.enter("\t de", "anfangen → beginnen")
    assert shell.leave() == 0
    terminal().type(UP, "thesaurus> why anfangen beginnen --lang de")


def test_ctrl_c_cancels_a_query(terminal):
    shell = terminal()
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT max(i) FROM n"
    shell.type(f"{PASTE}sql SELECT 'ready'\nsql {endless}{PASTED}\r", "^  ready")
    shell.type(CTRL_C, r"Cancelled[\s\S]*^thesaurus>$")
    shell.enter("anfangen", "beginnen")
    assert shell.leave() == 0


def test_a_narrow_terminal_without_colour_gets_plain_text(db, terminal):
    text = "'Er fing an' || char(27) || ']0;title' || char(7) || "
    text += "'[bold]<b> 我们现在就开始讨论这个问题吧'"
    execute(db, f"UPDATE sentence SET first = {text}")
    shell = terminal(columns=32, NO_COLOR="1")
    shell.enter("anfangen -n 1", r"1  beginnen +\d\.\d\d +\d+$")
    shell.enter("examples anfangen -n 1", r"\[bold\]<b>[\s\S]*^    \S*吧$")
    assert shell.screen.title == ""
    colours = {(c.fg, c.bg) for line in shell.screen.buffer.values() for c in line.values()}
    assert colours == {("default", "default")}


@given(st.integers(20, 100), st.text("ab 雨\x1b\n", max_size=150), st.integers(1, 9))
def test_tables_fit_any_width_and_lose_no_text(width, text, copies):
    row = (*[text] * copies, Bar(0.5), Marked(text, [(1, 30)]))
    table = Table([*"x" * copies, "score", "quote"], [row], title=text, below=["quote"])
    lines = [re.sub(r"\x1b\[[\d;]+m", "", line) for line in Screen(width).table(table)]
    assert max(map(width_of, lines)) <= width
    assert all(line.isprintable() for line in lines)
    assert "".join(lines).count("雨") == text.count("雨") * (copies + 2)


def test_piped_lines_get_the_answers_of_the_command_line(db):
    script = "fing an -n 2\nwhy turn on, switch on\nsql SELECT 'a  \"b\"'\nquit\nbeginnen\n"
    assert run("shell", db, input=script).stdout == "".join(
        run(name, db, *arguments).stdout
        for name, *arguments in (
            ["lookup", "fing an", "-n", "2"],
            ["why", "turn on", "switch on"],
            ["sql", "SELECT 'a  \"b\"'"],
        )
    )


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("why x y z", "help why"),
        ("anfangen --colour", "help lookup"),
        ("defaults --lang xx", "It has: de, en"),
        ("anfangen -n 1\nreject 7", "no number 7"),
        ("help me", "no command 'me'"),
        ("evaluate missing.tsv", "missing.tsv"),
    ],
)
def test_a_mistake_is_reported_and_the_shell_goes_on(db, line, fix):
    result = run("shell", db, input=f"{line}\nsources\n")
    assert fix in result.stderr
    assert "sample\tparallel" in result.stdout
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("line", "word"),
    [('"help"', "help"), ("lookup undo", "undo"), ("export", "export"), ("accept", "accept")],
)
def test_names_of_commands_can_be_looked_up(db, line, word):
    with Thesaurus(db) as thesaurus:
        thesaurus.add(word, "xyzzy", lang="en", pos="verb")
    assert f"\t{word}\tVERB\t1\txyzzy\t" in run("shell", db, input=line).stdout


def test_a_phrase_that_starts_like_a_command_decides_nothing(db):
    with Thesaurus(db) as thesaurus:
        thesaurus.add("reject", "spurn", lang="en", pos="verb")
        thesaurus.add("reject decision", "make decision")
        result = run("shell", db, input="reject a decision\nreject decision\naccept the rain")
        assert result.stdout.count("\t1\tmake a decision\t") == 2
        assert len(thesaurus.decisions()) == 2


def test_defaults_hold_until_they_are_dropped(db):
    kept = run("shell", db, input="defaults --lang en\nanfangen")
    dropped = run("shell", db, "--lang", "en", input="defaults\nanfangen")
    assert "only known as de" in kept.stderr
    assert "beginnen" in dropped.stdout


def test_help_covers_every_command(db):
    names = [line.split()[0] for line in run("shell", db, input="help").stdout.splitlines()]
    assert set(names) == {
        *(c.name for c in commands.every()),
        "export",
        "evaluate",
        "defaults",
        "help",
        "quit",
    }
    pages = run("shell", db, input="".join(f"help {name}\n" for name in names))
    assert pages.exit_code == 0
    assert "--relation" in pages.stdout


def test_export_and_evaluate_run_on_the_open_file(db, tmp_path):
    gold, out = tmp_path / "gold.tsv", tmp_path / "my pairs.tsv"
    gold.write_text("lang\tword\tpos\tsynonyms\nde\tanfangen\tVERB\tbeginnen\n")
    result = run("shell", db, input=f'add anfangen xyzzy\nexport "{out}"\nevaluate "{gold}"\n')
    assert result.exit_code == 0, result.stderr
    assert "xyzzy" in out.read_text("utf-8")
    assert "learned" in result.stdout


@pytest.mark.parametrize("numbers", ["1 2", "1,2", "2, 1"])
def test_a_list_of_numbers_decides_on_each_as_one_change(db, numbers):
    with Thesaurus(db) as thesaurus:
        thesaurus.add("anfangen", "loslegen")
        before = thesaurus.lookup("anfangen", limit=None).synonyms
        assert run("shell", db, input=f"anfangen\nreject {numbers}").exit_code == 0
        after = thesaurus.lookup("anfangen", limit=None).synonyms
        assert [s.word for s in after] == [s.word for s in before[2:]]
        thesaurus.undo()
        assert thesaurus.lookup("anfangen", limit=None).synonyms == before
        run("shell", db, input=f"anfangen\nforbid {numbers}")
        assert [s.status for s in thesaurus.lookup("anfangen").synonyms[:2]] == ["forbidden"] * 2


def test_a_sentence_reaches_the_lookup_as_typed():
    sentence = 'Why - she said "don\'t [go]", twice'
    assert sentence_arguments(f"{sentence} -n 3 --json") == ["-n", "3", "--json", "--", sentence]
    assert sentence_arguments('lookup "We [left]."') == ["--", "We [left]."]
