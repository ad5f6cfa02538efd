"""What goes to a model and what comes back, whoever serves it."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any, Literal, Self

from ..core import jsontext

Message = dict[str, str]

_TEMPLATE_BYTES = 64  # What a chat template can add to each message, and to the whole.


@dataclass(frozen=True)
class Request:
    """`schema` is the JSON Schema of the reply, under `name`."""

    messages: Sequence[Message]
    schema: dict[str, Any]
    name: str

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

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(*map(sum, zip(astuple(self), astuple(other), strict=True)))


@dataclass(frozen=True)
class Completion:
    """`tokens` is None where the provider reported no usage, which is not the same as zero."""

    text: str
    ending: Literal["complete", "cut", "refused"]
    tokens: Tokens | None


class CallFailed(Exception):  # noqa: N818
    """`cost` is what the provider reported, "unknown" if it may have done the work, or else None."""

    def __init__(self, code: str, detail: str, cost: Tokens | Literal["unknown"] | None = None) -> None:
        super().__init__(detail)
        self.code, self.detail, self.cost = code, detail, cost
