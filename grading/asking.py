"""What every grader that asks a model shares: its messages, its settings, and its repeats."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from importlib.resources import files
from typing import Any

from ..core import option_values as read
from ..metering.model import Request
from .fields import Fields, text
from .grader import Case, Grade, Questions
from .template import fill_as_data, placeholders

OUTPUT_TOKENS, MOST_REPEATS = 4000, 15
REASON: Mapping[str, Any] = {"type": "string"}
_NOT_GIVEN = "(not given)"


def prompt_file(name: str) -> str:
    return files(__package__).joinpath("prompts", f"{name}.txt").read_text("utf-8").strip()


def an_object(**properties: Mapping[str, Any]) -> dict[str, Any]:
    shape = {"properties": properties, "required": list(properties), "additionalProperties": False}
    return {"type": "object", **shape}


def one_of(words: Sequence[str]) -> dict[str, Any]:
    return {"type": "string", "enum": list(words)}


@dataclass(frozen=True)
class Asker:
    """`template` is the prompt for one case, and `schema` the shape of its answer."""

    template: str
    schema: dict[str, Any]
    system: str
    model: str | None
    output_cap: int
    repeats: int
    by_vote: bool

    @classmethod
    def of(cls, fields: Fields, template: str, schema: dict[str, Any]) -> "Asker":
        # Some servers turn the schema into a grammar and never show it to the model.
        system = f"{prompt_file('system')}\n{json.dumps(schema, ensure_ascii=False)}"
        return cls(
            template,
            schema,
            system,
            fields.take("model", text),
            fields.take("max_output_tokens", read.whole_number(1, 10**6)) or OUTPUT_TOKENS,
            fields.take("repeats", read.whole_number(1, MOST_REPEATS)) or 1,
            fields.take("combine", read.one_of("vote", "mean")) != "mean",
        )

    def request(self, case: Case, **instead: str) -> Request:
        given = {name: case.get(name) or _NOT_GIVEN for name in placeholders(self.template)}
        if len(case.expected) > 1:
            given["expected"] = "Any one of these:\n" + "\n".join(f"- {each}" for each in case.expected)
        prompt = fill_as_data(self.template, given | instead)
        messages = [{"role": "system", "content": self.system}, {"role": "user", "content": prompt}]
        return Request(messages, self.schema, "grade", self.model, self.output_cap)

    def questions(self, case: Case, read_reply: Callable[[str], Grade], lower_is_better: bool) -> Questions:
        return Questions(
            [self.request(case)] * self.repeats,
            read_reply,
            lambda all_: self._combined(all_, lower_is_better),
        )

    def _combined(self, grades: Sequence[Grade], lower_is_better: bool) -> Grade:
        """The median passes where most repeats do. Of two middle ones, the worse is taken."""
        if len(grades) == 1:
            return grades[0]
        worst_first = sorted(grades, key=lambda grade: grade.score or 0, reverse=lower_is_better)
        middle = worst_first[(len(grades) - 1) // 2]
        mean = float(sum(Fraction(repr(grade.score)) for grade in grades) / len(grades))
        scores = ", ".join(f"{grade.score:g}" for grade in grades)
        reason = f"{middle.reason} (The {'vote' if self.by_vote else 'mean'} of {scores}.)"
        return replace(middle, score=middle.score if self.by_vote else mean, reason=reason)


def a_prompt(value: Any) -> str:
    """A reader for the caller's own prompt."""
    prompt = text(value)
    if single := re.search(r"(?<!\{)\{(input|expected|output|baseline|context)\}(?!\})", prompt):
        raise ValueError(f"written with double braces: {single[0]} would not be filled in.")
    if "output" not in placeholders(prompt):
        raise ValueError("text with {{output}} in it, where the graded answer goes.")
    return prompt


def graded_texts(case: Case) -> list[str]:
    return [case.output or "", *(value for _, value in case.more)]
