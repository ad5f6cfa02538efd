"""Which calls are meant: the filter that lists, exports, scorers and replays all take."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sql

from ...core import option_values as read
from ...core.errors import EvaldeskError
from ...core.options import invalid_option
from ...core.phrases import did_you_mean, quoted
from ...ingest.table import as_text
from ..store.database import storable
from ..store.tables import call_grades, call_tags, calls, scorers
from .record import Seen, read_time

Condition = sql.ColumnElement[bool]

MOST_IDS, MOST_TAGS = 200, 10


def _a_score(value: Any) -> float:
    if not 0 <= read.number(value) <= 1:
        raise ValueError("from 0 to 1, to which every scorer's scale is brought")
    return read.number(value)


# Each filter's reader, and how the spec describes it.
FILTERS: Mapping[str, tuple[Callable[[Any], Any], str]] = {
    "since": (read_time, "At or after this time: ISO 8601, or Unix seconds."),
    "until": (read_time, "Before this time."),
    "model": (storable, "Of this model."),
    "trace_id": (storable, "Of this trace."),
    "error": (read.flag, "true for calls that gave an error, false for the others."),
    "scorer": (storable, "Scored by this scorer. The next three then go by it alone."),
    "passed": (read.flag, "true where every scorer passed the call, false where one failed it."),
    "min_score": (_a_score, "With a score of at least this, on 0-1."),
    "max_score": (_a_score, "With a score of at most this."),
    "human": (read.one_of("pass", "fail", "any", "none"), "With this feedback: pass, fail, any or none."),
}


@dataclass(frozen=True)
class Selection:
    """`metadata` holds a text for each key, which the value must equal."""

    project: str
    filters: Mapping[str, Any] = field(default_factory=dict)
    metadata: Mapping[str, str] = field(default_factory=dict)
    ids: tuple[str, ...] = ()

    def query(self, *columns: Any) -> tuple[sql.Select[Any], tuple[sql.Column[Any], sql.Column[Any]]]:
        """And the time and number to order it by, which are those of the index that it should walk."""
        query, order = sql.select(*columns).select_from(calls), (calls.c.time, calls.c.number)
        first, *others = [tag(self.project, *pair) for pair in self.metadata.items()] or [None]  # type: ignore[list-item]
        if first is not None:
            query = sql.select(*columns).select_from(call_tags.join(calls)).where(call_tags.c.tag == first)
            order = (call_tags.c.time, call_tags.c.call)
        for each in others:
            more = call_tags.alias()
            query = query.where(sql.exists().where(more.c.call == calls.c.number, more.c.tag == each))
        return query.where(calls.c.project == self.project, *self._conditions(order[0])), order

    def takes(self, record: Seen) -> bool:
        """For a call as it arrives, which has no score and no feedback yet."""
        own = {"model": record.model, "trace_id": record.trace_id, "error": record.error is not None}
        return all(own[name] == value for name, value in self.filters.items()) and all(
            as_text(record.metadata.get(key)) == value for key, value in self.metadata.items()
        )

    def _conditions(self, time: sql.Column[Any]) -> Iterable[Condition]:
        given, scored = self.filters, call_grades if "scorer" in self.filters else calls
        tests: dict[str, Callable[[Any], Condition]] = {
            "since": lambda value: time >= value,
            "until": lambda value: time < value,
            "model": lambda value: calls.c.model == value,
            "trace_id": lambda value: calls.c.trace_id == value,
            "error": lambda value: calls.c.failed == value,
            "human": _with_feedback,
        }
        of_scores: dict[str, Callable[[Any], Condition]] = {
            "passed": lambda value: scored.c.passed == value,
            "min_score": lambda value: scored.c.score >= value,
            "max_score": lambda value: scored.c.score <= value,
        }
        yield from (tests[name](value) for name, value in given.items() if name in tests)
        by_score = [of_scores[name](value) for name, value in given.items() if name in of_scores]
        if "scorer" in given:
            named = sql.select(scorers.c.number).where(
                scorers.c.project == self.project, scorers.c.name == given["scorer"]
            )
            own = (call_grades.c.call == calls.c.number, call_grades.c.scorer == named.scalar_subquery())
            by_score = [sql.exists().where(*own, call_grades.c.done, *by_score)]
        yield from by_score
        if self.ids:
            yield calls.c.id.in_(self.ids)


def is_a_filter(name: str) -> bool:
    return name in FILTERS or name == "id" or name.startswith("metadata.")


def read_selection(project: str, pairs: Iterable[tuple[str, str]]) -> Selection:
    filters, metadata, ids = dict[str, Any](), dict[str, str](), list[str]()
    for name, value in pairs:
        key = name.removeprefix("metadata.")
        if not is_a_filter(name):
            hint = (
                did_you_mean(name, FILTERS) or f" The filters are {', '.join(FILTERS)}, id and metadata.KEY."
            )
            raise EvaldeskError("unknown_option", f"There is no filter {quoted(name)}.{hint}")
        if (
            name in filters
            or (key != name and key in metadata)
            or len(ids) == MOST_IDS
            or len(metadata) == MOST_TAGS
        ):
            raise invalid_option(storable(name), "is given too often.")
        if name == "id":
            ids.append(storable(value))
        elif key != name:
            metadata[key] = value.strip()
        else:
            try:
                filters[name] = FILTERS[name][0](value)
            except ValueError as error:
                raise invalid_option(name, f"must be {error}, not {quoted(value)}.") from None
    return Selection(project, filters, metadata, tuple(ids))


def tag(project: str, key: str, value: str) -> int:
    """A number, so that a value of any length can be indexed."""
    text = f"{project}\0{key}\0{value}".encode(errors="replace")
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest(), signed=True)


def _with_feedback(word: str) -> Condition:
    if word in ("any", "none"):
        return calls.c.human.is_(None) if word == "none" else calls.c.human.is_not(None)
    return calls.c.human == (word == "pass")
