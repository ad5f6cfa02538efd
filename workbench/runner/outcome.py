"""What a stored run comes to: its scoring, and what it cost. Reading one never calls a model."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...core.errors import EvaldeskError
from ...core.options import Options, parse_options
from ...core.run import Run
from ...core.settings import Limits
from ...grading.grader import Case, Grade
from ...grading.plan import Plan
from ...grading.results import Grading
from ...ingest.read import read_run
from ...metering.ledger import timestamp
from ...scoring.evaluate import Evaluation, evaluate
from ...scoring.results import Scoring
from ..store.database import Store
from ..store.datasets import digest
from ..store.runs import Status, StoredRun, baseline_file, get_run
from ..store.steps import Steps
from .rows import Row, as_table, pinned, stored_rows

_NOT_GRADED = Grade(None, "The model has not graded this. Run the eval with --regrade.", "not_graded")
_NO_PART_IN_A_GRADE = ("name", "weight", "pass_mark")


@dataclass(frozen=True)
class RunEntry:
    """`steps` are the examples times the repeats. `problem` is why it stopped."""

    id: str
    name: str
    project: str
    status: Status
    problem: str | None
    created_at: str
    steps: int
    answered: int
    errors: int
    cost_micro_usd: int


@dataclass(frozen=True)
class Latency:
    """Of the actor's answers, without errors and reused ones."""

    mean_ms: float
    p50_ms: float
    p95_ms: float


@dataclass(frozen=True)
class Execution(RunEntry):
    """How a run went, beside its quality. `metrics` are the means of the actor's own."""

    baseline_run: str | None
    model_calls: int
    input_tokens: int
    output_tokens: int
    grading_cost_micro_usd: int
    reused: int
    cut_or_refused: int
    latency: Latency | None
    metrics: Mapping[str, float]
    aggregate: Any
    common_errors: Mapping[str, int]


@dataclass(frozen=True)
class RunScoring(Scoring):
    """The scoring of a stored run."""

    execution: Execution


@dataclass(frozen=True)
class Outcome:
    scored: Evaluation | Grading
    scoring: RunScoring


class Scorer:
    """A run's rows beside its baseline's. `against` takes the place of the baseline that it was run with."""

    def __init__(
        self, store: Store, run: StoredRun, limits: Limits, against: StoredRun | None = None
    ) -> None:
        self._store, self._run, self._limits = store, run, limits
        named = run.definition.baseline_run
        self._against = against or (_baseline(store, named) if named else None)
        self._rows = as_table(stored_rows(store, run))
        theirs = as_table(stored_rows(store, self._against)) if self._against else baseline_file(store, run)
        self._baseline: Sequence[Row] | bytes | None = theirs
        self._options = scoring_options(run.definition.options, self._rows)
        self._gaps = tuple(_unfinished(store, run, self._against))
        self.plan = Plan.read(self._rows, theirs, self._options, limits) if self._options.graders else None
        if self.plan:
            self.plan.run = self._explained(self.plan.run)

    def grades_to_do(self) -> dict[str, Any]:
        """By key, as the store queues them."""
        known = self._known_grades()
        return {
            key: {"grader": self._options.graders[place], "case": list(case)}
            for (place, case), key in self._keys.items()
            if key not in known or known[key].score is None
        }

    def outcome(self) -> Outcome:
        if self.plan:
            known = self._known_grades()
            scored: Evaluation | Grading = self.plan.grading(
                {job: known.get(key, _NOT_GRADED) for job, key in self._keys.items()}
            )
        else:
            read = read_run(self._rows, self._baseline, self._options, self._limits)
            scored = evaluate(self._explained(read), self._options)
        run = get_run(self._store, None, self._run.id)
        execution = replace(
            execution_of(self._store, run), baseline_run=self._against.id if self._against else None
        )
        return Outcome(scored, RunScoring(**vars(scored.scoring), execution=execution))

    def _explained(self, read: Run) -> Run:
        return replace(read, gaps=self._gaps, notes=(*self._run.definition.notes, *read.notes))

    def _known_grades(self) -> dict[str, Grade]:
        return Steps(self._store, self._run).grades([self._against.id] if self._against else [])

    @cached_property
    def _keys(self) -> dict[tuple[int, Case], str]:
        graders = [
            digest(
                {key: spec[key] for key in spec if key not in _NO_PART_IN_A_GRADE},
                grader.type,
                spec.get("model") or self._run.definition.model,
            )
            for spec, grader in zip(
                self._options.graders, self.plan.graders if self.plan else (), strict=True
            )
        ]
        return {
            (place, case): digest(graders[place], list(case))
            for place, case in (self.plan.jobs if self.plan else ())
        }


def scoring_options(given: Mapping[str, Any], rows: Sequence[Row]) -> Options:
    """An actor's metric is a score if it is called so, or if columns.score names it."""
    options = parse_options(given)
    usual = ["score"] if any("score" in row for row in rows) and options.run_type in (None, "judge") else []
    return pinned(
        options, {name: None for name in rows[0] if name != "score"}, options.columns.get("score", usual)
    )


def entry_of(store: Store, run: StoredRun) -> RunEntry:
    steps = Steps(store, run)
    (answered, errors), created = steps.counts(), timestamp(run.created_at)
    return RunEntry(
        run.id,
        run.name,
        run.project,
        run.status,
        run.problem,
        created,
        run.size,
        answered,
        errors,
        steps.cost(),
    )


def execution_of(store: Store, run: StoredRun) -> Execution:
    steps = Steps(store, run)
    results, usage = steps.results().values(), steps.usage()
    calls, tokens_in, tokens_out, _ = map(
        sum, zip(usage["answer"], usage["grade"], usage["reflect"], strict=True)
    )
    times = sorted(r.latency_ms or 0 for r in results if r.error is None and r.reused_from is None)
    figures = defaultdict(list)
    for result in results:
        for name, figure in result.metrics.items():
            figures[name].append(figure)
    return Execution(
        **vars(entry_of(store, run)),
        baseline_run=run.definition.baseline_run,
        model_calls=calls,
        input_tokens=tokens_in,
        output_tokens=tokens_out,
        grading_cost_micro_usd=usage["grade"][-1],
        reused=sum(result.reused_from is not None for result in results),
        cut_or_refused=sum(result.metadata.get("ending") in ("cut", "refused") for result in results),
        latency=Latency(
            round(statistics.fmean(times), 1), *(times[(len(times) * p - 1) // 100] for p in (50, 95))
        )
        if times
        else None,
        metrics={name: statistics.fmean(values) for name, values in sorted(figures.items())},
        aggregate=run.aggregate,
        common_errors=dict(Counter(result.error for result in results if result.error).most_common(3)),
    )


def _unfinished(store: Store, run: StoredRun, against: StoredRun | None) -> Iterator[tuple[str, str]]:
    """What was never run counts as a miss, which in the baseline would hide a regression."""
    for each in filter(None, (run, against)):
        if missing := each.size - sum(Steps(store, each).counts()):
            yield f"{each.id} has not run {missing} of its {each.size} examples.", "Go on with that run."


def _baseline(store: Store, name: str) -> StoredRun:
    try:
        return get_run(store, None, name)
    except EvaldeskError as error:
        if error.code != "not_found":
            raise
        detail = f"This run's baseline, {name}, has been deleted. Compare it with another run."
        raise EvaldeskError("not_found", detail) from None
