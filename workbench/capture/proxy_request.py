"""What the proxy forwards: only a request whose cost it can bound."""

from dataclasses import dataclass, replace
from typing import Any

from ...core import jsontext
from ...core.errors import EvaldeskError
from ...core.phrases import quoted
from ...core.settings import ModelSettings
from ..runner.dataset import plain
from .record import MOST_METADATA, is_shallow

MOST_CHOICES = 16
_TEMPLATE_BYTES, _TOOL_BYTES = 64, 2000  # What a chat template can add for a message, and for having tools.
_CAPS = ("max_completion_tokens", "max_tokens")
_FORWARDED = frozenset(
    """
    messages tools tool_choice parallel_tool_calls functions function_call response_format temperature
    top_p top_k min_p seed stop presence_penalty frequency_penalty repetition_penalty logit_bias logprobs
    top_logprobs reasoning_effort verbosity user safety_identifier prompt_cache_key n stream
    """.split()  # noqa: SIM905
)
_READ_HERE = ("model", "metadata", "stream_options", "store", *_CAPS)
_AT_THE_USUAL_PRICE = {"service_tier": ("default",), "modalities": (["text"],)}
_OF_A_MESSAGE = frozenset(
    {
        "role",
        "content",
        "name",
        "tool_calls",
        "tool_call_id",
        "function_call",
        "refusal",
        "annotations",
        "reasoning",
        "reasoning_content",
    }
)


@dataclass(frozen=True)
class Forwarded:
    """`model` has the cap of all its choices together, and `size` bounds its input in tokens."""

    body: dict[str, Any]
    model: ModelSettings
    size: int
    wants_usage: bool
    metadata: dict[str, Any]


def forwarded(given: Any, settings: ModelSettings, header: str | None) -> Forwarded:
    """`header` is metadata as JSON, for a client that cannot add it to the body."""
    if not isinstance(given, dict) or not is_shallow(given):
        raise _refused("The body must be a JSON object, as a chat completion's is.")
    given = {name: value for name, value in plain(given).items() if value is not None}
    for name, value in given.items():
        if (
            name not in _FORWARDED
            and name not in _READ_HERE
            and value not in _AT_THE_USUAL_PRICE.get(name, ())
        ):
            raise _refused(
                f"{quoted(name)} could change the price in a way that cannot be held. Leave it out."
            )
    _check_messages(given.get("messages"))
    tools = given.get("tools", [])
    if not isinstance(tools, list) or not all(
        isinstance(t, dict) and t.get("type") in ("function", "custom") for t in tools
    ):
        raise _refused("A tool must be a function. One that the provider runs has a price of its own.")
    if not isinstance(given.get("model", ""), str) or not isinstance(given.get("stream", False), bool):
        raise _refused("model must be text, and stream true or false.")
    model, choices = settings.called(given.get("model") or None), _whole(given, "n", MOST_CHOICES) or 1
    cap = min(settings.max_output_tokens, *(_whole(given, name, 10**9) or 10**9 for name in _CAPS))
    body = {name: value for name, value in given.items() if name not in _READ_HERE}
    body |= {"model": model.name, model.output_cap_field: cap}
    if body.get("stream"):
        body["stream_options"] = {"include_usage": True}
    options = given.get("stream_options")
    size = (
        len(jsontext.dump(body))
        + _TEMPLATE_BYTES * (len(body["messages"]) + 1)
        + _TOOL_BYTES * bool(tools or "functions" in body)
    )
    wants_usage = isinstance(options, dict) and bool(options.get("include_usage"))
    return Forwarded(
        body, replace(model, max_output_tokens=cap * choices), size, wants_usage, _metadata(given, header)
    )


def _check_messages(messages: Any) -> None:
    if not isinstance(messages, list) or not messages or not all(isinstance(each, dict) for each in messages):
        raise _refused("messages must be a list of at least one message.")
    for message in messages:
        content = message.get("content")
        parts = content if isinstance(content, list) else []
        is_text = all(
            isinstance(part, dict)
            and part.get("type") in ("text", "refusal")
            and set(part) <= {"type", "text", "refusal", "cache_control"}
            for part in parts
        )
        strangers = {name for name, value in message.items() if value is not None} - _OF_A_MESSAGE
        if not is_text or strangers or isinstance(content, dict):
            raise _refused(
                "A message can hold only text and tool calls: what an image, audio or a file costs "
                "cannot be told from its size."
            )


def _whole(given: dict[str, Any], name: str, most: int) -> int | None:
    value = given.get(name)
    if value is not None and (type(value) is not int or not 1 <= value <= most):
        raise _refused(f"{name} must be a whole number from 1 to {most:,}.")
    return value


def _metadata(given: dict[str, Any], header: str | None) -> dict[str, Any]:
    try:
        parts = [given.get("metadata", {}), jsontext.parse(header or "{}")]
    except ValueError:
        parts = [None]
    if not all(
        isinstance(part, dict) and is_shallow(part) and len(part) <= MOST_METADATA // 2 for part in parts
    ):
        raise _refused(
            "Metadata, in the body or in X-Evaldesk-Metadata, is a JSON object of up to "
            f"{MOST_METADATA // 2} keys."
        )
    return {name: value for part in parts for name, value in plain(part).items()}


def _refused(detail: str) -> EvaldeskError:
    return EvaldeskError("bad_request", detail)
