"""Intervals and tests. docs/methods.md explains each, and why it was chosen."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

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


@lru_cache(maxsize=4096)  # Among thousands of small slices, the same counts come up again and again.
def tango(wins: float, losses: float, n: int, z: float = Z) -> Interval:
    """The score interval for a paired change in a rate."""
    return _tango_low(wins, losses, n, z), -_tango_low(losses, wins, n, z)


def _tango_low(wins: float, losses: float, n: int, z: float) -> float:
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
    size = len(values) + 2
    centre = (math.fsum(values) + low + high) / size
    variance = max(0.0, math.hypot(*values, low, high) ** 2 / size - centre**2)
    reach = Z * math.sqrt(variance / size)
    return max(low, centre - reach), min(high, centre + reach)


def fewer_by_chance(passed: int, size: int, all_passed: int, n: int) -> float:
    """Fisher's one-sided p: that `size` rows drawn from `n` hold at most `passed` of all the passes.

    SciPy has this in `scipy.stats` alone, whose import would double the time of a command.
    """
    if passed * n > size * all_passed:
        # The terms must fall from the first one on, so above the mean the other tail is summed.
        return 1 - fewer_by_chance(size - passed - 1, size, n - all_passed, n) if passed < size else 1.0
    all_failed = n - all_passed
    if passed < size - all_failed:
        return 0.0
    ways = _log_choose(all_passed, passed) + _log_choose(all_failed, size - passed)
    total = term = math.exp(ways - _log_choose(n, size))
    while term > total * 1e-17:
        term *= passed * (all_failed - size + passed) / ((all_passed - passed + 1) * (size - passed + 1))
        total, passed = total + term, passed - 1
    return min(1.0, total)


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[place] = highest = min(1.0, max(highest, (len(p_values) - rank) * p_values[place]))
    return adjusted


def corrected_rate(
    share: float, n: int, of_passes: tuple[int, int], of_fails: tuple[int, int]
) -> tuple[float, float, float]:
    """The rate that people would give, and its bounds, where a judge passes `share` of `n` rows.

    The other two are (people's passes, labelled rows) among the judge's passes and among its fails.
    """
    groups = [
        (weight, count / size, *wilson(count, size)) if size else (weight, 0.5, 0.0, 1.0)
        for weight, (count, size) in ((share, of_passes), (1 - share, of_fails))
    ]
    value = math.fsum(weight * rate for weight, rate, _, _ in groups)
    sampling = Z * Z * (groups[0][1] - groups[1][1]) ** 2 * share * (1 - share) / n
    below = math.sqrt(sampling + sum((weight * (rate - low)) ** 2 for weight, rate, low, _ in groups))
    above = math.sqrt(sampling + sum((weight * (high - rate)) ** 2 for weight, rate, _, high in groups))
    return value, max(0.0, value - below), min(1.0, value + above)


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
