"""The report's plots, as SVG."""

import io
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from thesaurus.evaluation.metrics import CUTOFFS
from thesaurus.evaluation.results import Evaluation, Group, is_total

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",  # the browser has fonts for every script
    "svg.hashsalt": "thesaurus",
    "text.parse_math": False,
    "font.family": "sans-serif",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
}
_HEADLINES = {"words": "P@1", "collocations": "F", "ratings": "rho"}
_MOST_BARS = 20
_LONGEST_LABEL = 28


def plots(evaluation: Evaluation) -> dict[str, bytes]:
    """By caption."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        return {caption: _svg(axes) for caption, axes in _drawn(evaluation)}


def _drawn(evaluation: Evaluation) -> Iterator[tuple[str, Axes]]:
    results, headline = evaluation.results, _HEADLINES[evaluation.kind]
    by_group = {result.method: result.groups for result in results}
    yield f"{headline} by group, with 95% intervals", _bars(by_group, headline)
    if evaluation.kind == "words":
        by_band = {result.method: result.bands for result in results}
        yield f"{headline} by how often the word occurs", _bars(by_band, headline)
        for total in filter(is_total, results[0].groups):
            yield f"Precision of the first k answers: {total}", _cutoffs(evaluation, total)
    elif evaluation.kind == "collocations":
        yield "Precision against recall; a dot marks the threshold", _curves(evaluation)


def _axes(height: float = 3.6) -> Axes:
    return Figure((5.6, height), layout="constrained").subplots()


def _bars(by_method: Mapping[str, Mapping[str, Group]], figure: str) -> Axes:
    names = list(next(iter(by_method.values())))[:_MOST_BARS]
    axes = _axes(max(2.4, 1.1 + len(names) * (0.16 + 0.12 * len(by_method))))
    thickness = 0.8 / len(by_method)
    for i, (method, groups) in enumerate(by_method.items()):
        places = np.arange(len(names)) - 0.4 + (i + 0.5) * thickness
        values = [groups[name].figures.get(figure, 0) for name in names]
        lows, highs = zip(*(groups[n].intervals.get(figure, (0, 0)) for n in names), strict=True)
        axes.barh(places, values, thickness, label=method)
        axes.hlines(places, lows, highs, color="#222222", linewidth=1)
    axes.set_yticks(range(len(names)), [name[:_LONGEST_LABEL] for name in names])
    axes.invert_yaxis()
    axes.set_xlabel(figure)
    axes.grid(axis="x")
    return axes


def _cutoffs(evaluation: Evaluation, group: str) -> Axes:
    axes = _axes()
    for result in evaluation.results:
        figures = result.groups[group].figures
        axes.plot(CUTOFFS, [figures[f"P@{k}"] for k in CUTOFFS], marker="o", label=result.method)
    axes.set(xlabel="k", ylabel="precision", xticks=CUTOFFS, ylim=(0, None))
    axes.grid()
    return axes


def _curves(evaluation: Evaluation) -> Axes:
    axes = _axes(4.2)
    for result in evaluation.results:
        (line,) = axes.plot(*np.reshape(result.curve, (-1, 2)).T, label=result.method)
        figures = result.groups["all"].figures
        axes.plot(figures.get("R", 0), figures["P"], "o", color=line.get_color(), clip_on=False)
    if baseline := evaluation.baseline:
        share = baseline.groups["all"].figures["P"]
        axes.axhline(share, color="#777777", linestyle="--", label=baseline.method)
    axes.set(xlabel="recall", ylabel="precision", xlim=(0, 100), ylim=(0, 102))
    axes.grid()
    return axes


def _svg(axes: Axes) -> bytes:
    figure = axes.figure
    assert isinstance(figure, Figure)
    figure.legend(loc="outside upper center", ncols=3)
    drawn = io.BytesIO()
    figure.savefig(drawn, format="svg", metadata={"Date": None})
    return drawn.getvalue()
