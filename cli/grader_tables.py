"""The results of grading, disagreement and analysis, for the terminal."""

from collections.abc import Iterator, Sequence

from ..core.phrases import counted
from ..grading.results import Analysis, Disagreement, GraderResult, Grading, Validation
from ..reports.report import Report
from ..scoring.catalog import as_metric
from ..scoring.metrics import decimal, interval
from ..scoring.results import Metric
from .page import Page
from .summary import MOST_ROWS, print_summary

_VALIDATED = (
    "accuracy",
    "precision",
    "recall",
    "f1",
    "false_positive_rate",
    "false_negative_rate",
    "pearson",
    "spearman",
    "kappa",
)


def print_grading(grading: Grading) -> None:
    page = Page()
    print_summary(Report.of_grading(grading))
    page.section("Graders")
    rows = [
        (g.name, g.type, _figure(g.metrics["pass_rate"]), _figure(g.metrics["mean_score"]))
        for g in grading.graders
    ]
    page.table(("Grader", "Type", "Pass rate", "Mean score"), rows)
    page.lines(line for grader in grading.graders for line in _about(grader))
    failing = [
        (row.id, name, g.reason)
        for row in grading.rows
        for name, g in row.grades.items()
        if g.passed is False
    ]
    if failing:
        page.section("Why rows fail")
        page.table(("Row", "Grader", "Reason"), failing[:MOST_ROWS], len(failing), cell_length=300)


def print_disagreement(found: Disagreement) -> None:
    page, splits = Page(), [row for row in found.rows if row.kind]
    page.title(
        f"The rule and the judge disagree on {found.disagreements} of {counted(found.compared, 'row')}"
    )
    page.lines(
        [
            f"At a strictness of {found.strictness:g}, agreement is {_figure(found.agreement)}, and kappa "
            f"{_figure(as_metric(found.kappa_interval))}.",
            f"Only the rule passes {found.grader_hacked}, and only the judge passes {found.missed}.",
            *([found.human.message] if found.human else []),
        ]
    )
    page.lines(found.warnings, style="yellow")
    if splits:
        page.section("Where they split")
        rows = [(row.id, row.kind or "", row.output or "", row.reason) for row in splits[:MOST_ROWS]]
        page.table(("Row", "Kind", "Output", "Reason"), rows, len(splits), cell_length=300)
    page.notes(found.run.notes)


def print_analysis(found: Analysis) -> None:
    page = Page()
    for grader in found.graders:
        spread = grader.distribution
        page.section(grader.name)
        figures = {
            "mean": spread.mean,
            "median": spread.median,
            "standard deviation": spread.standard_deviation,
        }
        said = "".join(f", {name} {decimal(value)}" for name, value in figures.items() if value is not None)
        page.lines([f"{counted(spread.n, 'score')}{said}. It passes {_figure(grader.pass_rate)}."])
        page.lines(filter(None, [spread.warning]), style="yellow")
        if grader.validation and grader.validation.n:
            page.table(
                ("Against people", "Value", "95% interval", "Rows"), _validation_lines(grader.validation)
            )
    if len(found.ranking) > 1:
        page.section("Graders by agreement with people")
        ranked = [
            (
                str(g.rank),
                g.name,
                _figure(g.kappa),
                _figure(g.accuracy),
                "" if g.tied_with_best else "worse than the best",
            )
            for g in found.ranking
        ]
        page.table(("Rank", "Grader", "Kappa", "Accuracy", "Test"), ranked)
    if found.consistency:
        page.section("Consistency")
        pairs = [
            (
                c.first,
                c.second,
                *(m.display or "undefined" for m in (c.pearson, c.exact_agreement, c.verdict_agreement)),
            )
            for c in found.consistency
        ]
        page.table(("Column", "Against", "Pearson", "Same score", "Same verdict"), pairs)
    if found.pairwise:
        page.section(f"Ranking from {counted(found.pairwise.matches, 'match', 'matches')}")
        table = [
            (
                str(s.rank),
                s.name,
                f"{s.wins}-{s.losses}-{s.ties}",
                _figure(s.win_rate),
                decimal(s.strength, 2),
            )
            for s in found.pairwise.ranking
        ]
        page.table(("Rank", "System", "Won-lost-tied", "Win rate", "Strength"), table)
        page.lines(found.pairwise.warnings, style="yellow")
    page.notes(found.run.notes)


def _about(grader: GraderResult) -> Iterator[str]:
    if (found := grader.validation) and found.n:
        yield (
            f"{grader.name} agrees with people on {_figure(found.accuracy)}, with a kappa of "
            f"{_figure(found.kappa)}."
        )
    if (own := grader.calibration) and own.rows:
        apart = f" Apart from them, its kappa is {_figure(as_metric(own.held_out))}." if own.held_out else ""
        yield (
            f"{grader.name} gets {own.agreement.count} of its {own.agreement.n} calibration rows "
            f"right.{apart}"
        )
    if own and own.note:
        yield own.note
    if pairs := grader.pairwise:
        tally = (
            f"{counted(pairs.wins, 'win')}, {counted(pairs.losses, 'loss', 'losses')} and "
            f"{counted(pairs.ties, 'tie')}"
        )
        yield f"{grader.name}: {tally}. Its flip rate is {_figure(pairs.flip_rate)}."


def _validation_lines(found: Validation) -> list[Sequence[str]]:
    metrics: dict[str, Metric] = {name: getattr(found, name) for name in _VALIDATED}
    return [
        (name, m.display or "undefined", interval(m) or "", "" if m.count is None else f"{m.count} of {m.n}")
        for name, m in metrics.items()
    ]


def _figure(metric: Metric) -> str:
    return f"{metric.display} ({bounds})" if (bounds := interval(metric)) else metric.display or "undefined"
