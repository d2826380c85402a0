"""Commands about consistent terminology."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from thesaurus.commands.command import FORCE, LANG, SOURCE, Command, term_argument
from thesaurus.commands.output import Block
from thesaurus.query.reports import findings_table, variants_tables
from thesaurus.query.thesaurus import Thesaurus
from thesaurus.query.variants import Variants

if TYPE_CHECKING:
    from thesaurus.query.check.findings import Finding

_ON_SCREEN = 10
_PATH = click.Path(path_type=Path)
_REPORT = click.Option(["--report"], type=_PATH, metavar="FILE.xlsx", help="Also write a workbook.")


def _variants(found: Sequence[Variants]) -> Iterator[Block]:
    yield from (table for table in variants_tables(found) if table.rows)
    if not found:
        yield "Nothing was found that is translated in more than one way."


def _ask_variants(thesaurus: Thesaurus, limit: int | None, **options: Any) -> list[Variants]:
    """A screen gets the first few, unless they go into a report too."""
    usual = _ON_SCREEN if sys.stdout.isatty() and not options["report"] else 0
    return thesaurus.variants(limit=usual if limit is None else limit, **options)


def _check(thesaurus: Thesaurus, paths: Sequence[Path], **options: Any) -> "list[Finding]":
    return thesaurus.check(*paths, **options)


def _findings(findings: "Sequence[Finding]") -> Iterator[Block]:
    if findings:
        yield findings_table(findings)
    yield f"Findings: {len(findings):,}."


COMMANDS = [
    Command(
        "variants",
        "List terms and segments translated in more than one way.\n\n"
        "The surest cases come first. With a TERM, only that one is listed.",
        [
            term_argument(required=False),
            LANG,
            SOURCE,
            click.Option(
                ["--limit", "-n"],
                type=int,
                metavar="N",
                help=f"The most of each (default {_ON_SCREEN} on a terminal); 0 for all.",
            ),
            _REPORT,
            FORCE,
        ],
        _ask_variants,
        _variants,
    ),
    Command(
        "check",
        "Check the terms of a new translation or draft.\n\n"
        "It reports terms that depart from your decisions or from the memory's settled usage, and "
        "then exits with status 1. FILE is read as `add` reads it, and is not added.",
        [
            click.Argument(["paths"], nargs=-1, required=True, type=_PATH, metavar="FILE..."),
            click.Option(
                ["--lang", "-l", "langs"], default="", metavar="L[,L]", help="As for add."
            ),
            click.Option(["--into"], metavar="L", help="The language to check, if not the second."),
            click.Option(["--format"], metavar="F", help="As for add."),
            click.Option(["--encoding"], metavar="E", help="As for add."),
            click.Option(["--columns"], default="", metavar="A,B", help="As for add."),
            _REPORT,
            FORCE,
        ],
        _check,
        _findings,
        finds_faults=True,
    ),
]
