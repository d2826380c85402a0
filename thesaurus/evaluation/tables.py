"""An evaluation as tables of text, for the terminal and the report alike."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from thesaurus.data.tables import Table
from thesaurus.evaluation.results import Evaluation, Group, Result


def figure_tables(evaluation: Evaluation) -> Iterator[Table]:
    results = evaluation.results
    unit = "words" if evaluation.kind == "words" else "pairs"
    shown = [*results, evaluation.baseline] if evaluation.baseline else results
    names = _figure_names(shown)
    for title, heading, by_method in (
        ("By group, ± half the 95% interval", "group", {r.method: r.groups for r in shown}),
        ("By frequency", "occurrences", {r.method: r.bands for r in results}),
    ):
        rows = [
            [name, method, f"{group.size:,}", *(_estimate(group, figure) for figure in names)]
            for name, method, group in _side_by_side(by_method)
        ]
        if rows:
            yield Table([heading, "method", unit, *names], rows, title, figures=[unit, *names])
    first, *others = results
    if others:
        rows = [
            [name, method, *(_difference(group, first.groups[name], figure) for figure in names)]
            for name, method, group in _side_by_side({r.method: r.groups for r in others})
        ]
        title = f"Difference from {first.method}, and its p-value in a paired bootstrap"
        yield Table(["group", "method", *names], rows, title, figures=names)


def figure_text(figure: str, value: float, sign: str = "") -> str:
    return f"{value:{sign}z.{3 if figure.startswith('rho') else 1}f}"


def _figure_names(results: Iterable[Result]) -> list[str]:
    groups = (group for result in results for group in result.groups.values())
    fullest_first: Sequence[Group] = sorted(groups, key=lambda group: -len(group.figures))
    return list(dict.fromkeys(figure for group in fullest_first for figure in group.figures))


def _side_by_side(by_method: Mapping[str, Mapping[str, Group]]) -> Iterator[tuple[str, str, Group]]:
    for name in next(iter(by_method.values())):
        for method, groups in by_method.items():
            yield name, method, groups[name]


def _estimate(group: Group, figure: str) -> str:
    if figure not in group.figures:
        return "-"
    low, high = group.intervals[figure]
    return f"{figure_text(figure, group.figures[figure])} ±{figure_text(figure, (high - low) / 2)}"


def _difference(group: Group, reference: Group, figure: str) -> str:
    if figure not in group.p_values:
        return "-"
    change = figure_text(figure, group.figures[figure] - reference.figures[figure], "+")
    return f"{change} ({group.p_values[figure]:.3f})"
