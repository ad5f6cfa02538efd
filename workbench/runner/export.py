"""A stored run as JSON lines: its rows, which are a run in their own right, and its traces."""

from collections.abc import Iterator
from typing import Any

from ...grading.results import Grading
from ...reports.formats import FORMATS, write_grading
from ...reports.report import Report
from ...reports.sheets import graded_columns
from ..store.database import Store
from ..store.datasets import read_examples
from ..store.runs import StoredRun
from ..store.steps import Steps
from .outcome import Outcome
from .rows import NOT_RUN


def report_of(outcome: Outcome) -> Report:
    scored = outcome.scored
    return Report.of_grading(scored) if isinstance(scored, Grading) else Report.of(scored)


def write_outcome(outcome: Outcome, name: str) -> str | bytes:
    scored = outcome.scored
    return (
        write_grading(scored, name) if isinstance(scored, Grading) else FORMATS[name].write(Report.of(scored))
    )


def exported_rows(store: Store, run: StoredRun, outcome: Outcome | None) -> Iterator[dict[str, Any]]:
    """The actor's metrics and metadata stand under `notes`, where none is taken for a role."""
    examples, results, repeats = (
        read_examples(store, run.dataset),
        Steps(store, run).results(),
        run.definition.repeats,
    )
    graded = graded_columns(outcome.scored) if outcome and isinstance(outcome.scored, Grading) else {}
    grades = {
        name: cells
        for name, cells in graded.items()
        if name.endswith((")", " reason")) and not name.startswith("baseline_")
    }
    for number in range(run.size):
        example, result = examples[number // repeats], results.get(number, NOT_RUN)
        cells = {role: getattr(example, role) for role in ("id", "input", "expected", "relevant", "slice")}
        cells |= {"retrieved" if example.relevant and not grades else "output": result.output}
        yield {
            **{name: cell for name, cell in cells.items() if cell is not None or name == "output"},
            **({"error": result.error} if result.error else {}),
            **({"score": result.metrics["score"]} if "score" in result.metrics and not grades else {}),
            **{name: column[number] for name, column in grades.items()},
            "repeat": number % repeats + 1,
            "latency_ms": result.latency_ms,
            "notes": {"metrics": result.metrics, "metadata": result.metadata},
        }


def exported_traces(store: Store, run: StoredRun) -> Iterator[dict[str, Any]]:
    for phase, number, trace in Steps(store, run).traces():
        yield {"row": f"R{number + 1}" if phase == "answer" else None, **trace}
