"""Grade many cases by a model, a few at a time. Whatever goes wrong with one, it loses no other."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import TypeVar

from ..core.errors import EvaldeskError
from ..metering.meter import Tab
from ..metering.model import Completion, Request
from .grader import Case, Grade, Grader

T = TypeVar("T")
R = TypeVar("R")

MOST_FAILURES = 20  # In a row, after which the model's server is taken to be down.
# A signal that comes just before a wait, or to another thread, is not handled until the wait ends.
_WAKE_SECONDS = 0.1


def a_few_at_a_time(work: Callable[[T], R], items: Iterable[T], concurrency: int) -> Iterator[tuple[T, R]]:
    """As they finish. No more than `concurrency` have begun and not yet been taken by the caller."""
    waiting, running, ended = iter(items), dict[Future[R], T](), SimpleQueue[Future[R]]()
    with ThreadPoolExecutor(concurrency) as pool:
        try:
            while True:
                for item in islice(waiting, concurrency - len(running)):
                    running[begun := pool.submit(work, item)] = item
                    begun.add_done_callback(ended.put)
                if not running:
                    return
                done = _next_of(ended)
                yield running.pop(done), done.result()
        finally:
            while wait(running, _WAKE_SECONDS).not_done:
                pass


def _next_of(queue: SimpleQueue[T]) -> T:
    while True:
        with suppress(Empty):
            return queue.get(timeout=_WAKE_SECONDS)


class Caller:
    """Stops calling a server that keeps failing, and begins no call after `seconds`."""

    def __init__(self, tab: Tab, seconds: float | None = None) -> None:
        self._tab, self._deadline = tab, None if seconds is None else time.monotonic() + seconds
        self._failures, self._last, self._lock = 0, "", threading.Lock()

    def __call__(self, request: Request) -> Completion:
        if self._deadline is not None and time.monotonic() > self._deadline:
            detail = "The request ran out of time before this row. Send fewer rows, or use evaldesk grade."
            raise EvaldeskError("out_of_time", detail)
        if self._failures >= MOST_FAILURES:
            raise EvaldeskError(
                "not_tried", f"Not tried, after {MOST_FAILURES} failures in a row. {self._last}"
            )
        try:
            completion = self._tab.call(request)
        except EvaldeskError as error:
            with self._lock:
                self._failures += (
                    error.code in ("model_error", "model_timeout") and "too long" not in error.detail
                )
                self._last = error.detail
            raise
        self._failures = 0
        return completion


def grade_all(
    jobs: Sequence[tuple[Grader, Case]], caller: Caller, concurrency: int, progress: Callable[[], None]
) -> list[Grade]:
    grades = {}
    for place, grade in a_few_at_a_time(
        lambda place: jobs[place][0].grade(jobs[place][1], caller), range(len(jobs)), concurrency
    ):
        grades[place] = grade
        progress()
    return [grades[place] for place in range(len(jobs))]
