"""`thesaurus add`."""

from pathlib import Path
from typing import Any

import click

from thesaurus.cli._building import builder, report, workers_options
from thesaurus.cli._options import db_argument
from thesaurus.readers import FORMATS


@click.command("add")
@db_argument
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--name", help="The source's name. [default: the file's, up to its first dot]")
@click.option("--lang", "langs", default="", metavar="de,en", help="Its language or languages.")
@click.option("--format", type=click.Choice(FORMATS), help="If the file does not show it.")
@click.option("--encoding", help="For text that is not UTF-8 or UTF-16, such as cp1252.")
@click.option("--columns", default="", metavar="A,B", help="A table's columns, by name or number.")
@click.option("--links", type=click.Path(path_type=Path), help="Ready-made word links (0-0 1-2).")
@click.option("--background", is_flag=True, help="General text that never outvotes your own.")
@click.option("--replace", is_flag=True, help="Replace a different source of the same name.")
@click.option("--score/--no-score", default=True, help="Skip scoring if more sources follow.")
@workers_options
def command(db: Path, files: tuple[Path, ...], workers: dict[str, Any], **options: Any) -> None:
    """Add one source, creating DB if need be.

    A source is the two files of a line-aligned pair, a bilingual file (TMX, XLIFF, PO, TSV, CSV),
    monolingual text, a dictionary or a wordnet. Files may be compressed.
    """
    report(builder(db, **workers).add(*files, **options))
