"""An actor, from its description."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...core.errors import EvaldeskError
from ...core.phrases import did_you_mean, names
from ...core.settings import ModelSettings
from ...grading.fields import Fields
from ..store.datasets import Example, digest
from .actor import Actor
from .dataset import values_of
from .http_actor import expanded, http_actor
from .model_actors import judge_actor, prompt_actor
from .python_actor import python_actor


class _ActorFields(Fields):
    def error(self, problem: str) -> EvaldeskError:
        return EvaldeskError("invalid_option", f"The actor cannot be used: {problem}", option="actor")


def build_actor(given: Mapping[str, Any], model: ModelSettings, source: str | None) -> Actor:
    """`source` is the local file that describes it. Without one, it can only be the model."""
    fields = _ActorFields("actor", given)
    if source is None:
        if local := given.keys() & {"url", "python", "grader"}:
            raise fields.error(f"{min(local)} can only be set in a local eval file, and never in a request.")
        actor, version = prompt_actor(fields, model), None
    elif "grader" in given:
        return judge_actor(given["grader"], model)
    else:
        version = fields.take("version", expanded)
        if "python" in given:
            actor = python_actor(fields, Path(source).parent)
            actor = replace(actor, identity=[actor.identity, actor.metered and [model.name, model.base_url]])
        else:
            actor = http_actor(fields) if "url" in given else prompt_actor(fields, model)
    fields.refuse_the_rest()
    return replace(actor, identity=digest(actor.identity, version))


def check_placeholders(actor: Actor, examples: Sequence[Example]) -> None:
    if actor.placeholders == [] and len(examples) > 1:
        detail = (
            "The actor would be sent the same for every example. Name a column in two braces, as in "
            "{{input}}."
        )
        raise EvaldeskError("invalid_option", detail, option="actor")
    known = {
        name: None for example in examples for name, value in values_of(example).items() if value is not None
    }
    for name in actor.placeholders or ():
        if name not in known:
            needs = (
                "a prompt, as the dataset has no messages"
                if name == "messages"
                else f"{{{{{name}}}}}, which no column holds"
            )
            detail = (
                f"The actor needs {needs}. The dataset has {names(known, 30)}.{did_you_mean(name, known)}"
            )
            raise EvaldeskError("invalid_option", detail, option="actor")
