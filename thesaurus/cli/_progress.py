"""Progress on stderr: bars on a terminal, and a line for each finished step elsewhere."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

import click
from rich import progress
from rich.console import Console
from rich.text import Text

from thesaurus.data.cells import printable
from thesaurus.progress import Progress


class _Rate(progress.ProgressColumn):
    def render(self, task: progress.Task) -> Text:
        return Text(f"{task.speed:,.0f} {task.fields['unit']}/s" if task.speed else "")


class TerminalProgress(Progress):
    def __init__(self) -> None:
        self._console = Console(stderr=True)

    def notice(self, message: str) -> None:
        click.echo(printable(message), err=True)

    @contextmanager
    def task(
        self, description: str, total: int | None = None, unit: str = "segments"
    ) -> Iterator[Callable[[int], None]]:
        description, start = printable(description), time.perf_counter()
        columns = [progress.TextColumn("{task.description}", markup=False), progress.BarColumn()]
        if total:
            left = progress.TimeRemainingColumn(), progress.TextColumn("left")
            columns += [progress.TaskProgressColumn(), _Rate(), *left]
        else:
            columns.append(progress.TimeElapsedColumn())
        bars = progress.Progress(
            *columns, console=self._console, transient=True, refresh_per_second=4
        )
        task = bars.add_task(description, total=total, unit=unit)
        with bars if self._console.is_terminal else nullcontext():
            yield lambda done: bars.advance(task, done)
        if (seconds := time.perf_counter() - start) >= 0.5:
            rate = f" ({total / seconds:,.0f} {unit}/s)" if total else ""
            self.notice(f"{description}: {seconds:.1f} s{rate}")
