"""What a grading left undone that could hide a regression or a missed bar. The gate does not ship on it."""

from collections.abc import Iterator, Sequence

from ..core.phrases import counted, listed
from ..scoring.bars import worst_case_misses
from ..scoring.results import Scoring
from .results import GradedRow, RowGrade

# No call was made. Such rows are the last ones, and no sample of the run.
NOT_TRIED = (
    "max_cost_reached",
    "insufficient_credit",
    "invalid_key",
    "ledger_unavailable",
    "out_of_time",
    "not_tried",
    "not_graded",
)
_FIX = "Grade those rows again. Each has the reason beside its grade."


def gaps_in(
    rows: Sequence[GradedRow], scoring: Scoring, same_case: Sequence[bool]
) -> Iterator[tuple[str, str]]:
    """`same_case`: both arms of the row are one case to every grader, and so cannot differ."""
    if untried := [(row.id, g) for row in rows for g in _grades(row) if g.error in NOT_TRIED]:
        size = len({name for name, _ in untried})
        yield (
            f"Grading stopped with {counted(size, 'row')} left: {untried[0][1].reason}",
            "Grade the whole run.",
        )
        return
    hiding = [
        row.id for row, same in zip(rows, same_case, strict=True) if not same and _could_have_regressed(row)
    ]
    if hiding:
        yield (
            f"A missing grade could hide a regression in {counted(len(hiding), 'row')}: {listed(hiding)}.",
            _FIX,
        )
    failed = [row.id for row in rows if row.result == "unscored" and any(map(_failed, row.grades.values()))]
    if failed and any(map(worst_case_misses, scoring.ship_bars)):
        yield (
            f"A grader failed on {listed(failed)}, and a ship bar is missed if the unscored rows fail.",
            _FIX,
        )


def _could_have_regressed(row: GradedRow) -> bool:
    if row.baseline_grades is None or row.change or row.result == "passed" or row.baseline_result == "failed":
        return False
    on_one = any(g.passed is False and row.baseline_grades[name].passed for name, g in row.grades.items())
    return on_one or any(map(_failed, _grades(row)))


def _grades(row: GradedRow) -> list[RowGrade]:
    return [*row.grades.values(), *(row.baseline_grades or {}).values()]


def _failed(grade: RowGrade) -> bool:
    """A row that lacks a grader's input is unscored by the data, as in any run."""
    return grade.error not in (None, "missing_input")
