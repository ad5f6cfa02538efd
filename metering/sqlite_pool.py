"""Open connections to one SQLite file, lent to a thread at a time.

Closing a file's last connection writes its log back, which costs several times what a small step does.
"""

import os
import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

LOCK_WAIT = 15.0
MOST_IDLE = 8

_Idle = list[tuple[sqlite3.Connection, int]]


class Pool:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.idle: _Idle = []
        weakref.finalize(self, _close, self.idle)
        _pools.add(self)

    @contextmanager
    def lent(self) -> Iterator[sqlite3.Connection]:
        db, file = self._take()
        try:
            yield db
        except BaseException:
            db.close()
            raise
        if len(self.idle) < MOST_IDLE:
            self.idle.append((db, file))
        else:
            db.close()

    def _take(self) -> tuple[sqlite3.Connection, int]:
        with suppress(IndexError):
            db, file = self.idle.pop()
            with suppress(OSError):
                if self._path.stat().st_ino == file:
                    return db, file
            # The file was moved or deleted, and what is written to it would be lost.
            db.close()
            _close(self.idle)
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        db = sqlite3.connect(self._path, timeout=LOCK_WAIT, isolation_level=None, check_same_thread=False)
        try:
            db.row_factory = sqlite3.Row
            db.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
            return db, self._path.stat().st_ino
        except BaseException:
            db.close()
            raise


def _close(idle: _Idle) -> None:
    with suppress(IndexError):
        while True:
            idle.pop()[0].close()


def _close_all() -> None:
    for pool in list(_pools):
        _close(pool.idle)


_pools = weakref.WeakSet[Pool]()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_close_all)  # A child would believe that it held its parent's locks.
