"""The spec's named schemas, generated from the classes that the answers are made of."""

from typing import Any

from pydantic import TypeAdapter

from ..core import jsontext
from ..core.options import DECLARED, Options
from ..core.settings import Limits
from ..ingest.read import read_run
from ..lanes.asking import Estimate, LaneAnswer
from ..metering.ledger import Statement
from ..reconcile.brief import Violation
from ..reconcile.schemas import reply_schema
from ..scoring.evaluate import evaluate
from . import samples
from .operations import LANE, TEXT, Spec, ref

_BOOLEAN: Spec = {"type": "boolean"}
_VIOLATIONS: Spec = {"type": "array", "items": ref("Violation")}


def components() -> dict[str, Spec]:
    schemas = _generated(Estimate, LaneAnswer, Statement, Violation)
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
    return schemas | {
        "RunSource": {
            "description": "A list of rows, an export's object, or a file's text.",
            "anyOf": [{"type": "array", "items": free_form}, free_form, TEXT],
        },
        "Options": _object({name: {**o.schema, "description": o.help} for name, o in DECLARED.items()}),
        "ScoreRequest": _request(),
        "EstimateRequest": _request(lane=LANE, verdict=verdict),
        "ReconcileRequest": _request("reply", lane=LANE, reply={"anyOf": [free_form, TEXT]}, verdict=verdict),
        "VerdictRequest": _request(),
        "JudgeRequest": _request(verdict=verdict),
        "Reconciled": _object({"ok": _BOOLEAN, "violations": _VIOLATIONS}, "ok", "violations"),
        "Health": _object({"status": TEXT, "version": TEXT}, "status", "version"),
        "Readiness": _object({"status": TEXT, "model_configured": _BOOLEAN}, "status", "model_configured"),
        "Problem": _problem(),
    }


def _generated(*classes: Any) -> dict[str, Spec]:
    _, found = TypeAdapter.json_schemas(
        [(kind, "serialization", TypeAdapter(kind)) for kind in classes],
        ref_template="#/components/schemas/{model}",
    )
    schemas: dict[str, Spec] = found["$defs"]
    for schema in schemas.values():
        for part in (schema, *schema["properties"].values()):
            part.pop("title", None)
    return schemas


def _object(properties: Spec, *required: str) -> Spec:
    needs = {"required": list(required)} if required else {}
    return {"type": "object", "properties": properties, **needs, "additionalProperties": False}


def _request(*required: str, **fields: Spec) -> Spec:
    shared = {"run": ref("RunSource"), "baseline": ref("RunSource"), "options": ref("Options")}
    return _object(shared | fields, "run", *required)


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
        **_object(always | sometimes, *always),
        "additionalProperties": True,
    }
