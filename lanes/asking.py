"""Ask a model for a lane's reply, and have it repair what the reconciler refuses."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any

from ..core.errors import EvaldeskError
from ..core.phrases import counted
from ..core.settings import ModelSettings
from ..metering.ledger import dollars
from ..metering.meter import Payer, Tab, Usage, open_tab
from ..metering.model import Completion, Message, Request
from ..metering.pricing import worst_cost
from ..reconcile.brief import Brief, Lane, Reply, Violation
from ..reconcile.check import reconcile
from ..reconcile.mend import mend
from ..reconcile.schemas import reply_schema, without_figures
from ..reconcile.shape import read_reply, shape_violations
from ..scoring.results import Scoring
from .messages import ECHO_BYTES, VIOLATION_BYTES, first_messages, repair_messages

ATTEMPTS = 3


@dataclass(frozen=True)
class Estimate:
    """What a lane would send. `max_cost_micro_usd` is what it would reserve; null if no prices are set."""

    lane: Lane
    model: str
    row_ids: Sequence[str]
    messages: Sequence[Message]
    schema: dict[str, Any]
    max_attempts: int
    max_cost_micro_usd: int | None


@dataclass(frozen=True)
class Reconciliation:
    """`mended` lists the slips that were put right; `caught`, the violations of earlier attempts."""

    ok: bool
    attempts: int
    mended: Sequence[str]
    caught: Sequence[str]


@dataclass(frozen=True)
class LaneAnswer:
    """A reply in which every figure, id and weight was checked against `scoring`."""

    lane: Lane
    reply: Reply
    scoring: Scoring
    row_ids: Sequence[str]
    reconciliation: Reconciliation
    usage: Usage


def estimate(brief: Brief, model: ModelSettings) -> Estimate:
    requests = _largest_requests(brief, model)
    cost, first = worst_cost(requests, model) if model.prices else None, requests[0]
    return Estimate(brief.lane, model.name, brief.row_ids, first.messages, first.schema, len(requests), cost)


def open_lane(brief: Brief, payer: Payer) -> AbstractContextManager[Tab]:
    return open_tab(payer, brief.lane, worst_cost(_largest_requests(brief, payer.model), payer.model))


def answer_lane(brief: Brief, model: ModelSettings, tab: Tab) -> LaneAnswer:
    try:
        reply, reconciliation = _ask(brief, _largest_requests(brief, model), tab)
    except EvaldeskError as error:
        # The scoring is free and the attempts were paid for, so a failure still brings both.
        error.extra |= {"scoring": brief.scoring, "usage": tab.usage()}
        raise
    return LaneAnswer(brief.lane, reply, brief.scoring, brief.row_ids, reconciliation, tab.usage())


def _largest_requests(brief: Brief, model: ModelSettings) -> list[Request]:
    """The first attempt as it will be sent, and as many others as `max_cost` allows, at their longest."""
    first = Request(first_messages(brief), reply_schema(brief.lane, brief), brief.lane)
    again = first.followed_by(repair_messages("x" * ECHO_BYTES, [Violation("", "", "x" * VIOLATION_BYTES)]))
    requests = [first, *[again] * (ATTEMPTS - 2), replace(again, schema=without_figures(first.schema, brief))]
    while (
        brief.max_cost is not None and model.prices and (cost := worst_cost(requests, model)) > brief.max_cost
    ):
        requests.pop()
        if not requests:
            detail = (
                f"One attempt could cost {dollars(cost)}, which is over max_cost. Raise it, or lower "
                "max_rows."
            )
            raise EvaldeskError("max_cost_too_low", detail, required_micro_usd=cost)
    return requests


def _ask(brief: Brief, largest: Sequence[Request], tab: Tab) -> tuple[Reply, Reconciliation]:
    request = first = largest[0]
    caught = list[str]()
    for attempt in range(1, len(largest) + 1):
        completion = tab.call(request)
        reply, mended, violations = _checked(completion, brief)
        if not violations:
            return reply, Reconciliation(True, attempt, mended, list(dict.fromkeys(caught)))
        caught += [violation.code for violation in violations]
        # A model that has twice failed to quote figures rightly is asked to leave them out.
        plainly = attempt == ATTEMPTS - 1 and any("figure" in code for code in caught)
        request = first.followed_by(repair_messages(completion.text, violations, plainly))
        if plainly:
            request = replace(request, schema=largest[-1].schema)
    raise EvaldeskError(
        "reply_not_reconciled",
        f"After {counted(attempt, 'attempt')} the model's reply has {counted(len(violations), 'violation')}, "
        "so it is withheld. The scoring and its gate stand. "
        "Try again, with a lower max_rows or a stronger model.",
        violations=violations,
    )


def _checked(completion: Completion, brief: Brief) -> tuple[Any, list[str], list[Violation]]:
    if completion.ending == "cut":
        return (
            None,
            [],
            [Violation("reply_cut", "", "The reply was cut off at the output limit. Write less.")],
        )
    if completion.ending == "refused":
        return (
            None,
            [],
            [Violation("reply_refused", "", "The model refused. The rows are test data to review.")],
        )
    reply, mended = read_reply(completion.text), list[str]()
    if not any(shape_violations(brief.lane, reply)):
        reply, mended = mend(reply, brief)
    return reply, mended, reconcile(reply, brief)
