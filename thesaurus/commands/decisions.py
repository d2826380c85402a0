"""Commands that accept and reject synonyms."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from thesaurus.commands.command import LANG, PAIR, POS, Command, of_pair
from thesaurus.commands.output import Block, notify
from thesaurus.data.tables import Table
from thesaurus.query.decision_files import COLUMNS, as_row
from thesaurus.query.decisions import Decision
from thesaurus.query.thesaurus import Thesaurus


def _table(decisions: Sequence[Decision]) -> Iterator[Block]:
    rows = list(map(as_row, decisions))
    if rows:
        yield Table(COLUMNS, rows, hidden=COLUMNS[5:], header=len(rows) > 1)
    else:
        yield "There are no decisions. Make them with accept and reject."


def _decided(decision: Decision) -> Iterator[Block]:
    yield from _table([decision])
    for entry in decision.first, decision.second:
        if decision.state == "accepted" and not entry.frequency:
            yield f"'{entry.word}' is not counted in the sources. If it is a typo: undo"


def _undone(decisions: Sequence[Decision]) -> Iterator[Block]:
    yield "Undone. This is how things are now:"
    yield from _table(decisions)


def _decisions(thesaurus: Thesaurus, load: Path | None, save: Path | None) -> list[Decision]:
    decisions = thesaurus.load_decisions(load) if load else thesaurus.decisions()
    if save:
        notify(f"Decisions written to {save}: {len(thesaurus.save_decisions(save))}.")
    return decisions


def _file(name: str, help: str) -> click.Option:
    return click.Option([name], type=click.Path(path_type=Path), metavar="FILE", help=help)


COMMANDS = [
    *(
        Command(name, help, [PAIR, LANG, POS], of_pair(method), _decided)
        for name, method, help in (
            (
                "accept",
                Thesaurus.accept,
                "Accept two terms as synonyms, listed or not.\n\nEach then comes first in the "
                "other's list. If the thesaurus knows neither, give --lang and --pos.",
            ),
            ("reject", Thesaurus.reject, "Take two terms out of each other's synonyms."),
            ("forget", Thesaurus.forget, "Drop the decision about two terms."),
        )
    ),
    Command("undo", "Take back the last decision.", [], Thesaurus.undo, _undone),
    Command(
        "decisions",
        "List, save or load decisions.",
        [
            _file("--load", "Apply the decisions of a TSV file."),
            _file("--save", "Write all decisions to a TSV file."),
        ],
        _decisions,
        _table,
    ),
]
