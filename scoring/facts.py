"""The figures that a scoring gives, against which stated ones are held."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ..core.values import fold
from .catalog import kappas, scored_parts
from .figures import Figure
from .results import BarResult, Comparison, Counts, Measures, Metric
from .statistics import ALPHA

Kind = Literal["count", "share", "change", "number", "p"]

_ABOUT_FAILURES = re.compile(r"fail|error|miss|wrong|incorrect|disagree", re.IGNORECASE)
_ABOUT_INTERVALS = re.compile(
    r"interval|\bci\b|confiden|bound|between|range|\[|\bas (?:low|high|little|much|bad|good)\b|at (?:worst"
    r"|best)"
    r"|[\d%]\s*(?:[-\u2013]|to)\s*[-+\u2212]?\d",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Fact:
    """A `share` lies on 0-1 and may be written as a percentage; a `change` is a difference of two."""

    value: float
    kind: Kind

    @classmethod
    def as_written(cls, figure: Figure) -> tuple["Fact", ...]:
        """What a text that was sent lets a reply quote. A bare 40 in a row does not make "40%" true."""
        if figure.unit == "percent":
            return (cls(figure.value / 100, "share"),)
        if figure.unit == "points":
            return cls(figure.value / 100, "change"), cls(figure.value, "number")
        if not figure.places:
            return (cls(figure.value, "count"),)
        return (cls(figure.value, "share" if 0 <= figure.value <= 1 else "number"),)


def gives(facts: Iterable[Fact], figure: Figure) -> bool:
    return any(_is(fact, figure) for fact in facts)


def _is(fact: Fact, figure: Figure) -> bool:
    if figure.p_bound and fact.kind == "p":
        return fact.value <= figure.value if figure.p_bound == "<" else fact.value >= figure.value
    if figure.unit == "count":
        return fact.kind == "count" and fact.value == figure.value
    if figure.unit == "percent":
        return fact.kind in ("share", "change") and figure.rounds_from(100 * fact.value)
    if figure.unit == "points":
        scaled = 100 * fact.value if fact.kind == "change" else fact.value
        return fact.kind in ("change", "number") and figure.rounds_from(scaled)
    if fact.kind == "count":
        return fact.value == figure.value
    if fact.kind in ("share", "change") and figure.rounds_from(100 * fact.value):
        return True
    # A lone 0 or 1 is not a rounding of every fraction.
    return (
        figure.rounds_from(fact.value)
        if figure.places or abs(fact.value) >= 1
        else fact.value == figure.value
    )


def facts_for(
    text: str, measures: Measures, bars: Sequence[BarResult], parts: frozenset[str] = frozenset()
) -> list[Fact]:
    """What `text` may quote.

    A run has hundreds of figures, and nearly any percentage rounds from one. So a slice's or a label's
    figures count only if the text names it or it is among `parts`, and bounds only if it speaks of bounds.
    """
    gatherer = _Gatherer(bool(_ABOUT_INTERVALS.search(text)), bool(_ABOUT_FAILURES.search(text)))
    folded = _spaced(text)

    def named(name: str | None) -> bool:
        return name is not None and (name in parts or _spaced(name) in folded)

    facts = [*gatherer.whole_run(measures), *_bar_facts(bars, measures)]
    overall = measures.metrics[measures.primary].value
    for part in measures.slices:
        if named(part.name):
            facts += [*gatherer.metric(part.rate), *gatherer.comparison(part.comparison)]
            if overall is not None and part.rate.value is not None:
                facts.append(Fact(part.rate.value - overall, "change"))
    for label in measures.classes:
        if named(label.label):
            facts += [fact for m in (label.precision, label.recall, label.f1) for fact in gatherer.metric(m)]
            facts.append(Fact(label.support / measures.metrics[measures.primary].n, "share"))
    facts += [Fact(c.count, "count") for c in measures.confusions if named(c.expected) or named(c.output)]
    return facts + [Fact(label.count, "count") for label in measures.invented_labels if named(label.label)]


def _spaced(text: str) -> str:
    """Words with a space on each side, so that one is not found inside another."""
    words = re.findall(r"[^\W_]+(?:\.\d+)?", fold(text[:20_000]))
    return f" {' '.join(words) or text} "


def _bar_facts(bars: Sequence[BarResult], measures: Measures) -> Iterator[Fact]:
    for bar in bars:
        kind: Kind = "number" if bar.metric.endswith("mean_score") else "share"
        yield from (Fact(value, kind) for value in (bar.threshold, bar.worst_case) if value is not None)
        if bar.value is not None:
            yield Fact(bar.value - bar.threshold, "number" if kind == "number" else "change")
    if measures.run.k:
        yield Fact(measures.run.k, "count")


@dataclass(frozen=True)
class _Gatherer:
    bounds: bool
    failures: bool

    def whole_run(self, measures: Measures) -> Iterator[Fact]:
        lengths = (measures.slices, measures.classes, measures.invented_labels, measures.unpaired)
        yield from (Fact(len(items), "count") for items in lengths if items)
        if measures.invented_labels:
            yield Fact(sum(label.count for label in measures.invented_labels), "count")
        yield from self.counts(measures.counts)
        yield from self.comparison(measures.comparison)
        if measures.baseline:
            yield from self.counts(measures.baseline.counts)
        for _, scored in scored_parts(measures):
            theirs = scored.baseline.metrics if scored.baseline else {}
            for name, metric in scored.metrics.items():
                yield from self.pair(name, metric, theirs.get(name), bool(measures.unpaired))
        for column in measures.scores:
            yield from self.comparison(column.comparison)
            rule = column.scale
            yield from (
                Fact(value, "number") for value in (rule.low, rule.high, rule.pass_mark) if value is not None
            )
        for kappa in kappas(measures).values():
            yield from self.metric(kappa, "number")
        for agreed in (measures.agreement.raters, measures.agreement.judge_human):
            if agreed and agreed.n:
                yield from self.part_of(agreed.agree, agreed.n)

    def pair(self, name: str, ours: Metric, theirs: Metric | None, unpaired: bool) -> Iterator[Fact]:
        on_scale = name == "mean_score" and max(ours.high or 0, (theirs and theirs.high) or 0) > 1
        for metric in filter(None, (ours, theirs)):
            yield from self.metric(metric, "number" if on_scale else "share")
        # Over different rows, the difference of two averages is not the change.
        if theirs and ours.value is not None and theirs.value is not None and not unpaired:
            yield Fact(ours.value - theirs.value, "number" if on_scale else "change")

    def metric(self, metric: Metric, kind: Kind = "share") -> Iterator[Fact]:
        yield Fact(metric.n, "count")
        if metric.count is not None and metric.n:
            yield from self.part_of(metric.count, metric.n)
        values = (metric.value, metric.low, metric.high) if self.bounds else (metric.value,)
        yield from (Fact(value, kind) for value in values if value is not None)

    def part_of(self, count: int, n: int) -> Iterator[Fact]:
        yield from (Fact(count, "count"), Fact(count / n, "share"))
        if self.failures:
            yield from (Fact(n - count, "count"), Fact(1 - count / n, "share"))

    def counts(self, counts: Counts) -> Iterator[Fact]:
        rows = counts.passed + counts.failed + counts.unscored
        yield from (Fact(count, "count") for count in (rows, *vars(counts).values()))
        yield from (Fact(count / rows, "share") for count in (counts.unscored, counts.empty) if count)

    def comparison(self, comparison: Comparison | None) -> Iterator[Fact]:
        if comparison is None:
            return
        flips = comparison.wins + comparison.regressions
        net = abs(comparison.wins - comparison.regressions)
        counts = (comparison.paired, comparison.wins, comparison.regressions, comparison.ties, flips, net)
        yield from (Fact(count, "count") for count in counts)
        yield from self.metric(comparison.candidate_rate)
        yield from self.metric(comparison.baseline_rate)
        if (change := comparison.change) and comparison.p_value is not None:
            values = (change.value, change.low, change.high) if self.bounds else (change.value,)
            yield from (Fact(value, "change") for value in values)
            yield Fact(comparison.p_value, "p")


# The test's level, as in "not significant at 0.05".
LEVEL = Fact(ALPHA, "number")
