"""Progress on stderr: bars on a terminal, and a line for each finished step elsewhere."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

import click

from thesaurus.data.cells import printable
from thesaurus.progress import Progress


class TerminalProgress(Progress):
    def notice(self, message: str) -> None:
        click.echo(printable(message), err=True)

    @contextmanager
    def task(
        self, description: str, total: int | None = None, unit: str = "segments"
    ) -> Iterator[Callable[[int], None]]:
        description, start = printable(description), time.perf_counter()
        on_terminal = sys.stderr is not None and sys.stderr.isatty()
        with (
            _bar(description, total, unit)
            if on_terminal
            else nullcontext(lambda _: None) as advance
        ):
            yield advance
        if (seconds := time.perf_counter() - start) >= 0.5:
            rate = f" ({total / seconds:,.0f} {unit}/s)" if total else ""
            self.notice(f"{description}: {seconds:.1f} s{rate}")


@contextmanager
def _bar(description: str, total: int | None, unit: str) -> Iterator[Callable[[int], None]]:
    from rich import console, progress, text

    class Rate(progress.ProgressColumn):
        def render(self, task: progress.Task) -> text.Text:
            return text.Text(f"{task.speed:,.0f} {unit}/s" if task.speed else "")

    columns = [progress.TextColumn("{task.description}", markup=False), progress.BarColumn()]
    if total:
        left = progress.TimeRemainingColumn(), progress.TextColumn("left")
        columns += [progress.TaskProgressColumn(), Rate(), *left]
    else:
        columns.append(progress.TimeElapsedColumn())
    stderr = console.Console(stderr=True)
    with progress.Progress(*columns, console=stderr, transient=True, refresh_per_second=4) as bars:
        task = bars.add_task(description, total=total)
        yield lambda done: bars.advance(task, done)
