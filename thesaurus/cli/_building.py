"""What the commands that write a thesaurus share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from thesaurus.builder import Builder
    from thesaurus.pipeline.build import Added


def builder(db: Path, **options: Any) -> "Builder":
    from thesaurus.builder import Builder
    from thesaurus.cli._progress import TerminalProgress
    from thesaurus.pipeline.workers import collect_garbage_rarely

    collect_garbage_rarely()
    return Builder(db, progress=TerminalProgress(), **options)


def workers_options(command: Callable[..., None]) -> Callable[..., None]:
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


def report(added: "Added") -> None:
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
