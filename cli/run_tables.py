"""Stored runs and tunings, for the terminal."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..core import jsontext
from ..core.phrases import counted, cut
from ..grading.results import Grading
from ..metering.ledger import dollars
from ..workbench.runner.export import expense_lines, report_of
from ..workbench.runner.outcome import Execution, Outcome, RunEntry
from .grader_tables import print_grading
from .page import Page
from .summary import print_summary

if TYPE_CHECKING:
    from ..workbench.tuning.tune import Tuning


def print_outcome(outcome: Outcome) -> None:
    if isinstance(outcome.scored, Grading):
        print_grading(outcome.scored)
    else:
        print_summary(report_of(outcome))
    page, run = Page(), outcome.scoring.execution
    page.section(f"{run.name}: {run.id}, {run.status}")
    page.lines(_about(run))


def print_entries(entries: Sequence[RunEntry]) -> None:
    if not entries:
        return Page().lines(["There are no runs. Make one with: evaldesk run eval.toml"], indent=0)
    rows = [
        (
            e.id,
            e.name,
            e.created_at[:16].replace("T", " "),
            e.status,
            f"{e.answered} of {e.steps}",
            str(e.errors or ""),
            dollars(e.cost_micro_usd),
        )
        for e in entries
    ]
    return Page().table(("Run", "Name", "Started, UTC", "Status", "Answered", "Errors", "Cost"), rows)


def print_tuning(found: "Tuning") -> None:
    page = Page()
    page.title(
        "GAIN SHOWN" if found.gain_shown else "NO GAIN SHOWN", "green" if found.gain_shown else "yellow"
    )
    page.lines([found.message])
    page.section(f"On the {counted(found.tuning_examples, 'tuning example')}, the starting prompt first")
    page.table(("Run", "Rate", "Prompt"), [(c.run, c.rate.display or "", c.prompt) for c in found.candidates])
    if found.best_prompt != found.candidates[0].prompt:
        page.section("The best prompt")
        page.lines(found.best_prompt.splitlines())
    if found.held_out:
        page.section(f"The test: evaldesk runs show {found.held_out.execution.id}")


def _about(run: Execution) -> Iterator[str]:
    reused = f", {run.reused} of them reused" if run.reused else ""
    against = f" The baseline is {run.baseline_run}." if run.baseline_run else ""
    yield f"{run.answered} of {run.steps} are answered{reused}.{against}"
    if run.problem:
        yield f"It stopped: {run.problem}"
    for error, count in run.common_errors.items():
        yield f"{counted(count, 'error')}, counted as misses: {cut(error, 300)}"
    if run.status in ("incomplete", "stopped"):
        yield "Run the same command to try what is missing again."
    if run.cut_or_refused:
        yield f"The model cut off or refused {counted(run.cut_or_refused, 'answer')}."
    yield from expense_lines(run)
    if run.metrics:
        yield (
            "The actor's metrics, as means: "
            f"{', '.join(f'{name} {mean:.4g}' for name, mean in run.metrics.items())}."
        )
    if run.aggregate is not None:
        yield f"Its aggregate: {cut(jsontext.dump(run.aggregate).decode(), 1000)}"
