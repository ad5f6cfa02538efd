"""What every report is written from, whether it was scored here or by a server."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from ..grading.results import Grading
from ..reconcile.brief import Reply
from ..scoring.evaluate import Evaluation
from ..scoring.results import RowResult, Scoring


@dataclass(frozen=True)
class Report:
    """`verdict` is a reply of the verdict lane that has been reconciled with this scoring."""

    scoring: Scoring
    row: Callable[[int], RowResult]
    verdict: Reply | None = None
    expense: str = ""  # A stored run's cost and latency.

    @classmethod
    def of(cls, evaluation: Evaluation, verdict: Reply | None = None) -> "Report":
        return cls(evaluation.scoring, evaluation.row, verdict)

    @classmethod
    def of_grading(cls, grading: Grading) -> "Report":
        return cls(grading.scoring, grading.rows.__getitem__)

    @classmethod
    def of_rows(cls, scoring: Scoring, keep_rows: bool) -> "Report":
        """From a scoring that includes its rows."""
        return cls(scoring if keep_rows else replace(scoring, rows=None), (scoring.rows or ()).__getitem__)

    def rows(self) -> Iterator[RowResult]:
        return map(self.row, range(self.scoring.run.rows))

    def worst_first(self) -> list[RowResult]:
        """Regressions, then the other failing rows, the unscored ones, and those that pass."""
        order = ("failed", "unscored", "passed")
        return sorted(self.rows(), key=lambda row: (row.change != "regression", order.index(row.result)))
