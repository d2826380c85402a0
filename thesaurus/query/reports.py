"""Variants and findings as tables, for a screen, a pipe and a workbook alike."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from thesaurus.data.tables import Cell, Marked, Table
from thesaurus.errors import ThesaurusError
from thesaurus.query.sentences import Example, Sentence
from thesaurus.query.variants import Variants

if TYPE_CHECKING:
    from thesaurus.query.check.findings import Finding

QUOTED, PLACE = ("sentence", "translated"), ("file", "unit")


def _marked(sentence: Sentence | None) -> Cell:
    return Marked(sentence.text, sentence.highlights) if sentence else None


def quoted(example: Example | None) -> tuple[Cell, ...]:
    """The cells of the columns QUOTED and PLACE."""
    if not example:
        return (None,) * 4
    sides = map(_marked, (example.sentence, example.translation))
    return *sides, example.file, str(example.unit or "")


def variants_tables(found: Sequence[Variants]) -> list[Table]:
    """The terms and the segments, each with a row for each translation."""
    columns = "lang", "word", "into", "translation", "count", "sources", *QUOTED, *PLACE
    rows: dict[str, list[Sequence[Cell]]] = {"term": [], "segment": []}
    for each in found:
        rows[each.kind] += (
            (
                *(each.lang, each.word, each.translation_lang, way.translation, way.count),
                *(", ".join(way.sources), *quoted(way.example), way.status, each.kind),
            )
            for way in each.renderings
        )
    table = Table((*columns, "status", "kind"), [], group="word", header=False)
    hidden = "lang", "sources", "kind"
    return [
        table._replace(rows=rows["term"], title="Terms", hidden=hidden, below=QUOTED),
        table._replace(rows=rows["segment"], title="Segments", hidden=(*hidden, *QUOTED)),
    ]


def findings_table(findings: "Sequence[Finding]") -> Table:
    """A row for each finding."""
    columns = "segment", "kind", "term", "found", "usual", "source", "text", *PLACE
    rows = [
        (
            *(f.segment, f.kind, f.term, f.found, f.usual, _marked(f.source), _marked(f.text)),
            *(f.file, str(f.unit or ""), *quoted(f.example)[:2]),
        )
        for f in findings
    ]
    below = "source", "text", "example", "translated example"
    return Table((*columns, *below[2:]), rows, "Findings", below=below, group="file")


def write_report(
    path: Path, kind: str, tables: Iterable[Table], force: bool, inputs: Sequence[Path]
) -> None:
    """Write a workbook with a sheet for each table."""
    from thesaurus import outputs
    from thesaurus.data.workbook import write_workbook

    if path.suffix.lower() != ".xlsx":
        raise ThesaurusError(
            f"A report is a workbook, so name it {path.stem}.xlsx. For TSV, redirect the output."
        )
    sheets = {
        table.title: (
            table.columns,
            [[c.text if isinstance(c, Marked) else c for c in row] for row in table.rows],
        )
        for table in tables
    }
    with outputs.writing(path, kind, force=force, inputs=inputs) as draft:
        write_workbook(draft, sheets)
