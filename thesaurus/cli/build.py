"""`thesaurus build`."""

from pathlib import Path
from typing import Any

import click

from thesaurus.cli._building import builder, report, workers_options
from thesaurus.data.cells import printable


@click.command("build")
@click.argument("recipe", type=click.Path(path_type=Path))
@click.argument("db", type=click.Path(path_type=Path), required=False)
@workers_options
def command(recipe: Path, db: Path | None, workers: dict[str, Any]) -> None:
    """Bring DB up to date with a TOML recipe.

    DB defaults to the recipe's `output`, or else to its name with .db in the current folder.
    """
    from thesaurus.cli.eval import show
    from thesaurus.pipeline.recipe import read_recipe

    db = db or read_recipe(recipe).output
    built = builder(db, **workers).build(recipe)
    report(built.added)
    for name in built.removed:
        click.echo(f"Removed '{name}', which the recipe no longer lists.")
    click.echo(f"{db} is up to date." if built.changed else f"{db} was already up to date.")
    for name, evaluation in built.experiments.items():
        click.echo(f"\nExperiment: {printable(name)}")
        show(evaluation, None)
