"""Calls sent to the operator's OpenTelemetry collector."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import unquote

from google.protobuf import json_format, message
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2 as service

from ...core import jsontext
from ...core.errors import EvaldeskError
from ...core.settings import Settings, is_http_url
from ...ingest.table import as_text
from ...metering.http import direct_client
from .calls import Call
from .otlp import PROTOBUF, with_ids_in_base64
from .record import read_time
from .texts import messages_in, output_text


def send_calls(calls: Iterable[Call], settings: Settings) -> tuple[int, int]:
    """To the operator's collector. Gives how many it was sent, and how many of those it rejected."""
    if not settings.otlp_endpoint or not is_http_url(settings.otlp_endpoint):
        raise EvaldeskError(
            "collector_not_configured",
            "Set EVALDESK_OTLP_ENDPOINT on the server, as in http://127.0.0.1:4318.",
        )
    url = f"{settings.otlp_endpoint.rstrip('/').removesuffix('/v1/traces')}/v1/traces"
    pairs = (entry.partition("=") for entry in (settings.otlp_headers or "").split(",") if entry.strip())
    headers = {name.strip(): unquote(value.strip()) for name, _, value in pairs} | {"Content-Type": PROTOBUF}
    sent = rejected = 0
    for batch in _batches(map(_as_span, calls)):
        rejected += _post(url, headers, batch, sent)
        sent += len(batch)
    return sent, rejected


def _post(url: str, headers: Mapping[str, str], spans: list[dict[str, Any]], sent: int) -> int:
    import httpx2

    resource = {"attributes": _as_attributes({"service.name": "evaldesk"})}
    document = {
        "resourceSpans": [
            {"resource": resource, "scopeSpans": [{"scope": {"name": "evaldesk"}, "spans": spans}]}
        ]
    }
    request = json_format.ParseDict(with_ids_in_base64(document), service.ExportTraceServiceRequest())
    try:
        response = direct_client(url).post(
            url, content=request.SerializeToString(), headers=headers, timeout=30
        )
        if response.is_success:
            own = response.content if PROTOBUF in response.headers.get("Content-Type", "") else b""
            return int(service.ExportTraceServiceResponse.FromString(own).partial_success.rejected_spans)
        problem = f"answered {response.status_code}"
    except (httpx2.HTTPError, message.DecodeError) as error:
        problem = f"did not answer ({type(error).__name__})"
    detail = (
        f"The collector {problem}, after {sent} calls. Check EVALDESK_OTLP_ENDPOINT; a call sent again "
        "keeps its ids."
    )
    raise EvaldeskError("collector_error", detail)


def _batches(spans: Iterable[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    """Of about a megabyte, which any collector takes."""
    batch, size = [], 0
    for span in spans:
        batch.append(span)
        if (size := size + len(jsontext.dump(span))) > 1 << 20:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _as_span(call: Call) -> dict[str, Any]:
    """By the GenAI conventions. A call that came as a span keeps its ids."""
    made = hashlib.sha256(f"{call.id} {call.time}".encode()).hexdigest()
    own = re.fullmatch(r"([0-9a-f]{32})-([0-9a-f]{16})", call.id)
    trace = call.trace_id if re.fullmatch(r"[0-9a-f]{32}", call.trace_id or "") else made[:32]
    start = round(read_time(call.time) * 1e3) * 10**6
    asked = messages_in(call.input) or [{"role": "user", "content": as_text(call.input) or ""}]
    said = [{"role": "assistant", "content": text}] if (text := output_text(call.output)) else []
    attributes = {
        **{f"metadata.{key}": as_text(value) for key, value in call.metadata.items()},
        "gen_ai.operation.name": "chat",
        "gen_ai.request.model": call.model,
        "gen_ai.usage.input_tokens": call.input_tokens,
        "gen_ai.usage.output_tokens": call.output_tokens,
        **{
            f"gen_ai.{side}.messages": as_text(
                [{"role": m["role"], "parts": [{"type": "text", "content": m["content"]}]} for m in messages]
            )
            for side, messages in (("input", asked), ("output", said))
        },
    }
    results = [
        (name, g.score, "pass" if g.passed else "fail", g.reason)
        for name, g in call.grades.items()
        if g.score is not None
    ]
    if call.feedback and call.feedback.verdict:
        results.append(
            ("human", float(call.feedback.verdict == "pass"), call.feedback.verdict, call.feedback.note or "")
        )
    keys = [f"gen_ai.evaluation.{key}" for key in ("name", "score.value", "score.label", "explanation")]
    return {
        "traceId": trace,
        "spanId": own[2] if own else made[32:48],
        "name": f"chat {call.model or ''}".strip(),
        "kind": 3,
        "startTimeUnixNano": start,
        "endTimeUnixNano": start + round(min(call.latency_ms or 0, 1e12) * 1e6),
        "attributes": _as_attributes(attributes),
        "events": [
            {
                "name": "gen_ai.evaluation.result",
                "timeUnixNano": start,
                "attributes": _as_attributes(dict(zip(keys, each, strict=True))),
            }
            for each in results
        ],
        "status": {"code": 2, "message": call.error} if call.error else {},
    }


def _as_attributes(values: Mapping[str, Any]) -> list[dict[str, Any]]:
    kinds = {int: "intValue", float: "doubleValue", str: "stringValue"}
    return [
        {"key": key, "value": {kinds[type(value)]: value}}
        for key, value in values.items()
        if value is not None
    ]
