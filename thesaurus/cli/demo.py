"""`thesaurus demo`."""

import sys
from pathlib import Path

import click

from thesaurus.cli._building import builder, jobs_option

DEMO_LOOKUPS = (
    "anfangen",
    "aufbauen",
    "einstellen",
    "quick",
    "turn on the light",
    "eine Entscheidung treffen",
)


@click.command("demo")
@click.argument("db", type=click.Path(path_type=Path), default="demo.db")
@jobs_option
@click.pass_context
def command(context: click.Context, db: Path, jobs: int | None) -> None:
    """Build the bundled sample and show some lookups.

    The sample is model-written German-English. It goes into DB, by default demo.db. On a terminal
    the shell opens afterwards.
    """
    builder(db, jobs=jobs).demo()
    root = context.find_root()
    assert isinstance(root.command, click.Group)
    commands = [["lookup", str(db), "-n", "5", *DEMO_LOOKUPS]]
    if sys.stdin.isatty() and sys.stdout.isatty():
        commands.append(["shell", str(db)])
    for arguments in commands:
        root.command.main(arguments, root.info_name, standalone_mode=False)
