"""What one worker takes on at once, and how often one caller may ask."""

import hashlib
import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from ..core.errors import EvaldeskError
from ..core.settings import Limits, Rate
from ..metering.rate_limit import Counter

T = TypeVar("T")

LARGE_BYTES = 2 << 20
_REST = 5.0  # Seconds for which a counter that did not answer is left alone, so that scoring does not wait.

log = logging.getLogger("evaldesk")


class Places:
    def __init__(self, count: int, what: str) -> None:
        self._free, self._what = threading.BoundedSemaphore(count), what

    def take(self) -> None:
        if not self._free.acquire(blocking=False):
            detail = (
                f"The server has as many {self._what} in flight as it takes. Nothing was charged; send it "
                "again."
            )
            raise EvaldeskError("busy", detail, retry_after=5)

    def give_back(self) -> None:
        self._free.release()

    @contextmanager
    def one(self) -> Iterator[None]:
        self.take()
        try:
            yield
        finally:
            self.give_back()


class Upload:
    """One request's claim on memory. It takes a place among the large uploads once it proves to be one."""

    def __init__(self, places: Places, limits: Limits) -> None:
        self.limits, self._places, self._is_large = limits, places, False

    def grow(self) -> None:
        if not self._is_large:
            self._places.take()
            self._is_large = True

    def read(self, work: Callable[[Limits], T]) -> T:
        """A small body can inflate to a large one, which shows only when it is read."""
        if not self._is_large and self.limits.bytes > LARGE_BYTES:
            try:
                return work(replace(self.limits, bytes=LARGE_BYTES))
            except EvaldeskError as error:
                if error.extra.get("limit") != "EVALDESK_MAX_BYTES":
                    raise
            self.grow()
        return work(self.limits)

    def end(self) -> None:
        if self._is_large:
            self._places.give_back()
            self._is_large = False


class RateLimit:
    """With its counter down it lets requests by: scoring is free, and the lanes are bounded by credit."""

    def __init__(self, rate: Rate, counter: Counter) -> None:
        self._rate, self._counter, self._resting_until = rate, counter, 0.0

    def check(self, who: Callable[[], str]) -> None:
        if time.monotonic() < self._resting_until:
            return
        counted = None
        # Finding out who calls may ask the ledger, which waits far longer for a store that hangs.
        if self._counter.answers():
            caller = hashlib.sha256(f"{self._rate.seconds} {who()}".encode()).hexdigest()[:32]
            counted = self._counter.count(caller, self._rate.seconds)
        if counted is None:
            self._resting_until = time.monotonic() + _REST
            log.warning("Requests cannot be counted, so the rate limit is off for now.")
        elif counted[0] > self._rate.requests:
            wait = max(1, math.ceil(counted[1]))
            detail = (
                f"The limit is {self._rate.requests} requests in {self._rate.seconds} s. Send this again "
                f"in {wait} s."
            )
            raise EvaldeskError("rate_limited", detail, retry_after=wait)
