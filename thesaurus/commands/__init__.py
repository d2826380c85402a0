"""The command table. The command line and the shell's dispatch, help and completion all read it."""

import sys
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import click

from thesaurus.commands import output
from thesaurus.query.thesaurus import Thesaurus

# Each command's module, which is imported only when needed and has it in a list named COMMANDS.
MODULES = {
    "lookup": "synonyms",
    **dict.fromkeys(("why", "compare"), "contrasts"),
    **dict.fromkeys(("examples", "translations", "collocations", "variants"), "usage"),
    **dict.fromkeys(("accept", "reject", "forget", "undo", "decisions"), "decisions"),
    **dict.fromkeys(("info", "sources", "settings", "sql"), "overview"),
}


class Command(NamedTuple):
    name: str
    help: str
    params: Sequence[click.Parameter]
    ask: Callable[..., Any]  # takes a Thesaurus and the parameters, and returns data
    view: Callable[[Any], Iterable[output.Block]]

    def as_click(self, *first: click.Parameter) -> click.Command:
        """Its parser, with --json added."""
        as_json = click.Option(["--json", "as_json"], is_flag=True, help="Print JSON.")
        return click.Command(self.name, params=[*first, *self.params, as_json], help=self.help)

    def run(self, thesaurus: Thesaurus, as_json: bool = False, **params: Any) -> None:
        self.show(self.ask(thesaurus, **params), as_json)

    def show(self, answer: Any, as_json: bool) -> None:
        if as_json:
            output.show_json(answer)
        else:
            output.show(self.view(answer))


def command(name: str) -> Command:
    commands = import_module(f"{__name__}.{MODULES[name]}").COMMANDS
    return next(found for found in commands if found.name == name)


DB = click.Argument(["db"], type=click.Path(path_type=Path, readable=False))
LANG = click.Option(["--lang", "-l"], metavar="L", help="Only this language, such as de.")
POS = click.Option(
    ["--pos", "-p"], metavar="P", help="Only noun, verb, adj or adv; or a relation: verb-object."
)


def limit(default: int, of: str, screen_only: bool = False) -> click.Option:
    where = " on a terminal" * screen_only
    return click.Option(
        ["--limit", "-n"],
        type=int,
        default=lambda: 0 if screen_only and not sys.stdout.isatty() else default,
        metavar="N",
        help=f"The most {of} (default {default}{where}); 0 for all.",
    )
