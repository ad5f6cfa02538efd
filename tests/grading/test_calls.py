import signal
import threading
import time

import pytest

from evaldesk.grading.calls import a_few_at_a_time


def test_signals_that_do_not_wake_the_main_thread_are_handled_while_steps_are_in_flight():
    handled, seen = threading.Semaphore(0), []

    def interrupt(*_):
        signal.signal(signal.SIGUSR1, lambda *_: handled.release())
        handled.release()
        raise KeyboardInterrupt

    def step(_):
        for _ in ("while it waits for a result", "while it waits to stop"):
            time.sleep(0.3)
            signal.pthread_kill(threading.get_ident(), signal.SIGUSR1)
            seen.append(handled.acquire(timeout=10))

    earlier = signal.signal(signal.SIGUSR1, interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            list(a_few_at_a_time(step, [1], 1))
    finally:
        signal.signal(signal.SIGUSR1, earlier)
    assert seen == [True, True]
