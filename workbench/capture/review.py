"""The review queue: calls for a person to label, drawn at random within the judge's passes and its fails."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import Any

import sqlalchemy as sql

from ...core import option_values as read
from ...core.options import invalid_option
from ...core.phrases import counted
from ..store.database import Store
from ..store.tables import calls
from .calls import Call, as_calls
from .record import shown_time
from .scorers import RequestFields
from .selection import Selection

_NOT_RANDOM = ("passed", "min_score", "max_score", "human")


@dataclass(frozen=True)
class ReviewQueue:
    """Label them in this order, or the sample is no longer random."""

    data: Sequence[Call]


def review_queue(store: Store, selection: Selection, limit: int) -> ReviewQueue:
    """As many passes as fails, where there are. Without any that is scored, it draws from all calls."""
    for name in selection.filters.keys() & _NOT_RANDOM:
        raise invalid_option(name, "would take the chance out of the review queue. Leave it out.")

    def drawn(db: sql.Connection, passed: bool | None) -> Sequence[sql.Row[Any]]:
        own = replace(
            selection,
            filters={**selection.filters, "human": "none", **({} if passed is None else {"passed": passed})},
        )
        query = own.query(calls)[0]
        if passed is None and "scorer" not in selection.filters:
            query = query.where(calls.c.passed.is_(None))
        return db.execute(query.order_by(calls.c.lot).limit(limit)).all()

    with store.reading() as db:
        pairs = [list(pair) for pair in zip_longest(drawn(db, True), drawn(db, False))]
        for pair in pairs:
            random.SystemRandom().shuffle(pair)  # So that the order does not tell what the judge said.
        rows = [row for row in chain.from_iterable(pairs) if row is not None][:limit]
        return ReviewQueue(as_calls(db, rows or drawn(db, None)))


def notes_on_labels(store: Store, selection: Selection, found: Sequence[Call]) -> Iterator[str]:
    """Where they are no random sample of the selection."""
    given = [call.feedback for call in found if call.feedback and call.feedback.verdict]
    if not given:
        return
    unless = "the figures that rest on the labels do not hold for the others."
    if chosen := sum(not feedback.sampled for feedback in given):
        yield (
            f"{chosen} of the {counted(len(given), 'human label')} did not come from the review queue. "
            f"Unless those calls were picked at random, {unless}"
        )
    if "human" in selection.filters:
        yield (
            "These are the reviewed calls alone, and the review queue draws as many fails as passes. For the "
            "rates of all calls, leave out the filter human."
        )
    elif not chosen and (skipped := _passed_over(store, selection)) > len(given) / 4:
        yield (
            f"The labels were drawn from only some of these calls: the review queue puts {skipped} more "
            f"before them. Until it has been worked through with this filter, {unless}"
        )


def _passed_over(store: Store, selection: Selection) -> int:
    """The queue goes by lot, so a lower lot with no label was filtered out, or came in later."""
    total = 0
    with store.reading() as db:
        for passed in [selection.filters["passed"]] if "passed" in selection.filters else (True, False):
            own = replace(selection, filters={**selection.filters, "passed": passed})
            last = db.scalar(own.query(sql.func.max(calls.c.lot))[0].where(calls.c.human.is_not(None)))
            lower = own.query(sql.func.count())[0].where(calls.c.human.is_(None), calls.c.lot < (last or 0))
            total += db.scalar(lower) or 0
    return total


def read_feedback(given: Mapping[str, Any], key: str, now: float) -> dict[str, Any]:
    """The fields of a `Feedback` that change. A null or a blank clears one."""
    fields = RequestFields("feedback", given)
    found = {
        "verdict": fields.take("verdict", read.one_of("pass", "fail")),
        **{name: fields.take(name, read.sentence(100_000)) or None for name in ("corrected", "note")},
    }
    sampled = bool(fields.take("sampled", read.flag))
    fields.refuse_the_rest()
    if not found.keys() & given:
        raise fields.error(
            'there must be a verdict, a corrected answer or a note, as in {"verdict": "fail"}.'
        )
    changes = {name: value for name, value in {**found, "sampled": sampled}.items() if name in given}
    return changes | {"key": key, "time": shown_time(now)}
