"""The spec's named schemas, generated from the classes that the answers are made of."""

from typing import Any

from pydantic import TypeAdapter

from ..core import jsontext
from ..core.options import DECLARED, Options
from ..core.settings import Limits
from ..grading.catalog import TYPES
from ..grading.results import Analysis, Disagreement, GradeEstimate, Grading
from ..ingest.read import read_run
from ..lanes.asking import Estimate, LaneAnswer
from ..metering.ledger import Statement
from ..reconcile.brief import Violation
from ..reconcile.schemas import reply_schema
from ..scoring.evaluate import evaluate
from . import samples
from .naming import with_names
from .operations import ESTIMATED, LANE, TEXT, Spec, ref

_BOOLEAN: Spec = {"type": "boolean"}
_VIOLATIONS: Spec = {"type": "array", "items": ref("Violation")}


def components() -> dict[str, Spec]:
    schemas = generated(
        Estimate, LaneAnswer, Statement, Violation, Grading, GradeEstimate, Disagreement, Analysis
    )
    sample = evaluate(read_run(samples.CSV, None, Options(), Limits()), Options())
    schemas["Scoring"]["examples"] = [jsontext.plain(sample.scoring)]
    answer = schemas.pop("LaneAnswer")
    for name, shape, example in (
        ("Verdict", reply_schema("verdict"), samples.VERDICT),
        ("Judge", reply_schema("judge"), samples.JUDGE),
    ):
        schemas[f"{name}Reply"] = {**shape, "examples": [example]}
        schemas[f"{name}Answer"] = {
            **answer,
            "properties": {**answer["properties"], "reply": ref(f"{name}Reply")},
        }

    free_form = {"type": "object", "additionalProperties": True}
    verdict = {"anyOf": [ref("VerdictReply"), ref("VerdictAnswer")]}
    schemas |= {
        "Row": {"description": "One row, by column name.", **free_form},
        "Export": {"description": "What an eval tool wrote.", **free_form},
        "RunSource": {
            "description": "A list of rows, an export's object, or a file's text.",
            "anyOf": [{"type": "array", "items": ref("Row")}, ref("Export"), TEXT],
        },
        "Options": an_object({name: {**o.schema, "description": o.help} for name, o in DECLARED.items()}),
        "Grader": _grader(),
        "ScoreRequest": _request(verdict=verdict),
        "EstimateRequest": _request(lane={**TEXT, "enum": list(ESTIMATED)}, verdict=verdict),
        "ReconcileRequest": _request("reply", lane=LANE, reply={"anyOf": [free_form, TEXT]}, verdict=verdict),
        "VerdictRequest": _request(),
        "JudgeRequest": _request(verdict=verdict),
        "GradeRequest": _request(),
        "DisagreementRequest": _request(),
        "AnalyzeRequest": _request(),
        "Reconciled": an_object({"ok": _BOOLEAN, "violations": _VIOLATIONS}, "ok", "violations"),
        "Health": an_object({"status": TEXT, "version": TEXT}, "status", "version"),
        "Readiness": an_object({"status": TEXT, "model_configured": _BOOLEAN}, "status", "model_configured"),
        "Problem": _problem(),
    }
    named: dict[str, Spec] = {}
    return {name: with_names(schema, named) for name, schema in schemas.items()} | named


def generated(*classes: Any) -> dict[str, Spec]:
    _, found = TypeAdapter.json_schemas(
        [(kind, "serialization", TypeAdapter(kind)) for kind in classes],
        ref_template="#/components/schemas/{model}",
    )
    schemas: dict[str, Spec] = found["$defs"]
    for schema in schemas.values():
        for part in (schema, *schema["properties"].values()):
            part.pop("title", None)
    return schemas


def an_object(properties: Spec, *required: str) -> Spec:
    needs = {"required": list(required)} if required else {}
    return {"type": "object", "properties": properties, **needs, "additionalProperties": False}


def _request(*required: str, **fields: Spec) -> Spec:
    shared = {"run": ref("RunSource"), "baseline": ref("RunSource"), "options": ref("Options")}
    return an_object(shared | fields, "run", *required)


def _grader() -> Spec:
    shared = {
        "name": TEXT,
        "type": {**TEXT, "enum": list(TYPES)},
        "weight": {"type": "number", "exclusiveMinimum": 0},
        "pass_mark": {"type": "number"},
        "columns": {"type": "object", "additionalProperties": TEXT},
    }
    description = "A grader, with the settings of its type beside these; or a reply of /v1/judge as it is."
    return {"description": description, **an_object(shared), "additionalProperties": True}


def _problem() -> Spec:
    always = {
        "type": TEXT,
        "title": TEXT,
        "status": {"type": "integer"},
        "code": TEXT,
        "detail": TEXT,
        "request_id": TEXT,
    }
    sometimes = {
        "option": TEXT,
        "line": {"type": "integer"},
        "candidates": {"type": "array", "items": TEXT},
        "violations": _VIOLATIONS,
        "scoring": ref("Scoring"),
        "usage": ref("Usage"),
    }
    return {
        "description": "RFC 9457 problem details. `code` is stable; `detail` names the cause and the fix.",
        **an_object(always | sometimes, *always),
        "additionalProperties": True,
    }
