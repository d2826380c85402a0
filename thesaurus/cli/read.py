"""The shell's table of commands as commands of the program, and the shell itself."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from thesaurus import commands
from thesaurus.query.thesaurus import Thesaurus

_DB = click.Argument(["db"], type=click.Path(path_type=Path, readable=False))
# The shell's names for commands that it borrows from the program.
_BORROWED = {"export": "export", "evaluate": "eval"}


def command(name: str) -> click.Command:
    if name == "shell":
        return click.Command(
            name,
            params=[_DB, commands.LANG],
            callback=_shell,
            help="Explore a thesaurus at a prompt.\n\nWith piped input, it answers each line.",
        )
    answering = commands.command(name)

    def run(db: Path, **params: Any) -> None:
        with Thesaurus(db) as thesaurus:
            answering.run(thesaurus, **params)

    parser = answering.as_click(_DB)
    parser.callback = run
    return parser


def _shell(db: Path, lang: str | None) -> None:
    from thesaurus.shell.session import Session

    context = click.get_current_context()
    program = context.find_root().command

    def borrow(name: str) -> click.Command:
        assert isinstance(program, click.Group)
        found = program.get_command(context, name)
        assert found
        return found

    with Thesaurus(db) as thesaurus:
        session = Session(thesaurus, {ours: partial(borrow, n) for ours, n in _BORROWED.items()})
        session.set_defaults(lang)
        if sys.stdin.isatty() and sys.stdout.isatty():
            from thesaurus.shell.prompt import converse

            converse(session)
        elif not session.answer_input():
            context.exit(1)
