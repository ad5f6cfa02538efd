"""The routes. Each loads, calls and dumps; `operations` describes them."""

from collections.abc import Callable

from flask import Response, request
from flask_smorest import Blueprint

from ..core.errors import EvaldeskError
from ..core.option_values import whole_number
from ..core.options import invalid_option
from ..core.phrases import quoted
from ..core.version import VERSION
from ..lanes.asking import estimate
from ..lanes.briefing import brief_for
from ..metering.meter import require_model
from ..reconcile.brief import Brief, Lane
from ..reconcile.check import reconcile
from ..reconcile.shape import read_reply
from ..reports.formats import FORMATS
from . import operations
from .metered import LaneRequest
from .service import as_json, caller, service, upload
from .submission import Submission, read_submission

View = Callable[[], Response]

routes = Blueprint("evaldesk", __name__)


def _route(method: str, path: str, operation: operations.Spec) -> Callable[[View], View]:
    def add(view: View) -> View:
        routes.route(path, methods=[method])(routes.doc(**operation)(view))
        return view

    return add


@_route("POST", "/v1/score", operations.SCORE)
def score() -> Response:
    sent = _submission("format")
    chosen = FORMATS[sent.choice("format", FORMATS, "json")]
    return Response(chosen.write(sent.evaluation()), mimetype=chosen.media_type)


@_route("POST", "/v1/estimate", operations.ESTIMATE)
def estimate_lane() -> Response:
    return as_json(estimate(_brief(_submission("lane", "verdict")), service().settings.model))


@_route("POST", "/v1/reconcile", operations.RECONCILE)
def reconcile_reply() -> Response:
    sent = _submission("lane", "reply", "verdict")
    if (reply := sent.fields.get("reply")) is None:
        detail = (
            "There is no reply to check. Send it as reply, beside run, in a JSON body or a multipart form."
        )
        raise EvaldeskError("invalid_request", detail)
    violations = reconcile(read_reply(reply) if isinstance(reply, str) else reply, _brief(sent))
    return as_json({"ok": not violations, "violations": violations})


@_route("POST", "/v1/verdict", operations.VERDICT)
def verdict() -> Response:
    return _lane("verdict")


@_route("POST", "/v1/judge", operations.JUDGE)
def judge() -> Response:
    return _lane("judge")


@_route("GET", "/v1/usage", operations.USAGE)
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


@_route("GET", "/healthz", operations.HEALTH)
def health() -> Response:
    return as_json({"status": "ok", "version": VERSION})


@_route("GET", "/readyz", operations.READY)
def ready() -> Response:
    service().ledger.check()
    return as_json({"status": "ok", "model_configured": service().settings.model.what_to_set() is None})


@_route("GET", "/metrics", operations.METRICS)
def metrics() -> Response:
    return Response(service().metrics.text(), content_type="text/plain; version=0.0.4; charset=utf-8")


def _submission(*takes: str) -> Submission:
    return read_submission(request, upload(), takes)


def _brief(sent: Submission) -> Brief:
    lane = sent.lane()
    return brief_for(sent.evaluation(), lane, sent.fields.get("verdict"))


def _lane(lane: Lane) -> Response:
    model = service().settings.model
    account = caller(also=model.what_to_set())
    require_model(model)
    return LaneRequest(_submission("lane", "verdict"), lane, account).answer()
