"""`thesaurus tune`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from thesaurus.cli._building import builder
from thesaurus.cli._options import db_argument
from thesaurus.cli.eval import (
    encoding_option,
    gold_argument,
    jobs_option,
    json_option,
    lang_option,
    show,
)


@click.command("tune")
@db_argument
@gold_argument
@lang_option
@encoding_option
@json_option
@jobs_option
@click.option("--reset", is_flag=True, help="Go back to the shipped weights and threshold.")
def command(db: Path, gold: Path | None, as_json: bool, jobs: int | None, **options: Any) -> None:
    """Fit the ranker, or the collocation threshold, to a gold list and score DB again."""
    tuning = builder(db, jobs=jobs).tune(gold, **options)
    if not tuning:
        click.echo(f"Scored {db} with the shipped weights and threshold.")
        return
    show(tuning.evaluation, asdict(tuning) | {"helps": tuning.helps} if as_json else None)
    if not tuning.helps:
        done = f"Tuning does not help on this gold, so {db} is unchanged"
    elif tuning.threshold is None:
        done = f"Fitted the ranker to {tuning.examples:,} words, and scored {db} again"
    else:
        done = f"Set collocation_threshold to {tuning.threshold:g} on {tuning.examples:,} pairs"
    if not as_json:
        click.echo(f"\n{done}. The figures after are cross-validated.")
