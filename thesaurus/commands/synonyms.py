"""The lookup command."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import click

from thesaurus.commands.command import LANG, POS, Command, limit
from thesaurus.commands.output import Block
from thesaurus.data.entries import PARTS_OF_SPEECH, Entry, Lookup, Reading
from thesaurus.data.tables import Bar, Table
from thesaurus.errors import ThesaurusError
from thesaurus.query.spelling import did_you_mean
from thesaurus.query.thesaurus import Thesaurus

_LABEL_WORDS = 4


def describe(entry: Entry) -> str:
    """What follows an entry's wording in a title."""
    if not entry.pos:
        return f"{entry.lang} text"
    kind = PARTS_OF_SPEECH.get(entry.pos, entry.pos)
    seen = "only in background knowledge" if entry.background else "not counted in the sources"
    return f"{entry.lang} {kind}, {f'seen {entry.frequency:,}×' if entry.frequency else seen}"


def input_lines() -> Iterator[str]:
    try:
        for line in sys.stdin:
            if line := line.removeprefix("\ufeff").strip():
                line.encode()  # some locales let undecodable bytes through
                yield line
    except UnicodeError:
        raise ThesaurusError(
            f"The input is not {sys.stdin.encoding}. Convert it first: iconv -f latin1 -t utf-8"
        ) from None


def _ask(thesaurus: Thesaurus, terms: Sequence[str], **options: Any) -> Iterator[Lookup]:
    if not terms and sys.stdin.isatty():
        raise click.UsageError("Give a word to look up, or pipe in a list with one on each line.")
    for argument in terms or ["-"]:
        for term in input_lines() if argument == "-" else [argument]:
            yield thesaurus.lookup(term, suggest=True, **options)


def _view(answers: Iterable[Lookup]) -> Iterator[Block]:
    for answer in answers:
        if answer.suggestions:
            yield f"{answer.reason} {did_you_mean(answer.suggestions)}"
        elif notice := answer.reason or answer.note:
            yield notice
        for reading in answer.readings:
            if reading.synonyms:
                yield _table(answer.term, reading)
            elif reading.status:
                yield f"'{reading.word}' is {reading.status}."
            if reading.opposites:
                yield f"Opposites of {reading.word}: {', '.join(reading.opposites)}"


def _table(term: str, reading: Reading) -> Table:
    labels = {n: ", ".join(names[:_LABEL_WORDS]) for n, names in reading.senses.items()}
    support = "seen" if reading.is_collocation else "sentences"
    about = ("term", "lang", "word", "pos")
    return Table(
        (*about, "#", "synonym", "score", support, "sense", "label", "", "", "", "here"),
        [
            (
                *(term, reading.lang, reading.word, reading.pos),
                *(s.rank, s.word, Bar(s.score), s.support),
                *(s.sense, labels.get(s.sense, ""), "accepted" * s.accepted),
                *("background" * s.background, s.status, s.inflected),
            )
            for s in reading.synonyms
        ],
        title=reading.word,
        subtitle=", ".join(filter(None, (describe(reading), reading.status))),
        hidden=(*about, "sense"),
        group="label",
        captions={labels[n]: f"“{text}”" for n, text in reading.sense_examples.items()},
    )


COMMANDS = [
    Command(
        "lookup",
        "Show the synonyms of words and collocations.\n\n"
        "Each TERM is a word in any form, or a phrase in quotes. With none, or with -, terms are "
        "read from stdin, one on each line. For the synonyms that fit a sentence, put brackets "
        'around the word: "She [left] the room."',
        [
            click.Argument(["terms"], nargs=-1, metavar="[TERM]..."),
            LANG,
            POS,
            limit(10, "synonyms for each reading"),
            click.Option(
                ["--min-score"],
                type=click.FloatRange(0, 1),
                default=0.0,
                metavar="S",
                help="Only synonyms that score this or more.",
            ),
        ],
        _ask,
        _view,
    )
]
