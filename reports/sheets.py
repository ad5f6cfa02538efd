"""Rows as CSV: all of them, the work list, or a graded run."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from ..core import jsontext
from ..core.formulas import guarded
from ..core.run import UNIT, Scale
from ..core.values import name_with_its_rule
from ..grading.results import Grading
from ..scoring.results import RowResult
from .report import Report

_FIELDS = (
    "id",
    "source_id",
    "result",
    "baseline_result",
    "change",
    "slice",
    "input",
    "expected",
    "output",
    "baseline",
    "human",
)


def every_row(report: Report) -> str:
    return _sheet(list(report.rows()))


def worklist(report: Report) -> str:
    """Regressions, then the other failing rows."""
    return _sheet(report.worst_first(), only="failed")


def graded_rows(grading: Grading) -> str:
    columns = graded_columns(grading)
    cells = ([as_cell(c) if isinstance(c, str | tuple) else c for c in column] for column in columns.values())
    return as_csv([list(columns), *zip(*cells, strict=True)])


def graded_columns(grading: Grading) -> dict[str, list[Any]]:
    """A run in its own right. Each score's header states its rule, so that it is read as it was graded."""
    rows, mark = grading.rows, grading.aggregate.pass_mark
    columns: dict[str, list[Any]] = {"id": [row.source_id or row.id for row in rows]}
    for name in ("slice", "input", "expected", "output", "baseline", "human"):
        if name == "output" or any(getattr(row, name) for row in rows):
            columns[name] = [getattr(row, name) for row in rows]
    for prefix in ("", "baseline_") if grading.scoring.baseline else ("",):
        if mark is not None:
            header = name_with_its_rule(f"{prefix}score", UNIT, mark, False)
            columns[header] = [getattr(row, f"{prefix}score") for row in rows]
        for grader in grading.graders:
            rule, name = grader.scale, prefix + grader.name
            grades = [(getattr(row, f"{prefix}grades") or {}).get(grader.name) for row in rows]
            scale = Scale(rule.low or 0, rule.high or 0)
            header = name_with_its_rule(name, scale, rule.pass_mark or 0, rule.lower_is_better)
            columns[header] = [grade and grade.score for grade in grades]
            columns[f"{name} reason"] = [grade and grade.reason for grade in grades]
    return columns


def as_csv(lines: Iterable[Iterable[Any]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(lines)
    return out.getvalue()


def _sheet(rows: Sequence[RowResult], only: str | None = None) -> str:
    ours = list(rows[0].values)
    theirs = next((list(row.baseline_values) for row in rows if row.baseline_values is not None), [])
    header = [*_FIELDS, *(f"{name} (score)" if name in _FIELDS else name for name in ours)]
    lines: list[Iterable[Any]] = [map(as_cell, [*header, *(f"baseline_{name}" for name in theirs)])]
    for row in rows:
        if only in (None, row.result):
            values = [*map(row.values.get, ours), *map((row.baseline_values or {}).get, theirs)]
            lines.append([*(as_cell(getattr(row, name)) for name in _FIELDS), *values])
    return as_csv(lines)


def as_cell(value: str | tuple[str, ...] | None) -> str:
    return guarded(jsontext.dump(value).decode() if isinstance(value, tuple) else value or "")
