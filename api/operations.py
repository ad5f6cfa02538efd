"""Each route as the OpenAPI spec describes it."""

from collections.abc import Mapping
from typing import Any, get_args

from ..core.options import DECLARED
from ..core.run import ROLES
from ..reconcile.brief import Lane
from ..reports.formats import FORMATS
from . import samples
from .problems import MEDIA_TYPE

Spec = dict[str, Any]

PAGE, LONGEST_PAGE = 20, 100
TEXT: Spec = {"type": "string"}
LANE: Spec = {**TEXT, "enum": list(get_args(Lane))}
_FILE: Spec = {**TEXT, "format": "binary"}
_KEY: Spec = {"security": [{"key": []}]}
_ERRORS = {
    400: "The request could not be read.",
    401: "invalid_key: the key is missing, unknown or revoked.",
    402: "insufficient_credit: the worst case cannot be reserved.",
    409: "request_in_progress: the first request with this Idempotency-Key is still running.",
    413: "too_large: the body is over the limit.",
    422: "The input cannot be used. The detail names the cause and the fix. Nothing is charged.",
    429: "rate_limited: send it again after the seconds in Retry-After.",
    502: "reply_not_reconciled or model_error, with the scoring and what was charged.",
    503: "busy or ledger_unavailable, with Retry-After; or model_not_configured.",
    504: "model_timeout, with the scoring and what was charged.",
}
_INPUT_ERRORS = (400, 413, 422, 429, 503)


def ref(name: str) -> Spec:
    return {"$ref": f"#/components/schemas/{name}"}


def _operation(name: str, tag: str, summary: str, answer: str, errors: tuple[int, ...], **more: Any) -> Spec:
    responses: Spec = {
        "200": {"description": summary, "content": {"application/json": {"schema": ref(answer)}}}
    }
    for status in sorted(errors):
        responses[str(status)] = {
            "description": _ERRORS[status],
            "content": {MEDIA_TYPE: {"schema": ref("Problem")}},
        }
    return {"operationId": name, "tags": [tag], "summary": summary, "responses": responses, **more}


def _query(name: str, schema: Mapping[str, Any], description: str) -> Spec:
    return {"name": name, "in": "query", "schema": dict(schema), "description": description}


def _takes_a_run(body: str, example: Spec, *parameters: Spec, as_file: bool = True) -> Spec:
    """`example` has the fields that the route takes beside the run."""
    options = [
        _query(name, {"type": "array", "items": TEXT} if option.repeats else option.schema, option.help)
        for name, option in DECLARED.items()
        if name != "columns" and (body != "ScoreRequest" or not option.lanes_only)
    ]
    options += [_query(f"columns.{role}", TEXT, f"The column that holds {role}.") for role in ROLES]
    texts = {
        name: LANE if name == "lane" else {**TEXT, "description": "JSON text."}
        for name in ("options", *example)
    }
    form = {"type": "object", "properties": {"run": _FILE, "baseline": _FILE, **texts}, "required": ["run"]}
    given = {name: value for name, value in example.items() if value is not None}
    content: Spec = {
        "application/json": {"schema": ref(body), "example": {"run": samples.ROWS, **given}},
        "multipart/form-data": {"schema": form},
    }
    if as_file:
        content["text/csv"] = {"schema": TEXT, "example": samples.CSV}
        content["application/octet-stream"] = {"schema": _FILE}
    description = "The file itself (its format is told from its content), a multipart form, or JSON."
    return {
        "parameters": [*parameters, *options],
        "requestBody": {"required": True, "description": description, "content": content},
    }


_WHICH_LANE = _query("lane", LANE, "Which lane, unless the body says.")
_ONCE = {
    "name": "Idempotency-Key",
    "in": "header",
    "schema": {**TEXT, "minLength": 1, "maxLength": 255},
    "description": "A resend with this key within 24 hours gets the stored answer, and no new charge.",
}
_WHICH_FORMAT = _query(
    "format",
    {**TEXT, "enum": list(FORMATS)},
    "csv has every row; worklist has regressions, then failing rows.",
)

SCORE = _operation(
    "score",
    "Free",
    "Score a run, and gate it",
    "Scoring",
    _INPUT_ERRORS,
    description="Metrics with 95% intervals, the change against the baseline, findings, and the decision.",
    **_takes_a_run("ScoreRequest", {"options": {"ship_bar": 0.7}}, _WHICH_FORMAT),
)
SCORE["responses"]["200"]["content"] |= {
    kind.media_type: {"schema": TEXT} for name, kind in FORMATS.items() if name != "json"
}
ESTIMATE = _operation(
    "estimate",
    "Free",
    "See what a lane would send, and the most that it could cost",
    "Estimate",
    _INPUT_ERRORS,
    **_takes_a_run("EstimateRequest", {"lane": "verdict", "verdict": None}, _WHICH_LANE),
)
RECONCILE = _operation(
    "reconcile",
    "Free",
    "Check a lane's reply from any model",
    "Reconciled",
    _INPUT_ERRORS,
    description=(
        "Runs the checks that the lanes run, and mends nothing. Send the options that the estimate had."
    ),
    **_takes_a_run(
        "ReconcileRequest",
        {"lane": "verdict", "reply": samples.VERDICT, "verdict": None},
        _WHICH_LANE,
        as_file=False,
    ),
)
VERDICT = _operation(
    "verdict",
    "Metered",
    "Ship, hold or fix the eval, explained",
    "VerdictAnswer",
    tuple(_ERRORS),
    description="A model reads the scoring and up to 48 rows. Its reply is checked before you see it.",
    **_takes_a_run("VerdictRequest", {"options": {"feature": "Routes support tickets to a queue."}}, _ONCE),
    **_KEY,
)
JUDGE = _operation(
    "judge",
    "Metered",
    "Design an LLM judge for this feature",
    "JudgeAnswer",
    tuple(_ERRORS),
    description="Alone, or after a verdict, each of whose failure modes then gets a criterion.",
    **_takes_a_run("JudgeRequest", {"verdict": samples.VERDICT}, _ONCE),
    **_KEY,
)
USAGE = _operation(
    "usage",
    "Metered",
    "The key's balance and charges",
    "Statement",
    (401, 422, 429, 503),
    parameters=[
        _query(
            "limit",
            {"type": "integer", "minimum": 1, "maximum": LONGEST_PAGE, "default": PAGE},
            "Charges a page.",
        ),
        _query("cursor", TEXT, "The next_cursor of the page before."),
    ],
    **_KEY,
)
HEALTH = _operation("health", "Operations", "The process is up", "Health", ())
READY = _operation("ready", "Operations", "The ledger answers", "Readiness", (503,))
METRICS = _operation("metrics", "Operations", "Prometheus metrics, summed over the workers", "Health", ())
METRICS["responses"]["200"]["content"] = {"text/plain": {"schema": TEXT}}
