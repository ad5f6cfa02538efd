"""These routes, and their schemas, as the OpenAPI spec describes them."""

from copy import deepcopy
from typing import Any

from ...reports.formats import FORMATS
from ...workbench.capture.calls import CallPage, Taken
from ...workbench.capture.otlp import JSON, PROTOBUF
from ...workbench.capture.review import ReviewQueue
from ...workbench.capture.scorers import OnlineScorer
from ...workbench.capture.selection import FILTERS
from ...workbench.runner.listing import RunPage, RunView
from ...workbench.store.datasets import SavedDataset
from .. import operations as stateless
from ..components import an_object, generated
from ..operations import LONGEST_PAGE, PAGE, TEXT, Spec, operation, query, ref

_WHOLE: Spec = {"type": "integer"}
_ANY: Spec = {"type": "object", "additionalProperties": True}
_CHOSEN = [
    *(query(name, TEXT, about) for name, (_, about) in FILTERS.items()),
    query(
        "id", {"type": "array", "items": TEXT}, "These calls. There is also metadata.KEY=VALUE, for any key."
    ),
]
_NEWEST = query("limit", {**_WHOLE, "minimum": 1}, "Only this many, the newest.")
_PAGED = [
    query("limit", {**_WHOLE, "minimum": 1, "maximum": LONGEST_PAGE, "default": PAGE}, "How many on a page."),
    query("cursor", TEXT, "The next_cursor of the page before."),
]
_ERRORS = (400, 401, 404, 409, 413, 422, 429, 503)


def schemas() -> dict[str, Spec]:
    call = {
        **{name: {} for name in ("input", "output", "expected", "error")},
        **dict.fromkeys(("id", "model", "trace_id"), TEXT),
        "time": {"type": ["string", "number"]},
        "latency_ms": {"type": "number"},
        **dict.fromkeys(("input_tokens", "output_tokens"), _WHOLE),
        **dict.fromkeys(("metadata", "usage", "tokens"), _ANY),
    }
    scorer = {
        "name": TEXT,
        "grader": {"anyOf": [TEXT, ref("Grader")]},
        "filter": _ANY,
        "sample_rate": {"type": "number"},
        "budget": {"type": "number"},
    }
    feedback = {"verdict": ref("PassOrFail"), "corrected": TEXT, "note": TEXT, "sampled": {"type": "boolean"}}
    replay = {
        "name": TEXT,
        "actor": _ANY,
        "options": ref("Options"),
        "repeats": _WHOLE,
        "concurrency": _WHOLE,
    }
    return generated(CallPage, Taken, ReviewQueue, OnlineScorer, SavedDataset, RunPage, RunView) | {
        "NewCall": an_object(call, "input"),
        "NewCalls": {"anyOf": [ref("NewCall"), {"type": "array", "items": ref("NewCall")}]},
        "NewFeedback": an_object(feedback),
        "NewScorer": an_object(scorer, "grader"),
        "NewDataset": an_object({"name": TEXT}, "name"),
        "NewReplay": an_object(replay),
        "SelectionRequest": an_object(
            {"options": ref("Options"), "lane": TEXT, "reply": {}, "verdict": _ANY}
        ),
        "Deleted": an_object({"deleted": _WHOLE}, "deleted"),
        "Sent": an_object({"sent": _WHOLE, "rejected": _WHOLE}, "sent", "rejected"),
        "ScorerList": an_object({"data": {"type": "array", "items": ref("OnlineScorer")}}, "data"),
        "DatasetList": an_object({"data": {"type": "array", "items": ref("SavedDataset")}}, "data"),
    }


def _keyed(
    name: str, summary: str, answer: str, *parameters: Spec, body: str = "", example: Any = None
) -> Spec:
    more: Spec = {"parameters": list(parameters)} if parameters else {}
    if body:
        shown = {} if example is None else {"example": example}
        more["requestBody"] = {"required": True, "content": {JSON: {"schema": ref(body), **shown}}}
    return operation(name, "Store", summary, answer, (*_ERRORS, 502), security=[{"key": []}], **more)


def _as_text(found: Spec, *media_types: str, only: bool = True) -> Spec:
    content = {} if only else found["responses"]["200"]["content"]
    found["responses"]["200"]["content"] = content | {each: {"schema": TEXT} for each in media_types}
    return found


def _of_another_protocol(name: str, summary: str, example: Spec, *media_types: str) -> Spec:
    """Its bodies and its errors are that protocol's own."""
    content: Spec = {JSON: {"schema": _ANY}} | {
        each: {"schema": {**TEXT, "format": "binary"}} for each in media_types
    }
    return {
        "operationId": name,
        "tags": ["Store"],
        "summary": summary,
        "security": [{"key": []}],
        "requestBody": {"required": True, "content": {JSON: {"schema": _ANY, "example": example}}},
        "responses": {
            status: {"description": about, "content": content}
            for status, about in (("200", summary), ("default", "An error."))
        },
    }


def on_a_selection(name: str) -> Spec:
    usual: Spec = deepcopy(getattr(stateless, name.upper()))
    return usual | {
        "operationId": f"{name}_calls",
        "tags": ["Store"],
        "summary": f"As /v1/{name}, on the calls that fit the filter",
        "security": [{"key": []}],
        "parameters": [
            *_CHOSEN,
            _NEWEST,
            *(each for each in usual["parameters"] if not each["name"].startswith("columns.")),
        ],
        "requestBody": {"content": {JSON: {"schema": ref("SelectionRequest")}}},
        "responses": _keyed("", "", "Deleted")["responses"] | usual["responses"],
    }


_A_CALL = {"input": "Where is my order?", "output": "It ships today.", "metadata": {"feature": "support"}}
TAKE_CALLS = _keyed("take_calls", "Store one call, or a batch", "Taken", body="NewCalls", example=_A_CALL)
LIST_CALLS = _keyed("list_calls", "A page of calls, the newest first", "CallPage", *_CHOSEN, *_PAGED)
DELETE_CALLS = _keyed(
    "delete_calls",
    "Delete the calls that fit the filter",
    "Deleted",
    *_CHOSEN,
    query("all", {"type": "boolean"}, "Needed where there is no filter."),
)
GET_CALL = _keyed("get_call", "One call, with its grades and its feedback", "Call")
DELETE_CALL = _keyed("delete_call", "Delete one call", "Deleted")
GIVE_FEEDBACK = _keyed(
    "give_feedback",
    "Pass or fail a call, correct it, or add a note",
    "Call",
    body="NewFeedback",
    example={"verdict": "fail"},
)
DELETE_FEEDBACK = _keyed("delete_feedback", "Take a call's feedback back", "Call")
REVIEW = _keyed(
    "review",
    "Calls to label, at random within the judge's passes and fails",
    "ReviewQueue",
    *_CHOSEN,
    _PAGED[0],
)
EXPORT = _as_text(
    _keyed(
        "export_calls",
        "The calls that fit the filter, as a file",
        "Call",
        *_CHOSEN,
        _NEWEST,
        query("format", {**TEXT, "enum": ["jsonl", "csv", "html"]}, "jsonl unless set."),
    ),
    "application/x-ndjson",
    "text/csv",
    "text/html",
)
SEND_TO_COLLECTOR = _keyed(
    "send_to_collector", "Send calls to the configured collector, by OTLP", "Sent", *_CHOSEN, _NEWEST
)
PUT_SCORER = _keyed(
    "put_scorer",
    "Grade calls as they arrive",
    "OnlineScorer",
    body="NewScorer",
    example={"name": "short", "grader": {"type": "length", "max": 500}},
)
LIST_SCORERS = _keyed("list_scorers", "The project's scorers", "ScorerList")
DELETE_SCORER = _keyed("delete_scorer", "Delete a scorer and its grades", "Deleted")
BACKFILL = _keyed(
    "backfill",
    "Have a scorer grade stored calls",
    "OnlineScorer",
    *_CHOSEN,
    query("sample_rate", {"type": "number"}, "The scorer's own unless set."),
)
SAVE_DATASET = _keyed(
    "save_dataset",
    "Save the calls that fit the filter as a dataset",
    "SavedDataset",
    *_CHOSEN,
    _NEWEST,
    body="NewDataset",
    example={"name": "support"},
)
LIST_DATASETS = _keyed("list_datasets", "The project's datasets", "DatasetList")
LINES = ("application/x-ndjson", "text/plain")  # Some client generators know only the second.
GET_DATASET = _as_text(_keyed("get_dataset", "A dataset's examples, as JSON lines", "SavedDataset"), *LINES)
DELETE_DATASET = _keyed("delete_dataset", "Delete a dataset", "Deleted")
REPLAY = _keyed(
    "replay",
    "Begin to run calls again through a new prompt or model. This is metered",
    "RunEntry",
    *_CHOSEN,
    _NEWEST,
    query("dataset", TEXT, "A saved dataset, instead of a filter."),
    body="NewReplay",
    example={"actor": {"system": "Answer in one sentence."}, "options": {"graders": ["relevance"]}},
)
LIST_RUNS = _keyed("list_runs", "A page of runs, the newest first", "RunPage", *_PAGED)
GET_RUN = _as_text(
    _keyed(
        "get_run",
        "A run, with its scoring once it has ended",
        "RunView",
        query("baseline", TEXT, "Another run to compare it with."),
        query("ship_bar", TEXT, "Instead of the run's own."),
        query("margin_points", {"type": "number"}, "Instead of the run's own."),
        query("format", {**TEXT, "enum": list(FORMATS)}, "A report instead."),
    ),
    *(kind.media_type for name, kind in FORMATS.items() if name != "json"),
    only=False,
)
RESUME_RUN = _keyed(
    "resume_run",
    "Go on with a replay that stopped or had errors",
    "RunEntry",
    query("max_cost", {"type": "number"}, "A new cap, in dollars."),
)
DELETE_RUN = _keyed("delete_run", "Delete a run, with its results and traces", "Deleted")
VIEWER = _as_text(
    operation("viewer", "Store", "The viewer's page, which asks for a key", "Health", ()), "text/html"
)
TRACES = _of_another_protocol(
    "take_traces", "Store the model calls among OTLP spans", {"resourceSpans": []}, PROTOBUF
)
PROXY = _of_another_protocol(
    "proxy",
    "A chat completion through the proxy, metered and stored",
    {"messages": [{"role": "user", "content": "Hi"}]},
    "text/event-stream",
)
