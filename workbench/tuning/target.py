"""What is tuned: the actor's prompt for the primary metric, or a judge's for agreement with people."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...core.errors import EvaldeskError
from ...core.options import Options, parse_options
from ...core.phrases import names, quoted
from ...core.settings import Settings
from ...grading.cases import cases_of
from ...grading.catalog import build_graders, unwrapped
from ...grading.plan import Plan
from ...grading.validation import labels_of
from ..runner.dataset import as_examples
from ..runner.eval_file import EvalFile
from ..runner.starting import actor_of, examples_of
from ..store.database import Store
from ..store.datasets import Example
from ..store.runs import Definition

ABOUT = (
    "(the input that was answered)"  # A judge's examples about one input are alike, and are split together.
)
_OF_THE_GATE = ("ship_bar", "margin_points", "claim", "max_cost")


@dataclass(frozen=True)
class Target:
    """`define` gives the run that a prompt makes."""

    task: str
    prompt: str
    examples: Sequence[Example]
    define: Callable[[str], Definition]


def task_target(file: EvalFile, store: Store, settings: Settings, project: str) -> Target:
    actor_of(file, settings)
    actor = file.definition.actor
    # Instructions stand in the system message where there is one.
    key = next((key for key in ("system", "prompt") if key in actor), None)
    if key is None:
        raise _cannot(
            file, "the actor has no prompt or system to tune. Give it one, or name a grader under [tune]."
        )
    options = {name: value for name, value in file.definition.options.items() if name not in _OF_THE_GATE}
    if any(grader.method.pairwise for grader in build_graders(parse_options(options).graders)):
        raise _cannot(file, "a pairwise grader scores no prompt on its own. Tune with another.")
    examples = [
        replace(example, baseline=None, key=f"{example.key}-")
        for example in examples_of(file, store, settings, project)
    ]
    base = replace(file.definition, options=options, model=settings.model.name)
    return Target("a task", actor[key], examples, lambda prompt: replace(base, actor={**actor, key: prompt}))


def judge_target(file: EvalFile, name: str, settings: Settings) -> Target:
    """Each example is an output that people labelled, and the right answer is their label."""
    options = parse_options(file.definition.options)
    specs = {
        grader.name: spec
        for grader, spec in zip(build_graders(options.graders), options.graders, strict=True)
    }
    if name not in specs:
        raise _cannot(file, f"there is no grader {quoted(name)} to tune. It has {names(specs) or 'none'}.")
    plan = Plan.read(
        file.path.parent / file.dataset,
        None,
        Options(options.columns, graders=(specs[name],)),
        settings.limits,
    )
    spec, (grader,), labels = unwrapped(specs[name]), plan.graders, labels_of(plan.run, None, options)
    if grader.type not in ("prompt", "judge") or grader.method.pairwise:
        raise _cannot(file, f"{quoted(name)} has no prompt of yours that passes or fails one output.")
    if labels and labels.doubt:
        raise _cannot(file, labels.doubt)
    if labels is None:
        raise _cannot(
            file, "the dataset has no human labels to tune the judge to. Name them with columns.human."
        )
    design: Mapping[str, Any] | None = spec.get("design") and spec["design"].get("reply", spec["design"])
    arm, inputs = plan.run.candidate, dict.fromkeys((*grader.method.takes, *grader.method.needs, "output"))
    examples = as_examples(
        (
            {
                "id": arm.source_ids[row] if arm.source_ids else None,
                "input": "\n".join(f"{key}: {text}" for key in inputs if (text := case.get(key))),
                "expected": "pass" if label else "fail",
            },
            {"case": list(case), ABOUT: arm.inputs[row] if arm.inputs else None},
        )
        for row, (case, label) in enumerate(zip(cases_of(plan.run, grader)[0], labels.passed, strict=True))
        if case and label is not None and grader.requests(case)
    )

    def define(prompt: str) -> Definition:
        tuned = {**spec, "design": {**design, "prompt": prompt}} if design else {**spec, "prompt": prompt}
        return replace(
            file.definition,
            actor={"grader": tuned},
            options={"run_type": "classification"},
            model=settings.model.name,
        )

    return Target("judging outputs as people would", (design or spec)["prompt"], examples, define)


def _cannot(file: EvalFile, problem: str) -> EvaldeskError:
    return EvaldeskError("invalid_eval_file", f"In {file.path}, {problem}")
