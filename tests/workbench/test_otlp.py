import gzip
import json

import pytest
from opentelemetry.exporter.otlp.proto.http import Compression
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor, SpanExportResult
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from evaldesk.metering.ledger import issue_key


def parts(role, text):
    return json.dumps([{"role": role, "parts": [{"type": "text", "content": text}]}])


CONVENTIONS = {
    "genai": {
        "gen_ai.operation.name": "chat",
        "gen_ai.request.model": "m",
        "gen_ai.system_instructions": '[{"type": "text", "content": "Be brief."}]',
        "gen_ai.input.messages": parts("user", "Hi"),
        "gen_ai.output.messages": parts("assistant", "Hello"),
        "gen_ai.usage.input_tokens": 3,
        "gen_ai.usage.output_tokens": 4,
    },
    "older genai": {
        "gen_ai.response.model": "m",
        "gen_ai.prompt.0.role": "user",
        "gen_ai.prompt.0.content": "Hi",
        "gen_ai.completion.0.content": "Hello",
        "gen_ai.usage.prompt_tokens": 3,
        "gen_ai.usage.completion_tokens": 4,
    },
    "openinference": {
        "openinference.span.kind": "LLM",
        "llm.model_name": "m",
        "llm.input_messages.0.message.role": "user",
        "llm.input_messages.0.message.contents.0.message_content.text": "Hi",
        "llm.output_messages.0.message.role": "assistant",
        "llm.output_messages.0.message.content": "Hello",
        "output.value": '{"the": "whole response"}',
        "llm.token_count.prompt": 3,
        "llm.token_count.completion": 4,
    },
    "vercel": {
        "ai.operationId": "ai.generateText.doGenerate",
        "ai.model.id": "m",
        "ai.prompt.messages": '[{"role": "user", "content": [{"type": "text", "text": "Hi"}]}]',
        "ai.response.text": "Hello",
        "ai.usage.promptTokens": 3,
        "ai.usage.completionTokens": 4,
    },
}
AROUND = [
    {"gen_ai.operation.name": "invoke_agent", "gen_ai.usage.input_tokens": 3},
    {"ai.operationId": "ai.generateText"},
    {"http.method": "GET"},
]


def texts(client):
    rows = client.post("/v1/calls/grade?graders=json").json["rows"]
    return [(row["input"], row["output"]) for row in rows]


def as_json(attributes, trace="5B8EFFF798038103D269B633813FC60C"):
    pairs = [
        {"key": k, "value": {"intValue": str(v)} if isinstance(v, int) else {"stringValue": v}}
        for k, v in attributes.items()
    ]
    span = {
        "traceId": trace,
        "spanId": "EEE19B7EC3C1B174",
        "startTimeUnixNano": "1700000000000000000",
        "endTimeUnixNano": 1700000000250000000,
        "attributes": pairs,
        "new": 1,
    }
    return json.dumps({"resourceSpans": [{"scopeSpans": [{"spans": [span]}]}]}).encode()


def test_the_python_exporter_sends_each_convention_and_a_resend_adds_nothing(serve, key):
    server, memory = serve("--store"), InMemorySpanExporter()
    provider = TracerProvider(resource=Resource({"service.name": "shop"}))
    provider.add_span_processor(SimpleSpanProcessor(memory))
    tracer = provider.get_tracer("test")
    with tracer.start_as_current_span("request"):
        for attributes in (*AROUND, *CONVENTIONS.values()):
            tracer.start_span(
                "step", attributes={**attributes, "user.id": "u1", "http.request.header.authorization": "x"}
            ).end()
    for compression in (Compression.NoCompression, Compression.Gzip):
        exporter = OTLPSpanExporter(
            f"{server.url}/v1/traces", headers={"Authorization": f"Bearer {key}"}, compression=compression
        )
        assert exporter.export(memory.get_finished_spans()) == SpanExportResult.SUCCESS
    calls = server.send("/v1/calls?metadata.service.name=shop", None, key)[1]["data"]
    assert [(c["model"], c["input_tokens"], c["output_tokens"]) for c in calls] == [("m", 3, 4)] * 4
    assert (len({call["trace_id"] for call in calls}), calls[0]["metadata"]) == (
        1,
        {"span": "step", "service.name": "shop", "user.id": "u1"},
    )


@pytest.mark.parametrize("name", CONVENTIONS)
def test_json_has_its_ids_in_hex(client_with, name):
    client = client_with(stores=True)
    answer = client.post(
        "/v1/traces",
        data=gzip.compress(as_json(CONVENTIONS[name])),
        content_type="application/json",
        headers={"Content-Encoding": "gzip"},
    )
    (call,) = client.get("/v1/calls").json["data"]
    assert (answer.json, call["id"], call["latency_ms"]) == (
        {},
        "5b8efff798038103d269b633813fc60c-eee19b7ec3c1b174",
        250,
    )
    assert (call["time"], texts(client)) == ("2023-11-14T22:13:20.000Z", [("Hi", "Hello")])


def test_refusals_are_as_otlp_has_them(client_with):
    client = client_with(stores=True)
    partial = client.post(
        "/v1/traces",
        data=as_json(CONVENTIONS["genai"], trace="W47/95gDgQPSabYzgT/GDA=="),
        content_type="application/json",
    )
    assert (partial.status_code, partial.json["partialSuccess"]["rejectedSpans"]) == (200, "1")
    for body in (b"[1]", b"{", b'{"resourceSpans": [3]}'):
        broken = client.post("/v1/traces", data=body, content_type="application/json")
        assert (broken.status_code, list(broken.json)) == (400, ["message"])
    empty, broken = (
        client.post("/v1/traces", data=body, content_type="application/x-protobuf")
        for body in (b"", b"\xff\xff")
    )
    assert (empty.status_code, empty.data, broken.status_code, broken.data[:1]) == (200, b"", 400, b"\x12")


def test_calls_go_to_the_collector_and_read_back_the_same(client_with, endpoint, ledger):
    client = client_with(
        stores=True,
        EVALDESK_OTLP_ENDPOINT=endpoint.url.removesuffix("/v1"),
        EVALDESK_OTLP_HEADERS="x-team=a%20b",
    )
    client.post(
        "/v1/calls", json={"id": "a", "input": "Hi", "output": "Hello", "model": "m", "metadata": {"k": "v"}}
    )
    client.post("/v1/calls/a/feedback", json={"verdict": "fail"})
    assert client.post("/v1/calls/export").json == {"sent": 1, "rejected": 0}
    (sent,) = endpoint.requests
    span = ExportTraceServiceRequest.FromString(sent["raw"]).resource_spans[0].scope_spans[0].spans[0]
    assert (sent["path"], sent["headers"]["x-team"], span.events[0].name) == (
        "/v1/traces",
        "a b",
        "gen_ai.evaluation.result",
    )
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {issue_key(ledger, 'other', 0)}"
    client.post("/v1/traces", data=sent["raw"], content_type="application/x-protobuf")
    assert (texts(client), len(client.get("/v1/calls?model=m&metadata.k=v").json["data"])) == (
        [("Hi", "Hello")],
        1,
    )
