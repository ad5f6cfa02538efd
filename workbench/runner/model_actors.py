"""Actors that are the configured model: with a prompt, or as a judge."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...core import option_values as read
from ...core.errors import EvaldeskError
from ...core.settings import ModelSettings
from ...grading.catalog import build_graders
from ...grading.fields import Fields, text
from ...grading.grader import Ask, Case
from ...grading.template import fill, placeholders
from ...ingest.table import as_text
from ...metering.model import Message, Request
from ..store.datasets import Example
from ..store.steps import Result
from .actor import Actor, ActorError
from .dataset import values_of

_ROLES = ("system", "developer", "user", "assistant")


def prompt_actor(fields: Fields, model: ModelSettings) -> Actor:
    """With neither a prompt nor messages, it sends the example's own `messages`, as a captured call has."""
    prompt, system, written = (
        fields.take("prompt", text),
        fields.take("system", text),
        fields.take("messages", as_messages),
    )
    if prompt and written:
        raise fields.error("give a prompt or messages, not both.")
    sampling = {name: fields.take(name, read.number) for name in ("temperature", "top_p")}
    sampling |= {"reasoning_effort": fields.take("reasoning_effort", text)}  # type: ignore[dict-item]
    request = Request(
        messages=[],
        schema=fields.take("schema", an_object) or {},
        name="answer",
        model=model.called(fields.take("model", text)).name,
        output_cap=fields.take("max_output_tokens", read.whole_number(1, 10**6)),
        sampling={name: value for name, value in sampling.items() if value is not None},
    )
    head = [{"role": "system", "content": system}] if system else []
    body = written or ([{"role": "user", "content": prompt}] if prompt else [])
    wanted = [name for message in (*head, *body) for name in placeholders(message["content"])]

    def answer(example: Example, ask: Ask) -> Result:
        values = values_of(example)
        texts = {name: _as_written(values.get(name)) for name in wanted}
        messages = [{**message, "content": fill(message["content"], texts)} for message in (*head, *body)]
        if not body:
            messages += [m for m in _own_messages(example) if not (head and m["role"] in _ROLES[:2])]
        completion = ask(replace(request, messages=messages))
        return Result(
            completion.text, metadata={} if completion.ending == "complete" else {"ending": completion.ending}
        )

    identity = [head, body, request, model.base_url, request.settings(model).max_output_tokens]
    return Actor(answer, identity, metered=True, placeholders=wanted if body else [*wanted, "messages"])


def judge_actor(spec: Mapping[str, Any], model: ModelSettings) -> Actor:
    """Its answer is a grader's verdict on the example's `case`."""
    (grader,) = build_graders([spec])

    def answer(example: Example, ask: Ask) -> Result:
        grade = grader.grade(as_case(example.fields["case"]), ask)
        if grade.score is None:
            raise EvaldeskError(grade.error or "model_error", grade.reason)
        return Result("pass" if grader.passes(grade) else "fail", metadata={"reason": grade.reason})

    return Actor(answer, [spec, model.name, model.base_url], metered=True)


def as_case(stored: Sequence[Any]) -> Case:
    output, expected, more = stored
    return Case(output, tuple(expected), tuple(map(tuple, more)))


def as_messages(value: Any) -> list[Message]:
    if not (
        isinstance(value, list)
        and value
        and all(
            isinstance(m, Mapping) and m.get("role") in _ROLES and isinstance(m.get("content"), str)
            for m in value
        )
    ):
        raise ValueError(
            f"a list of messages, each with text as its content and a role of {', '.join(_ROLES)}."
        )
    return [{"role": message["role"], "content": message["content"]} for message in value]


def an_object(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError("a table")
    return value


def _own_messages(example: Example) -> list[Message]:
    try:
        return as_messages(example.fields.get("messages"))
    except ValueError as error:
        raise ActorError(f"The example's messages must be {error}") from None


def _as_written(value: Any) -> str:
    """Text keeps its spaces, which can be the point of a case."""
    return value if isinstance(value, str) else as_text(value) or ""
