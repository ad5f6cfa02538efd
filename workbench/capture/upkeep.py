"""What a server with a store does between requests. Every worker runs it, and leases share out the work."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ...core.errors import EvaldeskError
from ...core.settings import Settings
from ...metering.ledger import Ledger
from ..store.database import Store
from ..webhook import Webhook
from .alerts import send_alerts
from .calls import expire_calls
from .replay import carry_out_replay, due_replays
from .scoring import due_scorers, score_a_batch

POLL, AFTER_A_FAULT, SCORING_THREADS, REPLAY_THREADS = 0.5, 5.0, 3, 2

log = logging.getLogger("evaldesk")


class Upkeep:
    def __init__(self, store: Store, settings: Settings, ledger: Ledger) -> None:
        self._store, self._settings, self._ledger = store, settings, ledger
        self._webhook = (
            Webhook.to(settings.webhook_url, settings.webhook_secret) if settings.webhook_url else None
        )

    def start(self) -> None:
        chores = [*[self.score] * SCORING_THREADS, *[self.replay] * REPLAY_THREADS, self.alert, self.expire]
        for chore in chores:
            threading.Thread(
                target=_for_ever, args=(chore,), name=f"upkeep-{chore.__name__}", daemon=True
            ).start()

    def score(self) -> bool:
        """Each chore tells whether it found work, and so may find more at once."""
        return self._each(score_a_batch, [scorer.number for scorer in due_scorers(self._store)])

    def replay(self) -> bool:
        return self._each(carry_out_replay, [run.id for run in due_replays(self._store)])

    def alert(self) -> bool:
        return self._webhook is not None and send_alerts(self._store, self._webhook)

    def expire(self) -> bool:
        days = self._settings.retention_days
        return days is not None and expire_calls(self._store, days) > 0

    def _each(self, work: Callable[[Store, Settings, Ledger, Any], None], names: Iterable[Any]) -> bool:
        faults = [_guarded(partial(work, self._store, self._settings, self._ledger, name)) for name in names]
        return None in faults


def _for_ever(chore: Callable[[], bool]) -> None:
    while threading.main_thread().is_alive():
        found = _guarded(chore)
        time.sleep(0 if found is True else POLL if found is False else AFTER_A_FAULT)


def _guarded(work: Callable[[], Any]) -> Any:
    """A fault is logged and given back, so that it stops no other work."""
    try:
        return work()
    except Exception as error:
        log.error(
            (
                "Work in the background failed "
                f"({error.code if isinstance(error, EvaldeskError) else 'internal_error'})."
            ),
            exc_info=error,
        )
        return error
