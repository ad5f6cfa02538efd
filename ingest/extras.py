"""The columns without a role that a grader reads, such as a context or a list of keywords."""

from collections.abc import Collection

from ..core.run import Cells
from .columns import find_column
from .table import Table

_ALSO_CALLED = {
    "context": ("contexts", "retrieved_contexts", "retrieved_context", "retrieval_context", "source_text"),
    "keywords": ("keyword", "expected_keywords", "must_contain", "must_include"),
}


def extra_columns(
    wanted: Collection[str], ours: Table, theirs: Table | None
) -> tuple[dict[str, Cells], dict[str, Cells]]:
    """Those that each arm has. In the candidate's table, the baseline's own context is baseline_context."""
    return _found(wanted, ours), _found(wanted, theirs) if theirs else _found(wanted, ours, "baseline_")


def _found(wanted: Collection[str], table: Table, prefix: str = "") -> dict[str, Cells]:
    found = {}
    for name in wanted:
        spellings = (find_column(table, prefix + each) for each in (name, *_ALSO_CALLED.get(name, ())))
        if column := next(filter(None, spellings), None):
            found[name] = table.cells(column)
    return found
