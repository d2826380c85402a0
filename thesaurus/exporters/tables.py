"""TSV and JSON Lines: a row for each pair, with the columns of both public synonym views."""

import json
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from thesaurus.data.cells import guarded
from thesaurus.exporters.job import Job, Objection, not_plain
from thesaurus.store.export.selection import head_pos

WORD_COLUMNS = ("lang", "word", "pos", "synonym", "score", "rank", "sense", "frequency", "accepted")
COLLOCATION_COLUMNS = ("relation", "head", "dependent", "synonym_head", "synonym_dependent")


# JSON allows these three in a string, but some readers end a line at them.
_LINE_ENDS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def write_tsv(job: Job, path: Path) -> None:
    def cell(text: str) -> str:
        text = guarded(text)
        return '"' + text.replace('"', '""') + '"' if '"' in text else text

    columns = _word_columns(job) + COLLOCATION_COLUMNS
    collocation = "\t".join(["%s"] * len(columns)) + "\n"
    word = "".join(collocation.rsplit("%s", len(COLLOCATION_COLUMNS)))
    _write(job, path, collocation % columns, (word, collocation), cell, ("0", "1"), not_plain)


def write_jsonl(job: Job, path: Path) -> None:
    def string(text: str) -> str:
        return json.encoder.encode_basestring(text).translate(_LINE_ENDS)

    word, collocation = (
        "{" + ",".join(f'"{name}":%s' for name in columns) + "}\n"
        for columns in (_word_columns(job), _word_columns(job) + COLLOCATION_COLUMNS)
    )
    _write(job, path, "", (word, collocation), string, ("false", "true"), None)


def _word_columns(job: Job) -> tuple[str, ...]:
    return WORD_COLUMNS + ("background",) * job.pairs.selection.background


def _write(
    job: Job,
    path: Path,
    header: str,
    templates: tuple[str, str],
    quote: Callable[[str], str],
    truth: tuple[str, str],
    objection: Objection | None,
) -> None:
    """Fill in the template for words or for collocations; csv and json take twice as long."""
    text = lru_cache(maxsize=1 << 15)(quote)
    marked = job.pairs.selection.background
    with path.open("w", encoding="utf-8", newline="") as stream:
        stream.write(header)
        for entry, rows in job.pairs.rows():
            rows = job.without(objection, entry, rows) if objection else rows
            template = templates[entry.is_collocation]
            start = text(entry.lang), text(entry.word), text(head_pos(entry))
            own = (entry.pos, *entry.lemmas) if entry.is_collocation else ()
            for rank, row in enumerate(rows, 1):
                word, score, _, sense, _, accepted, head, dependent, background = row
                cells = *start, text(word), score, rank, sense, entry.frequency, truth[accepted]
                more = (truth[not accepted and (background or entry.background)],) if marked else ()
                parts = tuple(map(text, (*own, head, dependent))) if own else ()
                stream.write(template % (cells + more + parts))
            job.written += len(rows)
