"""Linking the words of stored shards."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from thesaurus.align.shard import ROUNDS, Side, TranslationTable, align_shard, learn_from_links
from thesaurus.arrays.tally import Tally, add_up
from thesaurus.arrays.tokens import Links, Tokens
from thesaurus.pipeline.workers import Context
from thesaurus.store.read.sources import Source
from thesaurus.store.write import sources

# From this many pairs on, the first round uses no prior, and so finds more new translations.
SELF_SUFFICIENT = 5000


def align(context: Context, group: Sequence[Source], priors: Sequence[Source]) -> dict[int, Tally]:
    """Align sources of one language pair together, starting from what `priors` learned.

    Stores their links, and returns each one's part of the aligner's table, by source id.
    """
    tables = {s.id: add_up(_given_links(context, s)) for s in group if s.given_links}
    unlinked = [source for source in group if not source.given_links]
    pairs = sum(source.sentences for source in unlinked)
    with context.progress.task("Aligning", len(ROUNDS) * pairs) as advance:
        for number in range(len(ROUNDS) if unlinked else 0):
            used = priors if number or pairs < SELF_SUFFICIENT else ()
            counts = (sources.tally(context.db, source, for_aligner=True) for source in used)
            table = TranslationTable(add_up(chain(counts, tables.values())), group[0].langs)
            for source in unlinked:
                tables[source.id] = add_up(_round(context, source, table, number, advance))
    return tables


def _sides(context: Context, first_sentence: int) -> list[Side]:
    blobs, _ = sources.shard(context.db, first_sentence)
    settings = context.settings
    return [Side.of(Tokens.unpack(blob), settings.align_text, settings.reorder) for blob in blobs]


def _given_links(context: Context, source: Source) -> Iterator[Tally]:
    for first in sources.shard_ids(context.db, source):
        a, b = _sides(context, first)
        links = Links.unpack(sources.shard(context.db, first)[1] or b"")
        yield learn_from_links(source.langs, a, b, links)


def _round(
    context: Context,
    source: Source,
    table: TranslationTable,
    number: int,
    advance: Callable[[int], None],
) -> Iterator[Tally]:
    sizes = sources.shard_sizes(context.db, source)
    sides = (_sides(context, first) for first in sizes)
    work = ((source.langs, a, b, table.prior_for(a, b), number) for a, b in sides)
    for first, (counts, links) in zip(sizes, context.workers.map(align_shard, work), strict=True):
        if number == len(ROUNDS) - 1:
            sources.save_links(context.db, first, links.pack())
        advance(sizes[first])
        yield counts
