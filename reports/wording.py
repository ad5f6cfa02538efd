"""What every report says in the same words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.phrases import counted
from ..core.run import row_index
from ..scoring.catalog import kappas, scored_parts, weakest_first
from ..scoring.evaluate import Evaluation
from ..scoring.metrics import interval, p_value, points_interval
from ..scoring.results import Comparison, Decision, Metric, RowResult, Scoring

DECISIONS: dict[Decision, str] = {
    "ship": "Ship",
    "hold": "Hold",
    "fix_eval": "Fix the eval first",
    "undecided": "Undecided",
}
METRIC_HEADER = ("Metric", "Value", "95% interval", "Rows", "Baseline")
REGRESSION_HEADER = ("Row", "Its id", "Input", "Expected", "Baseline", "Candidate")


class MetricLine(NamedTuple):
    name: str
    value: str
    interval: str
    rows: str
    baseline: str


def run_line(scoring: Scoring) -> str:
    counts = scoring.counts
    empty = f" ({counts.empty} with no answer)" if counts.empty else ""
    return (
        f"{counted(scoring.run.rows, 'row')}, {scoring.run.type}: {counts.passed} passed, "
        f"{counts.failed} failed, {counts.unscored} unscored{empty}."
    )


def comparison_line(comparison: Comparison) -> str:
    change = comparison.change
    if change is None or comparison.p_value is None:
        return "No row has a result in both arms, so nothing was compared."
    reading = (
        "Significant"
        if comparison.significant
        else "Borderline, not significant"
        if comparison.borderline
        else "Not significant"
    )
    return (
        f"{change.display} against the baseline (95% interval {points_interval(change.low, change.high)}): "
        f"{counted(comparison.wins, 'win')} and {counted(comparison.regressions, 'regression')} in "
        f"{counted(comparison.paired, 'paired row')}. {reading} ({p_value(comparison.p_value)})."
    )


def metric_lines(scoring: Scoring) -> Iterator[MetricLine]:
    for prefix, scored in scored_parts(scoring):
        theirs = scored.baseline.metrics if scored.baseline else {}
        for name, metric in scored.metrics.items():
            # With every row scored, the worst case only repeats the primary metric.
            if name != "worst_case_rate" or scoring.counts.unscored:
                yield metric_line(prefix + name, metric, theirs.get(name))
    yield from (metric_line(name, kappa) for name, kappa in kappas(scoring).items())


def metric_line(name: str, metric: Metric, baseline: Metric | None = None) -> MetricLine:
    rows = str(metric.n) if metric.count is None else f"{metric.count} of {metric.n}"
    return MetricLine(
        name,
        metric.display or "undefined",
        interval(metric) or "",
        rows,
        (baseline and baseline.display) or "",
    )


def slice_header(scoring: Scoring) -> Sequence[str]:
    return ("Slice", scoring.primary, "95% interval", "Rows", "Change")


def slice_lines(scoring: Scoring, most: int) -> list[Sequence[str]]:
    lines: list[Sequence[str]] = []
    for part in weakest_first(scoring.slices)[:most]:
        change = part.comparison and part.comparison.change
        lines.append((*metric_line(part.name, part.rate)[:4], change.display if change else ""))
    return lines


def regression_lines(evaluation: Evaluation, most: int) -> list[Sequence[str]]:
    comparison = evaluation.scoring.comparison
    rows = (
        [evaluation.row(row_index(name)) for name in comparison.regression_ids[:most]] if comparison else []
    )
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
