"""A run: what every source of eval results becomes, and what the one scorer takes.

It is held by column. A column that the source lacks is None; so is a blank cell.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

RunType = Literal["classification", "text", "judge", "retrieval"]
Cells = Sequence[str | None]
Lists = Sequence[tuple[str, ...]]
Passes = Sequence[bool | None]  # None is an unscored row.

ROLES = (
    "id",
    "input",
    "expected",
    "output",
    "baseline",
    "score",
    "baseline_score",
    "rater_1",
    "rater_2",
    "human",
    "slice",
    "retrieved",
    "relevant",
    "baseline_retrieved",
    "error",
    "baseline_error",
    "arm",
)
SCORE_ROLES = ("score", "baseline_score")


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.low:g}-{self.high:g}"


UNIT = Scale(0.0, 1.0)


@dataclass(frozen=True)
class ScoreColumn:
    """A judge's scores, as written. The last three fields are the grader's or the tool's, where known."""

    name: str
    cells: Cells
    lower_is_better: bool = False
    scale: Scale | None = None
    pass_mark: float | None = None
    verdicts: Passes | None = None


@dataclass(frozen=True)
class Arm:
    """One system's results. In a retrieval run, `references` are the relevant ids.

    `verdicts` are the exporting tool's own, and decide each row whatever its scores are.
    `extras` are the columns without a role that a grader asked for.
    """

    size: int
    source_ids: Cells | None = None
    inputs: Cells | None = None
    slices: Cells | None = None
    references: Lists | None = None
    outputs: Cells | None = None
    retrieved: Lists | None = None
    scores: tuple[ScoreColumn, ...] = ()
    errored: frozenset[int] = frozenset()
    verdicts: Passes | None = None
    extras: Mapping[str, Cells] = field(default_factory=dict)

    def answers(self) -> Cells:
        """The outputs that can be graded: None where the system gave nothing, or an error."""
        outputs = self.outputs or [None] * self.size
        if not self.errored:
            return outputs
        return [None if row in self.errored else output for row, output in enumerate(outputs)]


class Matches(NamedTuple):
    """Pairwise results: the two systems that met on each row, and which was preferred."""

    first: Cells
    second: Cells
    winner: Cells


@dataclass(frozen=True)
class Run:
    """`partners` gives each candidate row its baseline row; it is None when the arms share their rows."""

    type: RunType
    format: str
    columns: Mapping[str, str | tuple[str, ...]]
    candidate: Arm
    baseline: Arm | None = None
    partners: Sequence[int | None] | None = None
    human: Cells | None = None
    raters: tuple[Cells, Cells] | None = None
    notes: tuple[str, ...] = ()
    arms: Mapping[str, str] | None = None
    lost_scores: tuple[str, ...] = ()  # What the baseline was scored on, and the candidate was not.
    gaps: tuple[tuple[str, str], ...] = ()  # What was left undone that a ship could rest on, and the fix.
    available_columns: tuple[str, ...] = ()
    matches: Matches | None = None


def row_id(index: int) -> str:
    return f"R{index + 1}"


def row_index(name: str) -> int:
    return int(name[1:]) - 1
