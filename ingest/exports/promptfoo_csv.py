"""promptfoo's CSV: a row for each test, with its variables and then a column for each arm.

Newer versions follow an arm's output with Status and Score. Older ones write all into one cell.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...core.errors import EvaldeskError
from ...core.settings import Limits
from ..table import Table
from .fields import Record
from .promptfoo import arm_tables

_STATUSES = {"pass": True, "fail": False, "error": False}
_OLD_CELL = re.compile(r"\[(PASS|FAIL|ERROR)\]\s*(?:\((-?\d+(?:[.,]\d+)?)[^)\n]*\))?")
_OLD_REASON = re.compile(r"[\r\n]\s{0,20}(?:Pass|Fail) Reason:")
_OLD_DIVIDER = re.compile(r"[\r\n]-{3}(?:[\r\n]|$)")


def read(table: Table, limits: Limits) -> dict[str, Table] | None:
    header = list(table.columns)
    starts = [at for at, name in enumerate(header) if _has_status(table, header, at) or _is_old(table, name)]
    statuses = sum(_plain(name) == "status" for name in header)
    if any(name.startswith("[") for name in header) and "Grader Reason" in header and len(starts) < statuses:
        detail = (
            "In this promptfoo CSV, a Status column does not follow its arm's output, so the arms cannot "
            "be told apart."
        )
        raise EvaldeskError(
            "malformed_file", f"{detail} Export it again, and keep the columns in their order."
        )
    if not starts:
        return None
    variables = [name for name in header[: starts[0]] if name.lower() != "description"]
    description = next((name for name in header[: starts[0]] if name not in variables), None)
    tests = [
        {
            "testIdx": row,
            "description": description and table.cells(description)[row],
            "vars": {name: table.cells(name)[row] for name in variables},
        }
        for row in range(table.size)
    ]
    arms = {}
    for start, end in zip(starts, [*starts[1:], len(header)], strict=True):
        name, own = header[start], {_plain(column): column for column in reversed(header[start + 1 : end])}
        results = (
            _new_results(table, name, own) if _has_status(table, header, start) else _old_results(table, name)
        )
        # A blank cell is a test that this arm did not run.
        rows = [{**test, **result} for test, result in zip(tests, results, strict=True) if result]
        arms[name] = (rows, [{**row, **row["vars"]} for row in rows])
    return {
        name: replace(arm, notes=(*table.notes, *arm.notes)) for name, arm in arm_tables(arms, limits).items()
    }


def _plain(name: str) -> str:
    return " ".join(re.sub(r" #\d+$", "", name).lower().replace("_", " ").split())


def _has_status(table: Table, header: list[str], at: int) -> bool:
    if not header[at].startswith("[") or at + 1 == len(header) or _plain(header[at + 1]) != "status":
        return False
    statuses = {cell.lower() for cell in set(table.cells(header[at + 1])) if cell}
    return bool(statuses) and statuses <= _STATUSES.keys()


def _is_old(table: Table, name: str) -> bool:
    cells = table.columns[name]
    if not name.startswith("[") and not (
        isinstance(cells[0], str) and cells[0].startswith(("[PASS]", "[FAIL]"))
    ):
        return False
    filled = [cell for cell in table.cells(name) if cell]
    return bool(filled) and all(map(_OLD_CELL.match, filled))


def _new_results(table: Table, name: str, own: dict[str, str]) -> Iterator[Record]:
    for row, output in enumerate(table.cells(name)):
        cells: dict[str, Any] = {plain: table.cells(column)[row] for plain, column in own.items()}
        named = {plain[8:]: cell for plain, cell in cells.items() if plain.startswith("metric: ")}
        result = _result(cells["status"], cells.get("score"), output, cells.get("grader reason"))
        yield result and {**result, "namedScores": named}


def _old_results(table: Table, name: str) -> Iterator[Record]:
    for cell in table.cells(name):
        if not cell or not (match := _OLD_CELL.match(cell)):
            yield {}
            continue
        text, *reason = _OLD_REASON.split(cell[match.end() :], maxsplit=1)
        # A failure's reason stands above the output as well.
        output = text if match[1] == "PASS" else _OLD_DIVIDER.split(text, maxsplit=1)[-1]
        yield _result(match[1], match[2], output.strip(), "".join(reason).strip())


def _result(status: str | None, score: str | None, output: str | None, reason: str | None) -> Record:
    if status is None:
        return {}
    errored = status.lower() == "error"
    return {
        "output": None if errored else output,
        "error": (output or "error") if errored else None,
        "success": _STATUSES[status.lower()],
        "score": score,
        "asserted": not errored and reason != "No assertions",
    }
