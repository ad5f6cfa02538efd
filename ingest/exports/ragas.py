"""A Ragas result, as its data frame is saved: the samples' fields, and a column for each metric."""

import re
from dataclasses import replace

from ...core.settings import Limits
from ..names import ABOUT, BASELINE, HIGH_IS_BAD, guess_role, split_name
from ..table import Preset, ScoreHint, Table
from .fields import on_unit_scale

_FIELDS = frozenset(
    "user_input retrieved_contexts reference_contexts response multi_responses reference rubrics "  # noqa: SIM905
    "question contexts answer ground_truth ground_truths".split()
)
_METRICS = re.compile(
    r"faithfulness|relevancy|context_(?:precision|recall|utilization|entity|relevance)|(?:answer|factual)_correctness"
    r"|similarity|noise_sensitivity|exact_match|string_present|(?:bleu|rouge|chrf|summary)_score|^nv_"
    r"|tool_call|goal_accuracy|topic_adherence|_rubrics$"
)
_HIGH_IS_BAD = HIGH_IS_BAD | {"maliciousness"}


def read(table: Table, limits: Limits) -> dict[str, Table] | None:
    spelled = {name: "_".join(split_name(name)) for name in table.columns}
    has = set(spelled.values())
    is_ragas = (has & {"user_input", "retrieved_contexts"} and len(has & _FIELDS) > 1) or {
        "question",
        "contexts",
    } <= has
    if not is_ragas or not any(map(_METRICS.search, has)):
        return None
    hints = {}
    for name, plain in spelled.items():
        words, guess = set(split_name(name)), guess_role(name)
        if plain in _FIELDS or words & BASELINE or plain.startswith(("unnamed", "column_")) or not words:
            continue
        unit, known = on_unit_scale(table.cells(name)), _METRICS.search(plain)
        role = guess.role if guess else None
        # A metric of the user's own, such as an aspect critic, has any name.
        own = not words & ABOUT and (role == "score" or (unit and role in (None, "unclear_score")))
        if (
            known
            and not words & {"reason", "human"}
            and (unit or "rubrics" in words or not any(table.cells(name)))
        ) or own:
            hints[name] = ScoreHint(unit=unit, lower_is_better=bool(words & _HIGH_IS_BAD))
    if not hints:
        return None
    preset = Preset({"score": tuple(hints), "retrieved": ()}, hints, None, closed=False)
    return {"": replace(table, format="ragas", preset=preset)}
