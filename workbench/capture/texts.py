"""A call's input and output as the texts that graders, sheets and replays take."""

from collections.abc import Mapping
from typing import Any

from ...ingest.table import as_text
from ...metering.answers import at
from ...metering.model import Message

_INSTRUCTIONS = ("system", "developer")


def messages_in(given: Any) -> list[Message] | None:
    """None unless it is a chat. A tool's call and its result become text."""
    found = given.get("messages") if isinstance(given, dict) else given
    if (
        not isinstance(found, list)
        or not found
        or not all(isinstance(m, dict) and "role" in m for m in found)
    ):
        return None
    return [{"role": str(message["role"]), "content": message_text(message)} for message in found]


def message_text(message: Mapping[str, Any]) -> str:
    content = message.get("content", message.get("parts"))
    parts = [_part_text(part) for part in content] if isinstance(content, list) else [_part_text(content)]
    called = message.get("tool_calls")
    parts += map(_call_text, called) if isinstance(called, list) else ()
    return "\n".join(filter(None, parts))


def input_text(given: Any) -> str | None:
    """Without the instructions, which a replay may change."""
    if (messages := messages_in(given)) is None:
        return as_text(given)
    turns = [message for message in messages if message["role"] not in _INSTRUCTIONS] or messages
    return as_text(turns[0]["content"] if len(turns) == 1 else _transcript(turns))


def output_text(given: Any) -> str | None:
    """Also of a provider's whole response, which would otherwise be graded as JSON."""
    if isinstance(message := at(given, "choices", 0, "message"), dict):
        return as_text(message_text(message))
    if at(given, "object") == "response" and isinstance(items := at(given, "output"), list):
        said = (message_text(item) if at(item, "type") == "message" else _part_text(item) for item in items)
        return as_text("\n".join(filter(None, said)))
    if isinstance(parts := at(given, "candidates", 0, "content", "parts"), list):
        return as_text(message_text({"parts": parts}))
    messages = messages_in([given] if isinstance(given, dict) else given)
    return as_text(given if messages is None else messages[0]["content"])


def fields_of(given: Any, metadata: Mapping[str, Any]) -> dict[str, Any]:
    """The columns that a grader or a prompt can name. Metadata is there with and without its prefix."""
    messages = messages_in(given) or [{"role": "user", "content": as_text(given) or ""}]
    system = "\n".join(message["content"] for message in messages if message["role"] in _INSTRUCTIONS)
    return {
        **{
            name: value
            for name, value in metadata.items()
            if name not in ("id", "input", "output", "expected", "baseline")
        },
        **{f"metadata.{name}": value for name, value in metadata.items()},
        "system": system or None,
        "conversation": _transcript(messages),
        "messages": [
            m
            if m["role"] in (*_INSTRUCTIONS, "user", "assistant")
            else {"role": "user", "content": _transcript([m])}
            for m in messages
        ],
    }


def _transcript(messages: list[Message]) -> str:
    return "\n\n".join(f"{message['role']}: {message['content']}" for message in messages)


def _part_text(part: Any) -> str:
    if not isinstance(part, dict):
        return part if isinstance(part, str) else as_text(part) or ""
    kind = str(part.get("type", "text")).replace("-", "_")
    if kind in ("reasoning", "thinking"):
        return ""
    if kind in ("tool_call", "tool_use", "function_call"):
        return _call_text(part)
    for key in ("text", "content", "response", "result", "output"):
        if key in part and kind not in ("blob", "image", "file"):
            return part[key] if isinstance(part[key], str) else as_text(part[key]) or ""
    return f"[{kind}]" if "type" in part else as_text(part) or ""


def _call_text(call: Any) -> str:
    """Without its id, which differs on every run."""
    called = call.get("function", call) if isinstance(call, dict) else call
    if not isinstance(called, dict):
        return as_text(called) or ""
    arguments = next((called[key] for key in ("arguments", "args", "input") if key in called), None)
    return f"{called.get('name') or called.get('toolName')}({as_text(arguments) or ''})"
