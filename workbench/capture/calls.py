"""Captured calls in the store: taking them in, reading them, feedback, and deleting."""

import random
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sql

from ...core.errors import EvaldeskError
from ...core.phrases import quoted
from ...core.settings import Settings
from ...grading.results import RowGrade
from ...ingest.table import as_text
from ..store.database import Store, storable
from ..store.tables import call_grades, call_tags, calls, scorers
from .alerts import queue_alerts
from .credentials import without_credentials
from .record import Record, Source, shown_time
from .scorers import scorers_of
from .selection import Selection, tag

_CHUNK = 500
_NO_FEEDBACK: dict[str, Any] = {"verdict": None, "corrected": None, "note": None, "sampled": False}
_chance = random.SystemRandom()  # The module's own generator is the same in every forked worker.


@dataclass(frozen=True)
class Feedback:
    """A person's word on a call. `sampled`: the review queue chose the call, at random."""

    verdict: Literal["pass", "fail"] | None
    corrected: str | None
    note: str | None
    sampled: bool
    key: str
    time: str


@dataclass(frozen=True)
class Call:
    """`score` is the mean of the scorers' scores on 0-1, and `passed` whether all of them pass it."""

    id: str
    time: str
    source: Source
    model: str | None
    input: Any
    output: Any
    expected: Any
    error: str | None
    input_tokens: int | None
    output_tokens: int | None
    cost_micro_usd: int | None
    latency_ms: float | None
    trace_id: str | None
    metadata: Mapping[str, Any]
    score: float | None
    passed: bool | None
    grades: Mapping[str, RowGrade]
    feedback: Feedback | None


@dataclass(frozen=True)
class CallPage:
    """The newest first. `next_cursor` fetches the next page."""

    data: Sequence[Call]
    has_more: bool
    next_cursor: str | None


@dataclass(frozen=True)
class Taken:
    """`duplicates` had an id that the project already has, and changed nothing."""

    ids: Sequence[str]
    stored: int
    duplicates: int


def take(store: Store, settings: Settings, project: str, records: Sequence[Record]) -> Taken:
    """When this returns they are on the disk, with the work that scorers and webhooks owe them."""
    known = [
        secret for secret in (settings.model.api_key, settings.webhook_secret) if secret and len(secret) >= 12
    ]
    cleaned = [Record(**without_credentials(vars(record), known)) for record in records]
    by_id, now = {record.id: record for record in reversed(cleaned)}, time.time()
    rows = [
        {
            "project": project,
            "id": record.id,
            "time": record.time,
            "received_at": now,
            "model": record.model and storable(record.model)[:200],
            "trace_id": record.trace_id,
            "failed": record.error is not None,
            "lot": _chance.random(),
            "record": record,
        }
        for record in (by_id[name] for name in dict.fromkeys(record.id for record in cleaned))
    ]

    def save(db: sql.Connection) -> int:
        added = db.execute(
            store.insert(calls).on_conflict_do_nothing().returning(calls.c.number, calls.c.id), rows
        )
        new = {number: by_id[name] for number, name in added}
        tags = [
            {"call": number, "tag": tag(project, key, text), "time": record.time}
            for number, record in new.items()
            for key, value in record.metadata.items()
            if not isinstance(value, dict | list) and (text := as_text(value)) is not None
        ]
        owed = [
            {
                "call": number,
                "scorer": scorer.number,
                "done": False,
                "attempts": 0,
                "alerts": record.error is None,
            }
            for scorer in scorers_of(db, project)
            for number, record in new.items()
            if scorer.takes(record)
        ]
        for table, values in ((call_tags, tags), (call_grades, owed)):
            if values:
                db.execute(table.insert(), values)
        queue_alerts(db, settings, project, [(n, r.id, None, r.error) for n, r in new.items() if r.error])
        return len(new)

    stored = store.write(save) if rows else 0
    return Taken([record.id for record in cleaned], stored, len(records) - stored)


def page_of(store: Store, selection: Selection, limit: int, cursor: str | None = None) -> CallPage:
    query, order = selection.query(calls)
    if cursor is not None:
        query = query.where(sql.tuple_(*order) < _position(cursor))
    with store.reading() as db:
        rows = db.execute(query.order_by(*(column.desc() for column in order)).limit(limit + 1)).all()
        more = len(rows) > limit
        return CallPage(
            as_calls(db, rows[:limit]), more, f"{rows[-2].time!r}_{rows[-2].number}" if more else None
        )


def get_call(store: Store, project: str, name: str) -> Call:
    if found := page_of(store, Selection(project, ids=(storable(name),)), 1).data:
        return found[0]
    raise no_call(name)


def give_feedback(store: Store, project: str, name: str, changes: Mapping[str, Any] | None) -> Call:
    """The fields that `changes` lacks stay as they were. None takes all feedback back."""
    this = (calls.c.project == project, calls.c.id == storable(name))
    with store.writing() as db:
        earlier = db.scalar(sql.select(calls.c.feedback).where(*this).with_for_update(key_share=True))
        now = {**_NO_FEEDBACK, **(earlier or {}), **without_credentials(changes)} if changes else _NO_FEEDBACK
        human = now["verdict"] and now["verdict"] == "pass"
        says_something = now["verdict"] or now["corrected"] or now["note"]
        db.execute(calls.update().where(*this).values(human=human, feedback=now if says_something else None))
    return get_call(store, project, name)


def delete_calls(store: Store, selection: Selection) -> int:
    return _delete(store, selection.query(calls.c.number)[0])


def expire_calls(store: Store, days: float) -> int:
    return _delete(store, sql.select(calls.c.number).where(calls.c.received_at < time.time() - days * 86_400))


def as_calls(db: sql.Connection, rows: Sequence[sql.Row[Any]]) -> list[Call]:
    grades: dict[int, dict[str, RowGrade]] = defaultdict(dict)
    query = sql.select(call_grades.c.call, scorers.c.name, call_grades.c.passed, call_grades.c.grade).join(
        scorers
    )
    for at in range(0, len(rows), _CHUNK):
        wanted = call_grades.c.call.in_([row.number for row in rows[at : at + _CHUNK]])
        for number, name, passed, grade in db.execute(query.where(wanted).order_by(scorers.c.name)):
            if grade:
                grades[number][name] = RowGrade(passed=passed, **grade)
    return [
        Call(
            **{**row.record, "time": shown_time(row.time)},
            score=row.score,
            passed=row.passed,
            grades=grades[row.number],
            feedback=row.feedback and Feedback(**row.feedback),
        )
        for row in rows
    ]


def no_call(name: str) -> EvaldeskError:
    return EvaldeskError("not_found", f"This project has no call {quoted(name)}. GET /v1/calls lists them.")


def _delete(store: Store, numbers: sql.Select[Any]) -> int:
    """A part at a time, so that calls go on being taken in."""
    total = 0
    while True:
        with store.reading() as db:
            part = db.scalars(numbers.limit(_CHUNK)).all()
        if not part:
            if total:
                store.empty_the_log()
            return total
        with store.writing() as db:
            total += db.execute(calls.delete().where(calls.c.number.in_(part))).rowcount


def _position(cursor: str) -> tuple[float, int]:
    seconds, _, number = cursor.partition("_")
    try:
        if 0 <= float(seconds) < 1e10 and 0 <= int(number) < 2**62:
            return float(seconds), int(number)
    except ValueError:
        pass
    raise EvaldeskError("invalid_request", "The cursor is none of ours. Send an earlier page's next_cursor.")
