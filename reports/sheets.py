"""Rows as CSV: all of them, or the work list."""

import csv
import io
import re
from collections.abc import Iterable

from ..core import jsontext
from ..scoring.evaluate import Evaluation
from ..scoring.results import RowResult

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
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_NUMBER = re.compile(r"[+-]?[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")


def every_row(evaluation: Evaluation) -> str:
    return _sheet(evaluation, evaluation.rows())


def worklist(evaluation: Evaluation) -> str:
    """Regressions, then the other failing rows."""
    failing = [
        evaluation.row(row)
        for row, passed in enumerate(evaluation.measured.candidate.passed)
        if passed is False
    ]
    return _sheet(evaluation, sorted(failing, key=lambda row: row.change != "regression"))


def _sheet(evaluation: Evaluation, rows: Iterable[RowResult]) -> str:
    ours = list(evaluation.measured.candidate.values)
    theirs = list(evaluation.measured.baseline.values) if evaluation.measured.baseline else []
    out = io.StringIO()
    writer = csv.writer(out)
    header = [*_FIELDS, *(f"{name} (score)" if name in _FIELDS else name for name in ours)]
    writer.writerow(map(_cell, [*header, *(f"baseline_{name}" for name in theirs)]))
    for row in rows:
        values = [*map(row.values.get, ours), *map((row.baseline_values or {}).get, theirs)]
        writer.writerow([*(_cell(getattr(row, name)) for name in _FIELDS), *values])
    return out.getvalue()


def _cell(value: str | tuple[str, ...] | None) -> str:
    """A spreadsheet takes a leading apostrophe to mean text. A plain number such as -5 is no formula."""
    text = jsontext.dump(value).decode() if isinstance(value, tuple) else value or ""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
