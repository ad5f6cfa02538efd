"""Rates and means with their intervals, and the way each figure is shown."""

import math
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from .results import Change, Metric
from .statistics import padded_mean, wilson

_EXACT = Context(prec=60, rounding=ROUND_HALF_UP)


@lru_cache(maxsize=4096)  # Among thousands of small slices or labels, the same counts come up often.
def rate(count: int, n: int) -> Metric:
    if n == 0:
        return Metric(None, None, 0, 0, None, None, "wilson")
    return Metric(count / n, percent(count / n), count, n, *wilson(count, n), "wilson")


def mean(values: Sequence[float | None], low: float = 0.0, high: float = 1.0) -> Metric:
    """The mean of the rows that have a value, on a scale from `low` to `high`."""
    known = [value for value in values if value is not None]
    if not known:
        return Metric(None, None, None, 0, None, None, "padded_mean")
    value = math.fsum(known) / len(known)
    below, above = padded_mean(known, low, high)
    display = decimal(value, 3 if high - low <= 2 else 2)
    return Metric(value, display, None, len(known), min(below, value), max(above, value), "padded_mean")


@lru_cache(maxsize=4096)
def decimal(value: float, places: int = 3, shift: int = 0) -> str:
    """Rounded as people do, half up, where a float would turn 6.25 into 6.2."""
    rounded = _EXACT.quantize(_EXACT.scaleb(Decimal(repr(value)), shift), Decimal(1).scaleb(-places))
    return f"{rounded if rounded else abs(rounded):f}"


def percent(value: float, places: int = 1) -> str:
    """One failure in 5,000 is 99.98%, and not 100.0%."""
    while 0 < value < 1 and float(decimal(value, places, 2)) in (0, 100) and places < 6:
        places += 1
    return f"{decimal(value, places, 2)}%"


def signed(value: float, places: int, shift: int = 0) -> str:
    """A change, with enough places that it does not read as none."""
    while value and not float(decimal(value, places, shift)) and places < 6:
        places += 1
    return f"{'+' if value > 0 else ''}{decimal(value, places, shift)}"


def signed_points(value: float) -> str:
    return signed(value, 1, 2)


def is_percentage(metric: Metric) -> bool:
    return metric.count is not None or (metric.display or "").endswith("%")


def like(metric: Metric, value: float, more_places: int = 0) -> str:
    """Another figure on the metric's scale, such as a bound, written as the metric is."""
    if is_percentage(metric):
        return percent(value, 1 + more_places)
    return decimal(value, len((metric.display or "0.000").partition(".")[2]) + more_places)


def interval(metric: Metric) -> str | None:
    if metric.low is None or metric.high is None:
        return None
    return f"{like(metric, metric.low)} to {like(metric, metric.high)}"


def points_interval(low: float, high: float) -> str:
    return f"{signed_points(low)} to {signed_points(high)} points"


def change_interval(change: Change) -> str:
    if change.display.endswith("points"):
        return points_interval(change.low, change.high)
    places = len(change.display.partition(".")[2])
    return f"{signed(change.low, places)} to {signed(change.high, places)}"


def p_value(value: float) -> str:
    if value < 0.001:
        return "p < 0.001"
    # 0.0496 must not read as 0.050 beside the word "significant".
    return f"p = {decimal(value, 4 if 0.0495 <= value < 0.05 else 3)}"
