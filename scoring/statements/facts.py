"""The figures that a scoring gives, each with what it is a figure of."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ..catalog import kappas
from ..margin import widest
from ..metrics import decimal, is_percentage, p_value, percent, signed, signed_points
from ..repeats import comparisons
from ..results import (
    BarResult,
    Change,
    ClassResult,
    Comparison,
    Counts,
    InputComparison,
    Margin,
    Measures,
    Metric,
    ScoreResult,
    ScoreRule,
    Slice,
)
from ..statistics import ALPHA
from .figures import Figure

# A rate is shown as a percentage and a share as a decimal; both lie on 0-1, and can be written either way.
Kind = Literal["count", "rate", "share", "number", "p"]
# A "change" is against the baseline; a "gap" is against the whole run, a bar, or the majority label.
Side = Literal["candidate", "baseline", "change", "gap", ""]
Bound = Literal["value", "low", "high"]

ARMS: tuple[Side, ...] = ("candidate", "baseline")


@dataclass(frozen=True)
class Fact:
    """`topic` is a metric's name, or what is counted. `part` is a slice, a label or a score column."""

    value: float
    kind: Kind
    topic: str = ""
    side: Side = ""
    part: str | None = None
    bound: Bound = "value"
    lower_is_better: bool = False

    @classmethod
    def as_written(cls, figure: Figure) -> tuple["Fact", ...]:
        """What a text that was sent lets a reply quote. A bare 40 in a row does not make "40%" true."""
        if figure.unit in ("percent", "fraction"):
            return (cls(figure.value / (100 if figure.unit == "percent" else 1), "rate"),)
        if figure.is_whole:
            return tuple(cls(value, "count") for value in (figure.value, figure.out_of) if value is not None)
        return (cls(figure.value, "share" if figure.unit == "bare" and 0 <= figure.value <= 1 else "number"),)

    def described(self) -> str:
        if self.kind == "p":
            return p_value(self.value)
        if self.kind == "count":
            shown = f"{self.value:.0f}"
        elif self.side in ("change", "gap"):
            shown = f"{signed_points(self.value)} points" if self.kind == "rate" else signed(self.value, 3)
        else:
            shown = percent(self.value) if self.kind == "rate" else decimal(self.value)
        bound = {"value": "", "low": "the lower bound of ", "high": "the upper bound of "}[self.bound]
        side = {"baseline": "the baseline's ", "change": "the change in ", "gap": "the gap in "}.get(
            self.side, ""
        )
        count = "count of " if self.kind == "count" and self.topic.endswith(("accuracy", "rate")) else ""
        return f"{bound}{side}{count}{self.topic}{f' for {self.part[:60]}' if self.part else ''} is {shown}"


def of_the_run(measures: Measures, bars: Sequence[BarResult], margin: Margin | None) -> Iterator[Fact]:
    """The most telling come first, because the first that fits a sentence is given as the true figure."""
    yield from _scored(measures, measures, measures.run.scale)
    yield from _counts(measures.counts, "candidate")
    if measures.baseline:
        yield from _counts(measures.baseline.counts, "baseline")
    yield from _agreement(measures)
    yield from _repeats(measures)
    sizes = {"slices": measures.slices, "labels": measures.classes, "unpaired": measures.unpaired}
    yield from (Fact(len(items), "count", topic) for topic, items in sizes.items())
    if invented := measures.invented_labels:
        yield from (Fact(n, "count", "invented") for n in (len(invented), sum(i.count for i in invented)))
    for bar in bars:
        kind: Kind = "number" if bar.metric.endswith("mean_score") else "rate"
        yield Fact(bar.threshold, kind, "bar")
        if bar.value is not None:
            yield Fact(bar.value - bar.threshold, kind, bar.metric.rpartition(".")[2], "gap")
    ours, majority = measures.metrics[measures.primary], measures.metrics.get("majority_baseline")
    if majority and majority.value is not None and ours.value is not None:
        yield Fact(ours.value - majority.value, "rate", measures.primary, "gap")
    changes = (found.change for found in comparisons(measures) if found.change)
    intervals: tuple[Metric | Change, ...] = (ours, *changes)
    for low, high in ((each.low, each.high) for each in intervals):
        if low is not None and high is not None:
            yield from (Fact(high - low, "rate", "width"), Fact((high - low) / 2, "rate", "half-width"))
    if margin:
        yield Fact(margin.points / 100, "rate", "margin")
        yield Fact(margin.rows_needed or 0, "count", "planning")
    if measures.run.k:
        yield Fact(measures.run.k, "count", "k")
    yield Fact(ALPHA, "share", "level")


def of_a_part(part: Slice | ClassResult | ScoreResult, measures: Measures) -> Iterator[Fact]:
    if isinstance(part, Slice):
        return (replace(fact, part=part.name) for fact in _slice(part, measures))
    if isinstance(part, ClassResult):
        return (replace(fact, part=part.label) for fact in _label(part, measures))
    return (replace(fact, part=part.name) for fact in _scored(part, measures, part.scale))


def _scored(scored: Measures | ScoreResult, measures: Measures, rule: ScoreRule | None) -> Iterator[Fact]:
    theirs: Mapping[str, Metric] = scored.baseline.metrics if scored.baseline else {}
    lower = bool(rule and rule.lower_is_better)
    arms: tuple[tuple[Side, Mapping[str, Metric]], ...] = (
        ("candidate", scored.metrics),
        ("baseline", theirs),
    )
    for side, metrics in arms:
        for name, metric in metrics.items():
            kind: Kind | None = "number" if name == "mean_score" and rule and (rule.high or 0) > 1 else None
            # The majority baseline is the references', whichever arm the word suggests.
            yield from _metric(metric, name, "" if name == "majority_baseline" else side, kind)
        if primary := metrics.get(measures.primary):
            yield from _outcomes(primary, side)
    yield from _comparison(scored.comparison, measures.primary)
    for name, ours in scored.metrics.items():
        kind = "number" if name == "mean_score" and rule and (rule.high or 0) > 1 else "share"
        if name in scored.mean_changes:
            yield from _change(scored.mean_changes[name], name, kind, lower)
        # Over different rows, the difference of two averages is not the change.
        elif name in ("macro_f1", "exact_match") and name in theirs and not measures.unpaired:
            change = (ours.value or 0) - (theirs[name].value or 0)
            yield Fact(change, "rate" if is_percentage(ours) else kind, name, "change")
    if rule:
        values = (rule.low, rule.high, rule.pass_mark)
        yield from (Fact(value, "number", "scale") for value in values if value is not None)


def _metric(metric: Metric, topic: str, side: Side, kind: Kind | None = None) -> Iterator[Fact]:
    kind = kind or ("rate" if is_percentage(metric) else "share")
    bounds: tuple[tuple[Bound, float | None], ...] = (
        ("value", metric.value),
        ("low", metric.low),
        ("high", metric.high),
    )
    yield from (Fact(value, kind, topic, side, bound=bound) for bound, value in bounds if value is not None)
    if metric.count is not None:
        yield Fact(metric.count, "count", topic, side)
    yield Fact(metric.n, "count", "rows")


def _outcomes(rate: Metric, side: Side) -> Iterator[Fact]:
    yield from _part_of(rate.count or 0, rate.n, "passed", side)
    yield from _part_of(rate.n - (rate.count or 0), rate.n, "failed", side)


def _part_of(count: int, n: int, topic: str, side: Side = "") -> Iterator[Fact]:
    yield Fact(count, "count", topic, side)
    if n:
        yield Fact(count / n, "rate", topic, side)


def _counts(counts: Counts, side: Side) -> Iterator[Fact]:
    rows = counts.passed + counts.failed + counts.unscored
    yield Fact(rows, "count", "rows")
    yield from _part_of(counts.unscored, rows, "unscored", side)
    yield from _part_of(counts.empty, rows, "empty", side)


def _change(change: Change, topic: str, kind: Kind = "rate", lower: bool = False) -> Iterator[Fact]:
    bounds: tuple[tuple[Bound, float], ...] = (
        ("value", change.value),
        ("low", change.low),
        ("high", change.high),
    )
    return (Fact(value, kind, topic, "change", None, bound, lower) for bound, value in bounds)


def _comparison(found: Comparison | InputComparison | None, primary: str) -> Iterator[Fact]:
    if found is None or found.change is None or found.p_value is None:
        return
    yield from _change(found.change, primary)
    yield Fact(-found.change.value, "rate", "failed", "change", lower_is_better=True)
    yield Fact(found.p_value, "p", "p")
    counts = {"wins": found.wins, "regressions": found.regressions, "ties": found.ties}
    for topic, count in {**counts, "flips": found.wins + found.regressions}.items():
        yield from _part_of(count, found.paired, topic)
    yield Fact(abs(found.wins - found.regressions), "count", "net")
    yield Fact(found.paired, "count", "rows")
    if found.detectable_change is not None:
        yield Fact(found.detectable_change, "rate", "planning")
    if isinstance(found, Comparison):
        yield from _metric(found.candidate_rate, primary, "candidate")
        yield from _metric(found.baseline_rate, primary, "baseline")
        yield from _outcomes(found.baseline_rate, "baseline")
        kept = (found.candidate_rate.count or 0) - found.wins
        yield Fact(kept, "count", "passed in both arms")
        yield Fact(found.ties - kept, "count", "failed in both arms")
        yield Fact(found.flip_rate, "rate", "planning")
    if needed := found.rows_needed if isinstance(found, Comparison) else found.inputs_needed:
        yield Fact(needed, "count", "planning")


def _repeats(measures: Measures) -> Iterator[Fact]:
    if repeats := measures.by_input:
        yield from _metric(repeats.rate, measures.primary, "candidate")
        yield from _comparison(repeats.comparison, measures.primary)
        yield Fact(len(repeats.flaky), "count", "flaky")
        yield Fact(repeats.inputs, "count", "inputs")
        yield Fact(measures.metrics[measures.primary].n - repeats.inputs, "count", "repeats")
        if repeats.comparison and repeats.comparison.change:
            yield from _change(widest(repeats.comparison.change, repeats.comparison), measures.primary)
        if repeats.comparison:
            yield Fact(len(repeats.regressed), "count", "regressions")


def _agreement(measures: Measures) -> Iterator[Fact]:
    for name, kappa in kappas(measures).items():
        yield from _metric(kappa, name, "", "number")
    for agreed in filter(None, (measures.agreement.raters, measures.agreement.judge_human)):
        yield from _part_of(agreed.agree, agreed.n, "agreement")
        yield from _part_of(agreed.n - agreed.agree, agreed.n, "disagreement")
    if judge := measures.agreement.judge_human:
        yield from _part_of(judge.n, measures.run.rows, "labelled by the human")
        for topic, graded, overruled, rate in (
            ("sensitivity", "passed by the human", "failed by the judge alone", judge.sensitivity),
            ("specificity", "failed by the human", "passed by the judge alone", judge.specificity),
        ):
            yield from _metric(rate, topic, "")
            yield from _part_of(rate.n, judge.n, graded)
            yield Fact(rate.n - (rate.count or 0), "count", overruled)
            yield from _part_of(rate.n - (rate.count or 0), rate.n, "disagreement")


def _slice(part: Slice, measures: Measures) -> Iterator[Fact]:
    yield from _metric(part.rate, measures.primary, "candidate")
    yield from _outcomes(part.rate, "candidate")
    yield from _comparison(part.comparison, measures.primary)
    whole = measures.metrics[measures.primary]
    if whole.value is not None and part.rate.value is not None:
        yield Fact(part.rate.value - whole.value, "rate", measures.primary, "gap")
        yield Fact(part.rate.n / whole.n, "rate", "rows")
    for test in filter(None, (part.weakness_test, part.change_test)):
        yield from (Fact(value, "p", "p") for value in (test.adjusted_p_value, test.p_value))


def _label(label: ClassResult, measures: Measures) -> Iterator[Fact]:
    for topic, metric in (("recall", label.recall), ("precision", label.precision), ("f1", label.f1)):
        yield from _metric(metric, topic, "candidate")
    yield from _outcomes(label.recall, "candidate")
    yield Fact(label.support / measures.metrics[measures.primary].n, "rate", "rows")
    for pair in measures.confusions:
        if label.label in (pair.expected, pair.output):
            yield Fact(pair.count, "count", "failed", "candidate")
