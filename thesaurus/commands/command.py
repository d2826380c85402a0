"""What a reading command is, and the arguments and options that several share."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from thesaurus.commands import output
from thesaurus.query.thesaurus import Thesaurus


class Command(NamedTuple):
    name: str
    help: str
    params: Sequence[click.Parameter]
    ask: Callable[..., Any]  # takes a Thesaurus and the parameters, and returns data
    view: Callable[[Any], Iterable[output.Block]]
    finds_faults: bool = False  # if so, the exit status is 1 unless the answer is empty

    def as_click(self, *first: click.Parameter) -> click.Command:
        """The command's parser, with --json added."""
        as_json = click.Option(["--json", "as_json"], is_flag=True, help="Print JSON.")
        return click.Command(self.name, params=[*first, *self.params, as_json], help=self.help)

    def run(self, thesaurus: Thesaurus, as_json: bool = False, **params: Any) -> None:
        answer = self.ask(thesaurus, **params)
        self.show(answer, as_json)
        if self.finds_faults and answer:
            raise click.exceptions.Exit(1)

    def show(self, answer: Any, as_json: bool) -> None:
        if as_json:
            output.show_json(answer)
        else:
            output.show(self.view(answer))


DB = click.Argument(["db"], type=click.Path(path_type=Path, readable=False))
LANG = click.Option(["--lang", "-l"], metavar="L", help="Only this language, such as de.")
POS = click.Option(
    ["--pos", "-p"], metavar="P", help="Only noun, verb, adj or adv; or a relation: verb-object."
)
SOURCE = click.Option(["--source"], metavar="NAME", help="Only this source.")
FORCE = click.Option(["--force"], is_flag=True, help="Replace a file that is in the way.")


def limit(default: int, of: str, screen_only: bool = False) -> click.Option:
    where = " on a terminal" * screen_only
    return click.Option(
        ["--limit", "-n"],
        type=int,
        default=lambda: 0 if screen_only and not sys.stdout.isatty() else default,
        metavar="N",
        help=f"The most {of} (default {default}{where}); 0 for all.",
    )


def _joined(_: click.Context, __: click.Parameter, words: Sequence[str]) -> str:
    return " ".join(words)


def _two_terms(context: click.Context, _: click.Parameter, words: Sequence[str]) -> list[str]:
    if len(words) == 2 and not words[0].endswith(","):
        return list(words)
    terms = [term.strip() for term in " ".join(words).replace("，", ",").split(",")]
    if len(terms) != 2 or not all(terms):
        raise click.UsageError(
            "Give two terms, with a comma between them if one is a phrase: turn on, switch on",
            context,
        )
    return terms


def _one_or_two(context: click.Context, param: click.Parameter, words: Sequence[str]) -> list[str]:
    if len(words) != 2 and not set(",，") & set("".join(words)):
        return [" ".join(words)]
    return _two_terms(context, param, words)


def term_argument(required: bool = True) -> click.Argument:
    metavar = "TERM" if required else "[TERM]"
    return click.Argument(["term"], nargs=-1, required=required, metavar=metavar, callback=_joined)


PAIR = click.Argument(["pair"], nargs=-1, metavar="TERM OTHER", callback=_two_terms)


def term_or_pair(second: str) -> click.Argument:
    metavar = f"TERM [{second}]"
    return click.Argument(["pair"], nargs=-1, required=True, metavar=metavar, callback=_one_or_two)


def of_pair(method: Callable[..., Any]) -> Callable[..., Any]:
    def ask(thesaurus: Thesaurus, pair: Sequence[str], **options: Any) -> Any:
        return method(thesaurus, *pair, **options)

    return ask
