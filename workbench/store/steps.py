"""What a run's steps leave: results, grades, and the traces of the model calls behind them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import sqlalchemy as sql

from ...grading.grader import Grade
from ...metering.model import Trace
from .database import Store
from .runs import StoredRun
from .tables import grades, results, runs, traces

Phase = Literal["answer", "grade", "reflect"]


@dataclass(frozen=True)
class Result:
    """An answer, or the `error` that came instead. `reused_from` is the run whose answer it is."""

    output: Any = None
    error: str | None = None
    metrics: Mapping[str, float] = field(default_factory=dict)
    metadata: Mapping[str, Any] = field(default_factory=dict)
    latency_ms: float | None = None
    reused_from: str | None = None


class Steps:
    def __init__(self, store: Store, run: StoredRun) -> None:
        self._store, self._run = store, run
        new = store.insert(results)
        # A second answer, from a worker that was taken for dead, replaces only an error.
        self._put_result = new.on_conflict_do_update(
            index_elements=["run", "number"],
            set_={"failed": new.excluded.failed, "result": new.excluded.result},
            where=results.c.failed,
        )
        self._put_traces = traces.insert()

    def save_result(self, number: int, answer_key: str, result: Result, calls: Sequence[Trace]) -> None:
        failed = result.error is not None
        row = {
            "run": self._run.id,
            "number": number,
            "failed": failed,
            "answer_key": answer_key,
            "result": result,
        }
        self._save("answer", number, calls, self._put_result, row)

    def save_grade(self, number: int, grade: Grade, calls: Sequence[Trace]) -> None:
        change = grades.update().where(
            grades.c.run == self._run.id, grades.c.number == number, ~grades.c.done
        )
        self._save("grade", number, calls, change, {"done": grade.score is not None, "grade": grade})

    def save_traces(self, phase: Phase, number: int, calls: Sequence[Trace]) -> None:
        self._save(phase, number, calls, None, {})

    def answered(self, numbers: range) -> set[int]:
        query = sql.select(results.c.number).where(*self._within(results, numbers), ~results.c.failed)
        with self._store.reading() as db:
            return set(db.scalars(query))

    def earlier_answer(self, answer_key: str) -> Result | None:
        query = sql.select(results.c.run, results.c.result).join(runs)
        query = query.where(
            results.c.answer_key == answer_key, ~results.c.failed, runs.c.project == self._run.project
        )
        with self._store.reading() as db:
            row = db.execute(query.order_by(runs.c.created_at.desc()).limit(1)).first()
        return row and Result(**{**row.result, "reused_from": row.result["reused_from"] or row.run})

    def results(self) -> dict[int, Result]:
        with self._store.reading() as db:
            found = db.execute(
                sql.select(results.c.number, results.c.result).where(results.c.run == self._run.id)
            )
            return {number: Result(**result) for number, result in found}

    def counts(self) -> tuple[int, int]:
        """How many steps have an answer, and how many an error."""
        query = sql.select(results.c.failed, sql.func.count()).where(results.c.run == self._run.id)
        with self._store.reading() as db:
            found = dict(db.execute(query.group_by(results.c.failed)).all())
        return found.get(False, 0), found.get(True, 0)

    def queue_grades(self, jobs: Mapping[str, Any]) -> range:
        """The numbers of the jobs, given by key. They take the place of those that gave no score."""
        with self._store.writing() as db:
            last = (
                sql.select(sql.func.max(t.c.number)).where(t.c.run == self._run.id, *more)
                for t, more in ((grades, ()), (traces, (traces.c.phase == "grade",)))
            )
            first = max(db.scalar(query) or 0 for query in last) + 1
            db.execute(grades.delete().where(grades.c.run == self._run.id, ~grades.c.done))
            rows = [
                {"run": self._run.id, "number": number, "key": key, "job": job, "done": False}
                for number, (key, job) in enumerate(jobs.items(), first)
            ]
            if rows:
                db.execute(grades.insert(), rows)
        return range(first, first + len(rows))

    def waiting_grades(self, numbers: range) -> list[tuple[int, Any]]:
        query = sql.select(grades.c.number, grades.c.job).where(
            *self._within(grades, numbers), grades.c.grade.is_(None)
        )
        with self._store.reading() as db:
            return [(number, job) for number, job in db.execute(query.order_by(grades.c.number))]

    def grades_tried(self, numbers: range) -> int:
        query = sql.select(sql.func.count()).where(
            *self._within(grades, numbers), grades.c.grade.is_not(None)
        )
        with self._store.reading() as db:
            return db.scalar(query) or 0

    def grades(self, other_runs: Collection[str] = ()) -> dict[str, Grade]:
        """By key. A score stands before an error, and another run's before this one's."""
        query = sql.select(grades.c.key, grades.c.grade).where(
            grades.c.run.in_([self._run.id, *other_runs]), grades.c.grade.is_not(None)
        )
        with self._store.reading() as db:
            found = db.execute(query.order_by(grades.c.done, grades.c.run != self._run.id))
            return {key: Grade(**grade) for key, grade in found}

    def usage(self) -> dict[str, tuple[int, ...]]:
        """For each phase: calls, input tokens, output tokens and micro-dollars."""
        sums = (sql.func.sum(traces.c[name]) for name in ("input_tokens", "output_tokens", "cost"))
        query = sql.select(traces.c.phase, sql.func.count(), *sums).where(traces.c.run == self._run.id)
        with self._store.reading() as db:
            found = {
                phase: tuple(map(int, sums)) for phase, *sums in db.execute(query.group_by(traces.c.phase))
            }
        return defaultdict(lambda: (0, 0, 0, 0), found)

    def cost(self, phase: Phase | None = None, numbers: range = range(2**31 - 1)) -> int:
        of_phase = (traces.c.phase == phase,) if phase else ()
        with self._store.reading() as db:
            return int(
                db.scalar(
                    sql.select(sql.func.sum(traces.c.cost)).where(*self._within(traces, numbers), *of_phase)
                )
                or 0
            )

    def traces(self) -> Iterator[tuple[str, int, dict[str, Any]]]:
        query = sql.select(traces.c.phase, traces.c.number, traces.c.trace).where(
            traces.c.run == self._run.id
        )
        with self._store.reading() as db:
            found = db.execute(
                query.order_by(traces.c.phase, traces.c.number, traces.c.id),
                execution_options={"yield_per": 200},
            )
            yield from ((phase, number, trace) for phase, number, trace in found)

    def _within(self, table: sql.Table, numbers: range) -> tuple[sql.ColumnElement[bool], ...]:
        return table.c.run == self._run.id, table.c.number.between(numbers.start, numbers.stop - 1)

    def _save(
        self,
        phase: Phase,
        number: int,
        calls: Sequence[Trace],
        change: sql.Executable | None,
        row: dict[str, Any],
    ) -> None:
        step = {"run": self._run.id, "phase": phase, "number": number}
        rows = [
            step
            | {
                "input_tokens": c.input_tokens,
                "output_tokens": c.output_tokens,
                "cost": c.cost_micro_usd,
                "trace": c,
            }
            for c in calls
        ]

        def save(db: sql.Connection) -> None:
            if change is not None:
                db.execute(change, row)
            if rows:
                db.execute(self._put_traces, rows)

        self._store.write(save)
