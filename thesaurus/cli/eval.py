"""`thesaurus eval`."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from thesaurus.cli._options import db_argument, settings_option
from thesaurus.data.cells import printable
from thesaurus.errors import ThesaurusError
from thesaurus.evaluation.results import Evaluation, is_total
from thesaurus.evaluation.tables import Table, figure_tables, figure_text, setting_text
from thesaurus.settings import COLLOCATION_METHODS, METHODS, Settings

_path = click.Path(path_type=Path)
_lang = click.option("--lang", help="The gold's language, or the one to pick from it.")
_encoding = click.option("--encoding", help="The gold's encoding, if it is not UTF-8 or UTF-16.")
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_LISTED_FIGURES = ("P@1", "P@5", "P", "R", "F", "rho")


@click.command("eval")
@db_argument
@click.argument("gold", type=_path, required=False)
@click.option(
    "--method",
    "methods",
    multiple=True,
    metavar="M",
    help=f"Score in memory by this method; repeat it to compare. For words: {', '.join(METHODS)}. "
    f"For collocations: {', '.join(COLLOCATION_METHODS)}.",
)
@settings_option
@_lang
@_encoding
@_json
@click.option("--report", type=_path, metavar="FILE.html", help="Also write a page with plots.")
@click.option("--runs", "list_runs", is_flag=True, help="List the runs that DB has kept.")
def command(
    db: Path, gold: Path | None, as_json: bool, report: Path | None, list_runs: bool, **options: Any
) -> None:
    """Measure DB against a gold list. What lookups return stays as it is."""
    if list_runs:
        if gold or report or any(options.values()):
            raise click.UsageError("--runs takes only DB and --json.")
        _list_runs(db, as_json)
        return
    if not gold:
        raise click.UsageError("Name a GOLD file after DB, or give --runs.")
    if report:
        _check_report(report, [db, gold])
    from thesaurus.builder import Builder
    from thesaurus.cli._progress import TerminalProgress

    evaluation = Builder(db, progress=TerminalProgress()).evaluate(gold, **options)
    show(evaluation, asdict(evaluation) if as_json else None)
    if report:
        from thesaurus.evaluation.report import page

        try:
            report.write_text(page(evaluation), "utf-8")
        except OSError as error:
            raise ThesaurusError(
                f"{report}: {error.strerror}. Give --report another path."
            ) from error
        _echo([f"Wrote {report}."], err=True)


def _check_report(report: Path, inputs: Sequence[Path]) -> None:
    """Before the work, which may take minutes."""
    if report.is_dir() or not report.resolve().parent.is_dir():
        raise ThesaurusError(f"{report}: give --report a file in a folder that exists.")
    if report.exists() and any(path.exists() and path.samefile(report) for path in inputs):
        raise ThesaurusError(f"The report would replace {report}. Give --report another name.")


def show(evaluation: Evaluation, as_json: dict[str, Any] | None) -> None:
    _echo(evaluation.notes, err=True)
    if as_json:
        click.echo(json.dumps(as_json, indent=2))
    else:
        _echo([line for table in figure_tables(evaluation) for line in ("", *_lines(table))][1:])


def _list_runs(db: Path, as_json: bool) -> None:
    from thesaurus.store.write import runs

    kept = runs.kept(db)
    if as_json:
        click.echo(json.dumps(list(map(asdict, kept)), indent=2))
        return
    if not kept:
        _echo([f"{db} has no runs yet. Make one with: thesaurus eval DB GOLD"], err=True)
        return
    rows = []
    defaults = {key: setting_text(value) for key, value in asdict(Settings()).items()}
    for run in kept:
        figures = (
            f"{group}: "
            + " ".join(f"{f} {figure_text(f, found[f])}" for f in _LISTED_FIGURES if f in found)
            for group, found in run.figures.items()
            if is_total(group)
        )
        changed = (
            f"{key}={setting_text(value)}"
            for key, value in run.settings.items()
            if setting_text(value) not in (defaults.get(key), run.method)
        )
        labels = [str(run.id), run.made, run.gold, run.method]
        rows.append([*labels, "; ".join(figures), " ".join(changed)])
    header = ["run", "made", "gold", "method", "figures", "changed settings"]
    _echo(_lines(Table("Runs, oldest first", header, rows, len(header))))


def _lines(table: Table) -> Iterator[str]:
    yield table.title
    rows = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(
            cell.ljust(width) if at < table.labels else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()


def _echo(lines: Iterable[str], err: bool = False) -> None:
    for line in lines:
        click.echo(printable(line), err=err)
