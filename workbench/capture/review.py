"""The review queue: calls for a person to label, drawn at random within the judge's passes and its fails."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import Any

import sqlalchemy as sql

from ...core import option_values as read
from ...core.options import invalid_option
from ..store.database import Store
from ..store.tables import calls
from .calls import Call, Feedback, as_calls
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


def read_feedback(given: Mapping[str, Any], key: str, now: float) -> Feedback:
    fields = RequestFields("feedback", given)
    verdict: Any = fields.take("verdict", read.one_of("pass", "fail"))
    corrected, note = (fields.take(name, read.sentence(100_000)) for name in ("corrected", "note"))
    sampled = bool(fields.take("sampled", read.flag))
    fields.refuse_the_rest()
    if not (verdict or corrected or note):
        raise fields.error(
            'there must be a verdict, a corrected answer or a note, as in {"verdict": "fail"}.'
        )
    return Feedback(verdict, corrected, note, sampled, key, shown_time(now))
