"""Intervals and tests. docs/methods.md explains each, and why it was chosen."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction

Z = 1.959963984540054  # Two-sided 95%.
ALPHA = 0.05

Interval = tuple[float, float]
Table = Mapping[tuple[Hashable, Hashable], int]


def wilson(count: float, n: float) -> Interval:
    centre = count + Z * Z / 2
    reach = Z * math.sqrt(count * (n - count) / n + Z * Z / 4)
    # Pinned, or rounding would put a rate of 0 or 1 outside its own interval.
    low = 0.0 if count == 0 else (centre - reach) / (n + Z * Z)
    high = 1.0 if count == n else (centre + reach) / (n + Z * Z)
    return low, high


def tango(wins: int, losses: int, n: int, z: float = Z) -> Interval:
    """The score interval for a paired change in a rate."""
    return _tango_low(wins, losses, n, z), -_tango_low(losses, wins, n, z)


def _tango_low(wins: int, losses: int, n: int, z: float) -> float:
    # Bisection, as the statistic is 0/0 at an end when no row flipped, and this keeps SciPy's import small.
    low, high = -1.0, (wins - losses) / n
    for _ in range(45):
        change = (low + high) / 2
        b = (2 * n - wins + losses) * change - wins - losses
        q = (math.sqrt(max(0.0, b * b + 8 * n * losses * change * (1 - change))) - b) / (4 * n)
        spread = math.sqrt(max(1e-300, n * (2 * q + change * (1 - change))))
        low, high = (change, high) if (wins - losses - n * change) / spread > z else (low, change)
    return (low + high) / 2


def sign_test(wins: int, losses: int) -> float:
    """The exact two-sided p-value."""
    if abs(wins - losses) <= 1:
        return 1.0
    from scipy.special import betainc

    fewer, more = sorted((wins, losses))
    return min(1.0, 2 * float(betainc(more, fewer + 1, 0.5)))


def padded_mean(values: Sequence[float], low: float, high: float) -> Interval:
    """An interval for the mean of values between two bounds, with one imaginary row at each."""
    padded = [*values, low, high]
    centre = math.fsum(padded) / len(padded)
    variance = math.fsum([(value - centre) ** 2 for value in padded]) / len(padded)
    reach = Z * math.sqrt(variance / len(padded))
    return max(low, centre - reach), min(high, centre + reach)


def f1_interval(hits: int, errors: int) -> Interval:
    """F1 is 2J/(1+J) for the rate J = hits/(hits+errors), so Wilson's bounds on J carry over."""
    low, high = wilson(hits, hits + errors)
    return 2 * low / (1 + low), 2 * high / (1 + high)


def macro_interval(classes: Sequence[tuple[float, float, float]]) -> Interval:
    """Combine the classes' (F1, low, high). One error lowers two classes, so the variances count twice."""
    size, share = len(classes), min(2, len(classes))
    mean = math.fsum(value for value, _, _ in classes) / size
    below = math.sqrt(share * math.fsum((value - low) ** 2 for value, low, _ in classes)) / size
    above = math.sqrt(share * math.fsum((high - value) ** 2 for value, _, high in classes)) / size
    return max(0.0, mean - below), min(1.0, mean + above)


def kappa(table: Table) -> Fraction | None:
    """Cohen's kappa, exactly. None with no pairs, or one and the same label throughout."""
    n = sum(table.values())
    rows, columns = _margins(table)
    chance = sum(count * columns[label] for label, count in rows.items())
    if chance == n * n:
        return None
    agree = sum(count for (first, second), count in table.items() if first == second)
    return Fraction(n * agree - chance, n * n - chance)


def kappa_interval(table: Table, estimate: float) -> Interval:
    """The asymptotic interval on a smoothed table, widened to hold the estimate.

    The smoothing adds to all K x K cells; their sum has a closed form, so the cost is linear in K.
    """
    rows, columns = _margins(table)
    labels = list({**rows, **columns})
    size = len(labels)
    extra = 1.0 if size == 2 else 2 / size**2
    total = sum(table.values()) + extra * size**2
    r = {label: (rows[label] + extra * size) / total for label in labels}
    c = {label: (columns[label] + extra * size) / total for label in labels}
    observed = (sum(table.get((label, label), 0) for label in labels) + extra * size) / total
    chance = math.fsum(r[label] * c[label] for label in labels)
    smoothed = (observed - chance) / (1 - chance)
    rest = 1 - smoothed

    counted = math.fsum(n * ((i == j) - (c[i] + r[j]) * rest) ** 2 for (i, j), n in table.items())
    squares = math.fsum(r[label] ** 2 + c[label] ** 2 for label in labels)
    every_cell = rest**2 * (size * squares + 2) + size - 4 * rest
    variance = (counted + extra * every_cell) / total - (smoothed - chance * rest) ** 2
    reach = Z * math.sqrt(max(0.0, variance) / (total * (1 - chance) ** 2))
    return max(-1.0, min(smoothed - reach, estimate)), min(1.0, max(smoothed + reach, estimate))


def _margins(table: Table) -> tuple[Counter[Hashable], Counter[Hashable]]:
    rows: Counter[Hashable] = Counter()
    columns: Counter[Hashable] = Counter()
    for (first, second), count in table.items():
        rows[first] += count
        columns[second] += count
    return rows, columns
