"""A sheet that Evaldesk wrote, as the run that it was written from."""

from dataclasses import replace

from ..core.formulas import unguarded
from .table import Table

_OF_ROWS, _OF_CALLS = {"source_id", "baseline_result"}, {"trace_id", "metadata_notes"}
_UNJUDGED = {
    "id",
    "source_id",
    "result",
    "change",
    "slice",
    "input",
    "expected",
    "output",
    "baseline",
    "human",
}
_UNJUDGED |= {"exact_match", "token_f1", "rouge_l", "mrr", "recall_at_k", "ndcg_at_k"}
_RANKED = {"expected": "relevant", "output": "retrieved", "baseline": "baseline_retrieved"}


def as_it_was(table: Table) -> Table:
    """Any other is left as it is: there, a leading apostrophe may be the text's own."""
    names = table.columns.keys()
    if not (names >= _OF_ROWS or names >= _OF_CALLS or any(", passes at " in name for name in names)):
        return table
    columns = {name: list(map(unguarded, cells)) for name, cells in table.columns.items()}
    if names >= _OF_ROWS:
        idle = [] if any(columns["baseline_result"]) else ["baseline_result", "baseline"]
        # With no judge's scores, the results follow from the references, and are no scores themselves.
        if any(columns.get("expected", ())) and {n.removeprefix("baseline_") for n in names} <= _UNJUDGED:
            idle += ["result", "baseline_result"]
        else:
            idle += [name for name in ("output", "baseline") if not any(columns.get(name, ()))]
        columns = {name: cells for name, cells in columns.items() if name not in idle}
        if names >= {"mrr", "ndcg_at_k"}:
            columns = {_RANKED.get(name, name): cells for name, cells in columns.items()}
    return replace(table, columns=columns)
