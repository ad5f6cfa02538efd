"""What an actor is: whatever answers one example."""

import math
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...core.phrases import quoted
from ...grading.grader import Ask
from ..store.datasets import Example
from ..store.steps import Result
from .dataset import plain


class ActorError(Exception):
    """An example that the actor could not answer. Its text is saved as the result's error."""


@dataclass(frozen=True)
class Actor:
    """`answer` is called from several threads. It may set up and tear down whatever one example needs, such
    as a sandbox, and makes its model calls through `Ask`, which meters and traces them.

    `identity` has all that its answers depend on, so that a changed actor starts a new run.
    """

    answer: Callable[[Example, Ask], Result]
    identity: Any
    metered: bool = False
    placeholders: list[str] | None = None  # None where it has no template.
    aggregate: Callable[[list[dict[str, Any]]], Any] | None = None


def as_result(value: Any) -> Result:
    """From an output, or from an object with an `output`, and perhaps `metrics` and `metadata`."""
    output = value.get("output") if isinstance(value, Mapping) else value
    if isinstance(output, Awaitable | Iterator | AsyncIterator | bytes):
        raise ActorError(f"Its output is a {type(output).__name__} object. Await, join or decode it.")
    value = plain(value)
    if not isinstance(value, Mapping) or "output" not in value:
        return Result(value)
    metrics, metadata = value.get("metrics") or {}, value.get("metadata") or {}
    if not isinstance(metrics, Mapping) or not isinstance(metadata, Mapping):
        raise ActorError("Its metrics and its metadata must each be an object.")
    for name, figure in metrics.items():
        if figure is not None and not (isinstance(figure, int | float) and math.isfinite(figure)):
            raise ActorError(f"The metric {quoted(name)} is {quoted(figure)}, and must be a number.")
    rest = {name: each for name, each in value.items() if name not in ("output", "metrics", "metadata")}
    figures = {name: float(figure) for name, figure in metrics.items() if figure is not None}
    return Result(value["output"], metrics=figures, metadata={**rest, **metadata})
