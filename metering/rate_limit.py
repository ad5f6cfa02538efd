"""Requests counted in windows that every worker shares. A window starts with a caller's first request."""

import os
import sqlite3
import threading
import time
from pathlib import Path
from typing import Protocol

_COUNT = """
local count = redis.call('INCR', KEYS[1])
if redis.call('PTTL', KEYS[1]) < 0 then redis.call('EXPIRE', KEYS[1], ARGV[1]) end
return {count, redis.call('PTTL', KEYS[1])}
"""
_WAIT = 0.5


class Counter(Protocol):
    def count(self, caller: str, seconds: int) -> tuple[int, float] | None:
        """The caller's requests in this window, and the seconds left of it. None if the store is down."""

    def answers(self) -> bool: ...


class SqliteCounter:
    """Apart from the ledger, because counts need not survive a crash and must not wait for a disk."""

    def __init__(self, home: Path) -> None:
        self._path, self._lock = home / "requests.sqlite3", threading.Lock()
        self._open: dict[int, sqlite3.Connection] = {}  # By process id: a connection must not cross a fork.

    def count(self, caller: str, seconds: int) -> tuple[int, float] | None:
        try:
            with self._lock, self._connection() as db:
                now = time.time()
                db.execute("DELETE FROM windows WHERE ends <= ?", (now,))
                db.execute(
                    (
                        "INSERT INTO windows VALUES (?, 1, ?) ON CONFLICT (caller) DO UPDATE SET count = "
                        "count + 1"
                    ),
                    (caller, now + seconds),
                )
                count, ends = db.execute(
                    "SELECT count, ends FROM windows WHERE caller = ?", (caller,)
                ).fetchone()
        except (sqlite3.Error, OSError):
            return None
        return count, ends - now

    def answers(self) -> bool:
        return True

    def _connection(self) -> sqlite3.Connection:
        if os.getpid() not in self._open:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            db = sqlite3.connect(
                self._path, timeout=_WAIT, check_same_thread=False, isolation_level="IMMEDIATE"
            )
            db.executescript(
                "PRAGMA synchronous = OFF; PRAGMA journal_mode = TRUNCATE;"
                "CREATE TABLE IF NOT EXISTS windows (caller TEXT PRIMARY KEY, count INTEGER, ends REAL);"
                "CREATE INDEX IF NOT EXISTS by_end ON windows (ends);"
            )
            self._open[os.getpid()] = db
        return self._open[os.getpid()]


class RedisCounter:
    def __init__(self, url: str) -> None:
        from .redis_ledger import connect

        self._script = connect(url, _WAIT, retries=0).register_script(_COUNT)

    def count(self, caller: str, seconds: int) -> tuple[int, float] | None:
        from redis import RedisError

        try:
            count, left = self._script(keys=[f"evaldesk:requests:{caller}"], args=[seconds])
        except RedisError:
            return None
        return count, left / 1000

    def answers(self) -> bool:
        return self.count("probe", 1) is not None
