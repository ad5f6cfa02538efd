"""What grading a run takes: worked out, and checked, before anything is spent."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cache
from itertools import chain, islice, zip_longest

from ..core.options import Options, invalid_option
from ..core.run import Run
from ..core.settings import Limits, ModelSettings
from ..ingest.read import read_outputs
from ..ingest.sources import Source
from ..metering.meter import Payer, Tab, open_running_tab
from ..metering.model import Request
from ..metering.pricing import worst_cost
from .calls import Caller, grade_all
from .cases import cases_of, extra_columns
from .catalog import build_graders
from .graded_run import ArmGrades, graded
from .grader import Case, Grade, Grader
from .results import GradeEstimate, Grading

_NO_CASE = Grade(None, "The baseline has no such row, or not the column that is graded.", "missing_input")


class Plan:
    """A case that comes twice, as where both arms gave the same output, is graded once.

    That saves a call, and keeps a judge's noise from showing as a regression.
    """

    def __init__(self, run: Run, graders: Sequence[Grader], options: Options) -> None:
        self.run, self.graders, self.options = run, graders, options
        self._cases = [cases_of(run, grader) for grader in graders]
        # Row by row, so that credit which runs out leaves whole rows graded, in both arms.
        columns = [
            [(place, case) if case else None for case in cases]
            for place, both in enumerate(self._cases)
            if graders[place].method.metered
            for cases in both
        ]
        jobs = dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*columns))))
        sizes = {job: len(graders[job[0]].requests(job[1])) for job in jobs}
        self.jobs, self.calls = [job for job, size in sizes.items() if size], sum(sizes.values())
        if self.calls:  # So that a bar or a mark that cannot be used is refused before it is paid for.
            self._grading(lambda place, case: Grade(graders[place].method.scale.high, ""))

    @classmethod
    def read(cls, source: Source, baseline: Source | None, options: Options, limits: Limits) -> "Plan":
        if not options.graders:
            raise invalid_option("graders", 'is missing. Send at least one, as in [{"type": "exact"}].')
        graders = build_graders(options.graders)
        graded_columns = {grader.columns.get("output") for grader in graders}
        if len(graded_columns) == 1 and (column := graded_columns.pop()) and "output" not in options.columns:
            options = replace(options, columns={**options.columns, "output": (column,)})
            graders = [
                replace(g, columns={k: v for k, v in g.columns.items() if k != "output"}) for g in graders
            ]
        return cls(read_outputs(source, baseline, options, limits, extra_columns(graders)), graders, options)

    def requests(self) -> Iterator[Request]:
        return (request for place, case in self.jobs for request in self.graders[place].requests(case))

    def estimate(self, model: ModelSettings, most_calls: int | None = None) -> GradeEstimate:
        cost = worst_cost(self.requests(), model) if model.prices else None if self.calls else 0
        first = next(self.requests(), Request((), {}, ""))
        return GradeEstimate(
            "grade",
            model.name,
            self.calls,
            most_calls,
            first.messages,
            first.schema,
            cost,
            self.options.max_cost,
        )

    def open_tab(self, payer: Payer) -> AbstractContextManager[Tab]:
        for name in {request.model for request in self.requests()}:
            payer.model.called(name)
        return open_running_tab(
            payer, "grade", self.options.max_cost, worst_cost(islice(self.requests(), 1), payer.model)
        )

    def ask(
        self, tab: Tab, seconds: float | None = None, progress: Callable[[], None] = lambda: None
    ) -> Grading:
        jobs = [(self.graders[place], case) for place, case in self.jobs]
        grades = grade_all(jobs, Caller(tab, seconds), self.options.concurrency, progress)
        return replace(self.grading(dict(zip(self.jobs, grades, strict=True))), usage=tab.usage())

    def grading(self, answered: Mapping[tuple[int, Case], Grade] | None = None) -> Grading:
        """`answered` has the model's grades, if the plan has any calls. The graders in code run here."""
        own = cache(lambda place, case: self.graders[place].grade(case))
        return self._grading(lambda place, case: (answered or {}).get((place, case)) or own(place, case))

    def _grading(self, grade: Callable[[int, Case], Grade]) -> Grading:
        grades = [
            ArmGrades(*([grade(place, case) if case else _NO_CASE for case in cases] for cases in both))
            for place, both in enumerate(self._cases)
        ]
        return graded(self.run, self.graders, grades, self.options)
