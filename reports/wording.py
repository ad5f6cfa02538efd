"""What every report says in the same words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.phrases import counted
from ..core.run import row_index
from ..scoring.catalog import kappas, scored_parts, weakest_first
from ..scoring.metrics import change_interval, interval, p_value, points_interval
from ..scoring.planning import what_it_can_show
from ..scoring.results import (
    ByInput,
    Change,
    Comparison,
    Decision,
    JudgeAgreement,
    Metric,
    RowResult,
    Scoring,
)
from .report import Report

DECISIONS: dict[Decision, str] = {
    "ship": "Ship",
    "hold": "Hold",
    "fix_eval": "Fix the eval first",
    "undecided": "Undecided",
}
METRIC_HEADER = ("Metric", "Value", "95% interval", "Rows", "Baseline", "Change")
REGRESSION_HEADER = ("Row", "Its id", "Input", "Expected", "Baseline", "Candidate")


class MetricLine(NamedTuple):
    name: str
    value: str
    interval: str
    rows: str
    baseline: str
    change: str


def title(report: Report) -> str:
    gate, said = report.scoring.gate.decision, (report.verdict or {}).get("verdict")
    return DECISIONS[gate] + (f", but the model says: {DECISIONS[said]}" if said and said != gate else "")


def run_line(scoring: Scoring) -> str:
    counts = scoring.counts
    empty = f" ({counts.empty} with no answer)" if counts.empty else ""
    return (
        f"{counted(scoring.run.rows, 'row')}, {scoring.run.type}: {counts.passed} passed, "
        f"{counts.failed} failed, {counts.unscored} unscored{empty}."
    )


def reading_lines(scoring: Scoring) -> Iterator[str]:
    """What the figures mean: the change, what the eval can show, the repeats, and the judge."""
    if scoring.comparison:
        yield ("By row: " if scoring.by_input else "") + _comparison_line(scoring.comparison)
        if scoring.comparison.paired and not scoring.comparison.significant and not scoring.by_input:
            yield what_it_can_show(scoring.comparison)
    if scoring.by_input:
        yield _repeats_line(scoring.by_input)
    if (judge := scoring.agreement.judge_human) and judge.n:
        yield _judge_line(judge, "The match rule" if scoring.run.type == "text" else "The judge")


def claim_lines(scoring: Scoring) -> Iterator[str]:
    for said in scoring.claim.statements if scoring.claim else ():
        actual = f" ({said.actual})" if said.actual else ""
        yield f"{'True' if said.supported else 'Not supported'}: {said.text}{actual}"
    if scoring.claim and not scoring.claim.statements:
        yield "The claim states no figure, direction or significance that can be checked."


def _repeats_line(repeats: ByInput) -> str:
    line = (
        f"Inputs repeat. With each of {counted(repeats.inputs, 'input')} counted once, the rate is "
        f"{repeats.rate.display} (95% interval {interval(repeats.rate)})"
    )
    if found := repeats.comparison:
        line += (
            f", and the change {found.change.display} ({change_interval(found.change)}), which is "
            f"{'' if found.significant else 'not '}significant ({p_value(found.p_value)}). "
            f"{counted(len(repeats.regressed), 'input')} regressed in every repeat"
        )
    return f"{line}; {counted(len(repeats.flaky), 'input is', 'inputs are')} flaky."


def _judge_line(judge: JudgeAgreement, name: str) -> str:
    leaning = "" if judge.leaning == "neither" else f". Over the whole run it leans {judge.leaning}"
    return (
        f"{name} passes {len(judge.lenient_ids)} of the {counted(judge.specificity.n, 'row')} that people "
        "fail, "
        f"and fails {len(judge.harsh_ids)} of the {judge.sensitivity.n} that they pass{leaning}."
    )


def _comparison_line(comparison: Comparison) -> str:
    change = comparison.change
    if change is None or comparison.p_value is None:
        return "No row has a result in both arms, so nothing was compared."
    doubt = "Borderline, not significant" if comparison.borderline else "Not significant"
    reading = "Significant" if comparison.significant else doubt
    return (
        f"{change.display} against the baseline (95% interval {points_interval(change.low, change.high)}): "
        f"{counted(comparison.wins, 'win')} and {counted(comparison.regressions, 'regression')} in "
        f"{counted(comparison.paired, 'paired row')}. {reading} ({p_value(comparison.p_value)})."
    )


def metric_lines(scoring: Scoring) -> Iterator[MetricLine]:
    for prefix, scored in scored_parts(scoring):
        theirs = scored.baseline.metrics if scored.baseline else {}
        changes = dict(scored.mean_changes)
        if scored.comparison and scored.comparison.change:
            changes[scoring.primary] = scored.comparison.change
        for name, metric in scored.metrics.items():
            # With every row scored, the worst case only repeats the primary metric.
            if name != "worst_case_rate" or scoring.counts.unscored:
                yield metric_line(prefix + name, metric, theirs.get(name), changes.get(name))
    yield from (metric_line(name, kappa) for name, kappa in kappas(scoring).items())


def metric_line(
    name: str, metric: Metric, baseline: Metric | None = None, change: Change | None = None
) -> MetricLine:
    rows = str(metric.n) if metric.count is None else f"{metric.count} of {metric.n}"
    return MetricLine(
        name,
        metric.display or "undefined",
        interval(metric) or "",
        rows,
        (baseline and baseline.display) or "",
        f"{change.display} ({change_interval(change).removesuffix(' points')})" if change else "",
    )


def slice_header(scoring: Scoring) -> Sequence[str]:
    return ("Slice", scoring.primary, "95% interval", "Rows", "Change", "Confirmed")


def slice_lines(scoring: Scoring, most: int) -> list[Sequence[str]]:
    lines: list[Sequence[str]] = []
    for part in weakest_first(scoring.slices)[:most]:
        change = part.comparison and part.comparison.change
        moved = "better" if change and change.value > 0 else "worse"
        tests = (("weak", part.weakness_test), (moved, part.change_test))
        confirmed = [word for word, test in tests if test and test.confirmed]
        lines.append(
            (*metric_line(part.name, part.rate)[:4], change.display if change else "", ", ".join(confirmed))
        )
    return lines


def regression_lines(report: Report, most: int) -> list[Sequence[str]]:
    comparison = report.scoring.comparison
    rows = [report.row(row_index(name)) for name in comparison.regression_ids[:most]] if comparison else []
    return [
        (
            row.id,
            row.source_id or "",
            row.input or "",
            cell_text(row.expected),
            outcome(row, baseline=True),
            outcome(row),
        )
        for row in rows
    ]


def filled_columns(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """The header and the rows, without the columns that are empty throughout."""
    kept = [at for at in range(len(header)) if any(row[at] for row in rows)]
    return [[line[at] for at in kept] for line in (header, *rows)]


def cell_text(cell: str | tuple[str, ...] | None) -> str:
    return cell if isinstance(cell, str) else "; ".join(cell or ())


def outcome(row: RowResult, *, baseline: bool = False) -> str:
    """What an arm gave on the row: its output, and its scores where a judge gave any."""
    values = (row.baseline_values if baseline else row.values) or {}
    scores = [f"{name} {value:g}" for name, value in values.items() if value is not None]
    text = cell_text(row.baseline if baseline else row.output)
    return text or ", ".join(scores) or ("(no answer)" if row.empty and not baseline else "")
