"""`thesaurus enrich`."""

from pathlib import Path
from typing import Any

import click

from thesaurus.cli._building import builder, jobs_option
from thesaurus.cli._options import db_argument
from thesaurus.data.cells import printable

_FOLDER: dict[str, Any] = {"type": click.Path(path_type=Path), "metavar": "FOLDER"}


@click.command("enrich")
@db_argument
@click.option("--from", "folder", help="Take dictionaries and wordnets from here alone.", **_FOLDER)
@click.option("--encoder", help="Take LaBSE from here, and do not download it.", **_FOLDER)
@click.option("--no-encoder", is_flag=True, help="Leave out the encoder, a download of 1.9 GB.")
@jobs_option
def command(
    db: Path, folder: Path | None, encoder: Path | None, no_encoder: bool, jobs: int | None
) -> None:
    """Add general knowledge for DB's languages, and score.

    That is FreeDict's dictionaries, a wordnet and the pretrained encoder LaBSE. They help to judge
    your words, and never outvote your own text.
    """
    if encoder and no_encoder:
        raise click.UsageError("Give --encoder or --no-encoder, not both.")
    enriched = builder(db, jobs=jobs).enrich(folder, encoder or not no_encoder)
    for added in enriched.added:
        size = f": {added.sentences:,} records ({added.kind}, {'-'.join(added.langs)})"
        click.echo(printable(f"Added '{added.name}'{size if added.sentences else ''}."))
    for label, names in (("Already there", enriched.present), ("Left out", enriched.failed)):
        if names:
            click.echo(printable(f"{label}: {', '.join(names)}."))
