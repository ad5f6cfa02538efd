"""Scorers, datasets, replays and runs, and the viewer's page."""

from flask import Response, request

from ...core import jsontext
from ...core.option_values import one_of
from ...core.options import gather_options, parse_options
from ...grading.fields import text
from ...metering.pricing import require_model
from ...reports.formats import FORMATS
from ...reports.html import viewer_page
from ...workbench.capture import as_run, scorers
from ...workbench.capture.replay import queue_replay, resume
from ...workbench.runner.dataset import values_of
from ...workbench.runner.eval_file import a_name
from ...workbench.runner.export import write_outcome
from ...workbench.runner.listing import RunView, page_of_runs
from ...workbench.runner.outcome import Scorer, entry_of
from ...workbench.store import datasets
from ...workbench.store.runs import delete_run, get_run
from ..blueprint import Routes
from ..operations import LONGEST_PAGE, PAGE
from ..service import as_json, caller, service
from . import operations
from .context import Query, json_object, project, store

routes = Routes("work", __name__)


@routes.add("POST", "/v1/scorers", operations.PUT_SCORER)
def put_scorer() -> Response:
    Query.of_request().end()
    return as_json(scorers.put_scorer(store(), project(), caller(), json_object(), service().settings.model))


@routes.add("GET", "/v1/scorers", operations.LIST_SCORERS)
def list_scorers() -> Response:
    Query.of_request().end()
    return as_json({"data": scorers.list_scorers(store(), project())})


@routes.add("DELETE", "/v1/scorers/<name>", operations.DELETE_SCORER)
def delete_scorer(name: str) -> Response:
    Query.of_request().end()
    scorers.delete_scorer(store(), project(), name)
    return as_json({"deleted": 1})


@routes.add("POST", "/v1/scorers/<name>/backfill", operations.BACKFILL)
def backfill(name: str) -> Response:
    query = Query.of_request()
    rate = query.take("sample_rate", scorers.a_share)
    return as_json(scorers.backfill(store(), query.selection(), name, rate))


@routes.add("POST", "/v1/datasets", operations.SAVE_DATASET)
def save_dataset() -> Response:
    (examples, _), fields = _examples(Query.of_request()), scorers.RequestFields("dataset", json_object())
    name = fields.need("name", a_name)
    fields.refuse_the_rest()
    return as_json(datasets.save_dataset(store(), project(), name, examples))


@routes.add("GET", "/v1/datasets", operations.LIST_DATASETS)
def list_datasets() -> Response:
    Query.of_request().end()
    return as_json({"data": datasets.saved_datasets(store(), project())})


@routes.add("GET", "/v1/datasets/<name>", operations.GET_DATASET)
def one_dataset(name: str) -> Response:
    Query.of_request().end()
    lines = [
        jsontext.dump(values_of(example)) + b"\n"
        for example in datasets.saved_examples(store(), project(), name)
    ]
    return Response(
        lines, mimetype=request.accept_mimetypes.best_match(operations.LINES, operations.LINES[0])
    )


@routes.add("DELETE", "/v1/datasets/<name>", operations.DELETE_DATASET)
def delete_dataset(name: str) -> Response:
    Query.of_request().end()
    datasets.delete_dataset(store(), project(), name)
    return as_json({"deleted": 1})


@routes.add("POST", "/v1/replays", operations.REPLAY)
def replay() -> Response:
    query = Query.of_request()
    require_model(service().settings.model)
    if saved := query.take("dataset", text):
        query.end()
    examples, notes = (datasets.saved_examples(store(), project(), saved), []) if saved else _examples(query)
    return as_json(
        entry_of(
            store(),
            queue_replay(store(), service().settings, project(), caller(), examples, json_object(), notes),
        )
    )


@routes.add("GET", "/v1/runs", operations.LIST_RUNS)
def list_runs() -> Response:
    query = Query.of_request()
    limit, cursor = query.limit(LONGEST_PAGE) or PAGE, query.take("cursor", str)
    query.end()
    return as_json(page_of_runs(store(), project(), limit, cursor or None))


@routes.add("GET", "/v1/runs/<id>", operations.GET_RUN)
def one_run(id: str) -> Response:
    query = Query.of_request()
    kind, against = query.take("format", one_of(*FORMATS)) or "json", query.take("baseline", text)
    gate = [pair for pair in query.pairs if pair[0] in ("ship_bar", "margin_points")]
    Query([pair for pair in query.pairs if pair not in gate]).end()
    run, options = get_run(store(), project(), id), gather_options(gate)
    parse_options(options)
    baseline = get_run(store(), project(), against) if against else None
    if run.status == "running" and kind == "json":
        return as_json(RunView(**vars(entry_of(store(), run)), scoring=None))
    run = run.with_options(options)
    outcome = Scorer(store(), run, service().settings.limits, baseline).outcome()
    if kind == "json":
        return as_json(RunView(**vars(entry_of(store(), run)), scoring=outcome.scoring))
    return Response(write_outcome(outcome, kind), mimetype=FORMATS[kind].media_type)


@routes.add("POST", "/v1/runs/<id>/resume", operations.RESUME_RUN)
def resume_run(id: str) -> Response:
    query = Query.of_request()
    cap = query.take("max_cost", str)
    query.end()
    return as_json(entry_of(store(), resume(store(), get_run(store(), project(), id), caller(), cap)))


@routes.add("DELETE", "/v1/runs/<id>", operations.DELETE_RUN)
def delete_one_run(id: str) -> Response:
    Query.of_request().end()
    delete_run(store(), get_run(store(), project(), id))
    return as_json({"deleted": 1})


@routes.add("GET", "/viewer", operations.VIEWER)
def viewer() -> Response:
    return Response(viewer_page(), mimetype="text/html")


def _examples(query: Query) -> tuple[list[datasets.Example], list[str]]:
    limit = query.limit()
    return as_run.as_dataset(as_run.selected(store(), query.selection(), limit, service().settings.limits))
