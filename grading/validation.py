"""One grader against people's labels. A pass is the positive class, and what is undefined is null."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..core.options import Options
from ..core.phrases import names, quoted
from ..core.run import Passes, Run, ScoreColumn
from ..core.values import NO_SCORE_WORDS, once_each, verdict_key
from ..scoring.agreement import agreement
from ..scoring.catalog import as_metric
from ..scoring.classification import f1_metric
from ..scoring.metrics import decimal, rate
from ..scoring.results import Metric
from ..scoring.scales import human_reader
from ..scoring.statistics import Z
from .results import Validation

MOST_UNREAD = 0.05  # Of the labels. An unknown word is often all of one class.
Shares = Sequence[float | None]  # Scores on 0-1, where 1 is the best.


class Labels(NamedTuple):
    """`doubt` says why no grader can be held to them as they were read."""

    passed: Passes
    shares: Shares
    notes: tuple[str, ...]
    doubt: str | None


def labels_of(run: Run, judge: ScoreColumn | None, options: Options) -> Labels | None:
    if run.human is None:
        return None
    name = str(run.columns.get("human") or run.columns.get("rater_1"))
    reader = human_reader(name, run.human, judge, options)
    readings = reader.read(run.human)
    given = [cell for cell in run.human if cell and verdict_key(cell) not in NO_SCORE_WORDS]
    unread = [cell for cell in given if reader.readings[cell][0] is None]
    doubt = None
    if len(unread) > MOST_UNREAD * len(given) or (reader.may_be_misread and not reader.unclear):
        doubt = (
            f"Nothing tells which of the labels in {quoted(name)} pass: {names(sorted(set(given)))}. Name "
            "those "
            "that do with the option human_pass_values."
        )
    return Labels(
        [passed for passed, _ in readings], once_each(reader.goodness, readings), reader.notes, doubt
    )


def validate(passed: Passes, shares: Shares, labels: Labels) -> Validation:
    cells = Counter(zip(passed, labels.passed, strict=True))
    both, lenient, harsh, neither = (cells[one, other] for one in (True, False) for other in (True, False))
    n = both + lenient + harsh + neither
    pearson, spearman = correlations(shares, labels.shares)
    return Validation(
        n=n,
        true_positives=both,
        false_positives=lenient,
        false_negatives=harsh,
        true_negatives=neither,
        accuracy=rate(both + neither, n),
        precision=rate(both, both + lenient),
        recall=rate(both, both + harsh),
        f1=f1_metric(both, lenient + harsh) if both + lenient + harsh else _undefined(0, "wilson_f1"),
        false_positive_rate=rate(lenient, lenient + neither),
        false_negative_rate=rate(harsh, both + harsh),
        pearson=pearson,
        spearman=spearman,
        kappa=as_metric(agreement(passed, labels.passed, ("the grader", "the human"))),
    )


def correlations(first: Shares, second: Shares) -> tuple[Metric, Metric]:
    """Pearson's and Spearman's, on the rows that have both. Not SciPy's, whose import takes a second."""
    pairs = [(x, y) for x, y in zip(first, second, strict=True) if x is not None and y is not None]
    xs, ys = [x for x, _ in pairs], [y for _, y in pairs]
    if len(set(xs)) < 2 or len(set(ys)) < 2:
        return _undefined(len(pairs), "fisher_z"), _undefined(len(pairs), "bonett_wright")
    linear, of_ranks = (_correlation(*each) for each in ((xs, ys), (_ranks(xs), _ranks(ys))))
    return (
        _with_interval(linear, len(pairs), 1, "fisher_z"),
        _with_interval(of_ranks, len(pairs), 1 + of_ranks**2 / 2, "bonett_wright"),
    )


def _correlation(xs: Sequence[float], ys: Sequence[float]) -> float:
    # Each is stretched to 0-1 first, or scores that barely differ would underflow.
    one, other = (
        [(v - low) / (high - low) for v in vs] for vs in (xs, ys) for low, high in [(min(vs), max(vs))]
    )
    return max(-1.0, min(1.0, round(statistics.correlation(one, other), 14)))


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ranks, below = {}, 0
    for value, times in sorted(Counter(values).items()):
        ranks[value], below = below + (times + 1) / 2, below + times
    return [ranks[value] for value in values]


def _with_interval(value: float, n: int, variance: float, method: str) -> Metric:
    """At 1 the formula gives an interval of no width, which no sample can show, so there is none."""
    if n < 4 or abs(value) == 1:
        return Metric(value, decimal(value), None, n, None, None, method)
    centre, reach = math.atanh(value), Z * math.sqrt(variance / (n - 3))
    return Metric(
        value, decimal(value), None, n, math.tanh(centre - reach), math.tanh(centre + reach), method
    )


def _undefined(n: int, method: str) -> Metric:
    return Metric(None, None, None, n, None, None, method)
