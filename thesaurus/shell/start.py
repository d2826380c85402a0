"""`thesaurus shell`."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from thesaurus.commands.command import DB, LANG
from thesaurus.query.thesaurus import Thesaurus
from thesaurus.shell.session import Session

# The shell's names for commands that it borrows from the program.
_BORROWED = {"export": "export", "evaluate": "eval"}


@click.command("shell", params=[DB, LANG])
@click.pass_context
def command(context: click.Context, db: Path, lang: str | None) -> None:
    """Explore a thesaurus at a prompt.

    With piped input, it answers each line.
    """
    program: Any = context.find_root().command
    borrowed = {ours: partial(program.get_command, context, n) for ours, n in _BORROWED.items()}
    with Thesaurus(db) as thesaurus:
        session = Session(thesaurus, borrowed)
        session.set_defaults(lang)
        if sys.stdin.isatty() and sys.stdout.isatty():
            from thesaurus.shell.prompt import converse

            converse(session)
        elif not session.answer_input():
            context.exit(1)
