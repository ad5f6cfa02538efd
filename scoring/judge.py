"""Runs that a judge has already scored."""

from collections.abc import Sequence
from dataclasses import replace

from ..core.run import Arm, ScoreColumn
from .graded import Graded, pass_rate
from .metrics import mean
from .scales import Reader


def grade_column(arm: Arm, column: ScoreColumn, reader: Reader) -> Graded:
    """One score column. A row with no answer and no score is a miss, with the worst score."""
    readings = reader.read(column.cells)
    passed, values = [found for found, _ in readings], [value for _, value in readings]
    if column.verdicts is not None:
        passed = list(column.verdicts)
    empty = _empty_rows(arm)
    for row in empty:
        if passed[row] is None:
            passed[row] = False
            values[row] = reader.rule.high if reader.rule.lower_is_better else reader.floor
    metrics = {"pass_rate": pass_rate(passed)}
    means = {}
    if reader.floor is not None and reader.rule.high is not None:
        metrics["mean_score"] = mean(values, reader.floor, reader.rule.high)
        means["mean_score"] = ("score", reader.rule.high - reader.floor)
    return Graded(passed, empty, metrics, {"score": values}, means)


def combined(arm: Arm, columns: Sequence[Graded], names: Sequence[str]) -> Graded:
    """The tool's verdict, if it gave any. Else a row fails if any column fails it, and passes if all pass."""
    first = columns[0]
    if arm.verdicts is not None:
        passed = [False if v is None and row in first.empty_rows else v for row, v in enumerate(arm.verdicts)]
    elif len(columns) == 1:
        return first
    else:
        passed = [
            False if False in row else None if None in row else True
            for row in zip(*(column.passed for column in columns), strict=True)
        ]
    if len(columns) == 1:
        return replace(first, passed=passed, metrics={**first.metrics, "pass_rate": pass_rate(passed)})
    values = {name: column.values["score"] for name, column in zip(names, columns, strict=True)}
    return Graded(passed, first.empty, {"pass_rate": pass_rate(passed)}, values)


def _empty_rows(arm: Arm) -> list[int]:
    if arm.outputs is None:
        return sorted(arm.errored)
    return [row for row, answer in enumerate(arm.answers()) if answer is None]
