"""What the commands that write a thesaurus share."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from thesaurus.data.cells import printable

if TYPE_CHECKING:
    from thesaurus.builder import Builder
    from thesaurus.pipeline.build import Added

MOST_REASONS = 10


def builder(db: Path, **options: Any) -> "Builder":
    from thesaurus.builder import Builder
    from thesaurus.cli._progress import TerminalProgress
    from thesaurus.pipeline.workers import collect_garbage_rarely

    collect_garbage_rarely()
    return Builder(db, progress=TerminalProgress(), **options)


jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Processes to use. [default: all cores]",
)


def workers_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options for where work runs, and hands them on as `workers`."""

    @jobs_option
    @click.option("--scheduler", metavar="ADDRESS", help="Run the shard work on a Dask cluster.")
    @wraps(command)
    def with_workers(jobs: int | None, scheduler: str | None, **options: Any) -> None:
        command(workers={"jobs": jobs, "scheduler": scheduler}, **options)

    return with_workers


def report(results: Sequence["Added"]) -> None:
    """Print a line for each source, then one summary of what was read and skipped."""
    skipped: Counter[str] = Counter()
    skipped_files = defaultdict(list)
    for added in results:
        click.echo(printable(_describe(added)))
        skipped.update({} if added.duplicate_of else added.skipped)
        for name, reason in added.skipped_files.items():
            skipped_files[reason].append(name)
    if (files := sum(added.files for added in results)) > 2 * len(results) or skipped_files:
        click.echo(f"Read {_counted(files, 'file')}.")
    for reason, count in skipped.items():
        click.echo(printable(f"Skipped {count:,}: {reason}."))
    largest_first = sorted(skipped_files.items(), key=lambda item: -len(item[1]))
    for reason, names in largest_first[:MOST_REASONS]:
        listed = ", ".join(names[:3] + ["..."] * (len(names) > 3))
        line = f"Skipped {_counted(len(names), 'file')} ({listed}): {reason.rstrip('.')}."
        click.echo(printable(line))
    if rest := sum(len(names) for _, names in largest_first[MOST_REASONS:]):
        click.echo(f"Skipped {_counted(rest, 'more file')} for other reasons.")


def _describe(added: "Added") -> str:
    if added.duplicate_of:
        return f"Nothing to add: this content is already there, as '{added.duplicate_of}'."
    unit = {"parallel": "pair", "monolingual": "segment"}.get(added.kind, "record")
    line = f"Added '{added.name}': {_counted(added.sentences, unit)}"
    line += f" ({added.kind}, {'-'.join(added.langs)})"
    if added.new < added.sentences:
        return f"{line}, of which {added.new:,} {'is' if added.new == 1 else 'are'} new."
    if unit != "record" and added.parsed < added.sentences:
        return f"{line}, of which {added.sentences - added.parsed:,} were annotated already."
    return f"{line}."


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
