"""Runs in which inputs repeat. Repeats are not independent, so here the input is the unit."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence

from ..core.phrases import cut
from ..core.run import Arm, Cells, Passes, Run, row_id
from .metrics import percent, signed_points
from .planning import units_for_a_mean
from .results import ByInput, Change, Comparison, InputComparison, InputResult, Measures, Metric
from .statistics import ALPHA, padded_mean, sign_test

_METHOD = "padded_mean_by_input"


def by_input(run: Run, now: Passes, baseline: Passes | None) -> ByInput | None:
    """Rows with one input are its samples; without inputs, rows with one id are."""
    keys = _keys(run.candidate)
    if not keys or len(set(keys)) == len(keys):
        return None
    groups: dict[str | int, list[int]] = defaultdict(list)
    for row, key in enumerate(keys):
        if now[row] is not None:
            groups[row if key is None else key].append(row)
    if all(len(rows) == 1 for rows in groups.values()):
        return None

    earlier = _baseline_results(run, baseline or ())
    shares, differences, flaky, regressed = [], [], list[InputResult](), list[InputResult]()
    for case, rows in groups.items():
        ours = [now[row] for row in rows]
        theirs = earlier(rows)
        shares.append(ours.count(True) / len(ours))
        if theirs:
            differences.append(shares[-1] - theirs.count(True) / len(theirs))
        wavers = len(set(ours)) > 1 or len(set(theirs)) > 1
        if wavers or (theirs and differences[-1] < 0):
            text = cut(case, 120) if isinstance(case, str) else None
            passed_before = theirs.count(True) if theirs else None
            result = InputResult(text, tuple(map(row_id, rows)), ours.count(True), passed_before)
            (flaky if wavers else regressed).append(result)
    value, low, high = _mean(shares, 0)
    return ByInput(
        inputs=len(groups),
        rate=Metric(value, percent(value), None, len(groups), low, high, _METHOD),
        comparison=_compared(differences) if differences else None,
        flaky=tuple(flaky),
        regressed=tuple(regressed),
    )


def _keys(arm: Arm) -> Cells | None:
    return arm.inputs if arm.inputs and any(arm.inputs) else arm.source_ids


def _baseline_results(run: Run, results: Passes) -> Callable[[Sequence[int]], list[bool]]:
    """From an input's rows to all the baseline's results on it, which can be more or fewer."""
    keys = _keys(run.baseline) if run.baseline and run.partners else None
    samples: dict[str | None, list[int]] = defaultdict(list)
    for row, key in enumerate(keys or ()):
        samples[key].append(row)

    def of(rows: Sequence[int]) -> list[bool]:
        theirs = {
            partner for row in rows if (partner := run.partners[row] if run.partners else row) is not None
        }
        if keys:
            theirs.update(*(samples[key] for key in {keys[row] for row in theirs} if key))
        return [found for row in theirs if results and (found := results[row]) is not None]

    return of


def comparisons(measures: Measures) -> list[Comparison | InputComparison]:
    """By row, and by input where inputs repeat. A conclusion must hold in both."""
    both = (measures.comparison, measures.by_input.comparison if measures.by_input else None)
    return [comparison for comparison in both if comparison and comparison.change]


def is_significant(measures: Measures) -> bool:
    both = comparisons(measures)
    return (
        bool(both) and all(c.significant for c in both) and len({c.wins > c.regressions for c in both}) == 1
    )


def _mean(values: Sequence[float], floor: float) -> tuple[float, float, float]:
    value = round(math.fsum(values) / len(values), 15)
    low, high = padded_mean(values, floor, 1)
    return value, min(low, value), max(high, value)


def _compared(differences: Sequence[float]) -> InputComparison:
    wins, losses = sum(d > 0 for d in differences), sum(d < 0 for d in differences)
    value, low, high = _mean(differences, -1)
    p_value = sign_test(wins, losses)
    size = len(differences)
    # With the interval's two imaginary inputs, so that identical arms do not seem to need none.
    variance = (math.fsum(d * d for d in differences) + 2) / (size + 2) - (value * size / (size + 2)) ** 2
    detectable = math.sqrt(units_for_a_mean(1e-4, variance) / size) * 1e-4
    return InputComparison(
        paired=size,
        wins=wins,
        regressions=losses,
        ties=size - wins - losses,
        change=Change(value, f"{signed_points(value)} points", low, high, _METHOD),
        p_value=p_value,
        test="exact_sign",
        significant=p_value < ALPHA,
        variance=variance,
        detectable_change=detectable if detectable <= 1 else None,
        inputs_needed=units_for_a_mean(value, variance) if value else None,
    )
