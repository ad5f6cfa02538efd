"""What grading one arm gives, whatever the type of run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..core.run import Passes
from .metrics import rate
from .results import Baseline, ClassResult, Confusion, Counts, InventedLabel, Metric


@dataclass(frozen=True)
class Graded:
    """`metrics` starts with the primary one. `values` are the rows' own figures, by name.

    `means` gives each metric that is a mean the name of its values, and the width of their scale.
    """

    passed: Passes
    empty: Sequence[int]
    metrics: Mapping[str, Metric]
    values: Mapping[str, Sequence[float | None]] = field(default_factory=dict)
    means: Mapping[str, tuple[str, float]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    classes: tuple[ClassResult, ...] = ()
    confusions: tuple[Confusion, ...] = ()
    invented_labels: tuple[InventedLabel, ...] = ()
    numbers_differ: Sequence[int] = ()
    reference_words: float | None = None

    @cached_property
    def empty_rows(self) -> frozenset[int]:
        return frozenset(self.empty)

    def counts(self) -> Counts:
        primary = next(iter(self.metrics.values()))
        passed = primary.count or 0
        return Counts(passed, primary.n - passed, len(self.passed) - primary.n, len(self.empty))

    def all_metrics(self) -> dict[str, Metric]:
        return {**self.metrics, "worst_case_rate": rate(self.counts().passed, len(self.passed))}

    def as_baseline(self) -> Baseline:
        return Baseline(self.counts(), self.all_metrics())


def pass_rate(passed: Passes) -> Metric:
    return rate(passed.count(True), len(passed) - passed.count(None))
