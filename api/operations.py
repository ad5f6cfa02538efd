"""Each route as the OpenAPI spec describes it."""

from collections.abc import Collection, Mapping
from typing import Any, get_args

from ..core.options import DECLARED, Use
from ..core.run import ROLES
from ..reconcile.brief import Lane
from ..reports.formats import FORMATS
from ..reports.sheets import as_csv
from . import samples
from .problems import MEDIA_TYPE

Spec = dict[str, Any]

PAGE, LONGEST_PAGE = 20, 100
TEXT: Spec = {"type": "string"}
LANE: Spec = {**TEXT, "enum": list(get_args(Lane))}
ESTIMATED = (*get_args(Lane), "grade")
_FILE: Spec = {**TEXT, "format": "binary"}
_KEY: Spec = {"security": [{"key": []}]}
_ERRORS = {
    400: "The request could not be read.",
    401: "invalid_key: the key is missing, unknown or revoked.",
    402: "insufficient_credit: the worst case cannot be reserved.",
    404: "not_found: the project has nothing of that name.",
    409: "request_in_progress, for an Idempotency-Key whose first request is still running; or name_taken.",
    413: "too_large: the body is over the limit.",
    422: "The input cannot be used. The detail names the cause and the fix. Nothing is charged.",
    429: "rate_limited: send it again after the seconds in Retry-After.",
    502: "reply_not_reconciled or model_error, with the scoring and what was charged.",
    503: "busy or ledger_unavailable, with Retry-After; or model_not_configured.",
    504: "model_timeout, with the scoring and what was charged.",
}
_LANE_ERRORS = tuple(status for status in _ERRORS if status != 404)
_INPUT_ERRORS = (400, 413, 422, 429, 503)


def ref(name: str) -> Spec:
    return {"$ref": f"#/components/schemas/{name}"}


def operation(name: str, tag: str, summary: str, answer: str, errors: tuple[int, ...], **more: Any) -> Spec:
    responses: Spec = {
        "200": {"description": summary, "content": {"application/json": {"schema": ref(answer)}}}
    }
    for status in sorted(errors):
        responses[str(status)] = {
            "description": _ERRORS[status],
            "content": {MEDIA_TYPE: {"schema": ref("Problem")}},
        }
    if errors:  # gunicorn answers this one itself.
        too_long = "The address is over 8,190 bytes. Send the options in the body."
        responses["414"] = {"description": too_long, "content": {"text/html": {"schema": TEXT}}}
    return {"operationId": name, "tags": [tag], "summary": summary, "responses": responses, **more}


def query(name: str, schema: Mapping[str, Any], description: str) -> Spec:
    return {"name": name, "in": "query", "schema": dict(schema), "description": description}


def _takes_a_run(
    body: str, uses: Collection[Use], example: Spec, *parameters: Spec, as_file: bool = True
) -> Spec:
    """`example` has the fields that the route takes beside the run."""
    options = [
        query(name, {"type": "array", "items": TEXT} if option.repeats else option.schema, option.help)
        for name, option in DECLARED.items()
        if name != "columns" and any(use in option.uses for use in uses)
    ]
    options += [query(f"columns.{role}", TEXT, f"The column that holds {role}.") for role in ROLES]
    texts = {
        name: TEXT if name == "lane" else {**TEXT, "description": "JSON text."}
        for name in ("options", *example)
        if name != "run"
    }
    form = {"type": "object", "properties": {"run": _FILE, "baseline": _FILE, **texts}, "required": ["run"]}
    given = {name: value for name, value in example.items() if value is not None}
    rows = example.get("run", samples.ROWS)
    content: Spec = {
        "application/json": {"schema": ref(body), "example": {"run": samples.ROWS, **given}},
        "multipart/form-data": {"schema": form},
    }
    if as_file:
        content["text/csv"] = {"schema": TEXT, "example": as_csv([rows[0], *map(dict.values, rows)])}
        content["application/octet-stream"] = {"schema": _FILE}
    description = "The file itself (its format is told from its content), a multipart form, or JSON."
    return {
        "parameters": [*parameters, *options],
        "requestBody": {"required": True, "description": description, "content": content},
    }


_WHICH_LANE = query("lane", LANE, "Which lane, unless the body says.")
_ONCE = {
    "name": "Idempotency-Key",
    "in": "header",
    "schema": {**TEXT, "minLength": 1, "maxLength": 255},
    "description": "A resend with this key within 24 hours gets the stored answer, and no new charge.",
}
_WHICH_FORMAT = query(
    "format",
    {**TEXT, "enum": list(FORMATS)},
    "csv has every row; worklist has regressions, then failing rows.",
)

SCORE = operation(
    "score",
    "Free",
    "Score a run, and gate it",
    "Scoring",
    _INPUT_ERRORS,
    description="Metrics with 95% intervals, the change against the baseline, findings, and the decision.",
    **_takes_a_run("ScoreRequest", ["score"], {"options": {"ship_bar": 0.7}, "verdict": None}, _WHICH_FORMAT),
)
_REPORTS = {kind.media_type: {"schema": TEXT} for name, kind in FORMATS.items() if name != "json"}
SCORE["responses"]["200"]["content"] |= _REPORTS
ESTIMATE = operation(
    "estimate",
    "Free",
    "See what a lane or a grading would send, and the most that it could cost",
    "Estimate",
    _INPUT_ERRORS,
    **_takes_a_run(
        "EstimateRequest",
        ["lanes", "grade"],
        {"lane": "verdict", "verdict": None},
        query("lane", {**TEXT, "enum": list(ESTIMATED)}, "What to price, unless the body says."),
    ),
)
ESTIMATE["responses"]["200"]["content"]["application/json"]["schema"] = {
    "anyOf": [ref("Estimate"), ref("GradeEstimate")]
}
RECONCILE = operation(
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
        ["lanes"],
        {"lane": "verdict", "reply": samples.VERDICT, "verdict": None},
        _WHICH_LANE,
        as_file=False,
    ),
)
VERDICT = operation(
    "verdict",
    "Metered",
    "Ship, hold or fix the eval, explained",
    "VerdictAnswer",
    _LANE_ERRORS,
    description="A model reads the scoring and up to 48 rows. Its reply is checked before you see it.",
    **_takes_a_run(
        "VerdictRequest", ["lanes"], {"options": {"feature": "Routes support tickets to a queue."}}, _ONCE
    ),
    **_KEY,
)
JUDGE = operation(
    "judge",
    "Metered",
    "Design an LLM judge for this feature",
    "JudgeAnswer",
    _LANE_ERRORS,
    description="Alone, or after a verdict, each of whose failure modes then gets a criterion.",
    **_takes_a_run("JudgeRequest", ["lanes"], {"verdict": samples.VERDICT}, _ONCE),
    **_KEY,
)
GRADE = operation(
    "grade",
    "Graders",
    "Grade each output, in code or by a model, and score the result",
    "Grading",
    (400, 401, 402, 409, 413, 422, 429, 503),
    description=(
        "Graders in code are free and need no key. A row whose call fails is unscored, with the reason."
    ),
    **_takes_a_run(
        "GradeRequest", ["grade"], {"options": {"graders": samples.GRADERS}}, _WHICH_FORMAT, _ONCE
    ),
    security=[{"key": []}, {}],
)
GRADE["responses"]["200"]["content"] |= _REPORTS
DISAGREEMENT = operation(
    "disagreement",
    "Graders",
    "Find where a rule in code and the run's judge disagree",
    "Disagreement",
    _INPUT_ERRORS,
    **_takes_a_run(
        "DisagreementRequest",
        ["disagreement"],
        {"run": samples.JUDGED, "options": {"strictness": "strict"}},
        query("format", {**TEXT, "enum": ["json", "html"]}, "html is one file with a slider."),
    ),
)
DISAGREEMENT["responses"]["200"]["content"]["text/html"] = {"schema": TEXT}
ANALYZE = operation(
    "analyze",
    "Graders",
    "Hold graders to people's labels, and to each other",
    "Analysis",
    _INPUT_ERRORS,
    **_takes_a_run("AnalyzeRequest", ["analyze"], {"run": samples.JUDGED}),
)
USAGE = operation(
    "usage",
    "Metered",
    "The key's balance and charges",
    "Statement",
    (401, 422, 429, 503),
    parameters=[
        query(
            "limit",
            {"type": "integer", "minimum": 1, "maximum": LONGEST_PAGE, "default": PAGE},
            "Charges a page.",
        ),
        query("cursor", TEXT, "The next_cursor of the page before."),
    ],
    **_KEY,
)
HEALTH = operation("health", "Operations", "The process is up", "Health", ())
READY = operation("ready", "Operations", "The ledger answers", "Readiness", (503,))
METRICS = operation("metrics", "Operations", "Prometheus metrics, summed over the workers", "Health", ())
METRICS["responses"]["200"]["content"] = {"text/plain": {"schema": TEXT}}
HOME = operation("home", "Operations", "A page on which to score a run", "Health", ())
HOME["responses"]["200"]["content"] = {"text/html": {"schema": TEXT}}
