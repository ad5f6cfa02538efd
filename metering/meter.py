"""The meter. Every model call is a `Tab.call`, under a hold that was placed first and is always ended."""

import logging
import math
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from ..core.errors import EvaldeskError
from ..core.settings import ModelSettings, Prices
from .ledger import MOST_CREDIT, Ledger, Spend
from .model import CallFailed, Completion, Request, Tokens

BYTES_PER_TOKEN = 4  # For estimates only. A reserve takes a token for each byte.
HOLD_GRACE = 30  # Seconds that a hold outlives the deadline of the call under it.

log = logging.getLogger("evaldesk")


@dataclass(frozen=True)
class Usage:
    """What all attempts used, and what was charged. `estimated`: a call was sent and reported no usage."""

    model: str
    input_tokens: int
    output_tokens: int
    cost_micro_usd: int
    estimated: bool
    charge_id: str


def cost(tokens: Tokens, prices: Prices) -> int:
    """Each token is priced once, and only the sum is rounded up."""
    fresh = tokens.input - tokens.cache_read - tokens.cache_write
    parts = (
        (fresh, prices.input),
        (tokens.cache_read, prices.cache_read),
        (tokens.cache_write, prices.cache_write),
        (tokens.output, prices.output),
    )
    return math.ceil(sum((count * price for count, price in parts), Decimal()))


def worst_cost(requests: Sequence[Request], model: ModelSettings) -> int:
    prices = _prices(model)
    dearest = max(prices.input, prices.cache_read, prices.cache_write)
    return math.ceil(
        sum(request.size() * dearest + model.max_output_tokens * prices.output for request in requests)
    )


def new_charge_id() -> str:
    return f"ch_{secrets.token_hex(12)}"


def require_model(model: ModelSettings) -> None:
    if missing := model.what_to_set():
        raise EvaldeskError("model_not_configured", f"{missing} Scoring needs no model.")


def _prices(model: ModelSettings) -> Prices:
    if model.prices is None:
        raise EvaldeskError("model_not_configured", model.what_to_set() or "")
    return model.prices


class Tab:
    """The calls under one hold, which covers `requests`, the largest that may be sent."""

    def __init__(
        self, ledger: Ledger, charge: str, model: ModelSettings, requests: Sequence[Request]
    ) -> None:
        self.id, self.requests, self.reserved = charge, requests, worst_cost(requests, model)
        self._ledger, self._model = ledger, model
        self._calls: list[tuple[Tokens, bool]] = []  # Each call's tokens, and whether they are an estimate.

    def call(self, request: Request) -> Completion:
        from .provider import complete  # The SDK takes seconds to import.

        # Written before the call, so that a crash in the middle of it still leaves something to charge.
        sent = math.ceil(request.size() / BYTES_PER_TOKEN)
        self._calls.append((Tokens(sent, self._model.max_output_tokens // 4), True))
        try:
            self._record()
        except EvaldeskError:
            self._calls.pop()
            raise
        try:
            completion = complete(request, self._model)
        except CallFailed as failure:
            if failure.cost is None:
                self._calls.pop()
            elif failure.cost != "unknown":
                self._calls[-1] = (failure.cost, False)
            raise EvaldeskError(failure.code, failure.detail) from None
        written = min(
            math.ceil(len(completion.text.encode()) / BYTES_PER_TOKEN), self._model.max_output_tokens
        )
        self._calls[-1] = (completion.tokens or Tokens(sent, written), completion.tokens is None)
        # The reply is paid for, so it is not lost to a ledger that is down. The next call would be refused.
        with suppress(EvaldeskError):
            self._record()
        return completion

    def spend(self) -> Spend:
        total = sum((tokens for tokens, _ in self._calls), Tokens())
        estimated = any(guess for _, guess in self._calls)
        spent = min(cost(total, _prices(self._model)), MOST_CREDIT)
        return Spend(len(self._calls), total.input, total.output, spent, estimated)

    def usage(self) -> Usage:
        spend = self.spend()
        charged = min(spend.cost, self.reserved)
        return Usage(
            self._model.name, spend.input_tokens, spend.output_tokens, charged, spend.estimated, self.id
        )

    def _record(self) -> None:
        if not self._ledger.record(self.id, self.spend(), self._model.timeout + HOLD_GRACE):
            raise EvaldeskError(
                "ledger_unavailable", "The hold on the key's credit ended too soon. Try again."
            )


@contextmanager
def open_tab(
    ledger: Ledger, account: str, charge: str, lane: str, model: ModelSettings, requests: Sequence[Request]
) -> Iterator[Tab]:
    require_model(model)
    tab, seconds = Tab(ledger, charge, model, requests), model.timeout + HOLD_GRACE
    ledger.reserve(charge, account, lane, model.name, tab.reserved, seconds)
    try:
        yield tab
    finally:
        now_or_later(partial(ledger.settle, charge, tab.spend()), seconds)


def now_or_later(step: Callable[[], None], seconds: float) -> None:
    """Take a step on the ledger. If that is down, go on trying in the background."""
    try:
        step()
    except EvaldeskError:
        log.error(
            "The ledger did not answer. A charge or its answer will be written late, if it is back in time."
        )
        threading.Thread(target=_try_until_done, args=(step, seconds), daemon=True).start()


def _try_until_done(step: Callable[[], None], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        time.sleep(1)
        with suppress(EvaldeskError):
            step()
            break
