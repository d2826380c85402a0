"""The commands that write a thesaurus."""

import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from thesaurus.cli.options import db_argument, settings_option
from thesaurus.data.cells import printable
from thesaurus.readers import FORMATS
from thesaurus.settings import COLLOCATION_METHODS, METHODS

if TYPE_CHECKING:
    from thesaurus.builder import Builder
    from thesaurus.pipeline.build import Added

DEMO_LOOKUPS = (
    "anfangen",
    "aufbauen",
    "einstellen",
    "quick",
    "turn on the light",
    "eine Entscheidung treffen",
)


def _builder(db: Path, **options: Any) -> "Builder":
    from thesaurus.builder import Builder
    from thesaurus.cli.progress import TerminalProgress
    from thesaurus.pipeline.workers import collect_garbage_rarely

    collect_garbage_rarely()
    return Builder(db, progress=TerminalProgress(), **options)


def _workers(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options for where work runs, and hands them on as `workers`."""

    @click.option(
        "--jobs",
        "-j",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="Processes to use. [default: all cores]",
    )
    @click.option("--scheduler", metavar="ADDRESS", help="Run the shard work on a Dask cluster.")
    @wraps(command)
    def with_workers(jobs: int | None, scheduler: str | None, **options: Any) -> None:
        command(workers={"jobs": jobs, "scheduler": scheduler}, **options)

    return with_workers


def _report(added: "Added") -> None:
    if added.duplicate_of:
        click.echo(f"Nothing to add: this content is already there, as '{added.duplicate_of}'.")
        return
    has_text = added.kind in ("parallel", "monolingual")
    unit = {"parallel": "pair", "monolingual": "segment"}.get(added.kind, "record")
    unit += "s" * (added.sentences != 1)
    line = (
        f"Added '{added.name}': {added.sentences:,} {unit} ({added.kind}, {'-'.join(added.langs)})"
    )
    if has_text and added.parsed < added.sentences:
        line += f", of which {added.sentences - added.parsed:,} were annotated already"
    click.echo(f"{line}.")
    for reason, count in added.skipped.items():
        click.echo(f"Skipped {count:,}: {reason}.")


@click.command()
@click.argument("db", type=click.Path(path_type=Path), default="demo.db")
@click.pass_context
def demo(context: click.Context, db: Path) -> None:
    """Build the bundled sample and show some lookups.

    The sample is model-written German-English. It goes into DB, by default demo.db. On a terminal
    the shell opens afterwards.
    """
    _builder(db).demo()
    root = context.find_root()
    assert isinstance(root.command, click.Group)
    commands = [["lookup", str(db), "-n", "5", *DEMO_LOOKUPS]]
    if sys.stdin.isatty() and sys.stdout.isatty():
        commands.append(["shell", str(db)])
    for arguments in commands:
        root.command.main(arguments, root.info_name, standalone_mode=False)


@click.command()
@db_argument
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--name", help="The source's name. [default: the file's, up to its first dot]")
@click.option("--lang", "langs", default="", metavar="de,en", help="Its language or languages.")
@click.option("--format", type=click.Choice(FORMATS), help="If the file does not show it.")
@click.option("--encoding", help="For text that is not UTF-8 or UTF-16, such as cp1252.")
@click.option("--columns", default="", metavar="A,B", help="A table's columns, by name or number.")
@click.option("--links", type=click.Path(path_type=Path), help="Ready-made word links (0-0 1-2).")
@click.option("--replace", is_flag=True, help="Replace a different source of the same name.")
@click.option("--score/--no-score", default=True, help="Skip scoring if more sources follow.")
@_workers
def add(db: Path, files: tuple[Path, ...], workers: dict[str, Any], **options: Any) -> None:
    """Add one source, creating DB if need be.

    A source is the two files of a line-aligned pair, a bilingual file (TMX, XLIFF, PO, TSV, CSV),
    monolingual text, a dictionary or a wordnet. Files may be compressed.
    """
    _report(_builder(db, **workers).add(*files, **options))


@click.command()
@db_argument
@click.argument("name")
def remove(db: Path, name: str) -> None:
    """Remove a source, and erase its text from the file."""
    _builder(db).remove(name)
    click.echo(f"Removed '{name}'.")


@click.command()
@db_argument
@click.option("--method", type=click.Choice(METHODS), help="How word synonyms are ranked.")
@click.option(
    "--collocation-method",
    type=click.Choice(COLLOCATION_METHODS),
    help="How collocations are paired.",
)
@settings_option
def score(db: Path, settings: dict[str, str], **methods: str | None) -> None:
    """Score again from the stored counts.

    The file keeps the methods and settings for later commands. It starts with learned and combined.
    """
    _builder(db).score(settings | {key: value for key, value in methods.items() if value})
    click.echo(f"Scored {db}.")


@click.command()
@db_argument
@settings_option
@_workers
def rebuild(db: Path, settings: dict[str, str], workers: dict[str, Any]) -> None:
    """Align, count and score again, without parsing.

    All sources are aligned together, so the order in which they came no longer matters.
    """
    _builder(db, **workers).rebuild(settings)
    click.echo(f"Rebuilt {db}.")


@click.command()
@click.argument("recipe", type=click.Path(path_type=Path))
@click.argument("db", type=click.Path(path_type=Path), required=False)
@_workers
def build(recipe: Path, db: Path | None, workers: dict[str, Any]) -> None:
    """Bring DB up to date with a TOML recipe.

    DB defaults to the recipe's `output`, or else to its name with .db in the current folder.
    """
    from thesaurus.cli.evaluate import show
    from thesaurus.pipeline.recipe import read_recipe

    db = db or read_recipe(recipe).output
    built = _builder(db, **workers).build(recipe)
    for added in built.added:
        _report(added)
    for name in built.removed:
        click.echo(f"Removed '{name}', which the recipe no longer lists.")
    click.echo(f"{db} is up to date." if built.changed else f"{db} was already up to date.")
    for name, evaluation in built.experiments.items():
        click.echo(f"\nExperiment: {printable(name)}")
        show(evaluation, None)


COMMANDS = [demo, add, remove, score, rebuild, build]
