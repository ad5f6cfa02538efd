"""The search, on gepa: pick a prompt that is best on some rows, reflect on its misses, and try another."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from gepa.api import optimize
from gepa.core.adapter import EvaluationBatch

from ...core.errors import EvaldeskError
from ...core.phrases import cut
from ...grading.results import GradedRow
from ...grading.template import fill_as_data, placeholders
from ...scoring.results import RowResult
from ..runner.export import report_of
from ..runner.outcome import Outcome

MOST_MISSES, CELL_LENGTH = 8, 600
_FENCED = re.compile(r"```[\w-]*\n?(.*)```", re.DOTALL)


@dataclass
class Search:
    """It is gepa's adapter. `score` runs a prompt on every tuning row; `reflect` asks the model.

    gepa logs an error and goes on spending, so an error is kept here, and ends the search by `is_over`.
    """

    task: str
    score: Callable[[str], Outcome]
    reflect: Callable[[str], str]
    may_go_on: Callable[[], bool]
    proposals: int
    seed: int
    unusable: int = 0  # Replies that were cut, or that were no prompt with the right placeholders.

    def run(self, start: str) -> tuple[dict[str, Outcome], EvaldeskError | None]:
        """Each prompt that was scored, in order, and what cut the search short."""
        self._tried, self._random, self._start = {start: self.score(start)}, random.Random(self.seed), start
        self._error: Exception | None = None
        self._turns = 0
        rows = list(range(self._tried[start].scoring.run.rows))
        optimize(
            {"prompt": start},
            trainset=rows,
            adapter=self,  # type: ignore[arg-type]
            reflection_minibatch_size=len(rows),
            stop_callbacks=[self.is_over],
            logger=self,
            seed=self.seed,
        )
        if self._error and not isinstance(self._error, EvaldeskError):
            raise self._error
        return self._tried, self._error

    def is_over(self, gepa_state: Any) -> bool:
        self._turns += 1
        perfect = any(not outcome.scoring.counts.failed for outcome in self._tried.values())
        return bool(self._error) or self._turns > self.proposals or perfect or not self.may_go_on()

    def log(self, message: str) -> None:
        pass

    def evaluate(self, batch: list[int], candidate: dict[str, str], capture_traces: bool = False) -> Any:
        prompt = candidate["prompt"]
        if prompt not in self._tried and not self._error:
            try:
                self._tried[prompt] = self.score(prompt)
            except Exception as error:
                self._error = error
        report = report_of(self._tried[prompt]) if prompt in self._tried else None
        rows = [report.row(row) if report else None for row in batch]
        scores = [float(row is not None and row.result == "passed") for row in rows]
        return EvaluationBatch(outputs=rows, scores=scores, trajectories=rows if capture_traces else None)

    def make_reflective_dataset(self, candidate: Any, batch: Any, components: Any) -> Mapping[str, Any]:
        misses = [row for row in batch.trajectories if row and row.result == "failed"]
        return {
            "prompt": [
                {"miss": _told(row)} for row in self._random.sample(misses, min(MOST_MISSES, len(misses)))
            ]
        }

    def propose_new_texts(
        self, candidate: dict[str, str], dataset: Mapping[str, Any], components: Any
    ) -> Any:
        wanted = placeholders(self._start)
        values = {
            "task": self.task,
            "prompt": candidate["prompt"],
            "placeholders": " ".join(f"{{{{{name}}}}}" for name in wanted) or "(there are none)",
            "misses": "\n\n".join(each["miss"] for each in dataset["prompt"]),
        }
        try:
            reply = self.reflect(
                fill_as_data(files(__package__).joinpath("reflect.txt").read_text("utf-8"), values)
            )
        except Exception as error:
            self._error = error
            return candidate
        self.unusable += (proposal := proposal_in(reply, wanted)) is None
        return {"prompt": proposal or candidate["prompt"]}


def proposal_in(reply: str, wanted: Sequence[str]) -> str | None:
    """A placeholder that was dropped is put back. One that is new could leak the answer, and is refused."""
    answer = reply.rpartition("</think>")[2]
    prompt = (fenced[1] if (fenced := _FENCED.search(answer)) else answer).strip()
    found = placeholders(prompt)
    if (
        not prompt
        or set(found) - set(wanted)
        or any(f"{{{name}}}" in re.sub(r"\{\{.*?\}\}", "", prompt) for name in wanted)
    ):
        return None
    return "\n\n".join([prompt, *(f"{name}: {{{{{name}}}}}" for name in wanted if name not in found)])


def _told(row: RowResult) -> str:
    parts = {"Input": row.input, "Right answer": row.expected, "The model's answer": row.output or "(none)"}
    if isinstance(row, GradedRow):
        parts |= {
            f"Grader {name}": grade.reason for name, grade in row.grades.items() if grade.passed is False
        }
    return "\n".join(f"{name}: {cut(str(text), CELL_LENGTH)}" for name, text in parts.items() if text)
