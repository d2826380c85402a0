"""`thesaurus rebuild`."""

from pathlib import Path
from typing import Any

import click

from thesaurus.cli._building import builder, workers_options
from thesaurus.cli._options import db_argument, settings_option


@click.command("rebuild")
@db_argument
@settings_option
@workers_options
def command(db: Path, settings: dict[str, str], workers: dict[str, Any]) -> None:
    """Align, count and score again, without parsing.

    All sources are aligned together, so the order in which they came no longer matters.
    """
    builder(db, **workers).rebuild(settings)
    click.echo(f"Rebuilt {db}.")
