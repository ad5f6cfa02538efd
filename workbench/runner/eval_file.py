"""An eval file, read and checked. Its paths are relative to it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...core import option_values as read
from ...core.errors import EvaldeskError
from ...core.files import read_text, read_toml, with_grader_files
from ...core.options import DECLARED, MOST_CONCURRENCY, parse_options
from ...grading.fields import Fields, text
from ..store.runs import Definition
from .dataset import plain
from .http_actor import expanded
from .model_actors import an_object

OPTIONS = [
    name for name, each in DECLARED.items() if {"score", "grade"} & set(each.uses) and name != "concurrency"
]
MOST_REPEATS = 100


@dataclass(frozen=True)
class EvalFile:
    """`dataset` is a path, or "saved:" and a name. `baseline` is a path, a run's id, or "previous"."""

    path: Path
    name: str
    dataset: str
    baseline: str | None
    webhook: str | None
    definition: Definition
    tune: Mapping[str, Any]


class FileFields(Fields):
    def error(self, problem: str) -> EvaldeskError:
        return EvaldeskError("invalid_eval_file", f"In {self.name}, {problem}")


def read_eval_file(path: Path, overrides: Mapping[str, Any]) -> EvalFile:
    given = {name.replace("-", "_"): value for name, value in plain(read_toml(path)).items()}
    fields, folder = FileFields(str(path), {**given, **overrides}), path.resolve().parent
    options = {
        name: value for name in OPTIONS if (value := fields.take(name, lambda value: value)) is not None
    }
    if "graders" in options:
        options["graders"] = with_grader_files(options["graders"], folder)
        options["graders"] = list(parse_options({"graders": options["graders"]}).graders)
    parse_options(options)
    name, baseline = fields.take("name", a_name), fields.take("baseline", text)
    webhook, tune = fields.take("webhook", expanded), fields.take("tune", an_object)
    repeats = fields.take("repeats", read.whole_number(1, MOST_REPEATS)) or Definition.repeats
    concurrency = fields.take("concurrency", read.whole_number(1, MOST_CONCURRENCY)) or Definition.concurrency
    reuse, actor = bool(fields.take("reuse", read.flag)), dict(fields.take("actor", an_object) or {})
    dataset = fields.need("dataset", text)
    fields.refuse_the_rest()
    for key in ("prompt", "system"):
        if f"{key}_file" in actor:
            if key in actor:
                raise fields.error(f"the actor has both {key} and {key}_file. Keep one.")
            actor[key] = read_text(folder / str(actor.pop(f"{key}_file")))
    definition = Definition(actor, options, repeats, concurrency, reuse, str(folder / path.name))
    return EvalFile(path, name or path.stem, dataset, baseline, webhook, definition, tune or {})


def a_name(value: Any) -> str:
    if (
        not isinstance(value, str)
        or not re.fullmatch(r"[^\x00-\x1f/\ud800-\udfff]{1,100}", value)
        or not value.strip()
    ):
        raise ValueError("text of up to 100 characters, on one line and without a slash")
    return value.strip()
