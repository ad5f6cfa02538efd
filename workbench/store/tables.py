"""The tables as they are today. A change here needs a migration, and a test fails without one."""

from typing import Any

import orjson
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
)


class Json(TypeDecorator[Any]):
    """As text, in which a NUL is escaped: PostgreSQL's own JSON and text types both refuse one."""

    impl, cache_ok = Text, True

    def process_bind_param(self, value: Any, dialect: Any) -> str | None:
        return None if value is None else orjson.dumps(value).decode()

    def process_result_value(self, value: Any, dialect: Any) -> Any:
        return None if value is None else orjson.loads(value)


metadata = MetaData()
_SERIAL = BigInteger().with_variant(Integer(), "sqlite")


def _given(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _part_of(name: str, owner: str, primary_key: bool = True) -> Column[Any]:
    return Column(name, ForeignKey(owner, ondelete="CASCADE"), primary_key=primary_key, nullable=False)


# A dataset's id is the hash of its examples, so runs on the same ones share them.
datasets = Table("datasets", metadata, Column("id", Text, primary_key=True), _given("size", Integer))
examples = Table(
    "examples",
    metadata,
    _part_of("dataset", "datasets.id"),
    Column("place", Integer, primary_key=True),
    _given("example", Json),
)
dataset_names = Table(
    "dataset_names",
    metadata,
    Column("project", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("dataset", ForeignKey("datasets.id"), nullable=False),
    _given("created_at", Double),
)

# `account` is the key that pays for a run which the server carries out.
runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    _given("project", Text),
    _given("name", Text),
    _given("fingerprint", Text),
    Column("dataset", ForeignKey("datasets.id"), nullable=False),
    _given("size", Integer),
    _given("definition", Json),
    Column("baseline_file", LargeBinary),
    _given("status", Text),
    Column("problem", Json),
    Column("held", Boolean),  # By its decision, it is no baseline for the next run.
    Column("aggregate", Json),
    Column("account", Text),
    _given("leased_until", Double),
    _given("created_at", Double),
    Index("runs_by_age", "project", "created_at"),
    Index("runs_by_fingerprint", "fingerprint"),
    Index("runs_by_status", "status"),
)
# A run's step `number` is its example's place times its repeats, plus the repeat.
results = Table(
    "results",
    metadata,
    _part_of("run", "runs.id"),
    Column("number", Integer, primary_key=True),
    _given("failed", Boolean),
    _given("answer_key", Text),
    _given("result", Json),
    Index("results_by_answer", "answer_key"),
)
grades = Table(
    "grades",
    metadata,
    _part_of("run", "runs.id"),
    Column("number", Integer, primary_key=True),
    _given("key", Text),
    _given("job", Json),
    _given("done", Boolean),
    Column("grade", Json),
)
traces = Table(
    "traces",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    _part_of("run", "runs.id", primary_key=False),
    _given("phase", Text),
    _given("number", Integer),
    _given("input_tokens", BigInteger),
    _given("output_tokens", BigInteger),
    _given("cost", BigInteger),
    _given("trace", Json),
    Index("traces_by_step", "run", "phase", "number"),
)

# `lot` is a random number drawn once, by which the review queue samples.
calls = Table(
    "calls",
    metadata,
    Column("number", _SERIAL, primary_key=True),
    _given("project", Text),
    _given("id", Text),
    _given("time", Double),
    _given("received_at", Double),
    Column("model", Text),
    Column("trace_id", Text),
    _given("failed", Boolean),
    _given("lot", Double),
    Column("score", Double),
    Column("passed", Boolean),
    Column("human", Boolean),
    Column("feedback", Json),
    _given("record", Json),
    UniqueConstraint("project", "id", name="calls_by_id"),
    Index("calls_by_time", "project", "time", "number"),
    Index("calls_by_model", "project", "model", "time", "number"),
    Index("calls_by_verdict", "project", "passed", "time", "number"),
    Index("calls_by_label", "project", "human", "time", "number"),
    Index("calls_by_failure", "project", "failed", "time", "number"),
    Index("calls_by_trace", "project", "trace_id", "time", "number"),
    Index("calls_by_lot", "project", "passed", "human", "lot"),
    Index("calls_by_arrival", "received_at"),
    sqlite_autoincrement=True,
)
# A `tag` is the hash of a project, a key of the metadata and its value.
call_tags = Table(
    "call_tags",
    metadata,
    _part_of("call", "calls.number"),
    Column("tag", BigInteger, primary_key=True),
    _given("time", Double),
    Index("call_tags_by_time", "tag", "time", "call"),
)
scorers = Table(
    "scorers",
    metadata,
    Column("number", _SERIAL, primary_key=True),
    _given("project", Text),
    _given("name", Text),
    _given("account", Text),
    _given("definition", Json),
    _given("spent", BigInteger),
    Column("problem", Json),
    _given("leased_until", Double),
    _given("created_at", Double),
    UniqueConstraint("project", "name", name="scorers_by_name"),
    sqlite_autoincrement=True,
)
# A row is written with its call, and is the scorer's queue until it is `done`.
# `alerts`: a fail fires the webhook.
call_grades = Table(
    "call_grades",
    metadata,
    _part_of("call", "calls.number"),
    _part_of("scorer", "scorers.number"),
    _given("done", Boolean),
    _given("attempts", Integer),
    _given("alerts", Boolean),
    Column("score", Double),
    Column("passed", Boolean),
    Column("grade", Json),
    Index("call_grades_waiting", "scorer", "done", "call"),
)
webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Text, primary_key=True),
    _part_of("call", "calls.number", primary_key=False),
    _given("event", Json),
    _given("attempts", Integer),
    _given("leased_until", Double),
    Index("webhooks_by_call", "call"),
    Index("webhooks_due", "leased_until"),
)
