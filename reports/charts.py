"""The report's drawings, as numbers that a template can place: intervals, a matrix and histograms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..grading.analysis import histogram
from ..scoring.catalog import METRIC_NAMES, kappas, scored_parts
from ..scoring.results import Change, Metric, RowResult, ScoreRule, Scoring
from .wording import MetricLine, metric_line

MOST_LABELS, MOST_HISTOGRAMS = 12, 4


class Span(NamedTuple):
    """An interval and its value, in percent of the track's width."""

    low: float
    at: float
    high: float


class DrawnMetric(NamedTuple):
    line: MetricLine
    ours: Span | None
    theirs: Span | None
    bars: Sequence[float] = ()


class DrawnChange(NamedTuple):
    """Zero is in the middle, and `reach` is how many points lie on each side."""

    span: Span | None
    margin: float | None
    reach: str


class Matrix(NamedTuple):
    """A cell has its count, and its share of its row. What the `columns` leave out is in the last."""

    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[tuple[int, float]]]]
    left_out: int


class Histogram(NamedTuple):
    """A bar has its label, and a count and a height in percent for each arm."""

    name: str
    rule: str
    bars: Sequence[tuple[str, Sequence[tuple[int, float]]]]


def span(metric: Metric | Change | None, low: float = 0, high: float = 1) -> Span | None:
    if metric is None or metric.value is None:
        return None
    ends = (metric.value if end is None else end for end in (metric.low, metric.value, metric.high))
    return Span(*(round(100 * min(1, max(0, (end - low) / (high - low))), 2) for end in ends))


def drawn_metrics(scoring: Scoring) -> Iterator[DrawnMetric]:
    for prefix, scored in scored_parts(scoring):
        rule = getattr(scored, "scale", scoring.run.scale)
        changes = dict(scored.mean_changes)
        if scored.comparison and scored.comparison.change:
            changes[scoring.primary] = scored.comparison.change
        for name, metric in scored.metrics.items():
            if name != "worst_case_rate" or scoring.counts.unscored:
                theirs = scored.baseline.metrics.get(name) if scored.baseline else None
                theirs = None if name == "majority_baseline" else theirs
                ends = _ends(rule) if name == "mean_score" else (0, 1)
                title = f"{prefix[:-1]}: {METRIC_NAMES[name].lower()}" if prefix else METRIC_NAMES[name]
                marks = (bar.threshold for bar in scoring.ship_bars if bar.metric == prefix + name)
                bars = [round(100 * (mark - ends[0]) / (ends[1] - ends[0]), 2) for mark in marks]
                line = metric_line(title, metric, theirs, changes.get(name))
                yield DrawnMetric(line, span(metric, *ends), span(theirs, *ends), bars)
    for name, kappa in kappas(scoring).items():
        yield DrawnMetric(metric_line(METRIC_NAMES[name], kappa), span(kappa), None)


def drawn_change(scoring: Scoring) -> DrawnChange | None:
    change, margin = scoring.comparison and scoring.comparison.change, scoring.gate.margin
    if not change:
        return None
    widest = 100 * max(-change.low, change.high, margin.points / 100 if margin else 0)
    reach = next((step for step in (1, 2, 5, 10, 20, 30, 40, 50, 75) if step > widest), 100)
    place = round(50 - 50 * margin.points / reach, 2) if margin else None
    return DrawnChange(span(change, -reach / 100, reach / 100), place, str(reach))


def confusion_matrix(scoring: Scoring) -> Matrix | None:
    """Of the labels that are confused most, where there are too many to show."""
    if not scoring.classes:
        return None
    involved = Counter[str | None]()
    for pair in scoring.confusions:
        involved.update({pair.expected: pair.count, pair.output: pair.count})
    shown = sorted(scoring.classes, key=lambda label: -involved[label.label])[:MOST_LABELS]
    counts = {(pair.expected, pair.output): pair.count for pair in scoring.confusions}
    counts |= {(label.label, label.label): label.recall.count or 0 for label in shown}
    columns = [label.label for label in shown]
    cells = [[counts.get((label.label, output), 0) for output in columns] for label in shown]
    others = [label.support - sum(row) for label, row in zip(shown, cells, strict=True)]
    if any(others):
        columns, cells = [*columns, "(other)"], [[*row, n] for row, n in zip(cells, others, strict=True)]
    rows = [
        (label.label, [(count, round(count / label.support, 2)) for count in row])
        for label, row in zip(shown, cells, strict=True)
    ]
    return Matrix(columns, rows, len(scoring.classes) - len(shown))


def histograms(scoring: Scoring, rows: Sequence[RowResult]) -> Iterator[Histogram]:
    rules = {column.name: column.scale for column in scoring.scores}
    for name in list(rows[0].values)[:MOST_HISTOGRAMS]:
        by_arm = ([row.values for row in rows], [row.baseline_values or {} for row in rows])
        arms = [[value for row in arm if (value := row.get(name)) is not None] for arm in by_arm]
        if not arms[0]:
            continue
        low, high = _ends(rule := scoring.run.scale or rules.get(name))
        every = [*arms[0], *arms[1]]
        bins = [histogram(arm, min(low, *every), high, every) for arm in arms if arm]
        tallest = max(each.count for arm in bins for each in arm)
        bars = [
            (
                f"{group[0].low:g}{'+' * (group[0].high > group[0].low)}",
                [(each.count, round(100 * each.count / tallest, 1)) for each in group],
            )
            for group in zip(*bins, strict=True)
        ]
        side = "or less" if rule and rule.lower_is_better else "or more"
        passing = f"passes at {rule.pass_mark:g} {side}" if rule and rule.pass_mark is not None else ""
        yield Histogram(METRIC_NAMES.get(name, name).replace("MRR", "Reciprocal rank"), passing, bars)


def _ends(rule: ScoreRule | None) -> tuple[float, float]:
    return (rule.low, rule.high) if rule and rule.low is not None and rule.high is not None else (0, 1)
