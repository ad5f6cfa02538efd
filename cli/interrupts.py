"""Ctrl-C and SIGTERM in a command that has steps in flight."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .printing import note

INTERRUPTED = 130


@contextmanager
def stopping_gently() -> Iterator[None]:
    """The first signal waits for those steps, which are paid for. A second does not, as one may never end."""

    def first(*_: Any) -> None:
        for each in earlier:
            signal.signal(each, lambda *_: os._exit(INTERRUPTED))
        note("Stopping, once the steps in flight are saved. Press Ctrl-C again to leave them.")
        raise KeyboardInterrupt

    earlier = {each: signal.signal(each, first) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for each, handler in earlier.items():
            signal.signal(each, handler)
