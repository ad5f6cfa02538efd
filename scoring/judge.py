"""Runs that a judge has already scored."""

from collections.abc import Sequence

from ..core.run import Arm, Cells
from .graded import Graded, pass_rate
from .metrics import mean
from .scales import Reader


def grade_column(arm: Arm, cells: Cells, reader: Reader) -> Graded:
    """One score column. A row with no answer and no score is a miss, with the worst score."""
    readings = reader.read(cells)
    passed, values = [found for found, _ in readings], [value for _, value in readings]
    empty = _empty_rows(arm)
    for row in empty:
        if passed[row] is None:
            passed[row] = False
            values[row] = reader.rule.high if reader.rule.lower_is_better else reader.floor
    metrics = {"pass_rate": pass_rate(passed)}
    if reader.floor is not None and reader.rule.high is not None:
        metrics["mean_score"] = mean(values, reader.floor, reader.rule.high)
    return Graded(passed, empty, metrics, {"score": values})


def all_must_pass(columns: Sequence[Graded], names: Sequence[str]) -> Graded:
    """A row fails if any column fails it; otherwise it passes only if every column scored it."""
    if len(columns) == 1:
        return columns[0]
    passed = [
        False if False in row else None if None in row else True
        for row in zip(*(column.passed for column in columns), strict=True)
    ]
    values = {name: column.values["score"] for name, column in zip(names, columns, strict=True)}
    return Graded(passed, columns[0].empty, {"pass_rate": pass_rate(passed)}, values)


def _empty_rows(arm: Arm) -> list[int]:
    if arm.outputs is None:
        return sorted(arm.errored)
    return [row for row, answer in enumerate(arm.answers()) if answer is None]
