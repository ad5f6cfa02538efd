"""`evaldesk run`, `evaldesk worker` and `evaldesk tune`."""

import os
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..core.errors import EvaldeskError
from ..core.extras import require_extra
from ..metering.ledger import LOCAL
from .flags import gate_flag, json_flag, one_value, option_flag, options_in, writes_reports
from .interrupts import stopping_gently
from .outputs import Outputs, exit_with
from .printing import cost_line, note, progress_bar

if TYPE_CHECKING:
    from ..core.settings import Settings
    from ..workbench.runner.eval_file import EvalFile
    from ..workbench.store.database import Store

project_flag = click.option(
    "--project",
    default=LOCAL,
    metavar="NAME",
    help="Keep it in this project, where that project's keys see it.",
)
queue_flag = click.option(
    "--task-queue", default="evaldesk", show_default=True, help="Temporal's task queue."
)


def open_store() -> tuple["Settings", "Store"]:
    require_extra("store", "sqlalchemy", "alembic")
    from ..core.settings import Settings
    from ..workbench.store.database import Store

    settings = Settings.from_env(os.environ)
    click.get_current_context().call_on_close((store := Store(settings)).close)
    return settings, store


@click.command()
@click.argument("file")
@one_value("--baseline", metavar="RUN|FILE", help="A run's id or name, previous, or an export.")
@option_flag("ship_bar")
@option_flag("margin_points")
@option_flag("max_cost")
@click.option("--concurrency", metavar="N", help="How many examples are in flight at once.")
@click.option("--new", is_flag=True, help="Start afresh, and leave an unfinished run as it is.")
@click.option("--reuse", is_flag=True, help="Take the answers that this actor gave in earlier runs.")
@click.option(
    "--regrade",
    is_flag=False,
    flag_value="",
    metavar="[RUN]",
    help="Only grade a stored run: the newest of this name, unless given.",
)
@one_value("--temporal", metavar="HOST:PORT", help="Have evaldesk worker do the steps, through Temporal.")
@queue_flag
@project_flag
@writes_reports
@gate_flag
def run(
    new: bool,
    regrade: str | None,
    temporal: str | None,
    task_queue: str,
    project: str,
    gating: bool,
    **flags: Any,
) -> None:
    """Run the eval that FILE describes, and score it.

    The same command goes on with a run that stopped or had errors. Exits 2 if the run cannot be finished.
    """
    outputs, (settings, store) = Outputs(flags), open_store()
    from ..metering.stores import local_payer
    from ..workbench.runner.carry_out import carry_out, in_this_process, own_tab
    from ..workbench.runner.export import write_outcome
    from ..workbench.runner.starting import start
    from ..workbench.webhook import Webhook, event
    from .run_tables import print_outcome

    file = _eval_file(flags)
    webhook = Webhook.to(file.webhook, settings.webhook_secret) if file.webhook else None

    def tell(kind: str, data: Any) -> None:
        if webhook and (problem := webhook.send(event(kind, data))):
            note(f"The webhook was not delivered: {problem}.")

    if temporal:
        require_extra("temporal", "temporalio")
    # What an actor prints must not get into the JSON.
    with (
        redirect_stdout(sys.stderr),
        stopping_gently(),
        start(file, store, settings, project, new, regrade, temporal) as started,
    ):
        for line in started.notes:
            note(line)
        execute = in_this_process(store, started.actor, own_tab(store, lambda: local_payer(settings)))
        if temporal:
            from ..workbench.runner.temporal import on_temporal

            execute = on_temporal(store, temporal, task_queue, note)
        actor = started.actor if regrade is None else None
        try:
            outcome = carry_out(store, started.run, actor, execute, settings.limits, progress_bar)
        except (EvaldeskError, KeyboardInterrupt) as error:
            code, detail = getattr(error, "code", "interrupted"), str(error) or "It was interrupted."
            tell("run.stopped", {"id": started.run.id, "name": file.name, "code": code, "detail": detail})
            detail += f" What {started.run.id} has is saved, and the same command goes on with it."
            if isinstance(error, EvaldeskError):
                raise EvaldeskError(code, detail) from None
            note(detail)
            raise
    scoring = outcome.scoring
    outputs.give(scoring, lambda name: write_outcome(outcome, name), lambda: print_outcome(outcome))
    tell(
        "run.finished",
        {
            **vars(scoring.execution),
            "gate": scoring.gate,
            "primary": scoring.primary,
            "metrics": scoring.metrics,
        },
    )
    if gating:
        exit_with(scoring.gate.decision)


@click.command()
@click.option(
    "--temporal", default="127.0.0.1:7233", show_default=True, metavar="HOST:PORT", help="Temporal's address."
)
@queue_flag
@click.option(
    "--batches", default=2, show_default=True, type=click.IntRange(1, 64), help="How many it does at once."
)
def worker(temporal: str, task_queue: str, batches: int) -> None:
    """Do the steps of runs that were started with --temporal. It needs the same store and model."""
    require_extra("temporal", "temporalio")
    settings, store = open_store()
    from ..workbench.runner.temporal import work

    store.check()
    work(
        store,
        settings,
        temporal,
        task_queue,
        batches,
        lambda: click.echo(f"Working on the task queue {task_queue}."),
    )


@click.command()
@click.argument("file")
@option_flag("max_cost")
@click.option(
    "--prompt-file", metavar="FILE", help="Write the best prompt to this file, if its gain is shown."
)
@project_flag
@json_flag
def tune(project: str, **flags: Any) -> None:
    """Search for a better prompt for the eval in FILE, and test it on rows that the search never saw."""
    require_extra("tune", "gepa")
    outputs, (settings, store) = Outputs(flags), open_store()
    from ..core.files import write_file
    from ..workbench.tuning.tune import tune as tuned
    from .run_tables import print_tuning

    with stopping_gently():
        found = tuned(_eval_file(flags), store, settings, project, progress_bar)
    outputs.give(found, str, lambda: print_tuning(found))
    if (prompt_file := flags["prompt_file"]) and found.gain_shown:
        write_file(Path(prompt_file), found.best_prompt + "\n")
    note(cost_line(vars(found.usage)))


def _eval_file(flags: Mapping[str, Any]) -> "EvalFile":
    from ..workbench.runner.eval_file import read_eval_file

    given = {name: flags[name] for name in ("baseline", "concurrency", "reuse") if flags.get(name)}
    if "baseline" in given and Path(given["baseline"]).is_file():
        given["baseline"] = str(Path(given["baseline"]).absolute())
    return read_eval_file(
        Path(flags["file"]), options_in({n: v for n, v in flags.items() if n != "concurrency"}) | given
    )
