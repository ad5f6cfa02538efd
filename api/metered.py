"""A metered request: charged once, even if it is sent again with the same Idempotency-Key."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import orjson
from flask import Response, g, request

from ..core.errors import EvaldeskError
from ..core.options import Options
from ..core.run import Run
from ..metering.ledger import StoredAnswer
from ..metering.meter import HOLD_GRACE, Payer, Tab, new_charge_id, now_or_later
from .problems import MEDIA_TYPE, as_problem
from .service import service

LONGEST_KEY, LATE_SECONDS = 255, 600


@dataclass(frozen=True)
class Job:
    """`fingerprint` tells it from any other request. `run` gives the answer's body."""

    name: str
    fingerprint: str
    open_tab: Callable[[Payer], AbstractContextManager[Tab]]
    run: Callable[[Tab], str | bytes]
    media_type: str = "application/json"


def fingerprint(run: Run, options: Options, *more: Any) -> str:
    """Of the request as parsed: the same rows as CSV or as JSON, by any way in, are the same request."""
    if "Idempotency-Key" not in request.headers:
        return ""
    run = replace(run, format="", columns={}, notes=(), available_columns=())
    parsed = [run, replace(options, columns={}), *more]
    return hashlib.sha256(orjson.dumps(parsed, default=_as_list, option=orjson.OPT_SORT_KEYS)).hexdigest()


class MeteredRequest:
    def __init__(self, job: Job, account: str) -> None:
        self.job, self.account, self.charge, self.slot = job, account, new_charge_id(), _slot(account)

    def answer(self) -> Response:
        ledger = service().ledger
        if self.slot and (stored := ledger.claim(self.slot, self.job.fingerprint, self.charge, HOLD_GRACE)):
            kind = self.job.media_type if stored.status == 200 else MEDIA_TYPE
            return Response(stored.body, stored.status, {"Idempotent-Replayed": "true"}, mimetype=kind)
        try:
            with service().lane_calls.one(), service().metrics.lane_calls.track_inprogress():
                return self._asked()
        except BaseException:
            self._keep(None)
            raise

    def _asked(self) -> Response:
        with self.job.open_tab(
            Payer(service().ledger, self.account, service().settings.model, self.charge)
        ) as tab:
            g.charge_id = tab.id
            try:
                response = Response(self.job.run(tab), mimetype=self.job.media_type)
            except EvaldeskError as error:
                response = as_problem(error)
            service().metrics.add_usage(self.job.name, tab.usage())
            # Before the hold ends, so that no crash leaves a settled charge without its answer.
            self._keep(
                StoredAnswer(response.status_code, response.get_data(as_text=True))
                if tab.spend().calls
                else None
            )
        return response

    def _keep(self, answer: StoredAnswer | None) -> None:
        """With no answer the key is freed, so that a request which cost nothing can be tried again."""
        if self.slot:
            now_or_later(partial(service().ledger.answer, self.slot, self.charge, answer), LATE_SECONDS)


def _slot(account: str) -> str | None:
    key = request.headers.get("Idempotency-Key")
    if key is None:
        return None
    if not 0 < len(key.strip()) <= LONGEST_KEY:
        raise EvaldeskError(
            "invalid_request", f"An Idempotency-Key has 1 to {LONGEST_KEY} characters. Send a UUID."
        )
    return hashlib.sha256(orjson.dumps([account, key.strip()])).hexdigest()


def _as_list(items: Iterable[Any]) -> list[Any]:
    return sorted(items) if isinstance(items, frozenset) else list(items)
