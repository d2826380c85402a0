"""Commands that show how a term is used and translated."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from thesaurus.commands.command import LANG, POS, Command, limit, term_argument
from thesaurus.commands.output import Block
from thesaurus.commands.synonyms import describe
from thesaurus.data.entries import RELATIONS
from thesaurus.data.tables import Bar, Cell, Marked, Table
from thesaurus.query.collocates import Collocate
from thesaurus.query.sentences import Example
from thesaurus.query.thesaurus import Thesaurus
from thesaurus.query.usage import Listing, Translation
from thesaurus.query.variants import Variants

QUOTED = ("sentence", "translated")
_SOURCE = click.Option(["--source"], metavar="NAME", help="Only this source.")


def quoted(example: Example | None) -> tuple[Cell, ...]:
    """The cells of the columns QUOTED."""
    sides = (example.sentence, example.translation) if example else (None, None)
    return tuple(Marked(side.text, side.highlights) if side else None for side in sides)


def place(example: Example | None) -> tuple[str | None, str | None]:
    """The example's file and unit."""
    return (example.file, str(example.unit or "")) if example else (None, None)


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


def _variants(found: Sequence[Variants]) -> Iterator[Block]:
    about = ("lang", "word", "into")
    for term in found:
        yield Table(
            (*about, "translation", "count", "sources", *QUOTED),
            [
                (
                    *(term.lang, term.word, term.translation_lang),
                    *(way.translation, way.count, ", ".join(way.sources), *quoted(way.example)),
                )
                for way in term.renderings
            ],
            term.word,
            f"{term.lang}, in {len(term.renderings)} ways into {term.translation_lang}",
            hidden=about,
            below=QUOTED,
            header=False,
        )
    if not found:
        yield "Nothing was found that is translated in more than one way."


COMMANDS = [
    Command(
        "examples",
        "Show the sentences that use a term, or that hold any text.",
        [term_argument(), LANG, POS, limit(5, "sentences for each reading"), _SOURCE],
        Thesaurus.examples,
        _listings(
            ("source", *QUOTED, "file", "unit"),
            lambda e: (e.source, *quoted(e), *place(e)),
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
    Command(
        "variants",
        "List terms translated in more than one way.\n\n"
        "The least consistent come first. With a TERM, only that one is listed.",
        [term_argument(required=False), LANG, _SOURCE, limit(10, "terms", screen_only=True)],
        Thesaurus.variants,
        _variants,
    ),
]
