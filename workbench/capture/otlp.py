"""OTLP over HTTP, as protobuf and as JSON: the spans in a request, and the answers to it."""

import base64
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from google.protobuf import json_format, message
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2 as service

from ...core import jsontext
from ...core.errors import EvaldeskError

PROTOBUF, JSON = "application/x-protobuf", "application/json"
_ID_SIZES = {"traceId": 16, "spanId": 8}


class Span(NamedTuple):
    """`attributes` has the resource's too. `events` has each event's attributes, by its name."""

    trace_id: str
    span_id: str
    name: str
    start: float
    end: float
    error: str | None
    attributes: Mapping[str, Any]
    events: Mapping[str, Mapping[str, Any]]


def read_spans(body: bytes, media_type: str) -> list[Span]:
    try:
        request = service.ExportTraceServiceRequest()
        if media_type == PROTOBUF:
            request.ParseFromString(body)
        else:
            json_format.ParseDict(
                with_ids_in_base64(jsontext.parse(body.decode())), request, ignore_unknown_fields=True
            )
    except (
        message.DecodeError,
        json_format.ParseError,
        ValueError,
        TypeError,
        AttributeError,
        RecursionError,
    ):
        detail = (
            f"The body is no ExportTraceServiceRequest in {media_type}. Send it with an OTLP/HTTP exporter."
        )
        raise EvaldeskError("bad_request", detail) from None
    return [
        Span(
            span.trace_id.hex(),
            span.span_id.hex(),
            span.name,
            span.start_time_unix_nano / 1e9,
            span.end_time_unix_nano / 1e9,
            span.status.message or "error" if span.status.code == span.status.STATUS_CODE_ERROR else None,
            shared | _attributes(span.attributes),
            {event.name: _attributes(event.attributes) for event in span.events},
        )
        for resource in request.resource_spans
        for shared in [_attributes(resource.resource.attributes)]
        for scope in resource.scope_spans
        for span in scope.spans
    ]


def answer(rejected: int, why: str, media_type: str) -> bytes:
    response = service.ExportTraceServiceResponse()
    if rejected:
        response.partial_success.rejected_spans, response.partial_success.error_message = rejected, why
    return (
        response.SerializeToString()
        if media_type == PROTOBUF
        else jsontext.dump(json_format.MessageToDict(response))
    )


def status(text: str, media_type: str) -> bytes:
    """A google.rpc.Status. That has its message as field 2, as a partial success has, whose class we have."""
    same_shape = service.ExportTracePartialSuccess(error_message=text)
    return same_shape.SerializeToString() if media_type == PROTOBUF else jsontext.dump({"message": text})


def with_ids_in_base64(document: Any) -> Any:
    """OTLP's JSON has ids in hex, which protobuf's own reader would take for base64 without a word."""
    for resource in document.get("resourceSpans") or ():
        for scope in resource.get("scopeSpans") or ():
            for span in scope.get("spans") or ():
                span.pop("links", None)
                span.pop("parentSpanId", None)
                for key, size in _ID_SIZES.items():
                    is_an_id = re.fullmatch(rf"[0-9a-fA-F]{{{2 * size}}}", span.get(key) or "")
                    span[key] = base64.b64encode(bytes.fromhex(span[key])).decode() if is_an_id else ""
    return document


def _attributes(pairs: Iterable[Any]) -> dict[str, Any]:
    return {pair.key: _value(pair.value) for pair in pairs}


def _value(given: Any) -> Any:
    kind = given.WhichOneof("value")
    if kind == "array_value":
        return list(map(_value, given.array_value.values))
    if kind == "kvlist_value":
        return _attributes(given.kvlist_value.values)
    return None if kind in (None, "bytes_value") else getattr(given, kind)
