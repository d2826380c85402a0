"""The command line. A command's module is imported only when that command runs."""

from importlib import import_module
from typing import Any

import click

from thesaurus import commands
from thesaurus.cli import read
from thesaurus.errors import ThesaurusError

# Each module has a COMMANDS list of click commands.
_MODULES = {
    **dict.fromkeys(("demo", "add", "remove", "score", "rebuild", "build"), "build"),
    **dict.fromkeys(("eval", "tune"), "evaluate"),
    "export": "export",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_MODULES, "shell", *commands.MODULES]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES:
            listed = import_module(f"{__name__}.{_MODULES[cmd_name]}").COMMANDS
            return next(command for command in listed if command.name == cmd_name)
        return read.command(cmd_name) if cmd_name in self.list_commands(ctx) else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ThesaurusError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="thesaurus")
def main() -> None:
    """Learn a thesaurus from translations and text, as one SQLite file.

    Start with: thesaurus demo
    """
