"""What an eval of a given size can show: the rows that a change needs, and the change that rows can find."""

import math
from functools import lru_cache

from .metrics import decimal
from .results import Comparison
from .statistics import Z, tango

Z_POWER = 0.8416212335729143  # 80% power.
SMALL_SAMPLE = 100
USUAL_FLIP_RATE = 0.10  # Assumed where no row flipped.


def _rows(change: float, flip_rate: float) -> float:
    reach = Z * math.sqrt(flip_rate) + Z_POWER * math.sqrt(max(0.0, flip_rate - change**2))
    return reach**2 / change**2 + 2 / change


def rows_needed(change: float, flip_rate: float) -> int | None:
    """For the sign test to find a change of this size four times in five."""
    return math.ceil(_rows(abs(change), flip_rate)) if change else None


@lru_cache(maxsize=4096)
def detectable_change(rows: int, flip_rate: float) -> float | None:
    """None where the rows are too few even if every flip went one way."""
    low, high = 0.0, flip_rate
    if _rows(high, flip_rate) > rows:
        return None
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if _rows(middle, flip_rate) > rows else (low, middle)
    return high


def units_for_a_mean(distance: float, variance: float) -> int:
    """For a mean to be told from a value that lies `distance` away."""
    return math.ceil((Z + Z_POWER) ** 2 * variance / distance**2)


def rows_to_clear(margin: float, wins: int, losses: int, n: int) -> int:
    """For a change above minus the margin. Never fewer than the interval itself needs at these rates."""
    change, flip_rate = (wins - losses) / n, (wins + losses) / n
    low, high = n, 10**12
    while high - low > 1:
        middle = (low + high) // 2
        clears = tango(wins * middle / n, losses * middle / n, middle)[0] > -margin
        low, high = (low, middle) if clears else (middle, high)
    return max(high, units_for_a_mean(change + margin, flip_rate - change**2))


def what_it_can_show(comparison: Comparison) -> str:
    assumed = f", assuming that {USUAL_FLIP_RATE:.0%} of rows flip" if comparison.flip_rate_assumed else ""
    if comparison.detectable_change is None:
        reach = f"This eval is too small to detect a change reliably{assumed}."
    else:
        points = decimal(comparison.detectable_change, 1, 2)
        reach = f"This eval can detect a change of {points} points or more{assumed}."
    if comparison.rows_needed is None or comparison.rows_needed <= comparison.paired:
        return reach
    return f"{reach} One of the size seen here needs about {comparison.rows_needed} paired rows."
