"""Commands about two terms: why they are synonyms, and how they differ."""

from collections.abc import Iterator

from thesaurus.commands.command import LANG, PAIR, POS, Command, limit, of_pair
from thesaurus.commands.output import Block
from thesaurus.data.tables import Bar, Table
from thesaurus.query.collocates import Comparison
from thesaurus.query.reports import PLACE, QUOTED, quoted
from thesaurus.query.thesaurus import Thesaurus
from thesaurus.query.why import Explanation


def _why(answer: Explanation) -> Iterator[Block]:
    first, second = answer.first.word, answer.second.word
    standing = f"score {answer.score:.2f}, rank {answer.rank}" if answer.rank else "not listed"
    yield Table(
        ("kind", "", "shared translation", "share", f"for {first}", f"for {second}"),
        [
            (
                *("shared", f.lang, f.translation, Bar(f.share)),
                *(None if n is None else round(n, 1) for n in (f.first_count, f.second_count)),
            )
            for f in answer.shared
        ],
        f"{first} → {second}",
        standing,
        hidden=["kind"],
    )
    examples = [(f"as {f.translation}, ", e) for f in answer.shared for e in f.examples]
    examples += [("", example) for example in answer.examples]
    if examples:
        yield Table(
            ("kind", "where", *QUOTED, *PLACE),
            [("example", f"{how}in {e.source}", *quoted(e)) for how, e in examples],
            hidden=["kind"],
            group="where",
            below=QUOTED,
            header=False,
        )
    yield from answer.notes


def _comparison(answer: Comparison) -> Iterator[Block]:
    first, second = answer.first.word, answer.second.word
    groups = (
        (f"rather {first}", answer.first_prefers),
        ("either", answer.shared),
        (f"rather {second}", answer.second_prefers),
    )
    rows = [
        (label, c.collocate, c.relation, c.first_frequency or None, c.second_frequency or None)
        for label, contrasts in groups
        for c in contrasts
    ]
    if rows:
        columns = ("preference", "goes with", "relation", f"with {first}", f"with {second}")
        yield Table(columns, rows, f"{first} or {second}", "times seen", group="preference")
    if answer.reason:
        yield answer.reason


COMMANDS = [
    Command(
        "why",
        "Show why two terms are synonyms.\n\nIt lists the translations that they share, the part "
        "that each has in the evidence, how often each term is translated so, and examples.",
        [PAIR, LANG, POS, limit(5, "shared translations")],
        of_pair(Thesaurus.why),
        _why,
    ),
    Command(
        "compare",
        "Tell two words apart by their collocations.",
        [PAIR, LANG, POS, limit(8, "collocates in each group")],
        of_pair(Thesaurus.compare),
        _comparison,
    ),
]
