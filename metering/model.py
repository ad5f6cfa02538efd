"""What goes to a model and what comes back, whoever serves it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from ..core import jsontext
from ..core.settings import ModelSettings

Message = dict[str, str]

_TEMPLATE_BYTES = 64  # What a chat template can add to each message, and to the whole.


@dataclass(frozen=True)
class Request:
    """`schema` is the JSON Schema of the reply, under `name`; with an empty one, the reply is free text.

    `model` and `output_cap` stand in for the settings' own. `sampling` has such as a temperature.
    """

    messages: Sequence[Message]
    schema: dict[str, Any]
    name: str
    model: str | None = None
    output_cap: int | None = None
    sampling: Mapping[str, Any] = field(default_factory=dict)

    def settings(self, model: ModelSettings) -> ModelSettings:
        cap = min(self.output_cap or model.max_output_tokens, model.max_output_tokens)
        return replace(model.called(self.model), max_output_tokens=cap)

    def followed_by(self, messages: Sequence[Message]) -> Self:
        return replace(self, messages=[*self.messages, *messages])

    def size(self) -> int:
        """In bytes. No tokenizer makes more than one token of a byte, so this bounds the input."""
        texts = sum(len(message["content"].encode()) + _TEMPLATE_BYTES for message in self.messages)
        return texts + len(jsontext.dump(self.schema)) + _TEMPLATE_BYTES


@dataclass(frozen=True)
class Tokens:
    """The cached counts are parts of `input`, and reasoning is part of `output`."""

    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0


@dataclass(frozen=True)
class Completion:
    """`tokens` is None where the provider reported no usage, which is not the same as zero."""

    text: str
    ending: Literal["complete", "cut", "refused"]
    tokens: Tokens | None


@dataclass(frozen=True)
class Trace:
    """One call: what the model saw and said, and what that took. `estimated`: no usage was reported."""

    purpose: str
    model: str
    messages: Sequence[Message]
    answer: str | None
    error: str | None
    input_tokens: int
    output_tokens: int
    cost_micro_usd: int
    estimated: bool
    latency_ms: float


class CallFailed(Exception):  # noqa: N818
    """`cost` is what the provider reported, "unknown" if it may have done the work, or else None."""

    def __init__(self, code: str, detail: str, cost: Tokens | Literal["unknown"] | None = None) -> None:
        super().__init__(detail)
        self.code, self.detail, self.cost = code, detail, cost
