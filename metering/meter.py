"""The meter. Every model call is made on a `Tab`, under a hold that was placed first and is always ended."""

import logging
import math
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial, reduce

from ..core.errors import EvaldeskError
from ..core.settings import ModelSettings
from .ledger import MOST_CREDIT, Ledger, Spend, dollars
from .model import CallFailed, Completion, Request, Trace
from .pricing import Call, Sum, require_model

HOLD_GRACE = 30  # Seconds that a hold outlives the deadline of the call under it.

log = logging.getLogger("evaldesk")


@dataclass(frozen=True)
class Usage:
    """What all calls used, and what was charged. `estimated`: a call was sent and reported no usage."""

    model: str
    input_tokens: int
    output_tokens: int
    cost_micro_usd: int
    estimated: bool
    charge_id: str


@dataclass(frozen=True)
class Payer:
    """Who pays for one job, and the id of its one charge."""

    ledger: Ledger
    account: str
    model: ModelSettings
    charge: str


def new_charge_id() -> str:
    return f"ch_{secrets.token_hex(12)}"


class Tab:
    """The calls of one job, from any number of threads.

    With no `cap`, the hold already covers them all. With one, it grows before each call that needs it to.
    """

    def __init__(self, payer: Payer, reserved: int, cap: int | None) -> None:
        self.id, self._payer, self._reserved, self._cap = payer.charge, payer, reserved, cap
        self._ended, self._flying = Sum(), set[Call]()
        self._state, self._writing = threading.Condition(), threading.Lock()
        self._changes = self._written = 0

    def prepare(self) -> None:
        """Load the SDK now, so that its start is in no call's latency."""
        from .provider import started

        started(self._payer.model)

    def call(self, request: Request, traces: list[Trace] | None = None) -> Completion:
        from .provider import complete  # The SDK takes seconds to import.

        model = request.settings(self._payer.model)
        call, outcome = Call(model, request.size()), "No call was made."
        with self.under_the_hold(call):
            started = time.perf_counter()
            try:
                completion = complete(request, model)
                call.answered(completion.tokens, completion.text)
            except CallFailed as failure:
                call.failed(failure.cost)
                completion, code, outcome = None, failure.code, failure.detail
            seconds = time.perf_counter() - started
        if traces is not None:
            traces.append(
                Trace(
                    purpose=request.name,
                    model=model.name,
                    messages=request.messages,
                    answer=completion.text if completion else None,
                    error=None if completion else outcome,
                    input_tokens=call.tokens.input,
                    output_tokens=call.tokens.output,
                    cost_micro_usd=call.cost,
                    estimated=call.estimated,
                    latency_ms=round(1000 * seconds, 1),
                )
            )
        if completion is None:
            raise EvaldeskError(code, outcome)
        return completion

    @contextmanager
    def under_the_hold(self, call: Call) -> Iterator[None]:
        """Make room for a call's worst case, and afterwards charge what it has been told that it used."""
        with self._state:
            self._make_room(call.worst)
            self._flying.add(call)
            self._changes += 1
        try:
            # Written before the call, so that a crash in the middle of it still leaves something to charge.
            self.record()
        except BaseException:
            call.failed(None)
            self._end(call)
            raise
        try:
            yield
        finally:
            # The reply is paid for, so it is not lost to a ledger that is down. The next call is refused.
            if self._end(call):
                with suppress(EvaldeskError):
                    self.record()

    def spend(self) -> Spend:
        """A call in flight counts as its estimate."""
        with self._state:
            return reduce(Sum.__add__, self._flying, self._ended).as_spend()

    def usage(self) -> Usage:
        spend = self.spend()
        charged = min(spend.cost, self._reserved)
        used = (spend.input_tokens, spend.output_tokens, charged, spend.estimated)
        return Usage(self._payer.model.name, *used, self.id)

    def record(self, renew: bool = False) -> None:
        """Threads that wait here together share one write."""
        wanted = self._changes
        with self._writing:
            if self._written >= wanted and not renew:
                return
            changes, spend = self._changes, self.spend()
            if not self._payer.ledger.record(self.id, spend, self._payer.model.timeout + HOLD_GRACE):
                raise _hold_ended()
            self._written = changes

    def _end(self, call: Call) -> bool:
        """Whether it was the last in flight. If not, a later write carries its figures."""
        with self._state:
            before = self._ended.as_spend().cost
            self._flying.remove(call)
            self._ended += call
            call.cost = self._ended.as_spend().cost - before  # So that the calls add up to the charge.
            self._changes += 1
            self._state.notify_all()
            return not self._flying

    def _make_room(self, worst: int) -> None:
        """Calls in flight seldom cost their worst, so a refusal stands only once none is left."""
        while self._cap is not None:
            needed = self._ended.as_spend().cost + sum(call.worst for call in self._flying) + worst
            try:
                return self._grow(needed, self._cap)
            except EvaldeskError as error:
                if not self._flying or error.code not in ("insufficient_credit", "max_cost_reached"):
                    raise
            self._state.wait()
        return None

    def _grow(self, needed: int, cap: int) -> None:
        if needed <= self._reserved:
            return
        if needed > cap:
            detail = f"One more call could take the cost past its cap of {dollars(cap)}. Raise max_cost."
            raise EvaldeskError("max_cost_reached", detail, required_micro_usd=needed)
        # By a quarter more where the credit allows, so that most calls need no step of their own.
        for amount in dict.fromkeys((min(cap, math.ceil(1.25 * needed)), needed)):
            try:
                if not self._payer.ledger.extend(self.id, self._payer.account, amount):
                    raise _hold_ended()
                self._reserved = amount
                return
            except EvaldeskError as error:
                if amount == needed or error.code != "insufficient_credit":
                    raise


@contextmanager
def open_tab(payer: Payer, lane: str, reserve: int, cap: int | None = None) -> Iterator[Tab]:
    require_model(payer.model)
    tab, seconds = Tab(payer, reserve, cap), payer.model.timeout + HOLD_GRACE
    payer.ledger.reserve(payer.charge, payer.account, lane, payer.model.name, reserve, seconds)
    try:
        yield tab
    finally:
        now_or_later(partial(payer.ledger.settle, payer.charge, tab.spend()), seconds)


@contextmanager
def open_running_tab(payer: Payer, lane: str, cap: int | None, reserve: int = 0) -> Iterator[Tab]:
    """For a job of many calls, or of a long one. It is refused unless `reserve` can be held at once."""
    cap = MOST_CREDIT if cap is None else cap
    if reserve > cap:
        detail = f"One call could cost {dollars(reserve)}, which is over max_cost. Raise it."
        raise EvaldeskError("max_cost_too_low", detail, required_micro_usd=reserve)
    done = threading.Event()

    def keep_the_hold(tab: Tab) -> None:
        while not done.wait(HOLD_GRACE / 2):
            with suppress(EvaldeskError):
                tab.record(renew=True)

    with open_tab(payer, lane, reserve, cap) as tab:
        threading.Thread(target=keep_the_hold, args=(tab,), daemon=True).start()
        try:
            yield tab
        finally:
            done.set()


def _hold_ended() -> EvaldeskError:
    return EvaldeskError("ledger_unavailable", "The hold on the key's credit ended too soon. Try again.")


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
