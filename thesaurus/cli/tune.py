"""`thesaurus tune`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from thesaurus.cli._options import db_argument
from thesaurus.cli.eval import _echo, _encoding, _json, _lang, _path, show


@click.command("tune")
@db_argument
@click.argument("gold", type=_path)
@_lang
@_encoding
@_json
def command(db: Path, gold: Path, as_json: bool, **options: Any) -> None:
    """Fit the ranker, or the collocation threshold, to a gold list and score DB again."""
    from thesaurus.builder import Builder
    from thesaurus.cli._progress import TerminalProgress

    tuning = Builder(db, progress=TerminalProgress()).tune(gold, **options)
    show(tuning.evaluation, asdict(tuning) if as_json else None)
    if not as_json:
        done = (
            f"Fitted the ranker to {tuning.examples:,} words"
            if tuning.threshold is None
            else f"Set collocation_threshold to {tuning.threshold:g} on {tuning.examples:,} pairs"
        )
        _echo(["", f"{done}, and scored {db} again. The figures after are cross-validated."])
