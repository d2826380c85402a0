"""`thesaurus eval`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from thesaurus import outputs
from thesaurus.cli._building import builder
from thesaurus.cli._options import db_argument, settings_option
from thesaurus.commands import output
from thesaurus.data.tables import Table
from thesaurus.evaluation.results import Evaluation, is_total
from thesaurus.evaluation.tables import figure_tables, figure_text
from thesaurus.settings import COLLOCATION_METHODS, METHODS, Settings, setting_text
from thesaurus.store.write import runs

_path = click.Path(path_type=Path)
gold_argument = click.argument("gold", type=_path, required=False)
lang_option = click.option("--lang", help="The gold's language, or the one to pick from it.")
encoding_option = click.option("--encoding", help="The gold's, if it is not UTF-8 or UTF-16.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
jobs_option = click.option("--jobs", "-j", type=click.IntRange(1, 1024), help="Cores to use.")
_LISTED_FIGURES = ("P@1", "P@5", "P", "R", "F", "rho")


@click.command("eval")
@db_argument
@gold_argument
@click.option(
    "--method",
    "methods",
    multiple=True,
    metavar="M",
    help=f"Score in memory by this method; repeat it to compare. For words: {', '.join(METHODS)}. "
    f"For collocations: {', '.join(COLLOCATION_METHODS)}.",
)
@settings_option
@lang_option
@encoding_option
@json_option
@jobs_option
@click.option("--report", type=_path, metavar="FILE.html", help="Also write a page with plots.")
@click.option("--force", is_flag=True, help="Let the report replace any file.")
@click.option("--runs", "list_runs", is_flag=True, help="List the runs that DB has kept.")
def command(
    db: Path,
    gold: Path | None,
    as_json: bool,
    report: Path | None,
    force: bool,
    list_runs: bool,
    jobs: int | None,
    **options: Any,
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
        outputs.check(report, "report", force=force, inputs=[db, gold])
    evaluation = builder(db, jobs=jobs).evaluate(gold, **options)
    show(evaluation, asdict(evaluation) if as_json else None)
    if report:
        from thesaurus.evaluation.report import page

        with outputs.writing(report, "report", force=force, inputs=[db, gold]) as draft:
            draft.write_text(page(evaluation), "utf-8")
        output.notify(f"Wrote {report}.")


def show(evaluation: Evaluation, as_json: dict[str, Any] | None) -> None:
    """Print the notes, and the figures as tables or else the data that is given as JSON."""
    output.show(evaluation.notes)
    if as_json:
        output.show_json(as_json)
    else:
        output.show(figure_tables(evaluation), laid_out=True)


def _list_runs(db: Path, as_json: bool) -> None:
    kept = runs.kept(db)
    if as_json:
        output.show_json(kept)
        return
    if not kept:
        output.notify(f"{db} has no runs yet. Make one with: thesaurus eval DB GOLD")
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
    output.show([Table(header, rows, "Runs, oldest first")], laid_out=True)
