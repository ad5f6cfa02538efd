"""Calls: taking them in as JSON, reading them, feedback, review, export, and a selection as a run."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

from flask import Response

from ...core import jsontext
from ...core.errors import EvaldeskError
from ...core.option_values import flag, one_of
from ...reports.html import calls_page
from ...reports.sheets import as_cell, as_csv
from ...workbench.capture import as_run
from ...workbench.capture.calls import Call, delete_calls, get_call, give_feedback, no_call, page_of, take
from ...workbench.capture.collector import send_calls
from ...workbench.capture.record import has_content, read_records
from ...workbench.capture.review import notes_on_labels, read_feedback, review_queue
from ...workbench.capture.selection import Selection
from ...workbench.capture.verdicts import Verdicts
from ...workbench.store.database import storable
from ..blueprint import Routes
from ..operations import LONGEST_PAGE, PAGE
from ..routes import ON_A_RUN
from ..service import as_json, caller, service, upload
from ..submission import Submission, as_submission
from . import operations
from .context import Query, json_body, json_object, project, store

MOST_IN_A_PAGE = 2000  # Of calls, in the HTML export.
_BESIDE_THE_ROW = ("time", "model", "input_tokens", "output_tokens", "latency_ms", "trace_id")

routes = Routes("calls", __name__)


@routes.add("POST", "/v1/calls", operations.TAKE_CALLS)
def take_calls() -> Response:
    Query.of_request().end()
    return as_json(take(store(), service().settings, project(), read_records(json_body())))


@routes.add("GET", "/v1/calls", operations.LIST_CALLS)
def list_calls() -> Response:
    query = Query.of_request()
    limit, cursor = query.limit(LONGEST_PAGE) or PAGE, query.take("cursor", str)
    return as_json(page_of(store(), query.selection(), limit, cursor or None))


@routes.add("DELETE", "/v1/calls", operations.DELETE_CALLS)
def delete_selection() -> Response:
    query = Query.of_request()
    everything, selection = query.take("all", flag), query.selection()
    if selection == Selection(selection.project) and not everything:
        raise EvaldeskError(
            "invalid_request", "With no filter this deletes every call. If you mean that, send all=true."
        )
    return as_json({"deleted": delete_calls(store(), selection)})


@routes.add("GET", "/v1/calls/<id>", operations.GET_CALL)
def one_call(id: str) -> Response:
    Query.of_request().end()
    return as_json(get_call(store(), project(), id))


@routes.add("DELETE", "/v1/calls/<id>", operations.DELETE_CALL)
def delete_one(id: str) -> Response:
    Query.of_request().end()
    if not delete_calls(store(), Selection(project(), ids=(storable(id),))):
        raise no_call(id)
    return as_json({"deleted": 1})


@routes.add("POST", "/v1/calls/<id>/feedback", operations.GIVE_FEEDBACK)
def feedback(id: str) -> Response:
    Query.of_request().end()
    return as_json(give_feedback(store(), project(), id, read_feedback(json_object(), caller(), time.time())))


@routes.add("DELETE", "/v1/calls/<id>/feedback", operations.DELETE_FEEDBACK)
def take_feedback_back(id: str) -> Response:
    Query.of_request().end()
    return as_json(give_feedback(store(), project(), id, None))


@routes.add("GET", "/v1/review", operations.REVIEW)
def review() -> Response:
    query = Query.of_request()
    limit = query.limit(LONGEST_PAGE) or PAGE
    return as_json(review_queue(store(), query.selection(), limit))


@routes.add("GET", "/v1/calls/export", operations.EXPORT)
def export() -> Response:
    query = Query.of_request()
    kind, limit = query.take("format", one_of("jsonl", "csv", "html")) or "jsonl", query.limit()
    selection = query.selection()
    if kind == "html":
        found = list(
            as_run.each_call(store(), selection, min(limit or MOST_IN_A_PAGE + 1, MOST_IN_A_PAGE + 1))
        )
        return Response(calls_page(found[:MOST_IN_A_PAGE], len(found) > MOST_IN_A_PAGE), mimetype="text/html")
    calls = as_run.each_call(store(), selection, limit)
    if kind == "jsonl":
        return Response((jsontext.dump(call) + b"\n" for call in calls), mimetype="application/x-ndjson")
    return Response(_sheet(calls, Verdicts.of(store(), selection)), mimetype="text/csv")


@routes.add("POST", "/v1/calls/export", operations.SEND_TO_COLLECTOR)
def send_to_collector() -> Response:
    query = Query.of_request()
    limit, _ = query.limit(), query.take("format", one_of("otlp"))
    sent, rejected = send_calls(as_run.each_call(store(), query.selection(), limit), service().settings)
    return as_json({"sent": sent, "rejected": rejected})


def _sheet(calls: Iterator[Call], verdicts: Verdicts) -> Iterator[str]:
    """It scores as the selection does."""
    roles = ("id", "input", "expected", "output", "error", "human")
    yield as_csv([[*roles, *verdicts.headers, *_BESIDE_THE_ROW, "note", "metadata_notes"]])
    for call in filter(verdicts.covers, filter(has_content, calls)):
        more = (call.feedback and call.feedback.note, jsontext.dump(call.metadata).decode())
        cells = chain(
            as_run.as_row(call).values(),
            verdicts.cells(call).values(),
            (getattr(call, name) for name in _BESIDE_THE_ROW),
            more,
        )
        yield as_csv([[as_cell(cell) if isinstance(cell, str) else cell for cell in cells]])


def _selected(*takes: str) -> Submission:
    """The filter and the options share the query. The body has what a route takes beside its run."""
    query = Query.of_request()
    limit, selection, fields = query.limit(), query.selection(leave_the_rest=True), json_object()
    if strangers := fields.keys() - {"options", "lane", "reply", "verdict"}:
        detail = (
            f"The body takes options, lane, reply and verdict, and not {min(strangers)[:60]}. The calls "
            "are chosen in the query."
        )
        raise EvaldeskError("invalid_request", detail)
    sent = as_submission(
        {name: value for name, value in fields.items() if value is not None}, query.pairs, upload(), takes
    )
    calls = as_run.selected(store(), selection, limit, service().settings.limits)
    if len(calls) > MOST_IN_A_PAGE:
        upload().grow()
    rows, options, notes = as_run.as_scorable(calls, Verdicts.of(store(), selection), sent.options)
    notes += notes_on_labels(store(), selection, calls)
    return replace(sent, fields={**sent.fields, "run": rows}, options=options, notes=tuple(notes))


def _on_a_selection(name: str) -> Callable[[], Response]:
    def view() -> Response:
        project()
        return ON_A_RUN[name](_selected)

    view.__name__ = f"{name}_calls"
    return view


for _name in ON_A_RUN:
    routes.add("POST", f"/v1/calls/{_name}", operations.on_a_selection(_name))(_on_a_selection(_name))
