"""The checks on a judge design's fields."""

import math
from collections.abc import Iterator

from ..core.phrases import listed, quoted
from ..scoring.catalog import targets
from .brief import Brief, Reply, Violation, same_text
from .judge_prompt import is_named, placeholders_for, placeholders_in, stated_weights
from .proposed_bars import proposed_bars_are_told_truly
from .schemas import CALIBRATION_ROWS


def mode_supported(reply: Reply, brief: Brief) -> Iterator[Violation]:
    if reply["mode"] not in brief.modes:
        message = f"The run lacks a column that {reply['mode']} needs; choose {' or '.join(brief.modes)}."
        yield Violation("mode_unsupported", "mode", message)


def weights_add_up(reply: Reply, brief: Brief) -> Iterator[Violation]:
    weights = [criterion["weight"] for criterion in reply["criteria"]]
    for place, weight in enumerate(weights):
        if weight <= 0:
            yield Violation("weight_not_positive", f"criteria[{place}].weight", "A weight must be above 0.")
    if not math.isclose(total := sum(weights), 100):
        yield Violation("weights_not_100", "criteria", f"The weights sum to {total:g}; make it 100.")


def prompt_has_its_placeholders(reply: Reply, brief: Brief) -> Iterator[Violation]:
    needed, allowed = placeholders_for(reply["mode"], brief)
    found = placeholders_in(reply["prompt"])
    for name in sorted(needed.difference(found)):
        yield Violation("placeholder_missing", "prompt", f"A {reply['mode']} prompt needs {{{{{name}}}}}.")
    may = ", ".join(f"{{{{{name}}}}}" for name in sorted(allowed))
    for name in found:
        if name not in allowed:
            written = name if name.startswith("{") else f"{{{{{name}}}}}"
            message = f"{written} would not be filled in. A {reply['mode']} prompt may have {may}."
            yield Violation("placeholder_unknown", "prompt", message)


def prompt_names_criteria(reply: Reply, brief: Brief) -> Iterator[Violation]:
    names = [criterion["name"] for criterion in reply["criteria"]]
    for place, name in enumerate(names):
        if same_text(name) in map(same_text, names[:place]):
            yield Violation(
                "criterion_repeated", f"criteria[{place}].name", f"{quoted(name)} is there twice."
            )
        elif not is_named(name, reply["prompt"]):
            yield Violation("criterion_not_in_prompt", "prompt", f"The prompt must name {quoted(name)}.")


def prompt_agrees_with_weights(reply: Reply, brief: Brief) -> Iterator[Violation]:
    criteria = reply["criteria"]
    for place, stated in stated_weights([criterion["name"] for criterion in criteria], reply["prompt"]):
        name, weight = criteria[place]["name"], criteria[place]["weight"]
        if not math.isclose(stated, weight) and not math.isclose(stated * 100, weight):
            message = f"The prompt weighs {quoted(name)} at {stated:g}, but its weight is {weight:g}."
            yield Violation("weight_misquoted", "prompt", message)


def prompt_asks_for_json(reply: Reply, brief: Brief) -> Iterator[Violation]:
    if "json" not in reply["prompt"].lower():
        yield Violation("prompt_lacks_json", "prompt", "The prompt must ask the judge to answer in JSON.")


def calibration_is_true(reply: Reply, brief: Brief) -> Iterator[Violation]:
    """Grades are the human's, or without one the row's own result."""
    given = [row["row_id"] for row in reply["calibration"]]
    least, most = min(CALIBRATION_ROWS[0], len(brief.grades)), CALIBRATION_ROWS[1]
    if not least <= len(given) <= most:
        message = f"Give {least} to {min(most, len(brief.grades))} calibration rows, not {len(given)}."
        yield Violation("calibration_size", "calibration", message)
    for place, (row, item) in enumerate(zip(given, reply["calibration"], strict=True)):
        path = f"calibration[{place}]"
        if row not in brief.row_ids:
            yield Violation("unknown_row", f"{path}.row_id", f"{quoted(row)} is not one of the rows sent.")
        elif row not in brief.grades:
            yield Violation("row_not_graded", f"{path}.row_id", f"{row} has no grade to calibrate on.")
        elif item["grade"] != brief.grades[row]:
            yield Violation("grade_wrong", f"{path}.grade", f"The grade of {row} is {brief.grades[row]}.")
        elif row in given[:place]:
            yield Violation("row_repeated", f"{path}.row_id", f"{row} is listed twice.")


def new_cases_are_new(reply: Reply, brief: Brief) -> Iterator[Violation]:
    inputs = [same_text(case["input"]) for case in reply["new_cases"]]
    for place, text in enumerate(inputs):
        if text in brief.inputs or text in inputs[:place]:
            whose = "The run" if text in brief.inputs else "An earlier new case"
            yield Violation(
                "case_not_new", f"new_cases[{place}].input", f"{whose} has this input; write another."
            )


def ship_bars_are_usable(reply: Reply, brief: Brief) -> Iterator[Violation]:
    known = {name: target for name, target in targets(brief.scoring).items() if name in brief.metrics}
    for place, bar in enumerate(reply["ship_bars"]):
        target, path = known.get(bar["metric"]), f"ship_bars[{place}]"
        if target is None:
            message = f"A bar cannot be set on {quoted(bar['metric'])}. Choose from {listed(known, 30)}."
            yield Violation("unknown_metric", f"{path}.metric", message)
        elif not target.low <= bar["threshold"] <= target.high:
            message = f"{bar['metric']} runs from {target.low:g} to {target.high:g}; set the bar within that."
            yield Violation("threshold_off_scale", f"{path}.threshold", message)


def failure_modes_covered(reply: Reply, brief: Brief) -> Iterator[Violation]:
    covered = {same_text(name) for criterion in reply["criteria"] for name in criterion["failure_modes"]}
    for mode in brief.failure_modes:
        if same_text(mode.name) not in covered:
            message = f"List {quoted(mode.name)} in the failure_modes of the criterion that would catch it."
            yield Violation("failure_mode_uncovered", "criteria", message)


JUDGE_CHECKS = (
    mode_supported,
    weights_add_up,
    prompt_has_its_placeholders,
    prompt_names_criteria,
    prompt_agrees_with_weights,
    prompt_asks_for_json,
    calibration_is_true,
    new_cases_are_new,
    ship_bars_are_usable,
    proposed_bars_are_told_truly,
    failure_modes_covered,
)
