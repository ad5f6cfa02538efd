"""A pydantic-evals report, as `EvaluationReportAdapter` writes it."""

from typing import Any

from ...core.settings import Limits
from ..table import ScoreHint, Table, as_text
from .fields import Record, export_table, fields, first, on_unit_scale, records, records_with, verdict


def read(document: Any, limits: Limits) -> dict[str, Table] | None:
    report = fields(document)
    finished = records_with(report.get("cases"), "inputs", "assertions", "scores")
    if not finished and not records_with(report.get("failures"), "inputs", "error_message"):
        return None
    # A case whose task raised is kept apart, and outside the report's own average. Here it is a miss.
    cases = [*finished, *records(report.get("failures"))]
    rows = [_row(case) for case in cases]
    asserted = dict.fromkeys(name for row in rows for name in row["assertions"])
    hints = {f"assertions.{name}": ScoreHint(unit=False) for name in asserted}
    for name in dict.fromkeys(name for row in rows for name in row["scores"]):
        limits.check_columns(len(hints))
        unit = on_unit_scale(row["scores"].get(name) for row in rows)
        if unit or not asserted:
            hints[f"scores.{name}"] = ScoreHint(unit=unit)
    roles = {
        "id": "name",
        "input": "inputs",
        "expected": "expected_output",
        "output": "output",
        "error": "error",
    }
    judged = "success" if asserted else None
    return {"": export_table("pydantic-evals", rows, cases, limits, hints, verdict=judged, **roles)}


def _row(case: Record) -> Record:
    results = {
        kind: {name: fields(result).get("value") for name, result in fields(case.get(kind)).items()}
        for kind in ("assertions", "scores", "labels")
    }
    verdicts = set(map(verdict, results["assertions"].values()))
    undecided = None in verdicts or not verdicts or case.get("evaluator_failures")
    return {
        "name": first(case, "source_case_name", "name"),
        "inputs": case.get("inputs"),
        "expected_output": as_text(case.get("expected_output")),
        "output": as_text(case.get("output")),
        "error": case.get("error_message"),
        "success": False if False in verdicts else None if undecided else True,
        "metadata": case.get("metadata"),
        **results,
    }
