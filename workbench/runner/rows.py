"""A stored run as the rows that the one scorer reads."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...core.options import Options
from ...core.run import ROLES
from ...ingest.table import as_text
from ..store.database import Store
from ..store.datasets import Example, read_examples
from ..store.runs import StoredRun
from ..store.steps import Result, Steps
from .dataset import DATASET_ROLES

Row = dict[str, Any]

NOT_RUN = Result(error="The run stopped before this example.")


def stored_rows(store: Store, run: StoredRun) -> list[Row]:
    """In the dataset's order, whichever step finished first. An example that was not run is a miss."""
    results, repeats = Steps(store, run).results(), run.definition.repeats
    examples = read_examples(store, run.dataset)
    return [as_row(examples[number // repeats], results.get(number, NOT_RUN)) for number in range(run.size)]


def as_row(example: Example, result: Result) -> Row:
    """Graders can read the dataset's other columns, and what the actor gave beside its output."""
    more = {**example.fields, **result.metadata, **result.metrics}
    return {
        **{role: getattr(example, role) for role in DATASET_ROLES},
        "output": as_text(result.output),
        "error": result.error,
        **{name: as_text(value) for name, value in more.items() if name not in ROLES},
        **{name: result.metrics[name] for name in result.metrics.keys() & {"score"}},
    }


def as_table(rows: Sequence[Row]) -> list[Row]:
    """Without the roles that no row fills."""
    empty = [role for role in (*DATASET_ROLES, "error") if not any(row[role] for row in rows)]
    return [{name: value for name, value in row.items() if name not in empty} for row in rows]


def pinned(options: Options, row: Mapping[str, Any], scores: Sequence[str]) -> Options:
    """Nothing is guessed: the columns of `row` have the roles of their names, and no other has any."""
    columns: dict[str, tuple[str, ...]] = {role: (role,) if role in row else () for role in ROLES}
    columns["score"] = () if options.graders else tuple(scores)
    if "relevant" in row and not options.graders and options.run_type in (None, "retrieval"):
        columns |= {
            "retrieved": ("output",),
            "baseline_retrieved": columns["baseline"],
            "output": (),
            "baseline": (),
        }
    return replace(options, columns=columns, candidate_arm=None, baseline_arm=None)
