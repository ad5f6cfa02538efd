"""Stored examples run again on the server, through a new prompt or model, and paid for by a key."""

import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from ...core import option_values as read
from ...core.errors import EvaldeskError
from ...core.options import MOST_OVER_HTTP, parse_options
from ...core.phrases import cut, names, quoted
from ...core.settings import ModelSettings, Settings
from ...grading.template import placeholders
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
from .as_run import CAPTURED_MODEL
from .record import Record
from .scorers import RequestFields, scorers_of


def queue_replay(
    store: Store,
    settings: Settings,
    project: str,
    account: str,
    examples: Sequence[Example],
    given: Mapping[str, Any],
    notes: Sequence[str] = (),
) -> StoredRun:
    """With no graders given, the scorers for these calls grade it; without those, their references do."""
    fields = RequestFields("replay", given)
    name, actor = fields.take("name", a_name) or "replay", fields.take("actor", an_object) or {}
    options, repeats = (
        dict(fields.take("options", an_object) or {}),
        fields.take("repeats", read.whole_number(1, 10)),
    )
    concurrency = fields.take("concurrency", read.whole_number(1, MOST_OVER_HTTP)) or Definition.concurrency
    fields.refuse_the_rest()
    parse_options(options)
    for option in options.keys() - {*OPTIONS}:
        raise fields.error(f"the option {option} has no effect. Leave it out.")
    if "graders" not in options and "run_type" not in options:
        options["graders"] = _graders_for(store, project, examples)
        if not options["graders"] and not any(example.expected for example in examples):
            raise fields.error(
                "the answers could not be scored, as these calls have no scorer and no expected or corrected "
                "answer. Add a scorer, or send options.graders."
            )
    actor = {**_captured_model(examples, settings.model), **actor}
    notes = [*notes, *_what_else_changes(actor, examples, settings.model)]
    definition = Definition(actor, options, repeats or 1, concurrency, model=settings.model.name, notes=notes)
    built = build_actor(actor, settings.model, None)
    check_ahead(definition, built, examples, None, settings.model, settings.limits)
    return create_run(
        store, project, name, fingerprint(built, examples, definition.repeats), examples, definition, account
    )


def _graders_for(store: Store, project: str, examples: Sequence[Example]) -> list[Any]:
    """A grader is for all rows of a run, so a scorer's filter must fit all of the calls, or none."""
    calls = [
        Record(
            input=None,
            output=None,
            source="api",
            model=each.fields.get(CAPTURED_MODEL),
            metadata={
                k.removeprefix("metadata."): v for k, v in each.fields.items() if k.startswith("metadata.")
            },
        )
        for each in examples
    ]
    with store.reading() as db:
        fitting = [(scorer, sum(map(scorer.selection.takes, calls))) for scorer in scorers_of(db, project)]
    for scorer, count in fitting:
        if 0 < count < len(calls):
            its_filter = urlencode(scorer.definition["filter"])
            detail = (
                f"The scorer {quoted(scorer.name)} is for only {count} of these {len(calls)} calls. Replay "
                f"those on their own, with {cut(its_filter, 200)}, or send options.graders."
            )
            raise EvaldeskError("invalid_request", detail)
    return [scorer.definition["grader"] for scorer, count in fitting if count]


def _captured_model(examples: Sequence[Example], model: ModelSettings) -> dict[str, str]:
    """So that a new prompt is all that changes."""
    first, *others = {example.fields.get(CAPTURED_MODEL) for example in examples}
    return {"model": first} if first and first in dict(model.others) and not others else {}


def _what_else_changes(
    actor: Mapping[str, Any], examples: Sequence[Example], model: ModelSettings
) -> Iterator[str]:
    captured = {example.fields.get(CAPTURED_MODEL) or model.name for example in examples}
    if "model" not in actor and (others := sorted(captured - {model.name})):
        yield (
            f"The model changes too: calls made with {names(others)} are replayed with {quoted(model.name)}."
        )
    systems = {example.fields.get("system") for example in examples} - {None}
    written = str([actor.get(key) for key in ("system", "prompt", "messages")])
    replaced = actor.keys() & {"system", "prompt", "messages"}
    if len(systems) > 1 and replaced and not {"system", "conversation"} & {*placeholders(written)}:
        yield (
            f"The calls had {len(systems)} different system prompts, none of which is sent. If they hold "
            "context, keep it with {{system}}."
        )


def resume(store: Store, run: StoredRun, account: str, max_cost: str | None) -> StoredRun:
    if run.account is None:
        raise EvaldeskError("invalid_request", "This run was made by evaldesk run. Go on with it there.")
    definition = run.with_options({} if max_cost is None else {"max_cost": max_cost}).definition
    parse_options(definition.options)
    return update_run(store, run, status="running", problem=None, account=account, definition=definition)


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
