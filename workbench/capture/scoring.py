"""Online scoring, off the request path: grade the calls that wait for a scorer, a batch at a time."""

import time
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sql

from ...core.errors import EvaldeskError
from ...core.settings import Settings
from ...grading.calls import Caller, grade_all
from ...grading.gaps import NOT_TRIED
from ...grading.graded_run import share_of
from ...grading.grader import Case, Grade, Grader
from ...ingest.lists import read_texts
from ...ingest.table import as_text
from ...metering.ledger import Ledger, dollars
from ...metering.meter import Payer, new_charge_id, open_running_tab
from ...metering.pricing import worst_cost
from ..store.database import Store
from ..store.leases import leased
from ..store.tables import call_grades, calls, scorers
from .alerts import queue_alerts
from .record import Record
from .scorers import StoredScorer, scorers_of, summing_up
from .texts import fields_of, input_text, output_text

IN_CODE, BY_A_MODEL, CONCURRENCY, ATTEMPTS = 500, 16, 8, 3
REST = 10.0  # Seconds that a scorer waits after it could not finish a batch.
_WAITING = call_grades.c.done == sql.false()


def due_scorers(store: Store) -> list[StoredScorer]:
    has_work = sql.exists().where(call_grades.c.scorer == scorers.c.number, _WAITING)
    with store.reading() as db:
        return scorers_of(db, None, has_work, scorers.c.leased_until <= time.time())


def score_a_batch(store: Store, settings: Settings, ledger: Ledger, number: int) -> None:
    this = scorers.c.number == number
    with leased(store, scorers, this) as lease:
        with store.reading() as db:
            found = scorers_of(db, None, this)
            if lease is None or not found:
                return
            scorer, grader = found[0], found[0].grader
            query = sql.select(
                call_grades.c.call, call_grades.c.attempts, call_grades.c.alerts, calls.c.record
            ).join(calls)
            query = query.where(call_grades.c.scorer == number, _WAITING).order_by(call_grades.c.call)
            batch = db.execute(query.limit(BY_A_MODEL if grader.method.metered else IN_CODE)).all()
        cases = [case_of(Record(**row.record), grader) for row in batch]
        try:
            grades = (
                _by_a_model(store, settings, ledger, scorer, cases)
                if grader.method.metered
                else list(map(grader.grade, cases))
            )
        except EvaldeskError as error:
            grades = [Grade(None, error.detail, "not_tried")] * len(cases)
        if _save(store, settings, scorer, batch, grades):
            lease.rest = REST


def case_of(record: Record, grader: Grader) -> Case:
    output = None if record.error else output_text(record.output)
    cells = {
        **fields_of(record.input, record.metadata),
        "input": input_text(record.input),
        "output": output,
        "expected": record.expected,
    }

    def cell(name: str) -> str | None:
        return as_text(cells.get(grader.columns.get(name, name)))

    inputs = dict.fromkeys((*grader.method.needs, *grader.method.takes))
    expected = cell("expected") if "expected" in inputs else None
    more = tuple((name, text) for name in inputs if name != "expected" and (text := cell(name)))
    return Case(cell("output"), (read_texts(expected) or (expected,)) if expected else (), more)


def _by_a_model(
    store: Store, settings: Settings, ledger: Ledger, scorer: StoredScorer, cases: Sequence[Case]
) -> list[Grade]:
    """The batch's worst case is taken off the budget first, so that no crash can take it past."""

    def add_to_spent(amount: int) -> None:
        with store.writing() as db:
            db.execute(
                scorers.update()
                .where(scorers.c.number == scorer.number)
                .values(spent=scorers.c.spent + amount)
            )

    requests = (request for case in cases for request in scorer.grader.requests(case))
    left = max(0, scorer.definition["budget"] - scorer.spent)
    allowance, cost = min(left, worst_cost(requests, settings.model) + len(cases)), 0
    add_to_spent(allowance)
    try:
        with open_running_tab(
            Payer(ledger, scorer.account, settings.model, new_charge_id()), "scorer", allowance
        ) as tab:
            grades = grade_all(
                [(scorer.grader, case) for case in cases], Caller(tab), CONCURRENCY, lambda: None
            )
            cost = tab.usage().cost_micro_usd
    except EvaldeskError:
        add_to_spent(-allowance)
        raise
    add_to_spent(cost - allowance)
    spent = Grade(
        None,
        (
            f"Another call could take it past its budget of {dollars(scorer.definition['budget'])}. Send "
            "it again with a higher one."
        ),
        "max_cost_reached",
    )
    return [spent if grade.error == spent.error else grade for grade in grades]


def _save(
    store: Store,
    settings: Settings,
    scorer: StoredScorer,
    batch: Sequence[Any],
    grades: Sequence[Grade],
) -> bool:
    """Whether some are left to wait. A failed call is tried again, and one never made is no try."""
    grader, rows, failures, problem = scorer.grader, [], [], None
    for row, grade in zip(batch, grades, strict=True):
        attempts = row.attempts + (grade.error not in NOT_TRIED)
        waits = grade.error in NOT_TRIED or (
            grade.error in ("model_error", "model_timeout") and attempts < ATTEMPTS
        )
        problem = grade.reason if waits else problem
        passed = grader.passes(grade)
        score = None if grade.score is None else float(share_of(grader, grade.score))
        rows.append(
            {
                "its_call": row.call,
                "done": not waits,
                "attempts": attempts,
                "score": score,
                "passed": passed,
                "grade": None if waits else grade,
            }
        )
        if passed is False and row.alerts:
            failures.append((row.call, row.record["id"], scorer.name, grade.reason))
    these = calls.c.number.in_([row.call for row in batch])
    with store.writing() as db:
        # Locked in one order, as another scorer may be summing up the same calls. Some may have been deleted.
        there = set(
            db.scalars(
                sql.select(calls.c.number)
                .where(these)
                .order_by(calls.c.number)
                .with_for_update(key_share=True)
            )
        )
        if rows:
            own = (call_grades.c.call == sql.bindparam("its_call"), call_grades.c.scorer == scorer.number)
            db.execute(call_grades.update().where(*own), rows)
        db.execute(summing_up().where(these))
        db.execute(scorers.update().where(scorers.c.number == scorer.number).values(problem=problem))
        queue_alerts(db, settings, scorer.project, [failure for failure in failures if failure[0] in there])
    return problem is not None
