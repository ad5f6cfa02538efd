"""One process at a time works on a row. If it dies, its lease runs out, and another goes on."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import sqlalchemy as sql

from ...core.errors import EvaldeskError
from .database import Store

LEASE = 15.0


@dataclass
class Lease:
    """`rest` is how many seconds the row is then left alone."""

    rest: float = 0.0


@contextmanager
def leased(store: Store, table: sql.Table, which: sql.ColumnElement[bool]) -> Iterator[Lease | None]:
    """None if another process has it."""

    def hold_for(seconds: float, *conditions: sql.ColumnElement[bool]) -> bool:
        with store.writing() as db:
            change = table.update().where(which, *conditions).values(leased_until=time.time() + seconds)
            return db.execute(change).rowcount == 1

    def renew() -> None:
        while not done.wait(LEASE / 3):
            with suppress(EvaldeskError):
                hold_for(LEASE)

    if not hold_for(LEASE, table.c.leased_until <= time.time()):
        yield None
        return
    lease, done = Lease(), threading.Event()
    (renewing := threading.Thread(target=renew, daemon=True)).start()
    try:
        yield lease
    finally:
        done.set()
        renewing.join()
        hold_for(lease.rest)
