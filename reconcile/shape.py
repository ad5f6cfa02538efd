"""From a model's text to a reply of the right shape."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from ..core import jsontext
from ..core.phrases import counted, names, quoted
from .brief import Lane, Violation
from .schemas import reply_schema

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

# Far above any real reply. They bound the work that checking one can take.
MOST_CHARACTERS, MOST_VALUES, MOST_DEPTH, MOST_NUMBERS = 100_000, 5_000, 8, 2_000

_THINKING = re.compile(r"\s*<(think|thinking|reasoning)>.*?</\1>", re.DOTALL)
_FENCE = re.compile(r"```(?:json)?\s*(.*)```", re.DOTALL | re.IGNORECASE)
_NUMBER = re.compile(r"(?<![R\d])\d+")
_KINDS = {"string": "text", "array": "a list", "object": "an object", "number": "a number"}


def read_reply(text: str) -> Any:
    """The JSON in a reply, out of its reasoning block and its code fence. Anything else stays text."""
    if len(text) > 10 * MOST_CHARACTERS:
        return text
    thinking = _THINKING.match(text)
    inner = text[thinking.end() if thinking else 0 :].strip()
    fenced = None if inner.startswith("{") else _FENCE.search(inner)
    try:
        return jsontext.parse(fenced[1] if fenced else inner)
    except json.JSONDecodeError:
        return text


def shape_violations(lane: Lane, reply: Any) -> Iterator[Violation]:
    if not isinstance(reply, dict):
        yield Violation("invalid_shape", "", "The reply must be one JSON object, and nothing else.")
        return
    leaves = list(islice(_leaves(reply, ()), MOST_VALUES + 1))
    characters = sum(len(value) for _, value in leaves if isinstance(value, str))
    if (
        len(leaves) > MOST_VALUES
        or characters > MOST_CHARACTERS
        or sum(len(_NUMBER.findall(value)) for _, value in leaves if isinstance(value, str)) > MOST_NUMBERS
        or any(len(p) > MOST_DEPTH for p, _ in leaves)
    ):
        yield Violation(
            "invalid_shape", "", "The reply is far too long or too deeply nested. Keep to the schema."
        )
        return
    for error in _validator(lane).iter_errors(reply):
        yield Violation("invalid_shape", path_text(error.absolute_path), _explained(error))
    for path, value in leaves:
        if isinstance(value, str) and value != jsontext.whole_characters(value):
            yield Violation("invalid_shape", path_text(path), "This text has a broken character.")
        # A new case can test an empty input, and a judge without references needs no expected answer.
        elif isinstance(value, str) and not value.strip() and path[-1] not in ("input", "expected"):
            yield Violation("invalid_shape", path_text(path), "This text is blank. Write it.")
        elif isinstance(value, float) and not math.isfinite(value):
            yield Violation("invalid_shape", path_text(path), "This must be a finite number.")


def path_text(path: Iterable[str | int]) -> str:
    steps = (
        f"[{step}]" if isinstance(step, int) else f".{jsontext.whole_characters(step[:40])}" for step in path
    )
    return "".join(steps).removeprefix(".")


def _leaves(value: Any, path: tuple[str | int, ...]) -> Iterator[tuple[tuple[str | int, ...], Any]]:
    if isinstance(value, dict | list) and value and len(path) <= MOST_DEPTH:
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, (*path, step))
    else:
        yield path, value


@cache
def _validator(lane: Lane) -> "Validator":
    from jsonschema import Draft202012Validator

    return Draft202012Validator(reply_schema(lane))


def _explained(error: "ValidationError") -> str:
    """In our own words: the library's message quotes the whole value, however long."""
    wanted: Any = error.validator_value
    given: Any = error.instance
    schema: Any = error.schema
    if error.validator == "required":
        return f"This lacks {names(key for key in wanted if key not in given)}."
    if error.validator == "additionalProperties":
        return f"This must not have {names(key for key in given if key not in schema['properties'])}."
    if error.validator == "enum":
        return f"This must be one of {', '.join(wanted)}, not {quoted(given)}."
    if error.validator in ("minItems", "maxItems"):
        side = "at least" if error.validator == "minItems" else "at most"
        return f"This must have {side} {counted(wanted, 'item')}, not {len(given)}."
    return f"This must be {_KINDS[schema['type']]}."
