"""Runs as a caller pages through them."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..store.database import Store
from ..store.runs import find_runs, get_run
from ..store.tables import runs
from .outcome import RunEntry, RunScoring, entry_of


@dataclass(frozen=True)
class RunPage:
    """The newest first. `next_cursor` fetches the next page."""

    data: Sequence[RunEntry]
    has_more: bool
    next_cursor: str | None


@dataclass(frozen=True)
class RunView(RunEntry):
    """`scoring` is null while it is running."""

    scoring: RunScoring | None


def page_of_runs(store: Store, project: str, limit: int, cursor: str | None) -> RunPage:
    before = (runs.c.created_at < get_run(store, project, cursor).created_at,) if cursor else ()
    found = find_runs(store, project, *before, limit=limit + 1)
    more = len(found) > limit
    return RunPage([entry_of(store, run) for run in found[:limit]], more, found[-2].id if more else None)
