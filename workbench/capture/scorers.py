"""A project's online scorers: a grader, the calls that it is for, and what it may spend."""

import hashlib
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import sqlalchemy as sql

from ...core import option_values as read
from ...core.errors import EvaldeskError
from ...core.phrases import quoted
from ...core.settings import ModelSettings
from ...grading.catalog import build_graders, unwrapped
from ...grading.fields import Fields
from ...grading.grader import Grader
from ...ingest.table import as_text
from ...metering.pricing import require_model
from ..runner.model_actors import an_object
from ..store.database import Store, storable
from ..store.tables import call_grades, calls, scorers
from .record import Record, has_content
from .selection import Selection, read_selection

MOST_SCORERS = 20
_ON_ARRIVAL = ("model", "trace_id", "error")


class RequestFields(Fields):
    def error(self, problem: str) -> EvaldeskError:
        return EvaldeskError("invalid_request", f"In the {self.name}, {problem}")


@dataclass(frozen=True)
class OnlineScorer:
    """`waiting` calls have yet to be graded. `problem` is why it is not working on them."""

    name: str
    grader: Mapping[str, Any]
    filter: Mapping[str, str]
    sample_rate: float
    budget_micro_usd: int | None
    spent_micro_usd: int
    waiting: int
    problem: str | None


@dataclass(frozen=True)
class StoredScorer:
    number: int
    project: str
    name: str
    account: str
    definition: Mapping[str, Any]
    spent: int
    problem: str | None

    @cached_property
    def grader(self) -> Grader:
        return build_graders([self.definition["grader"]])[0]

    @cached_property
    def selection(self) -> Selection:
        return read_selection(self.project, self.definition["filter"].items())

    @property
    def rate(self) -> float:
        return float(self.definition["sample_rate"])

    def takes(self, record: Record) -> bool:
        return has_content(record) and self.draws(record.id) and self.selection.takes(record)

    def draws(self, call: str) -> bool:
        """By the id alone, so that scorers with one rate take the same calls, and a higher rate those too."""
        draw = int.from_bytes(hashlib.blake2b(call.encode(), digest_size=6).digest()) / 2**48
        return bool(draw < self.rate)


def scorers_of(
    db: sql.Connection, project: str | None, *conditions: sql.ColumnElement[bool]
) -> list[StoredScorer]:
    names = ("number", "project", "name", "account", "definition", "spent", "problem")
    mine = () if project is None else (scorers.c.project == project,)
    query = (
        sql.select(*(scorers.c[name] for name in names)).where(*mine, *conditions).order_by(scorers.c.name)
    )
    return [StoredScorer(*row) for row in db.execute(query)]


def put_scorer(
    store: Store, project: str, account: str, given: Mapping[str, Any], model: ModelSettings
) -> OnlineScorer:
    """Sent again under its name, it keeps its grades and its spending, and so cannot change its grader."""
    name, definition = _read(given, project, model)
    changes = {"account": account, "definition": definition, "problem": None}
    with store.writing() as db:
        there = {scorer.name: scorer for scorer in scorers_of(db, project)}
        if name in there and there[name].definition["grader"] != definition["grader"]:
            detail = (
                f"The scorer {quoted(name)} has another grader, whose scores would be mixed in. Delete it, "
                "or choose another name."
            )
            raise EvaldeskError("name_taken", detail)
        if name not in there and len(there) == MOST_SCORERS:
            raise EvaldeskError("limit_exceeded", f"A project can have {MOST_SCORERS} scorers. Delete one.")
        build_graders(
            [
                definition["grader"],
                *(each.definition["grader"] for each in there.values() if each.name != name),
            ]
        )
        new = store.insert(scorers).values(
            project=project, name=name, spent=0, leased_until=0, created_at=time.time(), **changes
        )
        db.execute(new.on_conflict_do_update(index_elements=["project", "name"], set_=changes))
        return _shown(db, named_scorer(db, project, name))


def list_scorers(store: Store, project: str) -> list[OnlineScorer]:
    with store.reading() as db:
        return [_shown(db, scorer) for scorer in scorers_of(db, project)]


def delete_scorer(store: Store, project: str, name: str) -> None:
    with store.writing() as db:
        number = named_scorer(db, project, name).number
        graded = sql.select(call_grades.c.call).where(call_grades.c.scorer == number, call_grades.c.done)
        db.execute(summing_up(call_grades.c.scorer != number).where(calls.c.number.in_(graded)))
        db.execute(scorers.delete().where(scorers.c.number == number))


def backfill(store: Store, selection: Selection, name: str, rate: float | None) -> OnlineScorer:
    """Queue stored calls that fit the scorer's filter, unless it has scored them. They fire no webhook."""
    with store.reading() as db:
        scorer = named_scorer(db, selection.project, name)
    query, last = selection.query(calls.c.number, calls.c.record)[0].order_by(calls.c.number).limit(1000), 0
    again = {"done": False, "attempts": 0}
    queue = store.insert(call_grades).on_conflict_do_update(
        index_elements=["call", "scorer"], set_=again, where=call_grades.c.passed.is_(None)
    )
    every = replace(scorer, definition={**scorer.definition, "sample_rate": rate or scorer.rate})
    while True:
        with store.writing() as db:
            if not (part := db.execute(query.where(calls.c.number > last)).all()):
                return _shown(db, scorer)
            last, wanted = (
                part[-1].number,
                [row.number for row in part if every.takes(Record(**row.record))],
            )
            if wanted:
                db.execute(
                    queue, [{"call": n, "scorer": scorer.number, "alerts": False, **again} for n in wanted]
                )


def summing_up(*conditions: sql.ColumnElement[bool]) -> sql.Update:
    """Sets a call's own score and verdict from its grades. One that gave no score leaves a pass open."""

    def of_its_grades(figure: Any) -> Any:
        return (
            sql.select(figure)
            .where(call_grades.c.call == calls.c.number, call_grades.c.done, *conditions)
            .scalar_subquery()
        )

    worst = of_its_grades(
        sql.func.min(sql.case((call_grades.c.passed, 2), (~call_grades.c.passed, 0), else_=1))
    )
    verdict = sql.case({0: sql.false(), 2: sql.true()}, value=worst)
    return calls.update().values(score=of_its_grades(sql.func.avg(call_grades.c.score)), passed=verdict)


def a_share(value: Any) -> float:
    if not 0 < read.number(value) <= 1:
        raise ValueError("above 0, and at most 1")
    return read.number(value)


def _read(given: Mapping[str, Any], project: str, model: ModelSettings) -> tuple[str, dict[str, Any]]:
    fields = RequestFields("scorer", given)
    name, wanted = fields.take("name", str), fields.take("filter", an_object) or {}
    rate, budget = fields.take("sample_rate", a_share) or 1.0, fields.take("budget", read.micro_dollars)
    specs = fields.need("grader", read.graders)
    fields.refuse_the_rest()
    if len(specs) != 1:
        raise fields.error("grader must be one grader. Make a scorer for each.")
    (grader,) = build_graders(specs)
    spec = {**unwrapped(specs[0]), "type": grader.type, "name": name or grader.name}
    (grader,) = build_graders([spec])
    if grader.method.pairwise:
        raise fields.error("a pairwise grader needs two outputs, and a call has one. Use it in a replay.")
    if grader.method.metered:
        require_model(model)
        model.called(spec.get("model"))
        if budget is None:
            raise fields.error("a grader that asks a model needs a budget, in dollars. Add one.")
    nested = wanted.pop("metadata") if isinstance(wanted.get("metadata"), dict) else {}
    texts = {
        key: as_text(value) or ""
        for key, value in {**wanted, **{f"metadata.{k}": v for k, v in nested.items()}}.items()
    }
    if any(key not in _ON_ARRIVAL and not key.startswith("metadata.") for key in texts):
        raise fields.error(
            f"the filter can have {', '.join(_ON_ARRIVAL)} and metadata.KEY, which a call has as it arrives."
        )
    read_selection(project, texts.items())
    return grader.name, {"grader": spec, "filter": texts, "sample_rate": rate, "budget": budget}


def named_scorer(db: sql.Connection, project: str, name: str) -> StoredScorer:
    if found := scorers_of(db, project, scorers.c.name == storable(name)):
        return found[0]
    raise EvaldeskError(
        "not_found", f"This project has no scorer {quoted(name)}. GET /v1/scorers lists them."
    )


def _shown(db: sql.Connection, scorer: StoredScorer) -> OnlineScorer:
    waiting = db.scalar(
        sql.select(sql.func.count()).where(
            call_grades.c.scorer == scorer.number, call_grades.c.done == sql.false()
        )
    )
    own = scorer.definition
    return OnlineScorer(
        scorer.name,
        own["grader"],
        own["filter"],
        own["sample_rate"],
        own["budget"],
        scorer.spent,
        waiting or 0,
        scorer.problem,
    )
