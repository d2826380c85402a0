"""The program. A command's module is imported only when that command runs."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

import click

from thesaurus import cli, commands
from thesaurus.errors import ThesaurusError
from thesaurus.query.thesaurus import Thesaurus


class _Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        building = [module.name for module in iter_modules(cli.__path__) if module.name[0] != "_"]
        return [*building, "shell", *commands.MODULES]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in commands.MODULES:
            return _on_a_file(commands.command(cmd_name))
        if cmd_name not in self.list_commands(ctx):
            return None
        module = "shell.start" if cmd_name == "shell" else f"cli.{cmd_name}"
        return import_module(f"thesaurus.{module}").command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ThesaurusError as error:
            raise click.ClickException(str(error)) from error


def _on_a_file(command: commands.Command) -> click.Command:
    def run(db: Path, **params: Any) -> None:
        with Thesaurus(db) as thesaurus:
            command.run(thesaurus, **params)

    parser = command.as_click(commands.DB)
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
