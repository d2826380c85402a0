"""What an evaluation found. `dataclasses.asdict` of it is the JSON that `eval` prints."""

from dataclasses import dataclass, field
from typing import Any, Literal

Kind = Literal["words", "collocations", "ratings"]


@dataclass(frozen=True)
class Group:
    """Figures are percentages, except rho. One that is not defined for the group is left out."""

    size: int
    figures: dict[str, float]
    intervals: dict[str, tuple[float, float]]  # 95%
    p_values: dict[str, float]  # of the difference from the first method


@dataclass(frozen=True)
class Miss:
    asked: str
    given: str
    expected: str


@dataclass(frozen=True)
class Result:
    method: str
    settings: dict[str, Any]
    groups: dict[str, Group]
    bands: dict[str, Group] = field(default_factory=dict)  # by the words' frequency
    misses: list[Miss] = field(default_factory=list)  # the worst first
    curve: list[tuple[float, float]] = field(default_factory=list)  # recall and precision


@dataclass(frozen=True)
class Evaluation:
    gold: str
    kind: Kind
    results: list[Result]
    baseline: Result | None = None  # for collocations: accepting every pair
    notes: list[str] = field(default_factory=list)


def is_total(group: str) -> bool:
    """Whether this is "all" or "de all", and not a part of one."""
    return group.rpartition(" ")[2] == "all"
