"""A scoring for the terminal: the decision, the figures, the findings, and the regressed rows."""

from ..core.phrases import listed
from ..reports.report import Report
from ..reports.wording import (
    DECISIONS,
    METRIC_HEADER,
    REGRESSION_HEADER,
    claim_lines,
    metric_lines,
    reading_lines,
    regression_lines,
    run_line,
    slice_header,
    slice_lines,
)
from .page import COLOURS, Page

MOST_ROWS = 10


def print_summary(report: Report) -> None:
    scoring, page = report.scoring, Page()
    page.title(DECISIONS[scoring.gate.decision].upper(), COLOURS[scoring.gate.decision])
    page.lines(scoring.gate.reasons)
    page.section(run_line(scoring))
    page.table(METRIC_HEADER, list(metric_lines(scoring)))
    page.lines(reading_lines(scoring))
    page.lines(f"The bar {bar.message}" for bar in scoring.ship_bars)
    if scoring.claim:
        page.section("The claim")
        page.lines(claim_lines(scoring))
    if scoring.slices:
        page.section("Slices, the weakest first")
        page.table(slice_header(scoring), slice_lines(scoring, MOST_ROWS), len(scoring.slices))
    if scoring.findings:
        page.section("Findings")
    for finding in scoring.findings:
        page.lines(
            [f"{finding.id} {finding.code} ({finding.severity})"],
            style="red" if finding.severity == "high" else "yellow",
        )
        rows = f" Rows: {listed(finding.row_ids)}." if finding.row_ids else ""
        page.lines([finding.message + rows, f"Fix: {finding.fix}"], indent=4)
    if scoring.comparison and scoring.comparison.regressions:
        page.section("Regressions")
        page.table(REGRESSION_HEADER, regression_lines(report, MOST_ROWS), scoring.comparison.regressions)
    page.notes(scoring.run.notes)
