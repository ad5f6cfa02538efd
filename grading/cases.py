"""A run's rows as the cases that one grader takes."""

from collections.abc import Iterable, Iterator, Sequence

from ..core.phrases import did_you_mean, names, quoted
from ..core.run import Arm, Cells, Run
from ..ingest.lists import read_texts
from ..scoring.comparison import aligned
from .fields import grader_error
from .grader import Case, Grader

Cases = Sequence[Case | None]  # None: the arm lacks the row, or the column that would be graded.

_ROLES = ("input", "expected", "output", "baseline")


def extra_columns(graders: Iterable[Grader]) -> list[str]:
    """The columns that the graders read, beside those that a run has by their roles."""
    inputs = ((g, name) for g in graders for name in ("output", *g.method.needs, *g.method.takes))
    return list(dict.fromkeys(g.columns.get(n, n) for g, n in inputs if n in g.columns or n not in _ROLES))


def cases_of(run: Run, grader: Grader) -> tuple[Cases, Cases]:
    """The candidate's, and the baseline's in its own order. A pairwise grader takes both in the first."""
    ours = _Inputs(run, run.candidate, grader)
    for name in ("output", *grader.method.needs, *grader.columns):
        if ours.column(name) is None:
            raise _no_column(run, grader, name)
    theirs = _Inputs(run, run.baseline, grader, ours) if run.baseline else None
    if not grader.method.pairwise:
        return list(ours.cases()), list(theirs.cases()) if theirs else []
    if "baseline" in grader.columns:
        return list(ours.cases()), []
    if theirs is None or theirs.column("output") is None:
        problem = "there is no baseline to compare with. Send one, or name its column with columns.baseline."
        raise grader_error(grader.name, problem)
    return [
        case._replace(more=(*case.more, *([("baseline", other.output)] if other.output else [])))
        if case and other
        else None
        for case, other in zip(ours.cases(), aligned(run, list(theirs.cases())), strict=True)
    ], []


class _Inputs:
    """The baseline takes from the `candidate` what it lacks, but never the text that is graded."""

    def __init__(self, run: Run, arm: Arm, grader: Grader, candidate: "_Inputs | None" = None) -> None:
        self._run, self._arm, self._grader, self._candidate = run, arm, grader, candidate

    def column(self, name: str) -> Cells | None:
        found = self._own(name)
        if found is not None or self._candidate is None or name == "output":
            return found
        borrowed = self._candidate.column(name)
        if borrowed is None or self._run.partners is None:
            return borrowed
        rows = {partner: row for row, partner in enumerate(self._run.partners)}
        return [borrowed[rows[row]] if row in rows else None for row in range(self._arm.size)]

    def cases(self) -> Iterator[Case | None]:
        method, outputs = self._grader.method, self.column("output")
        others = [name for name in dict.fromkeys((*method.needs, *method.takes)) if name != "expected"]
        columns = {name: cells for name in others if (cells := self.column(name))}
        references = self._references() if "expected" in (*method.needs, *method.takes) else None
        for row in range(self._arm.size):
            more = tuple((name, cell) for name, cells in columns.items() if (cell := cells[row]))
            yield None if outputs is None else Case(outputs[row], references[row] if references else (), more)

    def _own(self, name: str) -> Cells | None:
        column, arm = self._grader.columns.get(name), self._arm
        if name == "output" and column in (None, self._run.columns.get("output")):
            return arm.answers() if arm.outputs else None
        if column is None and name in _ROLES:
            expected = [" ".join(each) or None for each in arm.references] if arm.references else None
            return {"input": arm.inputs, "expected": expected}.get(name)
        return arm.extras.get(column or name)

    def _references(self) -> Sequence[tuple[str, ...]] | None:
        if "expected" not in self._grader.columns:
            return self._arm.references
        return [(read_texts(cell) or (cell,)) if cell else () for cell in self.column("expected") or ()]


def _no_column(run: Run, grader: Grader, name: str) -> Exception:
    there = f"The file has {names(run.available_columns, 30)}."
    if column := grader.columns.get(name):
        hint = did_you_mean(column, run.available_columns)
        return grader_error(grader.name, f"columns names {quoted(column)}, which is not there. {there}{hint}")
    fix = f'Map one in the grader, as in "columns": {{"{name}": "NAME"}}.'
    return grader_error(grader.name, f"no column is taken for {name}. {there} {fix}")
