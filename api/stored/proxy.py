"""The chat completions proxy. Its errors are as OpenAI's SDKs read them."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial

from flask import Response, g, request

from ...core import jsontext
from ...core.errors import EvaldeskError
from ...metering.meter import Payer, new_charge_id
from ...metering.pricing import require_model
from ...workbench.capture.calls import take
from ...workbench.capture.proxy import Exchange, Head, error_body
from ...workbench.capture.proxy_request import forwarded
from ...workbench.capture.record import Record
from ..blueprint import Routes
from ..problems import as_problem
from ..service import Service, caller, service
from . import operations
from .context import json_body, project, store

routes = Routes("proxy", __name__)


@routes.add("POST", "/proxy/v1/chat/completions", operations.PROXY)
def chat_completions() -> Response:
    shared, save = service(), partial(take, store(), service().settings, project())
    require_model(shared.settings.model)
    sent = forwarded(json_body(), shared.settings.model, request.headers.get("X-Evaldesk-Metadata"))
    payer = Payer(shared.ledger, caller(), shared.settings.model, new_charge_id())
    g.charge_id = payer.charge

    def keep(record: Record) -> None:
        shared.metrics.add_tokens(
            "proxy", record.input_tokens or 0, record.output_tokens or 0, record.cost_micro_usd or 0
        )
        save([record])

    pieces = _in_a_place(shared, Exchange(sent, payer, keep))
    head = next(pieces)
    assert isinstance(head, Head)
    if "text/event-stream" not in head.headers.get("content-type", ""):
        return Response(
            b"".join(piece for piece in pieces if isinstance(piece, bytes)), head.status, head.headers
        )
    body = (piece for piece in pieces if isinstance(piece, bytes))
    response = Response(
        body, head.status, {**head.headers, "Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
    )
    response.call_on_close(partial(_read_to_its_end, pieces))
    return response


def _only_chat() -> Response | None:
    if request.path.startswith("/proxy/") and request.url_rule is None:
        detail = "The proxy takes POST /proxy/v1/chat/completions alone. Use chat completions, or /v1/calls."
        return _as_openai_does(EvaldeskError("not_found", detail))
    return None


def _in_a_place(shared: Service, exchange: Exchange) -> Generator[Head | bytes, None, None]:
    with shared.lane_calls.one(), shared.metrics.lane_calls.track_inprogress():
        yield from exchange.pieces()


def _read_to_its_end(pieces: Iterator[Head | bytes]) -> None:
    """The provider bills a stream whose client has left, and says how much only at its end."""
    with suppress(EvaldeskError):
        for _ in pieces:
            pass


def _as_openai_does(error: EvaldeskError) -> Response:
    response = as_problem(error)
    response.status_code = 400 if response.status_code == 422 else response.status_code
    response.mimetype, response.data = "application/json", jsontext.dump(error_body(error))
    if error.code in ("model_timeout", "model_not_configured", "store_unavailable"):
        response.headers["x-should-retry"] = "false"  # It would not go better, or would be charged again.
    return response


routes.before_app_request(_only_chat)
routes.register_error_handler(EvaldeskError, _as_openai_does)
