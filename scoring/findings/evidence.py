"""What a rule is given, and what it gives back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..measure import Measured
from ..results import (
    BarResult,
    Claim,
    Margin,
    Measures,
    Metric,
    Severity,
)


@dataclass(frozen=True)
class Evidence:
    measured: Measured
    claim: Claim | None
    bars: Sequence[BarResult]
    margin: Margin | None

    @property
    def measures(self) -> Measures:
        return self.measured.measures


@dataclass(frozen=True)
class Found:
    """A message names no row, because a lane is sent the message but only some of the rows."""

    severity: Severity
    message: str
    fix: str
    row_ids: Iterable[str] = ()


def exact(metric: Metric) -> Fraction:
    return Fraction(metric.count or 0, metric.n)
