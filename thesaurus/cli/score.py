"""`thesaurus score`."""

from pathlib import Path

import click

from thesaurus.cli._building import builder, jobs_option
from thesaurus.cli._options import db_argument, settings_option
from thesaurus.settings import COLLOCATION_METHODS, METHODS


@click.command("score")
@db_argument
@click.option("--method", type=click.Choice(METHODS), help="How word synonyms are ranked.")
@click.option(
    "--collocation-method",
    type=click.Choice(COLLOCATION_METHODS),
    help="How collocations are paired.",
)
@settings_option
@jobs_option
def command(db: Path, settings: dict[str, str], jobs: int | None, **methods: str | None) -> None:
    """Score again from the stored counts.

    The file keeps the methods and settings for later commands. It starts with learned and combined.
    """
    builder(db, jobs=jobs).score(settings | {key: value for key, value in methods.items() if value})
    click.echo(f"Scored {db}.")
