"""A scoring for the terminal: the decision, the figures, the findings, and the regressed rows."""

import io
import sys
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from ..core.phrases import cut, listed
from ..reports.wording import (
    DECISIONS,
    METRIC_HEADER,
    REGRESSION_HEADER,
    claim_lines,
    filled_columns,
    metric_lines,
    reading_lines,
    regression_lines,
    run_line,
    slice_header,
    slice_lines,
)
from ..scoring.evaluate import Evaluation
from .printing import printable

MOST_ROWS, CELL_LENGTH = 10, 80
_COLOURS = {"ship": "green", "hold": "red", "fix_eval": "yellow", "undecided": "blue"}


class Page:
    """Rich with its markup off, because most of what is printed came from a file."""

    def __init__(self) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        self.console = Console(
            markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 110
        )

    def title(self, text: str, colour: str = "") -> None:
        self.console.print(printable(text), style=f"bold {colour}")

    def section(self, text: str) -> None:
        self.console.print()
        self.title(text)

    def lines(self, lines: Iterable[str], indent: int = 2, style: str = "") -> None:
        for line in lines:
            self.console.print(Padding(printable(line), (0, 0, 0, indent), expand=False), style=style)

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]], total: int = 0) -> None:
        header, *rows = filled_columns(header, rows)
        table = Table(box=None, padding=(0, 0, 0, 2), header_style="dim")
        for name in header:
            table.add_column(name, overflow="fold")
        for row in rows:
            table.add_row(*(printable(cut(cell, CELL_LENGTH)) for cell in row))
        self.console.print(table)
        if total > len(rows):
            self.lines([f"and {total - len(rows)} more"], style="dim")


def print_summary(evaluation: Evaluation) -> None:
    scoring, page = evaluation.scoring, Page()
    page.title(DECISIONS[scoring.gate.decision].upper(), _COLOURS[scoring.gate.decision])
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
        page.table(REGRESSION_HEADER, regression_lines(evaluation, MOST_ROWS), scoring.comparison.regressions)
    if scoring.run.notes:
        page.section("How the file was read")
        page.lines(scoring.run.notes, style="dim")
