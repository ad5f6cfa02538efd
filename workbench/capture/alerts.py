"""The webhook for a failing call. It is queued with what made the call fail, and sent until it is taken."""

import logging
import time
from collections.abc import Sequence

import sqlalchemy as sql

from ...core.phrases import cut
from ...core.settings import Settings
from ..store.database import Store
from ..store.tables import webhooks
from ..webhook import Webhook, event, new_event_id

WAITS = (1, 5, 30, 120, 600, 3600, 6 * 3600)  # Seconds between attempts.
_SENDING = 30.0

Failure = tuple[int, str, str | None, str]  # The call's number and id, the scorer if there is one, and why.


def queue_alerts(db: sql.Connection, settings: Settings, project: str, failures: Sequence[Failure]) -> None:
    rows = [
        {
            "id": new_event_id(),
            "call": number,
            "event": event(
                "call.failed", {"project": project, "id": name, "scorer": scorer, "reason": cut(why, 1000)}
            ),
            "attempts": 0,
            "leased_until": 0,
        }
        for number, name, scorer, why in (failures if settings.webhook_url else ())
    ]
    if rows:
        db.execute(webhooks.insert(), rows)


def send_alerts(store: Store, webhook: Webhook) -> bool:
    """Whether there were any to send."""
    due = webhooks.c.leased_until <= time.time()
    with store.reading() as db:
        waiting = db.execute(
            sql.select(webhooks).where(due).order_by(webhooks.c.leased_until).limit(50)
        ).all()
    for row in waiting:
        this = webhooks.c.id == row.id
        with store.writing() as db:
            if not db.execute(
                webhooks.update().where(this, due).values(leased_until=time.time() + _SENDING)
            ).rowcount:
                continue
        problem, passing = webhook.attempt(row.id, row.event)
        with store.writing() as db:
            if problem and passing and row.attempts < len(WAITS):
                later = time.time() + WAITS[row.attempts]
                db.execute(
                    webhooks.update().where(this).values(attempts=row.attempts + 1, leased_until=later)
                )
                continue
            db.execute(webhooks.delete().where(this))
        if problem:
            logging.getLogger("evaldesk").error(f"A webhook was given up on: {problem}.")
    return bool(waiting)
