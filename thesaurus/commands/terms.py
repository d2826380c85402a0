"""Terms as arguments, which need no quotes where they can be told apart without."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from thesaurus.query.thesaurus import Thesaurus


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


def term(required: bool = True) -> click.Argument:
    metavar = "TERM" if required else "[TERM]"
    return click.Argument(["term"], nargs=-1, required=required, metavar=metavar, callback=_joined)


PAIR = click.Argument(["pair"], nargs=-1, metavar="TERM OTHER", callback=_two_terms)


def of_pair(method: Callable[..., Any]) -> Callable[..., Any]:
    def ask(thesaurus: Thesaurus, pair: Sequence[str], **options: Any) -> Any:
        return method(thesaurus, *pair, **options)

    return ask
