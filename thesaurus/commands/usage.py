"""Commands that show how a term is used and translated."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from thesaurus.commands.command import LANG, POS, SOURCE, Command, limit, term_argument
from thesaurus.commands.output import Block
from thesaurus.commands.synonyms import describe
from thesaurus.data.entries import RELATIONS
from thesaurus.data.tables import Bar, Cell, Table
from thesaurus.query.collocates import Collocate
from thesaurus.query.reports import PLACE, QUOTED, quoted
from thesaurus.query.thesaurus import Thesaurus
from thesaurus.query.usage import Listing, Translation


def _listings(
    columns: Sequence[str], cells: Callable[[Any], Sequence[Cell]], **layout: Any
) -> Callable[[Sequence[Listing[Any]]], Iterator[Block]]:
    """A view with a table for each reading."""
    about = ("lang", "word", "pos")

    def view(listings: Sequence[Listing[Any]]) -> Iterator[Block]:
        for listing in listings:
            entry = listing.entry
            rows = [(entry.lang, entry.word, entry.pos, *cells(item)) for item in listing.items]
            yield listing.reason or Table(
                (*about, *columns), rows, entry.word, describe(entry), hidden=about, **layout
            )

    return view


def _translation(item: Translation) -> Sequence[Cell]:
    count = None if item.count is None else round(item.count, 1)
    return item.lang, item.translation, Bar(item.probability), count, item.status


def _collocate(item: Collocate) -> Sequence[Cell]:
    return item.relation, item.text, item.frequency, round(item.score, 1), round(item.log_dice, 1)


COMMANDS = [
    Command(
        "examples",
        "Show the sentences that use a term, or that hold any text.",
        [term_argument(), LANG, POS, limit(5, "sentences for each reading"), SOURCE],
        Thesaurus.examples,
        _listings(
            ("source", *QUOTED, *PLACE),
            lambda e: (e.source, *quoted(e)),
            group="source",
            below=QUOTED,
            header=False,
        ),
    ),
    Command(
        "translations",
        "Show how a term is translated.",
        [term_argument(), LANG, POS, limit(10, "translations into each language")],
        Thesaurus.translations,
        _listings(("into", "translation", "probability", "count", ""), _translation, group="into"),
    ),
    Command(
        "collocations",
        "Show the words that go with a word.",
        [
            term_argument(),
            LANG,
            POS,
            limit(10, "collocations in each relation"),
            click.Option(["--relation"], type=click.Choice(list(RELATIONS)), help="Only this one."),
        ],
        Thesaurus.collocations,
        _listings(
            ("relation", "collocation", "seen", "score", "logDice"), _collocate, group="relation"
        ),
    ),
]
