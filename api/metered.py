"""A lane's request: charged once, even if it is sent again with the same Idempotency-Key."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import orjson
from flask import Response, g, request

from ..core.errors import EvaldeskError
from ..lanes.asking import answer_lane, open_lane
from ..lanes.briefing import brief_for
from ..metering.ledger import StoredAnswer
from ..metering.meter import HOLD_GRACE, new_charge_id, now_or_later
from ..reconcile.brief import Brief, Lane
from ..scoring.evaluate import Evaluation
from .problems import MEDIA_TYPE, as_problem
from .service import as_json, service, upload
from .submission import Submission

LONGEST_KEY, LATE_SECONDS = 255, 600


class LaneRequest:
    """Keeps the brief and not the rows, as it may wait minutes for the model."""

    def __init__(self, sent: Submission, lane: Lane, account: str) -> None:
        self.account, self.charge, self.slot = account, new_charge_id(), _slot(account)
        lane = sent.lane(lane)
        evaluation = sent.evaluation()
        self.brief = brief_for(evaluation, lane, sent.fields.get("verdict"))
        self.fingerprint = _fingerprint(evaluation, self.brief) if self.slot else ""

    def answer(self) -> Response:
        upload().end()
        ledger = service().ledger
        if self.slot and (stored := ledger.claim(self.slot, self.fingerprint, self.charge, HOLD_GRACE)):
            kind = "application/json" if stored.status == 200 else MEDIA_TYPE
            return Response(stored.body, stored.status, {"Idempotent-Replayed": "true"}, content_type=kind)
        try:
            with service().lane_calls.one(), service().metrics.lane_calls.track_inprogress():
                return self._asked()
        except BaseException:
            self._keep(None)
            raise

    def _asked(self) -> Response:
        with open_lane(
            self.brief, service().settings.model, service().ledger, self.account, self.charge
        ) as tab:
            g.charge_id = tab.id
            try:
                response = as_json(answer_lane(self.brief, tab))
            except EvaldeskError as error:
                response = as_problem(error)
            service().metrics.add_usage(self.brief.lane, tab.usage())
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


def _fingerprint(evaluation: Evaluation, brief: Brief) -> str:
    """Of the request as parsed: the same rows as CSV or as JSON, by any way in, are the same request."""
    run = replace(evaluation.measured.run, format="", columns={}, notes=())
    parsed = [brief.lane, run, replace(evaluation.options, columns={}), brief.failure_modes]
    return hashlib.sha256(orjson.dumps(parsed, default=_as_list)).hexdigest()


def _as_list(items: Iterable[Any]) -> list[Any]:
    return sorted(items) if isinstance(items, frozenset) else list(items)
