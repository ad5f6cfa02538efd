"""The model call in a span, by the GenAI, OpenInference and Vercel AI SDK conventions."""

import re
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from ...core import jsontext
from ...ingest.table import as_text
from ..runner.dataset import plain
from .otlp import Span
from .record import MOST_METADATA, Record, is_shallow

_OPERATIONS = ("chat", "text_completion", "generate_content")
# For each field, the attributes that may hold it, the best first.
_MODEL = (
    "gen_ai.response.model",
    "llm.response.model_name",
    "ai.response.model",
    "gen_ai.request.model",
    "llm.model_name",
    "llm.request.model_name",
    "ai.model.id",
)
_INPUT = ("gen_ai.input.messages", "ai.prompt.messages", "gen_ai.prompt", "input.value", "ai.prompt")
_OUTPUT = ("gen_ai.output.messages", "ai.response.object", "gen_ai.completion", "output.value")
_INPUT_TOKENS = (
    "gen_ai.usage.input_tokens",
    "gen_ai.usage.prompt_tokens",
    "llm.token_count.prompt",
    "ai.usage.inputTokens",
    "ai.usage.promptTokens",
)
_OUTPUT_TOKENS = (
    "gen_ai.usage.output_tokens",
    "gen_ai.usage.completion_tokens",
    "llm.token_count.completion",
    "ai.usage.outputTokens",
    "ai.usage.completionTokens",
)
_METADATA = {
    "provider": ("gen_ai.provider.name", "llm.provider", "llm.system", "ai.model.provider", "gen_ai.system"),
    "finish_reason": ("gen_ai.response.finish_reasons", "llm.finish_reason", "ai.response.finishReason"),
    "conversation_id": ("gen_ai.conversation.id",),
    "function_id": ("ai.telemetry.functionId",),
}
_OF_A_CONVENTION = (
    "gen_ai.",
    "llm.",
    "ai.",
    "input.",
    "output.",
    "openinference.",
    "telemetry.",
    "http.",
    "url.",
    "process.",
    "host.",
    "os.",
    "operation.name",
    "resource.name",
)
_OWN_PREFIX = re.compile(r"^(?:ai\.telemetry\.)?metadata\.")


def is_a_model_call(span: Span) -> bool:
    """An agent's span, or the AI SDK's outer one, repeats what the calls under it hold, and is none."""
    given = span.attributes
    if kind := given.get("openinference.span.kind"):
        return str(kind).upper() == "LLM"
    if operation := given.get("ai.operationId"):
        return str(operation).endswith((".doGenerate", ".doStream"))
    if operation := given.get("gen_ai.operation.name") or given.get("llm.request.type"):
        return operation in (*_OPERATIONS, "completion")
    return any(key.startswith(("gen_ai.prompt", "gen_ai.input.messages")) for key in given)


def has_its_ids(span: Span) -> bool:
    return (len(span.trace_id), len(span.span_id)) == (32, 16) and all(each.strip("0") for each in span[:2])


def as_record(span: Span) -> Record:
    given = {key: value for event in span.events.values() for key, value in event.items()} | dict(
        span.attributes
    )
    asked = (
        _flattened(given, "llm.input_messages")
        or _flattened(given, "gen_ai.prompt")
        or _parsed(_first(given, _INPUT))
    )
    if (instructions := _parsed(given.get("gen_ai.system_instructions"))) and isinstance(asked, list):
        asked = [{"role": "system", "content": instructions}, *asked]
    model, started = _first(given, _MODEL), 0 < span.start < 1e10
    return Record(
        input=plain(asked),
        output=plain(_output(given)),
        source="otlp",
        id=f"{span.trace_id}-{span.span_id}",
        model=as_text(model),
        input_tokens=_count(_first(given, _INPUT_TOKENS)),
        output_tokens=_count(_first(given, _OUTPUT_TOKENS)),
        latency_ms=round(1000 * (span.end - span.start), 1) if started and span.end >= span.start else None,
        error=(as_text(given.get("exception.message")) or span.error)
        if span.error
        else as_text(given.get("error.type")),
        trace_id=span.trace_id,
        metadata=plain(_metadata(span)),
        time=span.start if started else time.time(),
    )


def _output(given: Mapping[str, Any]) -> Any:
    for prefix in ("llm.output_messages", "gen_ai.completion"):
        if messages := _flattened(given, prefix, "assistant"):
            return messages
    text, called = given.get("ai.response.text"), _parsed(given.get("ai.response.toolCalls"))
    if isinstance(called, list) and called:
        return {"role": "assistant", "content": text, "tool_calls": called}
    return _parsed(_first(given, _OUTPUT)) if text is None else text


def _metadata(span: Span) -> dict[str, Any]:
    given, own = span.attributes, _parsed(span.attributes.get("metadata"))
    found = {"span": span.name, **{name: _first(given, keys) for name, keys in _METADATA.items()}}
    if isinstance(found["finish_reason"], list):
        found["finish_reason"] = next(iter(found["finish_reason"]), None)
    found |= own if isinstance(own, dict) else {}
    found |= {_OWN_PREFIX.sub("", key): value for key, value in given.items() if _OWN_PREFIX.match(key)}
    rest = {
        k: v for k, v in given.items() if not k.startswith((*_OF_A_CONVENTION, "metadata")) and k not in found
    }
    return dict(
        islice(((key, value) for key, value in (found | rest).items() if value is not None), MOST_METADATA)
    )


def _flattened(given: Mapping[str, Any], prefix: str, role: str = "user") -> list[dict[str, Any]]:
    """Messages that are spread over attributes such as llm.input_messages.0.message.role."""
    messages = []
    for own in _numbered(given, prefix):
        parts = [part.get("message_content.text") for part in _numbered(own, "contents")]
        calls = [
            {
                "function": {
                    key: part.get(f"tool_call.function.{key}", part.get(key)) for key in ("name", "arguments")
                }
            }
            for part in _numbered(own, "tool_calls")
        ]
        content = own.get("content", "\n".join(str(part) for part in parts if part) or None)
        messages.append(
            {"role": own.get("role", role), "content": content, **({"tool_calls": calls} if calls else {})}
        )
    return messages


def _numbered(fields: Mapping[str, Any], prefix: str) -> list[dict[str, Any]]:
    parts: dict[int, dict[str, Any]] = defaultdict(dict)
    for key, value in fields.items():
        if match := re.fullmatch(rf"{re.escape(prefix)}\.(\d{{1,6}})\.(?:message\.)?(.+)", key):
            parts[int(match[1])][match[2]] = value
    return [parts[place] for place in sorted(parts)]


def _first(given: Mapping[str, Any], keys: tuple[str, ...]) -> Any:
    return next((given[key] for key in keys if given.get(key) not in (None, "")), None)


def _parsed(value: Any) -> Any:
    """An attribute cannot be an object, so most tools write one as JSON."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        with suppress(ValueError):
            return found if is_shallow(found := jsontext.parse(value)) else value
    return value


def _count(value: Any) -> int | None:
    return int(float(value)) if re.fullmatch(r"[0-9]{1,12}(?:\.0)?", str(value)) else None
