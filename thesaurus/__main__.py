"""The program. A command's module is imported only when that command runs."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from io import StringIO, TextIOWrapper
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

import click

from thesaurus import cli, commands
from thesaurus.commands.command import DB, Command
from thesaurus.data.cells import printable_lines
from thesaurus.errors import ThesaurusError
from thesaurus.query.thesaurus import Thesaurus

_MODULES = {m.name: f"cli.{m.name}" for m in iter_modules(cli.__path__) if m.name[0] != "_"}
_MODULES["shell"] = "shell.start"


class _Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_MODULES, *(command.name for command in commands.every())]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES:
            return import_module(f"thesaurus.{_MODULES[cmd_name]}").command
        return next((_on_a_file(c) for c in commands.every() if c.name == cmd_name), None)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        _prepare_streams()
        return super().main(*args, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _reported():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _reported():
            return super().invoke(ctx)


def _prepare_streams() -> None:
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        stream = getattr(sys, name)
        if stream is None:  # closed: reading finds nothing, and writing an answer fails
            flags = os.O_WRONLY if name == "stderr" else os.O_RDONLY
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode))
        elif isinstance(stream, TextIOWrapper):
            # Windows would give a pipe its ANSI code page.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="strict" if mode == "r" else "replace")


@contextmanager
def _reported() -> Iterator[None]:
    """Turn what a user can fix into a message. It may quote file names, so it is made printable."""
    try:
        yield
    except click.ClickException as error:
        error.message = printable_lines(error.message)  # type: ignore[misc]
        raise
    except ThesaurusError as error:
        raise click.ClickException(printable_lines(str(error))) from error
    except BrokenPipeError:
        raise  # as after `| head`, which click ends quietly
    except OSError as error:
        sys.stdout = StringIO()  # or Python would fail again on what is left to flush
        where = error.filename or "Could not write the output"
        raise click.ClickException(
            printable_lines(f"{where}: {error.strerror or error}.")
        ) from error


def _on_a_file(command: Command) -> click.Command:
    def run(db: Path, **params: Any) -> None:
        gc.set_threshold(1_000_000)  # a long answer has many objects and no garbage
        with Thesaurus(db) as thesaurus:
            command.run(thesaurus, **params)

    parser = command.as_click(DB)
    parser.callback = run
    return parser


@click.group(cls=_Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="thesaurus")
def main() -> None:
    """Learn a thesaurus from translations and text, as one SQLite file.

    Start with: thesaurus demo
    """


if __name__ == "__main__":
    main(prog_name="thesaurus")
