"""Stored runs: making, finding, listing and deleting them."""

import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Literal

import sqlalchemy as sql

from ...core.errors import EvaldeskError
from ...core.phrases import quoted
from .database import Store, storable
from .datasets import Example, drop_if_unused, put_examples
from .tables import runs

# "incomplete": every step was tried, and some gave an error. "stopped": some were not tried.
Status = Literal["running", "stopped", "incomplete", "finished"]


@dataclass(frozen=True)
class Definition:
    """`actor` and `options` are as they were written. `source` is the eval file, if there was one."""

    actor: Mapping[str, Any]
    options: Mapping[str, Any]
    repeats: int = 1
    concurrency: int = 4
    reuse: bool = False
    source: str | None = None
    baseline_run: str | None = None
    model: str | None = None
    temporal: str | None = None  # Where its steps were last handed out.
    notes: Sequence[str] = ()  # For its scoring, on how its examples and settings were chosen.


@dataclass(frozen=True)
class StoredRun:
    """`size` counts its steps: an example each, times its repeats."""

    id: str
    project: str
    name: str
    fingerprint: str
    dataset: str
    size: int
    definition: Definition
    status: Status
    problem: str | None
    aggregate: Any
    account: str | None
    created_at: float

    def with_options(self, options: Mapping[str, Any]) -> "StoredRun":
        """In place of its own of the same names. Nothing is saved."""
        return replace(
            self, definition=replace(self.definition, options={**self.definition.options, **options})
        )


_COLUMNS = [runs.c[each.name] for each in fields(StoredRun)]


def create_run(
    store: Store,
    project: str,
    name: str,
    fingerprint: str,
    given: Sequence[Example],
    definition: Definition,
    account: str | None = None,
) -> StoredRun:
    with store.writing() as db:
        row = {
            "id": f"run_{secrets.token_hex(8)}",
            "project": project,
            "name": name,
            "fingerprint": fingerprint,
            "dataset": put_examples(store, db, given),
            "size": len(given) * definition.repeats,
            "definition": definition,
            "status": "running",
            "account": account,
            "leased_until": 0,
            "created_at": time.time(),
        }
        return _as_run(db.execute(runs.insert().values(row).returning(*_COLUMNS)).one())


def update_run(store: Store, run: StoredRun, **changes: Any) -> StoredRun:
    with store.writing() as db:
        found = db.execute(
            runs.update().where(runs.c.id == run.id).values(changes).returning(*_COLUMNS)
        ).first()
    if found is None:
        raise _no_run(run.id)
    return _as_run(found)


def find_runs(
    store: Store, project: str | None, *conditions: sql.ColumnElement[bool], limit: int
) -> list[StoredRun]:
    """The newest first. With no `project`, those of all: that is for whoever has the store itself."""
    mine = () if project is None else (runs.c.project == project,)
    query = sql.select(*_COLUMNS).where(*mine, *conditions).order_by(runs.c.created_at.desc(), runs.c.id)
    with store.reading() as db:
        return list(map(_as_run, db.execute(query.limit(limit))))


def get_run(store: Store, project: str | None, wanted: str) -> StoredRun:
    """By its id, or the newest of that name."""
    for column in (runs.c.id, runs.c.name):
        if found := find_runs(store, project, column == storable(wanted), limit=1):
            return found[0]
    raise _no_run(wanted)


def baseline_file(store: Store, run: StoredRun) -> bytes | None:
    with store.reading() as db:
        found: bytes | None = db.scalar(sql.select(runs.c.baseline_file).where(runs.c.id == run.id))
    return found


def delete_run(store: Store, run: StoredRun) -> None:
    with store.writing() as db:
        db.execute(runs.delete().where(runs.c.id == run.id))
        drop_if_unused(db, run.dataset)
    store.empty_the_log()


def _as_run(row: sql.Row[Any]) -> StoredRun:
    return StoredRun(**{**row._asdict(), "definition": Definition(**row.definition)})


def _no_run(wanted: str) -> EvaldeskError:
    return EvaldeskError(
        "not_found", f"There is no run {quoted(wanted)}. See the list of runs for their ids."
    )
