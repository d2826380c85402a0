"""The shell's help, read off its commands."""

from collections.abc import Iterator, Mapping

import click

from thesaurus.commands.output import Block
from thesaurus.data.tables import Table

_TIPS = (
    "Type a word or a phrase, in any form, for its synonyms. After that a number stands for a "
    "synonym: 2, why 2, reject 3 4.\n"
    "Put a comma between phrases: why turn on, switch on.\n"
    'To look up the name of a command, quote it: "help". For a command\'s options: help why.'
)


def _usage(name: str, parser: click.Command) -> str:
    if name == "lookup":  # here the whole line is one term
        return "lookup TERM"
    arguments = [p for p in parser.params if isinstance(p, click.Argument) and p.name != "db"]
    return " ".join([name, *(a.make_metavar(click.Context(parser)) for a in arguments)])


def _paragraphs(parser: click.Command) -> list[str]:
    return [" ".join(part.replace("\b", "").split()) for part in (parser.help or "").split("\n\n")]


def contents(parsers: Mapping[str, click.Command]) -> Iterator[Block]:
    rows = [(_usage(name, parser), _paragraphs(parser)[0]) for name, parser in parsers.items()]
    yield Table(("command", "does"), rows, header=False)
    yield f"\n{_TIPS}"


def page(name: str, parser: click.Command) -> Iterator[Block]:
    # The rest of the lookup's help is about stdin, which only the command line reads.
    yield "\n".join(_paragraphs(parser)[: 1 if name == "lookup" else None])
    context = click.Context(parser)
    records = (p.get_help_record(context) for p in parser.params if isinstance(p, click.Option))
    yield Table(("option", "does"), list(filter(None, records)), _usage(name, parser), header=False)
