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
@click.option("--name", help="The source's name. [default: the file's or folder's]")
@click.option("--lang", "langs", default="", metavar="de,en", help="Its language or languages.")
@click.option("--relabel", default="", metavar="en=de", help="Correct wrong language labels.")
@click.option("--format", type=click.Choice(FORMATS), help="If the file does not show it.")
@click.option("--encoding", help="For text that is not UTF-8 or UTF-16, such as cp1252.")
@click.option("--columns", default="", metavar="A,B", help="A table's columns, or JSON's fields.")
@click.option("--links", type=click.Path(path_type=Path), help="Ready-made word links (0-0 1-2).")
@click.option("--unconfirmed", is_flag=True, help="Also take drafts and fuzzy matches.")
@click.option("--background", is_flag=True, help="General text that never outvotes your own.")
@click.option("--force", is_flag=True, help="Add text that seems misaligned or mislabelled.")
@click.option("--replace", is_flag=True, help="Replace a different source of the same name.")
@click.option("--score/--no-score", default=True, help="Skip scoring if more sources follow.")
@workers_options
def command(db: Path, files: tuple[Path, ...], workers: dict[str, Any], **options: Any) -> None:
    """Add files or folders as one source, creating DB if need be.

    They may be translations (a line-aligned pair of files, TMX, XLIFF, PO, tables), documents in
    one language, a dictionary or a wordnet, and may be compressed. Each pair of languages in them
    becomes a source. - is standard input.
    """
    added = builder(db, **workers).add(*files, **options)
    report([added, *added.others])
