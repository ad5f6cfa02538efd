"""Stored examples, and the names that a project gives to sets of them."""

import hashlib
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import orjson
import sqlalchemy as sql

from ...core.errors import EvaldeskError
from ...core.phrases import quoted
from ...metering.ledger import timestamp
from .database import Store, storable
from .tables import dataset_names, datasets, examples, runs


@dataclass(frozen=True)
class Example:
    """`fields` has every column of its file. `key` tells it from all others, even from an equal one."""

    key: str
    id: str | None
    input: str | None
    expected: str | None
    relevant: str | None
    slice: str | None
    baseline: str | None
    fields: Mapping[str, Any]


@dataclass(frozen=True)
class SavedDataset:
    name: str
    examples: int
    created_at: str


def digest(*parts: Any) -> str:
    return hashlib.sha256(orjson.dumps(parts, option=orjson.OPT_SORT_KEYS)).hexdigest()[:32]


def dataset_id(given: Sequence[Example]) -> str:
    return digest([example.key for example in given])


def put_examples(store: Store, db: sql.Connection, given: Sequence[Example]) -> str:
    name = dataset_id(given)
    new = store.insert(datasets).values(id=name, size=len(given)).on_conflict_do_nothing()
    if db.scalar(new.returning(datasets.c.id)):
        db.execute(
            examples.insert(), [{"dataset": name, "place": n, "example": e} for n, e in enumerate(given)]
        )
    return name


def read_examples(store: Store, dataset: str, first: int = 0, last: int = 2**31 - 1) -> list[Example]:
    query = sql.select(examples.c.example).where(
        examples.c.dataset == dataset, examples.c.place.between(first, last)
    )
    with store.reading() as db:
        return [Example(**found) for found in db.scalars(query.order_by(examples.c.place))]


def save_dataset(store: Store, project: str, name: str, given: Sequence[Example]) -> SavedDataset:
    with store.writing() as db:
        row = {
            "project": project,
            "name": name,
            "dataset": put_examples(store, db, given),
            "created_at": time.time(),
        }
        if not db.scalar(
            store.insert(dataset_names).values(row).on_conflict_do_nothing().returning(dataset_names.c.name)
        ):
            raise EvaldeskError(
                "name_taken", f"There is already a dataset {quoted(name)}. Delete it, or choose another name."
            )
    return SavedDataset(name, len(given), timestamp(time.time()))


def saved_datasets(store: Store, project: str) -> list[SavedDataset]:
    query = (
        sql.select(dataset_names, datasets.c.size).join(datasets).where(dataset_names.c.project == project)
    )
    with store.reading() as db:
        return [
            SavedDataset(r.name, r.size, timestamp(r.created_at)) for r in db.execute(query.order_by("name"))
        ]


def saved_examples(store: Store, project: str, name: str) -> list[Example]:
    with store.reading() as db:
        found = db.scalar(sql.select(dataset_names.c.dataset).where(_named(project, name)))
    if found is None:
        raise _no_dataset(project, name)
    return read_examples(store, found)


def delete_dataset(store: Store, project: str, name: str) -> None:
    with store.writing() as db:
        found = db.scalar(
            dataset_names.delete().where(_named(project, name)).returning(dataset_names.c.dataset)
        )
        if found is None:
            raise _no_dataset(project, name)
        drop_if_unused(db, found)
    store.empty_the_log()


def drop_if_unused(db: sql.Connection, dataset: str) -> None:
    unused = (~sql.exists().where(table.c.dataset == dataset) for table in (runs, dataset_names))
    db.execute(datasets.delete().where(datasets.c.id == dataset, *unused))


def _named(project: str, name: str) -> sql.ColumnElement[bool]:
    return (dataset_names.c.project == project) & (dataset_names.c.name == storable(name))


def _no_dataset(project: str, name: str) -> EvaldeskError:
    detail = (
        f"The project {quoted(project)} has no dataset {quoted(name)}. GET /v1/datasets lists a key's, and "
        "an eval file finds them with --project."
    )
    return EvaldeskError("not_found", detail)
