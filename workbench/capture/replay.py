"""Stored examples run again on the server, through a new prompt or model, and paid for by a key."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from ...core import option_values as read
from ...core.errors import EvaldeskError
from ...core.options import parse_options
from ...core.settings import Settings
from ...metering.ledger import Ledger
from ...metering.meter import Payer, new_charge_id
from ..runner.actors import build_actor
from ..runner.carry_out import carry_out, check_ahead, fingerprint, in_this_process, own_tab
from ..runner.eval_file import OPTIONS, a_name
from ..runner.model_actors import an_object
from ..store.database import Store
from ..store.datasets import Example
from ..store.leases import leased
from ..store.runs import Definition, StoredRun, create_run, find_runs, get_run, update_run
from ..store.tables import runs
from .scorers import RequestFields, scorers_of

MOST_CONCURRENCY = 32


def queue_replay(
    store: Store,
    settings: Settings,
    project: str,
    account: str,
    examples: Sequence[Example],
    given: Mapping[str, Any],
) -> StoredRun:
    """With no graders given, it is graded by the project's scorers; without those, against its references."""
    fields = RequestFields("replay", given)
    name, actor = fields.take("name", a_name) or "replay", fields.take("actor", an_object) or {}
    options, repeats = (
        dict(fields.take("options", an_object) or {}),
        fields.take("repeats", read.whole_number(1, 10)),
    )
    concurrency = fields.take("concurrency", read.whole_number(1, MOST_CONCURRENCY)) or Definition.concurrency
    fields.refuse_the_rest()
    parse_options(options)
    for option in options.keys() - {*OPTIONS}:
        raise fields.error(f"the option {option} has no effect. Leave it out.")
    if "graders" not in options and "run_type" not in options:
        with store.reading() as db:
            options["graders"] = [scorer.definition["grader"] for scorer in scorers_of(db, project)]
    definition = Definition(actor, options, repeats or 1, concurrency, model=settings.model.name)
    built = build_actor(actor, settings.model, None)
    check_ahead(definition, built, examples, None, settings.model, settings.limits)
    return create_run(
        store, project, name, fingerprint(built, examples, definition.repeats), examples, definition, account
    )


def resume(store: Store, run: StoredRun, account: str, max_cost: str | None) -> StoredRun:
    if run.account is None:
        raise EvaldeskError("invalid_request", "This run was made by evaldesk run. Go on with it there.")
    options = {**run.definition.options, **({} if max_cost is None else {"max_cost": max_cost})}
    parse_options(options)
    return update_run(
        store,
        run,
        status="running",
        problem=None,
        account=account,
        definition={**vars(run.definition), "options": options},
    )


def due_replays(store: Store) -> list[StoredRun]:
    due = (runs.c.status == "running", runs.c.account.is_not(None), runs.c.leased_until <= time.time())
    return find_runs(store, None, *due, limit=100)[::-1]


def carry_out_replay(store: Store, settings: Settings, ledger: Ledger, name: str) -> None:
    with leased(store, runs, (runs.c.id == name)) as lease:
        if lease is None or (run := get_run(store, None, name)).status != "running":
            return
        lease.rest = 5  # Should this end in a fault that leaves the run as it is.
        try:
            actor = build_actor(run.definition.actor, settings.model, None)
            if fingerprint(actor, run.dataset, run.definition.repeats) != run.fingerprint:
                raise EvaldeskError(
                    "actor_changed",
                    "The server's model has changed since this began. Replay the calls again.",
                )
            tabs = own_tab(store, lambda: Payer(ledger, run.account or "", settings.model, new_charge_id()))
            carry_out(store, run, actor, in_this_process(store, actor, tabs), settings.limits)
        except EvaldeskError as error:
            update_run(store, run, status="stopped", problem=error.detail)
        lease.rest = 0
