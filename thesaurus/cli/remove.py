"""`thesaurus remove`."""

from pathlib import Path

import click

from thesaurus.cli._building import builder
from thesaurus.cli._options import db_argument


@click.command("remove")
@db_argument
@click.argument("name")
def command(db: Path, name: str) -> None:
    """Remove a source, and erase its text from the file."""
    builder(db).remove(name)
    click.echo(f"Removed '{name}'.")
