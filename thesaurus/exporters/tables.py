"""TSV and JSON Lines: a row for each pair, with the columns of both public synonym views."""

import csv
import json
from functools import lru_cache
from pathlib import Path

from thesaurus.exporters.job import Job, not_plain

WORD_COLUMNS = ("lang", "word", "pos", "synonym", "score", "rank", "sense", "frequency", "accepted")
COLLOCATION_COLUMNS = ("relation", "head", "dependent", "synonym_head", "synonym_dependent")


def _unfit_for_cell(text: str) -> str | None:
    # No quoting stops every spreadsheet, and a prefix would change the text.
    if text.startswith(("=", "+", "-", "@")):
        return "a spreadsheet would run a term as a formula (jsonl keeps these)"
    return not_plain(text)


def write_tsv(job: Job, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, "excel-tab", lineterminator="\n")
        writer.writerow(WORD_COLUMNS + COLLOCATION_COLUMNS)
        for term, synonyms in job.entries(_unfit_for_cell):
            lang, relation, text, pos, head, dependent, _, frequency = term
            writer.writerows(
                (lang, text, pos, s.text, s.score, rank, s.sense, frequency, int(s.accepted))
                + ((relation, head, dependent, s.head, s.dependent) if relation else ("",) * 5)
                for rank, s in enumerate(synonyms, 1)
            )
            job.written += len(synonyms)


# JSON allows these three in a string, but some readers end a line at them.
_LINE_ENDS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def write_jsonl(job: Job, path: Path) -> None:
    """Only the strings go through the encoder: a whole object at a time is three times slower."""

    @lru_cache(maxsize=1 << 15)
    def string(text: str) -> str:
        return json.encoder.encode_basestring(text).translate(_LINE_ENDS)

    def template(columns: tuple[str, ...]) -> str:
        return "{" + ",".join(f'"{name}":%s' for name in columns) + "}\n"

    word_line, collocation_line = map(template, (WORD_COLUMNS, WORD_COLUMNS + COLLOCATION_COLUMNS))
    with path.open("w", encoding="utf-8", newline="") as stream:
        for term, synonyms in job.pairs.entries():
            start = string(term.lang), string(term.text), string(term.pos)
            for rank, s in enumerate(synonyms, 1):
                accepted = "true" if s.accepted else "false"
                row = (*start, string(s.text), s.score, rank, s.sense, term.frequency, accepted)
                if term.relation:
                    parts = term.relation, term.head, term.dependent, s.head, s.dependent
                    stream.write(collocation_line % (*row, *map(string, parts)))
                else:
                    stream.write(word_line % row)
            job.written += len(synonyms)
