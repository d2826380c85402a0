"""`thesaurus reannotate`."""

from pathlib import Path
from typing import Any

import click

from thesaurus.cli._building import builder, workers_options
from thesaurus.cli._options import db_argument


@click.command("reannotate")
@db_argument
@workers_options
def command(db: Path, workers: dict[str, Any]) -> None:
    """Annotate the stored sentences again, with today's rules and models.

    Sources that already have them are left alone.
    """
    done = builder(db, **workers).reannotate()
    for added in done:
        click.echo(f"Annotated '{added.name}' again.")
    if not done:
        click.echo(f"Nothing to do: no source in {db} would be annotated differently.")
