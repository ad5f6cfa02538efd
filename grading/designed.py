"""A judge as the judge lane designed it. The model decides each criterion, and code weighs them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ..core import option_values as read
from ..reconcile.brief import same_text
from .asking import REASON, Asker, a_prompt, an_object, graded_texts, one_of
from .fields import Fields, text
from .grader import Case, Grade, Method, Questions
from .judges import VERDICTS
from .pairwise import PREFERENCES, comparing
from .replies import choice, one_for_each, reason_in, verdict_object
from .template import placeholders

PASS_MARK, MOST_CRITERIA = 0.7, 20
DESIGN_KEYS = ("mode", "headline", "criteria", "prompt", "calibration", "new_cases", "ship_bars")


def designed(fields: Fields) -> Method:
    design = Fields(fields.name, fields.need("design", _a_design))
    weights, prompt = design.need("criteria", _weights), design.need("prompt", a_prompt)
    is_pairwise = "baseline" in placeholders(prompt)
    values = PREFERENCES if is_pairwise else dict(zip(VERDICTS, (1.0, 0.0), strict=True))
    each = an_object(reason=REASON, verdict=one_of(list(values)))
    schema = an_object(criteria=an_object(**dict.fromkeys(weights, each)))

    def read_reply(reply: str, case: Case) -> Grade:
        found = one_for_each(verdict_object(reply, ("criteria", *weights), graded_texts(case)), list(weights))
        verdicts = {name: choice(found[name].get("verdict"), values) for name in weights}
        score = float(sum(weight * Fraction(values[verdicts[name]]) for name, weight in weights.items()))
        telling = [name for name in weights if verdicts[name] == "fail"] or list(weights)
        reason = " ".join(f"{name}: {verdicts[name]}. {reason_in(found[name])}" for name in telling)
        if is_pairwise:
            return Grade(0.5 if score == 0.5 else float(score > 0.5), reason)
        return Grade(score, reason, criteria=verdicts)

    if is_pairwise:
        method = comparing(fields, prompt, schema, read_reply)
    else:
        asker = Asker.of(fields, prompt, schema)

        def apply(case: Case) -> Questions:
            return asker.questions(case, lambda reply: read_reply(reply, case), lower_is_better=False)

        inputs = tuple(name for name in placeholders(prompt) if name != "output")
        method = Method(apply, needs=inputs, pass_mark=PASS_MARK, metered=True)
    # The lane lets a prompt have {{input}} even where the run has none.
    needs = tuple(name for name in method.needs if name != "input")
    calibration = design.take("calibration", _grades) or {}
    return replace(method, needs=needs, takes=(*method.takes, "input"), calibration=calibration)


def _a_design(value: Any) -> Mapping[str, Any]:
    design = value.get("reply", value) if isinstance(value, Mapping) else None
    if not isinstance(design, Mapping) or not {"criteria", "prompt"} <= design.keys():
        raise ValueError("the reply of /v1/judge, which has criteria and a prompt.")
    return design


def _weights(criteria: Any) -> dict[str, Fraction]:
    """Each criterion's share of the whole."""
    wanted = f"1 to {MOST_CRITERIA} objects, each with a name of its own and a weight above 0."
    try:
        weights = {text(each["name"]): Fraction(repr(read.number(each["weight"]))) for each in criteria}
    except (KeyError, TypeError, ValueError):
        raise ValueError(wanted) from None
    if (
        not 0 < len(set(map(same_text, weights))) == len(criteria) <= MOST_CRITERIA
        or min(weights.values()) <= 0
    ):
        raise ValueError(wanted)
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def _grades(rows: Any) -> dict[str, bool]:
    if not isinstance(rows, list) or not all(
        isinstance(row, Mapping)
        and re.fullmatch(r"R[1-9][0-9]{0,8}", str(row.get("row_id")))
        and row.get("grade") in VERDICTS
        for row in rows
    ):
        raise ValueError('a list such as [{"row_id": "R4", "grade": "fail"}].')
    return {row["row_id"]: row["grade"] == "pass" for row in rows}
