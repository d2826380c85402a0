"""The work on one shard. Pure functions of their arguments, so they can run on any machine."""

import threading
from collections.abc import Sequence

from threadpoolctl import threadpool_limits

from thesaurus.align.shard import Knowledge, Side, align
from thesaurus.counts.sentences import count_shard
from thesaurus.sources import ParsedWord
from thesaurus.tally import Tally
from thesaurus.tokens import Links, Tokens

_parsing = threading.Lock()  # a cluster's worker may have threads, and a parser has caches


def annotate(
    lang: str,
    annotator: str,
    sentences: Sequence[str] | Sequence[Sequence[ParsedWord]],
    tokenised: bool,
) -> bytes:
    if not sentences:
        return b""
    from thesaurus.language import annotate as annotation  # only workers pay for importing spaCy

    if annotator == "conllu":
        return annotation.adopt(lang, sentences).pack()  # type: ignore[arg-type]
    with _parsing, threadpool_limits(1):
        return annotation.annotate(lang, annotator, sentences, tokenised).pack()  # type: ignore[arg-type]


def link(
    langs: tuple[str, ...], a: Side, b: Side, known: Knowledge, round_number: int
) -> tuple[Tally, bytes]:
    table, links = align(langs, a, b, known, round_number)
    return table, links.pack()


def count(
    langs: tuple[str, ...], sides: Sequence[bytes], links: bytes | None, first_id: int, window: int
) -> Tally:
    tokens = [Tokens.unpack(side) for side in sides]
    return count_shard(langs, tokens, Links.unpack(links) if links else None, first_id, window)
