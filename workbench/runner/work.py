"""A run's steps: answer one example, or grade one answer, and save it. The same here and on a worker."""

import threading
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from ...core import jsontext
from ...core.errors import EvaldeskError
from ...core.phrases import cut
from ...grading.calls import MOST_FAILURES, a_few_at_a_time
from ...grading.catalog import build_graders
from ...grading.grader import Ask, Grader
from ...metering.meter import Tab
from ...metering.model import Completion, Request, Trace
from ..store.database import Store
from ..store.datasets import Example, digest, read_examples
from ..store.runs import StoredRun
from ..store.steps import Phase, Result, Steps
from .actor import Actor, ActorError
from .model_actors import as_case

PAGE = 200
# With one of these no later call would do better, so the run stops, and the step is left to be done.
_STOPPING = (
    "insufficient_credit",
    "max_cost_reached",
    "ledger_unavailable",
    "invalid_key",
    "model_not_priced",
)

Progress = Callable[[], None]


class Executor(Protocol):
    def __call__(self, run: StoredRun, phase: Phase, numbers: range, progress: Progress) -> None:
        """Do those of the steps that are not done. Raises `EvaldeskError` where the run has to stop."""


class Worker:
    """Holds a page of examples and the steps in flight, and nothing of what it has saved."""

    def __init__(self, store: Store, run: StoredRun, actor: Actor, tab: Tab | None) -> None:
        self._store, self._run, self._actor, self._tab = store, run, actor, tab
        self._steps, self._lock, self._failures = Steps(store, run), threading.Lock(), 0
        self._stopped: EvaldeskError | None = None
        self._grader = cache(_grader)
        if tab:
            tab.prepare()

    def do(self, phase: Phase, numbers: range, concurrency: int, progress: Progress) -> None:
        work, waiting = (
            (self._answer, self._unanswered) if phase == "answer" else (self._grade, self._ungraded)
        )
        pages = (numbers[at : at + PAGE] for at in range(0, len(numbers), PAGE))
        steps = (step for page in pages for step in waiting(page))
        for _, saved in a_few_at_a_time(lambda step: work(*step), self._until_stopped(steps), concurrency):
            if saved:
                progress()
        if self._stopped:
            raise self._stopped

    def stop(self, why: EvaldeskError) -> None:
        """The steps in flight are finished and saved."""
        self._stopped = self._stopped or why

    def _until_stopped(self, steps: Iterator[tuple[int, Any]]) -> Iterator[tuple[int, Any]]:
        while not self._stopped and (step := next(steps, None)):
            yield step

    def _unanswered(self, page: range) -> list[tuple[int, Any]]:
        repeats, done = self._run.definition.repeats, self._steps.answered(page)
        first = page[0] // repeats
        examples = read_examples(self._store, self._run.dataset, first, page[-1] // repeats)
        return [(number, examples[number // repeats - first]) for number in page if number not in done]

    def _ungraded(self, page: range) -> list[tuple[int, Any]]:
        return self._steps.waiting_grades(page)

    def _answer(self, number: int, example: Example) -> bool:
        key = digest(self._actor.identity, example.key, number % self._run.definition.repeats)
        calls, refusals = list[Trace](), list[EvaldeskError]()
        result = self._steps.earlier_answer(key) if self._run.definition.reuse else None
        if result is None:
            started = time.perf_counter()
            try:
                result = self._actor.answer(example, self._asking(calls, refusals))
            except (ActorError, EvaldeskError) as error:
                result = Result(error=jsontext.whole_characters(str(error)))
            except (Exception, SystemExit) as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                said = f"{type(error).__name__}: {cut(str(error), 2000)}"
                result = Result(
                    error=jsontext.whole_characters(f"{said} ({Path(place.filename).name}:{place.lineno})")
                )
            result = replace(result, latency_ms=round(1000 * (time.perf_counter() - started), 1))
        # Also where the actor caught the refusal: what it gave instead is not its answer.
        if refusals:
            self._steps.save_traces("answer", number, calls)
        else:
            self._steps.save_result(number, key, result, calls)
        return not refusals

    def _grade(self, number: int, job: Any) -> bool:
        calls, refusals = list[Trace](), list[EvaldeskError]()
        grade = self._grader(jsontext.dump(job["grader"])).grade(
            as_case(job["case"]), self._asking(calls, refusals)
        )
        if refusals:
            self._steps.save_traces("grade", number, calls)
        else:
            self._steps.save_grade(number, grade, calls)
        return not refusals

    def _asking(self, calls: list[Trace], refusals: list[EvaldeskError]) -> Ask:
        def ask(request: Request) -> Completion:
            if self._tab is None:
                raise ValueError("This step was not expected to call a model.")
            try:
                completion = self._tab.call(request, calls)
            except EvaldeskError as error:
                if error.code in _STOPPING:
                    refusals.append(error)
                    self.stop(error)
                else:
                    self._count_failure(error)
                raise
            self._failures = 0
            return completion

        return ask

    def _count_failure(self, error: EvaldeskError) -> None:
        with self._lock:
            self._failures += "too long" not in error.detail
            if self._failures >= MOST_FAILURES:
                self.stop(EvaldeskError(error.code, f"{MOST_FAILURES} calls failed in a row. {error.detail}"))


def _grader(spec: bytes) -> Grader:
    return build_graders([jsontext.parse(spec.decode())])[0]
