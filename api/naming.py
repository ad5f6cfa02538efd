"""Names for the spec's repeated and nested parts, from which generators take their classes' names."""

from typing import Any

from ..core.options import AGGREGATES, TOKENIZERS
from .operations import Spec, ref

_ENUMS = {
    ("verdict", "judge"): "Lane",
    ("classification", "text", "judge", "retrieval"): "RunType",
    TOKENIZERS: "Tokenizer",
    AGGREGATES: "AggregateMethod",
    ("ship", "hold", "fix_eval"): "Verdict",
    ("passed", "failed", "unscored"): "Result",
    ("win", "regression", "tie"): "RowChange",
    ("pass", "fail"): "PassOrFail",
    ("grader_hacked", "missed"): "SplitKind",
    ("rule", "judge", "both", "neither"): "RightGrader",
}
# Objects that have no class of their own, by their keys.
_OBJECTS = {
    ("id", "status", "answer"): "FindingAnswer",
    ("id", "value", "reading"): "MetricReading",
    ("name", "description", "row_ids"): "FailureMode",
    ("row_id", "what_changed"): "RegressionNote",
    ("gap", "fix"): "Gap",
    ("name", "weight", "pass_test", "fail_test", "failure_modes"): "Criterion",
    ("row_id", "grade", "reason"): "CalibrationExample",
    ("input", "expected", "why"): "NewCase",
}
_MAPS = {
    "arms": "Arms",
    "values": "RowValues",
    "baseline_values": "RowValues",
    "messages": "Message",
}


def with_names(part: Any, named: dict[str, Spec], field: str = "") -> Any:
    """`part` with a reference in place of each such schema, which is put into `named`."""
    if isinstance(part, list):
        return [with_names(each, named, field) for each in part]
    if not isinstance(part, dict):
        return part
    found = {
        key: value
        if key in ("example", "examples")
        else {name: with_names(each, named, name) for name, each in value.items()}
        if key == "properties"
        else with_names(value, named, field)
        for key, value in part.items()
    }
    if (name := _name(found, field)) is None:
        return found
    named[name] = {key: value for key, value in found.items() if key != "description"}
    return ref(name) | {key: found[key] for key in found.keys() & {"description"}}


def _name(schema: Spec, field: str) -> str | None:
    keys = tuple(schema.get("properties", ()))
    if keys == ("metric", "threshold", "why"):
        return "ProposedBar" if field == "ship_bars" else "ShipBar"
    if schema.get("type") == "object" and not keys:
        return _MAPS.get(field)
    return _OBJECTS.get(keys) or _ENUMS.get(tuple(schema.get("enum", ())))
