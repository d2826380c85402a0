"""Arguments and options that several commands share."""

from pathlib import Path

import click


def _pairs(
    _context: click.Context, _option: click.Parameter, items: tuple[str, ...]
) -> dict[str, str]:
    for item in items:
        if "=" not in item:
            raise click.BadParameter(f"write key=value, not '{item}'.")
    return {key.strip(): value for key, _, value in (item.partition("=") for item in items)}


db_argument = click.argument("db", type=click.Path(path_type=Path))
settings_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_pairs,
    help="Change a setting (see docs/settings.md). May be repeated.",
)
