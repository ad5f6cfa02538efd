"""`evaldesk runs`. A run is named by its id, or by its name for the newest."""

from collections.abc import Mapping
from typing import Any

import click

from .flags import FORMATS, gate_flag, json_flag, option_flag, options_in, writes_reports
from .outputs import Outputs, exit_with
from .printing import print_json
from .running import open_store


@click.group()
def runs() -> None:
    """List, show, compare and export stored runs. None of these calls a model."""


@runs.command("list")
@click.option("--name", help="Only the runs of this name.")
@click.option("--project", help="Only the runs of this project.")
@click.option("--limit", default=20, show_default=True, type=click.IntRange(1, 10_000))
@json_flag
def list_runs(name: str | None, project: str | None, limit: int, as_json: bool) -> None:
    """Show the newest runs."""
    _, store = open_store()
    from ..workbench.runner.outcome import entry_of
    from ..workbench.store import tables
    from ..workbench.store.runs import find_runs
    from .run_tables import print_entries

    named = (tables.runs.c.name == name,) if name else ()
    entries = [entry_of(store, run) for run in find_runs(store, project, *named, limit=limit)]
    (print_json if as_json else print_entries)(entries)


@runs.command()
@click.argument("run")
@writes_reports
@gate_flag
def show(run: str, **flags: Any) -> None:
    """Show RUN's scoring, cost and latency."""
    _show(run, None, flags)


@runs.command()
@click.argument("run")
@click.argument("against", metavar="BASELINE")
@option_flag("ship_bar")
@option_flag("margin_points")
@writes_reports
@gate_flag
def compare(run: str, against: str, **flags: Any) -> None:
    """Score RUN, the candidate, against the run BASELINE."""
    _show(run, against, flags)


@runs.command()
@click.argument("run")
@click.option(
    "--format", "export", default="jsonl", show_default=True, type=click.Choice(("jsonl", "traces", *FORMATS))
)
def export(run: str, export: str) -> None:
    """Print RUN's rows as JSON lines, its model calls as traces, or a report."""
    if export in FORMATS:
        return _show(run, None, {"as_json": False, "export": export})
    settings, store = open_store()
    from ..core import jsontext
    from ..workbench.runner.export import exported_rows, exported_traces
    from ..workbench.runner.outcome import Scorer
    from ..workbench.store.runs import get_run

    found = get_run(store, None, run)
    graded = export == "jsonl" and found.definition.options.get("graders")
    outcome = Scorer(store, found, settings.limits).outcome() if graded else None
    for line in exported_traces(store, found) if export == "traces" else exported_rows(store, found, outcome):
        click.echo(jsontext.dump(line))
    return None


@runs.command()
@click.argument("run")
def delete(run: str) -> None:
    """Delete RUN, given by its id, with its results and traces."""
    _, store = open_store()
    from ..workbench.store.runs import delete_run, get_run

    if (found := get_run(store, None, run)).id != run:
        raise click.UsageError(f"Give the run's id, and not its name. The newest of that name is {found.id}.")
    delete_run(store, found)
    click.echo(f"The run {found.id} is deleted.")


def _show(name: str, against: str | None, flags: Mapping[str, Any]) -> None:
    outputs, (settings, store) = Outputs(flags), open_store()
    from ..workbench.runner.export import write_outcome
    from ..workbench.runner.outcome import Scorer
    from ..workbench.store.runs import get_run
    from .run_tables import print_outcome

    run = get_run(store, None, name).with_options(options_in(flags))
    outcome = Scorer(
        store, run, settings.limits, get_run(store, None, against) if against else None
    ).outcome()
    outputs.give(outcome.scoring, lambda kind: write_outcome(outcome, kind), lambda: print_outcome(outcome))
    if flags.get("gating"):
        exit_with(outcome.scoring.gate.decision)
