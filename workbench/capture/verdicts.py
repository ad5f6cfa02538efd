"""The scorers' grades as a run's scores, where not every scorer grades every call.

One scorer's fail is enough to fail a call, but a pass takes them all. So a call that only some have graded
must count neither way, or the run would keep its fails and lose its passes. And where scorers sample, all
calls are taken at the lowest rate, or those of a scorer that samples less would weigh more.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import sqlalchemy as sql

from ...core.phrases import counted, names, quoted
from ...core.values import name_with_its_rule
from ..store.database import Store
from ..store.tables import call_grades, calls
from .calls import Call, page_of
from .scorers import StoredScorer, scorers_of
from .selection import Selection

_OF_A_SCORE = ("passed", "min_score", "max_score")


@dataclass(frozen=True)
class Verdicts:
    """`scorers` have graded some call of the selection, and the `idle` ones none.

    `thinnest` has the lowest rate of those whose sample has passed over a call.
    """

    scorers: Sequence[StoredScorer]
    idle: Sequence[StoredScorer] = ()
    thinnest: StoredScorer | None = None

    @classmethod
    def of(cls, store: Store, selection: Selection) -> "Verdicts":
        with store.reading() as db:
            found = scorers_of(db, selection.project)
        if name := selection.filters.get("scorer"):
            return cls([each for each in found if each.name == name])
        # Beside `scorer`, a filter on the score would go by that scorer alone.
        filters = {key: value for key, value in selection.filters.items() if key not in _OF_A_SCORE}
        busy = [
            each
            for each in found
            if page_of(store, replace(selection, filters={**filters, "scorer": each.name}), 1).data
        ]
        sampling = [each for each in busy if each.rate < 1 and _has_passed_over(store, each, selection)]
        thinnest = min(sampling, key=lambda each: each.rate, default=None)
        return cls(busy, [each for each in found if each not in busy], thinnest)

    @cached_property
    def merged(self) -> bool:
        """Scorers with different filters are for different calls, and make one column together."""
        return any(each.selection != self.scorers[0].selection for each in self.scorers)

    @cached_property
    def headers(self) -> list[str]:
        """A scorer's states its rule."""
        methods = ((each.name, each.grader.method) for each in self.scorers)
        own = [name_with_its_rule(name, m.scale, m.pass_mark, m.lower_is_better) for name, m in methods]
        return ["score"] if self.merged else own

    def covers(self, call: Call) -> bool:
        """False if no scorer is for it, or if a sample passed it over. Neither depends on its answer."""
        sampled = not self.thinnest or self.thinnest.draws(call.id)
        return not self.scorers or (sampled and bool(self._due(call)))

    def cells(self, call: Call) -> dict[str, Any]:
        grades = [call.grades.get(each.name) for each in self._due(call)]
        known = [grade for grade in grades if grade]
        if not known or len(known) < len(grades):
            return dict.fromkeys(self.headers)
        if not self.merged:
            own = (call.grades.get(each.name) for each in self.scorers)
            return {header: grade and grade.score for header, grade in zip(self.headers, own, strict=True)}
        passed = {grade.passed for grade in known}
        return {"score": "fail" if False in passed else None if None in passed else "pass"}

    def notes(self, given: Sequence[Call]) -> Iterator[str]:
        one_alone = " Filter by scorer for one on its own." * (len(self.scorers) > 1)
        covered = list(filter(self.covers, given))
        if self.merged:
            yield f"A call passes if every scorer whose filter it fits passes it.{one_alone}"
        if self.merged and self.thinnest:
            rate = f"{self.thinnest.rate:g}"
            yield f"All calls are sampled at {quoted(self.thinnest.name)}'s rate of {rate}, to weigh alike."
        if left := len(given) - len(covered):
            yield f"Left out: {counted(left, 'call')} outside a scorer's filter or its sample.{one_alone}"
        if waiting := sum(any(each.name not in call.grades for each in self._due(call)) for call in covered):
            yield f"A scorer has yet to grade {counted(waiting, 'call')}. Wait for it, or backfill it."
        if idle := [each.name for each in self.idle if any(map(each.selection.takes, given))]:
            yield f"None of these calls has a grade from {names(idle)}, which is left out. Wait, or backfill."

    def _due(self, call: Call) -> list[StoredScorer]:
        return [each for each in self.scorers if each.name in call.grades or each.selection.takes(call)]


def _has_passed_over(store: Store, scorer: StoredScorer, selection: Selection) -> bool:
    own = scorer.selection
    both = replace(
        selection,
        filters={**own.filters, **selection.filters},
        metadata={**own.metadata, **selection.metadata},
    )
    taken = sql.exists().where(call_grades.c.call == calls.c.number, call_grades.c.scorer == scorer.number)
    with store.reading() as db:
        return db.scalar(both.query(calls.c.number)[0].where(~taken).limit(1)) is not None
