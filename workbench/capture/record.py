"""The one record of a model call, whichever way it came in."""

import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, Protocol

from ...core import option_values as read
from ...core.errors import EvaldeskError
from ...core.phrases import did_you_mean, quoted
from ...ingest.table import as_text
from ..runner.dataset import plain

Source = Literal["api", "otlp", "proxy"]

MOST_IN_A_BATCH, MOST_METADATA, LONGEST_ID, MOST_DEPTH = 10_000, 100, 200, 40
_TEXTS = ("id", "model", "trace_id")
_OTHER_NAMES = dict.fromkeys(("prompt_tokens", "input_tokens", "promptTokens", "inputTokens"), "input")
_OTHER_NAMES |= dict.fromkeys(
    ("completion_tokens", "output_tokens", "completionTokens", "outputTokens"), "output"
)
_FIELDS = (
    *_TEXTS,
    "input",
    "output",
    "expected",
    "error",
    "metadata",
    "time",
    "latency_ms",
    "input_tokens",
    "output_tokens",
    "tokens",
    "usage",
)


@dataclass(frozen=True)
class Record:
    """`input` is text, a list of chat messages, or any JSON, and so is `output`. `time` is Unix time."""

    input: Any
    output: Any
    source: Source
    id: str = field(default_factory=lambda: f"call_{secrets.token_hex(12)}")
    time: float = field(default_factory=time.time)
    model: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_micro_usd: int | None = None
    latency_ms: float | None = None
    error: str | None = None
    expected: Any = None
    trace_id: str | None = None
    metadata: Mapping[str, Any] = field(default_factory=dict)


class Seen(Protocol):
    """A call as it arrives, or as it is stored."""

    @property
    def output(self) -> Any: ...
    @property
    def source(self) -> Source: ...
    @property
    def model(self) -> str | None: ...
    @property
    def trace_id(self) -> str | None: ...
    @property
    def error(self) -> str | None: ...
    @property
    def metadata(self) -> Mapping[str, Any]: ...


def has_content(call: Seen) -> bool:
    """A span with neither an output nor an error was traced without its content, and cannot be judged."""
    return call.output is not None or call.error is not None or call.source != "otlp"


def read_records(document: Any) -> list[Record]:
    """One call, a list of them, or {"calls": […]}. If any cannot be read, none is taken."""
    given = document["calls"] if isinstance(document, dict) and list(document) == ["calls"] else document
    calls = given if isinstance(given, list) else [given]
    if not 0 < len(calls) <= MOST_IN_A_BATCH:
        raise EvaldeskError("invalid_request", f"Send 1 to {MOST_IN_A_BATCH:,} calls at a time.")
    records = []
    for place, call in enumerate(calls, 1):
        try:
            records.append(_record(call))
        except ValueError as error:
            raise EvaldeskError("invalid_request", f"In call {place}, {error} No call was stored.") from None
    return records


def read_time(value: Any) -> float:
    """ISO 8601, taken as UTC if it has no zone; or Unix seconds."""
    try:
        seconds = read.number(value)
    except ValueError:
        try:
            # In a query, the plus of a zone arrives as a space.
            text = value[:-6] + "+" + value[-5:] if len(value) > 21 and value[-6] == " " else value
            moment = datetime.fromisoformat(text)
            seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        except (TypeError, ValueError, KeyError, OverflowError):
            seconds = -1
    if not 0 <= seconds < 1e10:
        raise ValueError("a time such as 2026-01-31T09:00:00Z, or Unix seconds")
    return seconds


def shown_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def is_shallow(value: Any, levels: int = MOST_DEPTH) -> bool:
    if not isinstance(value, dict | list):
        return True
    return levels > 0 and all(
        is_shallow(each, levels - 1) for each in (value.values() if isinstance(value, dict) else value)
    )


def _record(call: Any) -> Record:
    if not isinstance(call, dict) or not is_shallow(call):
        raise ValueError(
            'a call must be an object such as {"input": "Hi", "output": "Hello"}, at most '
            f"{MOST_DEPTH} levels deep."
        )
    for name in call:
        if name not in _FIELDS:
            raise ValueError(
                f"there is no field {quoted(name)}.{did_you_mean(name, _FIELDS) or ' Put it in metadata.'}"
            )
    if call.get("input") is None or ("output" not in call and not call.get("error")):
        raise ValueError("there must be an input, and an output or an error.")
    call = plain(call)
    counts = {
        f"{_OTHER_NAMES.get(name, name)}_tokens": count
        for key in ("usage", "tokens")
        for name, count in _an_object(call, key).items()
    }
    found: dict[str, Any] = {name: call.get(name) for name in ("input", "output", "expected")}
    for name, reader in _READERS.items():
        if (value := call.get(name, counts.get(name))) is not None:
            try:
                found[name] = reader(value)
            except ValueError as error:
                raise ValueError(f"{name} must be {error}, not {quoted(value)}.") from None
    if len(metadata := _an_object(call, "metadata")) > MOST_METADATA:
        raise ValueError(f"metadata can have {MOST_METADATA} keys at most.")
    return Record(source="api", metadata=metadata, **found)


def _an_object(call: Mapping[str, Any], name: str) -> dict[str, Any]:
    if not isinstance(value := call.get(name), dict | None):
        raise ValueError(
            f"{name} must be an object{'' if name == 'metadata' else ', with input and output'}."
        )
    return value or {}


def _a_short_text(value: Any) -> str:
    if type(value) not in (str, int) or not 0 < len(str(value)) <= LONGEST_ID or not str(value).isprintable():
        raise ValueError(f"text of 1 to {LONGEST_ID} characters, on one line")
    return str(value)


def _an_id(value: Any) -> str:
    if "/" in (name := _a_short_text(value)) or name in (".", "..", "export"):
        raise ValueError("usable in an address, and so without a slash")
    return name


def _a_duration(value: Any) -> float:
    if read.number(value) < 0:
        raise ValueError("0 or more")
    return read.number(value)


def _an_error(value: Any) -> str | None:
    return as_text(value) if value else None


_READERS = {
    "id": _an_id,
    "model": _a_short_text,
    "trace_id": _a_short_text,
    "time": read_time,
    "latency_ms": _a_duration,
    "input_tokens": read.whole_number(0, 10**12),
    "output_tokens": read.whole_number(0, 10**12),
    "error": _an_error,
}
