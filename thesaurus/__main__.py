"""The program. A command's module is imported only when that command runs."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

import click

from thesaurus import cli, commands
from thesaurus.commands.command import DB, Command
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

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ThesaurusError as error:
            raise click.ClickException(str(error)) from error


def _on_a_file(command: Command) -> click.Command:
    def run(db: Path, **params: Any) -> None:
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
