"""`thesaurus remove`."""

from pathlib import Path

import click

from thesaurus.cli._building import builder, jobs_option
from thesaurus.cli._options import db_argument


@click.command("remove")
@db_argument
@click.argument("name")
@jobs_option
def command(db: Path, name: str, jobs: int | None) -> None:
    """Remove a source, and erase its text from the file."""
    builder(db, jobs=jobs).remove(name)
    click.echo(f"Removed '{name}'.")
