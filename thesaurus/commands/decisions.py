"""Commands that decide on synonyms, terms and translations."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from thesaurus.commands.command import FORCE, LANG, PAIR, POS, Command, of_pair, term_or_pair
from thesaurus.commands.output import Block, notify
from thesaurus.data.tables import Table
from thesaurus.query.decisions import COLUMNS, Decision, TermDecision, as_row
from thesaurus.query.thesaurus import Thesaurus


def _table(decisions: Sequence[Decision | TermDecision]) -> Iterator[Block]:
    rows = list(map(as_row, decisions))
    if rows:
        yield Table(COLUMNS, rows, hidden=COLUMNS[5:9], header=len(rows) > 1)
    else:
        yield "There are no decisions. Make them with accept, reject, prefer and forbid."


def _decided(decision: Decision | TermDecision) -> Iterator[Block]:
    yield from _table([decision])
    if isinstance(decision, TermDecision):
        return
    for entry in decision.first, decision.second:
        if decision.state == "accepted" and not entry.frequency:
            yield f"'{entry.word}' is not counted in the sources. If it is a typo: undo"


def _undone(decisions: Sequence[Decision | TermDecision]) -> Iterator[Block]:
    yield "Undone. This is how things are now:"
    yield from _table(decisions)


def _decisions(
    thesaurus: Thesaurus, load: Path | None, save: Path | None, langs: str, force: bool
) -> list[Decision | TermDecision]:
    decisions = thesaurus.load_decisions(load, langs) if load else thesaurus.decisions()
    if save:
        notify(f"Decisions written to {save}: {len(thesaurus.save_decisions(save, force))}.")
    return decisions


def _file(name: str, help: str) -> click.Option:
    return click.Option([name], type=click.Path(path_type=Path), metavar="FILE", help=help)


_INTO = click.Option(["--into"], metavar="L", help="The language of the translation.")
COMMANDS = [
    Command(
        "accept",
        "Accept two terms as synonyms, listed or not.\n\nEach then comes first in the other's "
        "list. If the thesaurus knows neither, give --lang and --pos.",
        [PAIR, LANG, POS],
        of_pair(Thesaurus.accept),
        _decided,
    ),
    Command(
        "reject",
        "Take a wrong synonym or translation out of a term's list.",
        [PAIR, LANG, POS],
        of_pair(Thesaurus.reject),
        _decided,
    ),
    *(
        Command(name, help, [term_or_pair("TRANSLATION"), LANG, _INTO], of_pair(method), _decided)
        for name, method, help in (
            ("prefer", Thesaurus.prefer, "Mark a term, or one translation of it, as wanted."),
            ("forbid", Thesaurus.forbid, "Mark a term, or one translation of it, as not wanted."),
        )
    ),
    Command(
        "forget",
        "Drop the decision about a term, or about two.",
        [term_or_pair("OTHER"), LANG, POS],
        of_pair(Thesaurus.forget),
        _decided,
    ),
    Command("undo", "Take back the last decision.", [], Thesaurus.undo, _undone),
    Command(
        "decisions",
        "List, save or load decisions.",
        [
            _file("--load", "Apply the decisions of a table, or the statuses of a glossary."),
            click.Option(
                ["--lang", "-l", "langs"],
                default="",
                metavar="L,L",
                help="The languages of a glossary that does not name them.",
            ),
            _file("--save", "Write all decisions to a TSV file."),
            FORCE,
        ],
        _decisions,
        _table,
    ),
]
