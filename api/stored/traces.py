"""OTLP over HTTP. Its errors are a google.rpc.Status, in the type of the request."""

from flask import Response, request

from ...core.errors import EvaldeskError
from ...workbench.capture import otlp
from ...workbench.capture.calls import take
from ...workbench.capture.spans import as_record, has_its_ids, is_a_model_call
from ..blueprint import Routes
from ..body import read_body
from ..problems import as_problem
from ..service import service, upload
from . import operations
from .context import project, store

routes = Routes("traces", __name__)


@routes.add("POST", "/v1/traces", operations.TRACES)
def take_traces() -> Response:
    owner, kind = project(), _media_type()
    spans = list(filter(is_a_model_call, otlp.read_spans(read_body(request, upload()), kind)))
    records = [as_record(span) for span in spans if has_its_ids(span)]
    take(store(), service().settings, owner, records)
    why = "A span needs a trace id of 16 bytes and a span id of 8, which in JSON are written in hex."
    return Response(otlp.answer(len(spans) - len(records), why, kind), mimetype=kind)


def _as_status(error: EvaldeskError) -> Response:
    response = as_problem(error)
    response.status_code = 400 if response.status_code == 422 else response.status_code
    response.mimetype, response.data = _media_type(), otlp.status(error.detail, _media_type())
    return response


def _media_type() -> str:
    return otlp.PROTOBUF if "protobuf" in request.mimetype else otlp.JSON


routes.register_error_handler(EvaldeskError, _as_status)
