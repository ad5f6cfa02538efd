"""DeepEval's test runs, and the result of its `evaluate`."""

from collections import defaultdict
from typing import Any

from ...core.phrases import counted
from ...core.settings import Limits
from ..table import ScoreHint, Table, as_text
from .fields import Record, export_table, fields, first, on_unit_scale, records, verdict

_CASES = ("testCases", "conversationalTestCases", "test_cases", "test_results")
_METRICS = ("metricsData", "metricsMetadata", "metrics_data", "metrics_metadata")


def read(document: Any, limits: Limits) -> dict[str, Table] | None:
    run = fields(fields(document).get("testRunData") or document)
    cases = [case for key in _CASES for case in records(run.get(key))]
    if not any(key in case for case in cases for key in _METRICS):
        return None
    by_name: dict[str, list[Record]] = defaultdict(list)
    rows = []
    for case in cases:
        metrics: dict[str, Record] = {}
        for metric in records(first(case, *_METRICS)):
            name = as_text(first(metric, "name", "metric")) or "metric"
            name = f"{name} #{len(metrics) + 1}" if name in metrics else name
            metrics[name] = metric
            by_name[name].append(metric)
        rows.append(_row(case, metrics))
    notes = []
    if undecided := sum(row["success"] is None and row["output"] is not None for row in rows):
        notes.append(
            f"In {counted(undecided, 'test case')}, a metric gave an error and none failed. "
            "DeepEval counts that as a failure; here it is unscored."
        )
    hints = {name: _hint(name, metrics) for name, metrics in by_name.items()}
    roles = {"id": "name", "input": "input", "expected": "expectedOutput", "output": "output"}
    return {"": export_table("deepeval", rows, cases, limits, hints, notes, verdict="success", **roles)}


def _row(case: Record, metrics: dict[str, Record]) -> Record:
    turns = records(case.get("turns"))
    said = {
        role: [t.get("content") for t in turns if t.get("role") == role] for role in ("user", "assistant")
    }
    verdicts = {name: None if m.get("error") else verdict(m.get("success")) for name, m in metrics.items()}
    undecided = case.get("success") is False and None in verdicts.values() and False not in verdicts.values()
    tags = case.get("tags")
    return {
        "name": case.get("name"),
        "input": as_text(first(case, "input", "scenario") or said["user"] or None),
        "expectedOutput": first(case, "expectedOutput", "expected_output"),
        "output": as_text(first(case, "actualOutput", "actual_output") or (said["assistant"] or [None])[-1]),
        "success": None if undecided else verdict(case.get("success")),
        "metadata": first(case, "metadata", "additionalMetadata", "additional_metadata"),
        "tags": ", ".join(map(str, tags)) if isinstance(tags, list) else None,
        **{name: metric.get("score") for name, metric in metrics.items()},
        **{f"{name}.success": found for name, found in verdicts.items()},
    }


def _hint(name: str, metrics: list[Record]) -> ScoreHint:
    """Which way a metric points differs between versions, so it is told from how its scores were judged."""
    judged = [
        (metric["score"], metric["threshold"], metric.get("success"))
        for metric in metrics
        if all(isinstance(metric.get(key), int | float) for key in ("score", "threshold"))
    ]
    lower = [success is (score < threshold) for score, threshold, success in judged if score != threshold]
    thresholds = {threshold for _, threshold, _ in judged}
    return ScoreHint(
        unit=on_unit_scale(metric.get("score") for metric in metrics),
        pass_mark=thresholds.pop() if len(thresholds) == 1 else None,
        lower_is_better=bool(lower) and all(lower),
        verdicts=f"{name}.success",
    )
