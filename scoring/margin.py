"""Non-inferiority: is the candidate shown to be less than a margin worse than the baseline?"""

import math
from dataclasses import replace

from ..core.phrases import counted
from .metrics import points_interval
from .planning import rows_to_clear, units_for_a_mean
from .repeats import comparisons
from .results import Change, Comparison, InputComparison, Margin, Measures
from .statistics import tango


def check_margin(points: float, measures: Measures) -> Margin | None:
    """By the row-level or the input-level interval, whichever reaches lower."""
    both = [(widest(found.change, found), found) for found in comparisons(measures) if found.change]
    if not both:
        return None
    change, weakest = min(both, key=lambda item: item[0].low)
    margin, unit = points / 100, "row" if isinstance(weakest, Comparison) else "input"
    found = f"{change.display} (95% interval {points_interval(change.low, change.high)}"
    found += ")" if unit == "row" else ", with each input counted once)"
    name = f"the {points:g}-point margin"
    if change.low > -margin:
        message = f"The change of {found} clears {name}: the candidate is not worse by that much."
        return Margin(points, "within", change.low, unit, None, message)
    if all(each.high < 0 for each, _ in both):
        message = f"The candidate is worse than the baseline: the change of {found} reaches past {name}."
        return Margin(points, "worse", change.low, unit, None, message)
    needed: int | None
    if round(change.value + margin, 9) > 0:
        needed, settles = _to_clear(margin, change.value, weakest), "would settle it"
    else:
        needed = weakest.rows_needed if isinstance(weakest, Comparison) else weakest.inputs_needed
        settles = "would show it to be worse"
    needed = needed and max(needed, weakest.paired + 1)
    message = f"There is not enough evidence: the change of {found} could lie past {name}."
    if needed:
        rates = "at these rates" if weakest.wins + weakest.regressions else "if still none of them flipped"
        message += f" About {counted(needed, f'paired {unit}')} {settles}, {rates}."
    return Margin(points, "not_enough_evidence", change.low, unit, needed, message)


def widest(change: Change, found: Comparison | InputComparison) -> Change:
    """Where an input's repeats always agree it is one row, and copies must not buy a narrower interval."""
    if isinstance(found, InputComparison) and math.isclose(
        change.value * found.paired, found.wins - found.regressions
    ):
        low, high = tango(found.wins, found.regressions, found.paired)
        return replace(change, low=min(low, change.low), high=max(high, change.high))
    return change


def _to_clear(margin: float, change: float, found: Comparison | InputComparison) -> int:
    if isinstance(found, Comparison):
        return rows_to_clear(margin, found.wins, found.regressions, found.paired)
    return units_for_a_mean(change + margin, found.variance)
