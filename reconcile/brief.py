"""What a lane is sent, and so all that its reply may rest on."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from ..core.values import fold
from ..scoring.results import Result, Scoring
from ..scoring.statements.known import Known

Lane = Literal["verdict", "judge"]
Grade = Literal["pass", "fail"]
Reply = dict[str, Any]

MODES = ("pointwise", "pairwise", "reference_based", "reference_free")
_GRADES: Mapping[Result, Grade] = {"passed": "pass", "failed": "fail"}


@dataclass(frozen=True)
class Violation:
    """One thing that is wrong with a reply. `path` says where, as in metrics[0].value."""

    code: str
    path: str
    message: str


@dataclass(frozen=True)
class ShownRow:
    """`cells` are the row's texts, cut to length; `values` are its own figures, as they are displayed."""

    id: str
    result: Result
    baseline_result: Result | None
    human: Grade | None
    cells: Mapping[str, str]
    values: Mapping[str, str]

    @property
    def regressed(self) -> bool:
        return self.result == "failed" and self.baseline_result == "passed"

    def described(self) -> str:
        earlier = f", and {self.baseline_result} in the baseline" if self.baseline_result else ""
        return f"{self.id} {self.result} in the candidate{earlier}"

    @property
    def is_misgraded(self) -> bool:
        return self.human not in (None, _GRADES.get(self.result))

    @property
    def grade(self) -> Grade | None:
        """What a judge should say of the row."""
        return self.human or _GRADES.get(self.result)


@dataclass(frozen=True)
class FailureMode:
    name: str
    description: str


@dataclass(frozen=True)
class Brief:
    """`metrics` gives each quotable id its display. `parts` are the slices and labels that are sent.

    `columns` are the placeholders that the run could fill, and `inputs` the `same_text` of all its inputs.
    """

    lane: Lane
    scoring: Scoring
    rows: tuple[ShownRow, ...]
    metrics: Mapping[str, str]
    parts: frozenset[str]
    feature: str | None
    max_cost: int | None
    columns: frozenset[str]
    inputs: frozenset[str]
    failure_modes: tuple[FailureMode, ...]

    @cached_property
    def known(self) -> Known:
        return Known(self.scoring, self.scoring.ship_bars, self.scoring.gate.margin)

    @cached_property
    def row_ids(self) -> Sequence[str]:
        return [row.id for row in self.rows]

    @cached_property
    def failing_ids(self) -> Sequence[str]:
        return [row.id for row in self.rows if row.result == "failed"]

    @cached_property
    def regression_ids(self) -> Sequence[str]:
        return [row.id for row in self.rows if row.regressed]

    @cached_property
    def grades(self) -> Mapping[str, Grade]:
        return {row.id: row.grade for row in self.rows if row.grade}

    @cached_property
    def modes(self) -> Sequence[str]:
        needs = {"pairwise": "baseline", "reference_based": "expected"}
        return [mode for mode in MODES if mode not in needs or needs[mode] in self.columns]

    @cached_property
    def given_text(self) -> str:
        """The words that came from the caller, which a reply may quote."""
        cells = (text for row in self.rows for text in row.cells.values())
        modes = (f"{mode.name}\n{mode.description}" for mode in self.failure_modes)
        return "\n".join([*cells, *sorted(self.parts), self.feature or "", *modes])


def same_text(text: str) -> str:
    """The form in which two inputs or two names are compared: case, spacing and a last stop aside."""
    spaced = " ".join(fold(text).split())
    return re.sub(r"[\s.?!\u3002]{1,8}$", "", spaced) or spaced
