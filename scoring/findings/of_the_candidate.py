"""Findings on how the candidate did."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from ...core.phrases import counted, cut, listed, quoted
from ...core.run import row_id
from ..catalog import scored_parts
from ..metrics import change_interval, p_value, points_interval
from ..planning import what_it_can_show
from ..results import (
    ScoreResult,
    SliceTest,
)
from .evidence import Evidence, Found, exact

# Exact: in floats, 0.9 - 0.8 falls short of 0.1.
SLICE_GAP = Fraction(10, 100)


def claim_unsupported(evidence: Evidence) -> Iterator[Found]:
    if evidence.claim and evidence.claim.problems:
        measures = evidence.measures
        yield Found(
            "high",
            f"The rows do not support the claim: {'; '.join(evidence.claim.problems[:5])}.",
            f"Quote what was measured: {measures.primary} is "
            f"{measures.metrics[measures.primary].display or 'unknown'}.",
        )


def ship_bar_missed(evidence: Evidence) -> Iterator[Found]:
    if missed := [bar.message for bar in evidence.bars if not bar.cleared]:
        fix = "Work through the failing rows, starting with the most common kind, and run the eval again."
        yield Found("high", " ".join(f"The bar {message}" for message in missed), fix)


def regressions(evidence: Evidence) -> Iterator[Found]:
    comparison = evidence.measures.comparison
    if comparison and comparison.regressions:
        yield Found(
            "medium" if evidence.margin else "high",
            f"{counted(comparison.regressions, 'row')} passed in the baseline and now "
            f"{'fails' if comparison.regressions == 1 else 'fail'}; {comparison.wins} went the other way.",
            "Read each beside its baseline output. Fix the candidate, or the reference where that is wrong.",
            comparison.regression_ids,
        )


def outside_margin(evidence: Evidence) -> Iterator[Found]:
    margin = evidence.margin
    if margin and margin.outcome != "within":
        more = "Add cases. Running the same ones again until they ship voids the gate's error rate."
        yield Found("high", margin.message, "Fix the regressions." if margin.outcome == "worse" else more)


def metric_regressed(evidence: Evidence) -> Iterator[Found]:
    measures = evidence.measures
    margin = evidence.margin.points / 100 if evidence.margin else 0
    fallen = []
    for prefix, scored in scored_parts(measures):
        rule = scored.scale if isinstance(scored, ScoreResult) else measures.run.scale
        width = rule.high - rule.low if rule and rule.high is not None and rule.low is not None else 1
        for name, change in scored.mean_changes.items():
            if (-change.low if rule and rule.lower_is_better else change.high) < -margin * width:
                fallen.append((prefix + name, change))
        if prefix and scored.comparison and (rate := scored.comparison.change) and rate.high < -margin:
            fallen.append((f"{prefix}pass_rate", rate))
    if fallen:
        parts = [f"{cut(name, 80)} by {c.display} (95% interval {change_interval(c)})" for name, c in fallen]
        yield Found(
            "high",
            f"Worse than the baseline, whether or not a row flipped: {listed(parts, 5)}.",
            "Compare the rows' own values in the csv export: rows can get worse and still pass.",
        )


def empty_outputs(evidence: Evidence) -> Iterator[Found]:
    measured = evidence.measured
    ours, theirs = len(measured.candidate.empty), len(measured.baseline.empty) if measured.baseline else 0
    parts = [
        f"{counted(n, 'row')} of the {arm}" for arm, n in (("candidate", ours), ("baseline", theirs)) if n
    ]
    if parts:
        judged = ", unless the judge scored it" if measured.run.type == "judge" else ""
        yield Found(
            "medium",
            f"There is no answer, or only an error, in {' and '.join(parts)}. Each is a miss{judged}.",
            "Find out why the calls failed. If the cause lies outside the feature, run those rows again.",
            map(row_id, measured.candidate.empty),
        )


def inconclusive_change(evidence: Evidence) -> Iterator[Found]:
    comparison = evidence.measures.comparison
    if comparison and (change := comparison.change) and change.low <= 0 <= change.high:
        yield Found(
            "medium",
            f"The change of {change.display} could be noise: its 95% interval, "
            f"{points_interval(change.low, change.high)}, includes zero "
            f"({p_value(comparison.p_value or 1)}).",
            f"Do not report it as a gain or a loss. {what_it_can_show(comparison)}",
        )


def ship_bar_fragile(evidence: Evidence) -> Iterator[Found]:
    if fragile := [bar.message for bar in evidence.bars if bar.fragile]:
        fix = "Score more rows before relying on it: another sample could miss the bar."
        yield Found("medium", " ".join(f"The bar {message}" for message in fragile), fix)


def weak_slice(evidence: Evidence) -> Iterator[Found]:
    measures = evidence.measures
    whole = measures.metrics[measures.primary]
    top, bottom = (exact(whole) - SLICE_GAP).as_integer_ratio() if whole.n else (0, 1)
    weak = [
        part
        for part in measures.slices
        if part.rate.n and (part.rate.count or 0) * bottom <= top * part.rate.n
    ]
    weak.sort(key=lambda part: (part.rate.high, part.name))
    if weak:
        parts = [
            f"{quoted(part.name)} at {part.rate.display} ({part.rate.count} of {part.rate.n}"
            f"{_tested(part.weakness_test)})"
            for part in weak
        ]
        names, measured = {part.name for part in weak}, evidence.measured
        rows = zip(measured.run.candidate.slices or (), measured.candidate.passed, strict=True)
        yield Found(
            "medium",
            f"{counted(len(weak), 'slice is', 'slices are')} 10 points or more below the whole run's "
            f"{whole.display}: {listed(parts, 5)}.",
            f"Read the failing rows there.{_unconfirmed(part.weakness_test for part in weak)}",
            [row_id(row) for row, (name, passed) in enumerate(rows) if name in names and passed is False],
        )


def slice_regressed(evidence: Evidence) -> Iterator[Found]:
    fallen = [
        (part, paired, paired.change)
        for part in evidence.measures.slices
        if (paired := part.comparison)
        and paired.change
        and Fraction(paired.regressions - paired.wins, paired.paired) >= SLICE_GAP
    ]
    fallen.sort(key=lambda item: (item[2].high, item[0].name))
    if fallen:
        parts = [
            (
                f"{quoted(part.name)} {change.display} "
                f"({counted(paired.paired, 'row')}{_tested(part.change_test)})"
            )
            for part, paired, change in fallen
        ]
        yield Found(
            "medium",
            f"{counted(len(fallen), 'slice is', 'slices are')} 10 points or more below the baseline: "
            f"{listed(parts, 5)}.",
            "Look for what the change does differently on these inputs."
            + _unconfirmed(part.change_test for part, _, _ in fallen),
            [row for _, paired, _ in fallen for row in paired.regression_ids],
        )


def _tested(test: SliceTest | None) -> str:
    if test is None:
        return ""
    return f"; {'' if test.confirmed else 'not '}confirmed, adjusted {p_value(test.adjusted_p_value)}"


def _unconfirmed(tests: Iterable[SliceTest | None]) -> str:
    advice = " Not confirmed does not mean fine: the slice has too few rows to tell, so add some."
    return advice if any(test and not test.confirmed for test in tests) else ""
