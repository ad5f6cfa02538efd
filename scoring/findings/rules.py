"""The rules, in the order in which their findings are numbered."""

from collections.abc import Callable, Iterator

from ..results import (
    Finding,
)
from .evidence import Evidence, Found
from .of_the_candidate import (
    claim_unsupported,
    empty_outputs,
    inconclusive_change,
    metric_regressed,
    outside_margin,
    regressions,
    ship_bar_fragile,
    ship_bar_missed,
    slice_regressed,
    weak_slice,
)
from .of_the_eval import (
    duplicate_inputs,
    judge_disagrees,
    long_references,
    majority_label,
    numbers_differ,
    raters_disagree,
    scale_unclear,
    small_sample,
    too_little_evidence,
    unpaired_rows,
    unscored_rows,
)

COUNTED = frozenset(
    {
        "ship_bar_missed",
        "regressions",
        "outside_margin",
        "unpaired_rows",
        "too_little_evidence",
        "empty_outputs",
        "unscored_rows",
        "duplicate_inputs",
        "small_sample",
        "numbers_differ",
    }
)


RULES: tuple[Callable[[Evidence], Iterator[Found]], ...] = (
    claim_unsupported,
    ship_bar_missed,
    regressions,
    outside_margin,
    unpaired_rows,
    metric_regressed,
    judge_disagrees,
    too_little_evidence,
    scale_unclear,
    empty_outputs,
    unscored_rows,
    duplicate_inputs,
    small_sample,
    inconclusive_change,
    ship_bar_fragile,
    majority_label,
    weak_slice,
    slice_regressed,
    long_references,
    numbers_differ,
    raters_disagree,
)


def find(evidence: Evidence) -> tuple[Finding, ...]:
    """A rule's name is its finding's code."""
    found = [(rule.__name__, item) for rule in RULES for item in rule(evidence)]
    return tuple(
        Finding(
            f"EV-{number:02}",
            code,
            item.severity,
            code in COUNTED,
            item.message,
            item.fix,
            tuple(item.row_ids),
        )
        for number, (code, item) in enumerate(found, 1)
    )
