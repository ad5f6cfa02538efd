"""The routes. Each loads, calls and dumps; `operations` describes them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from flask import Response, current_app, request

from ..core import jsontext
from ..core.errors import EvaldeskError
from ..core.option_values import whole_number
from ..core.options import MOST_OVER_HTTP, invalid_option
from ..core.phrases import quoted
from ..core.version import VERSION
from ..grading.analysis import analyze
from ..grading.disagreement import disagreement, read_for_disagreement
from ..grading.plan import Plan
from ..ingest.judgements import read_judgements
from ..lanes.asking import ATTEMPTS, answer_lane, estimate, open_lane
from ..lanes.briefing import brief_for, checked_verdict
from ..metering.pricing import require_model
from ..reconcile.brief import Brief, Lane
from ..reconcile.check import reconcile
from ..reconcile.shape import read_reply
from ..reports.formats import FORMATS, write_grading
from ..reports.html import disagreement_page, home_page
from ..reports.report import Report
from . import operations
from .blueprint import Routes
from .metered import Job, MeteredRequest, fingerprint
from .service import as_json, caller, service, upload
from .submission import Submission, not_taken, read_submission

Submitted = Callable[..., Submission]  # Given the fields that a route takes beside its run.

routes = Routes("evaldesk", __name__)


def score(submitted: Submitted) -> Response:
    sent = submitted("format", "verdict")
    name, verdict = sent.choice("format", FORMATS, "json"), sent.fields.get("verdict")
    if verdict is not None and name not in ("html", "markdown"):
        raise not_taken("verdict")
    evaluation = sent.evaluation("score")
    report = Report.of(evaluation, None if verdict is None else checked_verdict(verdict, evaluation))
    return Response(FORMATS[name].write(report), mimetype=FORMATS[name].media_type)


def estimate_cost(submitted: Submitted) -> Response:
    sent, settings = submitted("lane", "verdict"), service().settings
    if sent.choice("lane", operations.ESTIMATED, "grade" if sent.options.graders else None) != "grade":
        return as_json(estimate(_brief(sent), settings.model))
    if "verdict" in sent.fields:
        raise not_taken("verdict")
    return as_json(sent.read("grade", Plan.read).estimate(settings.model, settings.grader_calls))


def reconcile_reply(submitted: Submitted) -> Response:
    sent = submitted("lane", "reply", "verdict")
    if (reply := sent.fields.get("reply")) is None:
        detail = (
            "There is no reply to check. Send it as reply, beside run, in a JSON body or a multipart form."
        )
        raise EvaldeskError("invalid_request", detail)
    violations = reconcile(read_reply(reply) if isinstance(reply, str) else reply, _brief(sent))
    return as_json({"ok": not violations, "violations": violations})


def verdict(submitted: Submitted) -> Response:
    return _lane("verdict", submitted)


def judge(submitted: Submitted) -> Response:
    return _lane("judge", submitted)


def grade(submitted: Submitted) -> Response:
    sent, settings = submitted("format", "lane"), service().settings
    name, _ = sent.choice("format", FORMATS, "json"), sent.choice("lane", ["grade"], "grade")
    if sent.options.concurrency > MOST_OVER_HTTP:
        raise invalid_option("concurrency", f"can be {MOST_OVER_HTTP} at most over HTTP.")
    plan, kind = sent.read("grade", Plan.read), FORMATS[name].media_type
    plan.run = replace(plan.run, notes=(*sent.notes, *plan.run.notes))
    if not plan.calls:
        return Response(write_grading(plan.grading(), name), mimetype=kind)
    account = _paying_caller()
    if plan.calls > settings.grader_calls:
        detail = (
            f"This takes {plan.calls:,} model calls, and one request may make {settings.grader_calls:,}. "
            "Send "
            "fewer rows, raise EVALDESK_MAX_GRADER_CALLS, or run evaldesk grade without a server."
        )
        raise EvaldeskError("too_many_calls", detail, calls=plan.calls, maximum=settings.grader_calls)
    # So that the last call ends within the time that a lane may take, for which a stopping server waits.
    seconds = (ATTEMPTS - 1) * settings.model.timeout
    same = fingerprint(plan.run, plan.options, "grade", name)
    job = Job("grade", same, plan.open_tab, lambda tab: write_grading(plan.ask(tab, seconds), name), kind)
    return MeteredRequest(job, account).answer()


def find_disagreement(submitted: Submitted) -> Response:
    sent = submitted("format")
    name = sent.choice("format", ("json", "html"), "json")
    found = disagreement(*sent.read("disagreement", read_for_disagreement), sent.options)
    return as_json(found) if name == "json" else Response(disagreement_page(found), mimetype="text/html")


def analyze_graders(submitted: Submitted) -> Response:
    sent = submitted()
    return as_json(analyze(sent.read("analyze", read_judgements), sent.options))


# With a store, each of these also takes a selection of calls for its run.
ON_A_RUN: dict[str, Callable[[Submitted], Response]] = {
    "score": score,
    "estimate": estimate_cost,
    "reconcile": reconcile_reply,
    "verdict": verdict,
    "judge": judge,
    "grade": grade,
    "disagreement": find_disagreement,
    "analyze": analyze_graders,
}


def _on_an_upload(name: str) -> Callable[[], Response]:
    def view() -> Response:
        return ON_A_RUN[name](lambda *takes: read_submission(request, upload(), takes))

    view.__name__ = name
    return view


for _name in ON_A_RUN:
    routes.add("POST", f"/v1/{_name}", getattr(operations, _name.upper()))(_on_an_upload(_name))


@routes.add("GET", "/", operations.HOME)
def home() -> Response:
    return Response(home_page(), mimetype="text/html")


@routes.add("GET", "/v1/usage", operations.USAGE)
def usage() -> Response:
    account = caller()
    for name in request.args:
        if name not in ("limit", "cursor"):
            raise EvaldeskError(
                "unknown_option", f"There is no option {quoted(name)}. This route has limit and cursor."
            )
    try:
        limit = whole_number(1, operations.LONGEST_PAGE)(request.args.get("limit", operations.PAGE))
    except ValueError as error:
        raise invalid_option("limit", f"must be {error}.") from None
    return as_json(service().ledger.statement(account, limit, request.args.get("cursor") or None))


@routes.add("GET", "/healthz", operations.HEALTH)
def health() -> Response:
    return as_json({"status": "ok", "version": VERSION})


@routes.add("GET", "/readyz", operations.READY)
def ready() -> Response:
    service().ledger.check()
    if stored := current_app.extensions.get("evaldesk.stored"):
        stored.store.check()
    return as_json({"status": "ok", "model_configured": service().settings.model.what_to_set() is None})


@routes.add("GET", "/metrics", operations.METRICS)
def metrics() -> Response:
    return Response(service().metrics.text(), content_type="text/plain; version=0.0.4; charset=utf-8")


def _brief(sent: Submission) -> Brief:
    lane = sent.lane()
    return brief_for(sent.evaluation("lanes"), lane, sent.fields.get("verdict"))


def _paying_caller() -> str:
    model = service().settings.model
    account = caller(also=model.what_to_set())
    require_model(model)
    return account


def _lane(lane: Lane, submitted: Submitted) -> Response:
    account = _paying_caller()
    job = _lane_job(submitted("lane", "verdict"), lane)
    upload().end()
    return MeteredRequest(job, account).answer()


def _lane_job(sent: Submission, lane: Lane) -> Job:
    """It keeps the brief and not the rows, as it may wait minutes for the model."""
    lane, model = sent.lane(lane), service().settings.model
    evaluation = sent.evaluation("lanes")
    brief = brief_for(evaluation, lane, sent.fields.get("verdict"))
    same = fingerprint(evaluation.measured.run, sent.options, lane, brief.failure_modes)
    return Job(
        lane, same, partial(open_lane, brief), lambda tab: jsontext.dump(answer_lane(brief, model, tab))
    )
