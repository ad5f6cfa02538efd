"""A stored run as JSON lines: its rows, which are a run in their own right, and its traces."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...core.phrases import counted
from ...grading.results import Grading
from ...metering.ledger import dollars
from ...reports.formats import FORMATS, write_grading
from ...reports.report import Report
from ...reports.sheets import graded_columns
from ..store.database import Store
from ..store.datasets import read_examples
from ..store.runs import StoredRun, baseline_file
from ..store.steps import Steps
from .outcome import Execution, Outcome
from .rows import NOT_RUN


def report_of(outcome: Outcome) -> Report:
    scored = outcome.scored
    report = Report.of_grading(scored) if isinstance(scored, Grading) else Report.of(scored)
    return replace(report, expense=" ".join(expense_lines(outcome.scoring.execution)))


def expense_lines(run: Execution) -> Iterator[str]:
    if run.model_calls:
        grading = f", {dollars(run.grading_cost_micro_usd)} of it for grading" * bool(
            run.grading_cost_micro_usd
        )
        calls = f"{counted(run.model_calls, 'model call')} with {run.input_tokens:,} tokens in"
        yield f"Cost: {dollars(run.cost_micro_usd)}{grading}, for {calls} and {run.output_tokens:,} out."
    if run.latency:
        yield f"Latency: median {run.latency.p50_ms:,.0f} ms, p95 {run.latency.p95_ms:,.0f} ms."


def write_outcome(outcome: Outcome, name: str) -> str | bytes:
    if isinstance(outcome.scored, Grading) and name in ("json", "csv"):
        return write_grading(outcome.scored, name)
    return FORMATS[name].write(report_of(outcome))


def exported_rows(store: Store, run: StoredRun, outcome: Outcome | None) -> Iterator[dict[str, Any]]:
    """Other columns, metrics and metadata stand under `notes`, where none is taken for a role."""
    examples, results, repeats = (
        read_examples(store, run.dataset),
        Steps(store, run).results(),
        run.definition.repeats,
    )
    own_baseline = not run.definition.baseline_run and baseline_file(store, run) is None
    graded = graded_columns(outcome.scored) if outcome and isinstance(outcome.scored, Grading) else {}
    grades = {
        name: cells
        for name, cells in graded.items()
        if name.endswith((")", " reason")) and (own_baseline or not name.startswith("baseline_"))
    }
    for number in range(run.size):
        example, result = examples[number // repeats], results.get(number, NOT_RUN)
        cells = {role: getattr(example, role) for role in ("id", "input", "expected", "relevant", "slice")}
        ranked = example.relevant and not grades
        cells |= {"retrieved" if ranked else "output": result.output}
        cells |= {"baseline_retrieved" if ranked else "baseline": example.baseline if own_baseline else None}
        yield {
            **{name: cell for name, cell in cells.items() if cell is not None or name == "output"},
            **({"error": result.error} if result.error else {}),
            **({"score": result.metrics["score"]} if "score" in result.metrics and not grades else {}),
            **{name: column[number] for name, column in grades.items()},
            "repeat": number % repeats + 1,
            "latency_ms": result.latency_ms,
            "notes": {"example": example.fields, "metrics": result.metrics, "metadata": result.metadata},
        }


def exported_traces(store: Store, run: StoredRun) -> Iterator[dict[str, Any]]:
    for phase, number, trace in Steps(store, run).traces():
        yield {"row": f"R{number + 1}" if phase == "answer" else None, **trace}
