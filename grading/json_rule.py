"""The grader for valid JSON, and for a JSON Schema. A schema can neither fetch anything nor run for long."""

import re
import threading
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import orjson

from ..core import option_values as read
from ..core.phrases import cut, quoted
from .fields import Fields
from .grader import Case, Grade, Method, Ungradable
from .rules import compile_re2

MOST_STEPS = 100_000
_FENCE = re.compile(r"```(?:json)?\s*+(.*)```", re.DOTALL | re.IGNORECASE)
_NAMED_PARTS = ("properties", "patternProperties", "$defs", "definitions", "dependentSchemas", "dependencies")
_DATA = ("const", "enum", "default", "examples")


def valid_json(fields: Fields) -> Method:
    take = fields.need if fields.given.get("type") == "json_schema" else fields.take
    first_problem, fenced = take("schema", _checker), fields.take("allow_fence", read.flag)

    def apply(case: Case) -> Grade:
        inside = _FENCE.fullmatch(case.output or "") if fenced else None
        try:
            value = orjson.loads(inside[1] if inside else case.output or "")
        except orjson.JSONDecodeError as error:
            return Grade(0.0, f"The output is not valid JSON, from character {error.pos + 1}.")
        if first_problem and (problem := first_problem(value)):
            return Grade(0.0, f"The output does not fit the schema {problem}.")
        return Grade(1.0, f"The output is valid JSON{', and fits the schema' if first_problem else ''}.")

    return Method(apply)


def _checker(schema: Any) -> Callable[[Any], str | None]:
    from jsonschema import Draft202012Validator, SchemaError, validators
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    if not isinstance(schema, dict) or not isinstance(schema.get("$schema", ""), str):
        raise ValueError("a JSON Schema object")
    if all(f"'{keyword}':" in str(schema) for keyword in ("patternProperties", "unevaluatedProperties")):
        raise ValueError("written without unevaluatedProperties beside patternProperties.")
    draft: Any = validators.validator_for(schema, Draft202012Validator)
    try:
        draft.check_schema(schema, format_checker=None)
        schema = _checked(schema)
    except SchemaError as error:
        raise ValueError(
            f"a valid JSON Schema, but at {error.json_path}: {cut(error.message, 120)}."
        ) from None
    except RecursionError:
        raise ValueError("a JSON Schema that is less deeply nested.") from None
    steps = threading.local()

    def counting(keyword: Any) -> Any:
        def check(*arguments: Any) -> Any:
            steps.left -= 1
            if steps.left < 0:
                raise RecursionError
            return keyword(*arguments)

        return check

    keywords = {name: counting(check) for name, check in (draft.VALIDATORS | _with_re2()).items()}
    validator = validators.extend(draft, keywords)(schema, registry=Registry())  # type: ignore[no-untyped-call]

    def first_problem(value: Any) -> str | None:
        steps.left = MOST_STEPS
        try:
            error = next(validator.iter_errors(value), None)
        except RecursionError:
            raise Ungradable("schema_too_costly", "Checking this output takes too many steps.") from None
        except Unresolvable:
            raise Ungradable("schema_broken", "The schema has a $ref that leads nowhere.") from None
        return error and f"at {cut(error.json_path, 80)}: {cut(error.message, 120)}"

    return first_problem


def _checked(part: Any) -> Any:
    """Without any $schema, on meeting which the library would go back to its own regular expressions."""
    if not isinstance(part, dict):
        return list(map(_checked, part)) if isinstance(part, list) else part
    for key in ("$ref", "$dynamicRef", "$recursiveRef"):
        if not str(part.get(key, "#")).startswith("#"):
            raise ValueError(f"whole in itself, but refers to {quoted(part[key])}. Put that under $defs.")
    for pattern in [*(part.get("patternProperties") or ()), part.get("pattern", "")]:
        compile_re2(str(pattern))
    return {
        key: value
        if key in _DATA
        else {name: _checked(each) for name, each in value.items()}
        if key in _NAMED_PARTS and isinstance(value, dict)
        else _checked(value)
        for key, value in part.items()
        if key != "$schema"
    }


def _with_re2() -> dict[str, Any]:
    """The three keywords that would else run a caller's pattern on Python's backtracking engine."""
    from jsonschema import ValidationError

    compiled = cache(compile_re2)

    def pattern(validator: Any, wanted: str, value: Any, schema: Any) -> Iterator[Any]:
        if isinstance(value, str) and not compiled(wanted).search(value):
            yield ValidationError(f"{quoted(value)} does not match {quoted(wanted)}")

    def by_pattern(validator: Any, wanted: Any, value: Any, schema: Any) -> Iterator[Any]:
        for key in value if isinstance(value, dict) else ():
            for each in wanted:
                if compiled(each).search(key):
                    yield from validator.descend(value[key], wanted[each], path=key)

    def additional(validator: Any, wanted: Any, value: Any, schema: Any) -> Iterator[Any]:
        for key in value if isinstance(value, dict) else ():
            patterns = schema.get("patternProperties", ())
            if key in schema.get("properties", ()) or any(compiled(each).search(key) for each in patterns):
                continue
            if wanted is False:
                yield ValidationError(f"{quoted(key)} is not allowed")
            else:
                yield from validator.descend(value[key], wanted, path=key)

    return {"pattern": pattern, "patternProperties": by_pattern, "additionalProperties": additional}
