"""The MCP server's tools for one project's stored calls and runs. They only read."""

from typing import Annotated, Any

from pydantic import Field

from ..core.settings import Settings
from ..ingest.table import as_text
from ..workbench.capture import calls
from ..workbench.capture.selection import FILTERS, read_selection
from ..workbench.runner.export import report_of
from ..workbench.runner.listing import page_of_runs
from ..workbench.runner.outcome import Scorer
from ..workbench.store import runs
from ..workbench.store.database import Store
from .agent_tools import MOST_ITEMS, tool

Limit = Annotated[int, Field(ge=1, le=MOST_ITEMS)]
_FILTERS = " ".join(
    ["metadata.KEY: With this value.", *(f"{name}: {about}" for name, (_, about) in FILTERS.items())]
)
Filter = Annotated[dict[str, Any] | None, Field(description=_FILTERS)]
WORST_ROWS = 10


def add_store_tools(store: Store, settings: Settings, project: str) -> None:
    @tool
    def list_calls(filter: Filter = None, limit: Limit = 10, cursor: str | None = None) -> dict[str, Any]:
        """Captured production calls, the newest first, with their grades and feedback."""
        selection = read_selection(
            project, [(name, as_text(value) or "") for name, value in (filter or {}).items()]
        )
        return vars(calls.page_of(store, selection, limit, cursor))

    @tool
    def get_call(id: str) -> dict[str, Any]:
        """One captured call."""
        return vars(calls.get_call(store, project, id))

    @tool
    def list_runs(limit: Limit = 10, cursor: str | None = None) -> dict[str, Any]:
        """Stored eval runs and replays, the newest first."""
        return vars(page_of_runs(store, project, limit, cursor))

    @tool
    def get_run(id: str, baseline: str | None = None) -> dict[str, Any]:
        """A run's scoring, cost, latency and worst rows. `baseline` is another run to compare it with."""
        against = runs.get_run(store, project, baseline) if baseline else None
        outcome = Scorer(store, runs.get_run(store, project, id), settings.limits, against).outcome()
        return {**vars(outcome.scoring), "worst_rows": report_of(outcome).worst_first()[:WORST_ROWS]}
