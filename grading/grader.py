"""What a grader is: a case in, and a grade out, or the questions for a model that lead to one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..core.errors import EvaldeskError
from ..core.run import UNIT, Scale
from ..metering.model import Completion, Request

Ask = Callable[[Request], Completion]


class Case(NamedTuple):
    """One output, with the references that would do. `more` has the grader's other inputs, by name."""

    output: str | None
    expected: tuple[str, ...] = ()
    more: tuple[tuple[str, str], ...] = ()

    def get(self, name: str) -> str | None:
        if name in ("output", "expected"):
            return self.output if name == "output" else "\n".join(self.expected) or None
        return dict(self.more).get(name)


@dataclass(frozen=True)
class Grade:
    """No `score` means unscored, and `error` is then a stable code for why.

    `criteria` has a designed judge's verdict on each. `flipped`: a pairwise verdict changed with the order.
    """

    score: float | None
    reason: str
    error: str | None = None
    criteria: Mapping[str, str] | None = None
    flipped: bool | None = None


class Questions(NamedTuple):
    """`conclude` takes what `read` made of each reply."""

    requests: Sequence[Request]
    read: Callable[[str], Grade]
    conclude: Callable[[Sequence[Grade]], Grade]


class Ungradable(Exception):  # noqa: N818
    """A case or a reply from which no score can be had. It is never a pass, and never a fail."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.grade = Grade(None, reason, code)


@dataclass(frozen=True)
class Method:
    """How a type of grader works. It `needs` some inputs beside the output, and `takes` others if there."""

    apply: Callable[[Case], Grade | Questions]
    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    scale: Scale = UNIT
    pass_mark: float = 0.5
    lower_is_better: bool = False
    metered: bool = False
    pairwise: bool = False
    signature: str | None = None
    calibration: Mapping[str, bool] | None = None


@dataclass(frozen=True)
class Grader:
    """`columns` maps an input to a column, where that is not the usual one. No `weight` was given: None."""

    name: str
    type: str
    method: Method
    weight: float | None = None
    columns: Mapping[str, str] = field(default_factory=dict)

    def passes(self, grade: Grade) -> bool | None:
        """None for a grade without a score."""
        if (score := grade.score) is None:
            return None
        mark = self.method.pass_mark
        return score <= mark if self.method.lower_is_better else score >= mark

    def requests(self, case: Case) -> Sequence[Request]:
        found = self._start(case)
        return found.requests if isinstance(found, Questions) else ()

    def grade(self, case: Case, ask: Ask | None = None) -> Grade:
        """The first call that fails ends the case, so that the rest are not paid for."""
        found = self._start(case)
        if isinstance(found, Grade):
            return found
        if ask is None:
            raise ValueError(f"{self.name} needs a model.")
        try:
            return found.conclude([found.read(_whole(ask(request))) for request in found.requests])
        except Ungradable as error:
            return error.grade
        except EvaldeskError as error:
            return Grade(None, error.detail, error.code)

    def _start(self, case: Case) -> Grade | Questions:
        method = self.method
        if case.output is None and not method.pairwise:
            return Grade(
                method.scale.high if method.lower_is_better else method.scale.low, "There is no answer."
            )
        if lacking := [name for name in method.needs if case.get(name) is None]:
            return Grade(None, f"The row has no {' and no '.join(lacking)}.", "missing_input")
        try:
            return method.apply(case)
        except Ungradable as error:
            return error.grade


def _whole(completion: Completion) -> str:
    if completion.ending == "cut":
        raise Ungradable("reply_cut", "The judge's reply was cut off. Raise the grader's max_output_tokens.")
    if completion.ending == "refused":
        raise Ungradable("reply_refused", "The judge refused to grade this row.")
    return completion.text
