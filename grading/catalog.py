"""The types of grader, and how the caller's description of one becomes a `Grader`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..core import option_values as read
from ..core.phrases import did_you_mean, quoted
from . import overlap, rules
from .designed import DESIGN_KEYS, designed
from .fields import Fields, grader_error, text
from .grader import Grader, Method
from .json_rule import valid_json
from .judges import own_prompt, quality
from .pairwise import pairwise

TYPES: Mapping[str, Callable[[Fields], Method]] = {
    "contains": rules.contains,
    "exact": rules.exact,
    "prefix": rules.prefix,
    "regex": rules.regex,
    "json": valid_json,
    "json_schema": valid_json,
    "number": rules.number,
    "length": rules.length,
    "token_f1": overlap.token_f1,
    "rouge_l": overlap.rouge_l,
    "chrf": overlap.chrf,
    "bleu": overlap.bleu,
    "correctness": quality("correctness", "expected"),
    "relevance": quality("relevance", "input"),
    "faithfulness": quality("faithfulness", "context"),
    "instruction_following": quality("instruction_following", "input"),
    "harmfulness": quality("harmfulness", lower_is_better=True),
    "prompt": own_prompt,
    "judge": designed,
    "pairwise": pairwise,
}
AGGREGATE = "score"
_NAME = re.compile(r"(?!baseline(?:\b|_))[^\W_][\w -]{0,59}(?<! )", re.IGNORECASE)


def build_graders(specs: Sequence[Mapping[str, Any]]) -> list[Grader]:
    graders = [_grader(unwrapped(spec)) for spec in specs]
    seen = set[str]()
    for grader in graders:
        if (key := " ".join(re.split(r"[\W_]+", grader.name.lower()))) in seen:
            raise grader_error(grader.name, "the name is another grader's too. Give each a name of its own.")
        seen.add(key)
    return graders


def unwrapped(spec: Mapping[str, Any]) -> Mapping[str, Any]:
    """The judge lane's reply, or its whole answer, is a grader as it is."""
    if "reply" in spec:
        of_the_design: Sequence[str] = ("lane", "reply", "scoring", "row_ids", "reconciliation", "usage")
    elif "criteria" in spec and spec.get("type", "judge") == "judge":
        of_the_design = DESIGN_KEYS
    else:
        return spec
    own = {key: value for key, value in spec.items() if key not in of_the_design}
    return {"type": "judge", **own, "design": {key: spec[key] for key in of_the_design if key in spec}}


def _grader(spec: Mapping[str, Any]) -> Grader:
    implied = "judge" if "design" in spec else "prompt" if "prompt" in spec else None
    named = _a_type(spec.get("name")) if _a_type(spec.get("name")) in TYPES else None
    kind = _a_type(spec.get("type") or (named if named == "pairwise" else implied or named))
    fields = Fields(str(spec.get("name") or kind or "a grader"), {**spec, "type": kind})
    if fields.take("type", str) not in TYPES:
        hint = did_you_mean(kind or fields.name, TYPES) or f" The types are {', '.join(TYPES)}."
        raise fields.error(f"there is no type{f' {quoted(kind)}' if kind else ''}.{hint}")
    name = fields.take("name", _a_name) or kind
    weight, columns = fields.take("weight", _a_weight), fields.take("columns", _columns) or {}
    mark = fields.take("pass_mark", read.number)
    method = TYPES[kind](fields)
    fields.refuse_the_rest()
    inputs = dict.fromkeys(("output", *method.needs, *method.takes))
    for each in columns:
        if each not in inputs:
            raise fields.error(f"columns maps {quoted(each)}, but its inputs are {', '.join(inputs)}.")
    if mark is not None:
        if not method.scale.low <= mark <= method.scale.high:
            raise fields.error(f"pass_mark is {mark:g}, but its scores are on the scale {method.scale}.")
        method = replace(method, pass_mark=mark)
    return Grader(name, kind, method, weight, columns)


def _a_type(value: Any) -> str:
    """In any spelling: ROUGE-L, chrF, valid JSON."""
    return re.sub(r"[\s-]+", "_", str(value or "").strip().lower()).removeprefix("valid_")


def _a_name(value: Any) -> str:
    if not isinstance(value, str) or not _NAME.fullmatch(value) or value.lower() == AGGREGATE:
        raise ValueError(f"up to 60 letters, digits, spaces, _ and -, other than {AGGREGATE} and baseline")
    return value


def _a_weight(value: Any) -> float:
    if read.number(value) <= 0:
        raise ValueError("above 0")
    return read.number(value)


def _columns(value: Any) -> dict[str, str]:
    if not isinstance(value, Mapping):
        raise ValueError('an object of input to column, such as {"context": "passages"}')
    return {name: text(column) for name, column in value.items()}
