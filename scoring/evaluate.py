"""The one scorer: a `Run` in, its `Scoring` and its rows' results out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ..core.options import Options
from ..core.run import Arm, Run, row_id
from .bars import check_bar
from .claims import check_claim
from .comparison import RESULTS
from .findings.evidence import Evidence
from .findings.rules import find
from .gate import decide
from .margin import check_margin
from .measure import Measured, measure
from .results import RowResult, Scoring

_CHANGES: dict[tuple[bool | None, bool | None], Literal["win", "regression", "tie"]] = {
    (True, False): "win",
    (False, True): "regression",
    (True, True): "tie",
    (False, False): "tie",
}


@dataclass(frozen=True)
class Evaluation:
    """A scoring, with what reports and the lanes need of the rows behind it."""

    scoring: Scoring
    measured: Measured
    options: Options

    def row(self, index: int) -> RowResult:
        return _row(self.measured, index)

    def rows(self) -> Iterator[RowResult]:
        return map(self.row, range(self.scoring.run.rows))


def evaluate(run: Run, options: Options) -> Evaluation:
    measured = measure(run, options)
    measures = measured.measures
    bars = tuple(check_bar(bar, measures) for bar in options.ship_bar)
    margin = None if options.margin_points is None else check_margin(options.margin_points, measures)
    claim = check_claim(options.claim, measures, bars, margin) if options.claim else None
    findings = find(Evidence(measured, claim, bars, margin))
    scoring = Scoring(
        **vars(measures),
        claim=claim,
        ship_bars=bars,
        findings=findings,
        gate=decide(measures, bars, findings, margin),
        rows=tuple(_row(measured, row) for row in range(measures.run.rows)) if options.include_rows else None,
    )
    return Evaluation(scoring, measured, options)


def _row(measured: Measured, row: int) -> RowResult:
    run, arm = measured.run, measured.run.candidate
    partner = row if run.partners is None else run.partners[row]
    now = measured.candidate.passed[row]
    before = measured.before[row] if measured.before else None
    human = measured.human[row] if measured.human else None
    references = arm.references[row] if arm.references else ()
    theirs = measured.baseline if partner is not None else None
    return RowResult(
        id=row_id(row),
        source_id=arm.source_ids[row] if arm.source_ids else None,
        result=RESULTS[now],
        baseline_result=RESULTS[before] if theirs else None,
        change=_CHANGES.get((now, before)),
        empty=row in measured.candidate.empty_rows,
        slice=arm.slices[row] if arm.slices else None,
        input=arm.inputs[row] if arm.inputs else None,
        expected=references[0] if len(references) == 1 and run.type != "retrieval" else references or None,
        output=_output(arm, row),
        baseline=_output(run.baseline, partner) if run.baseline and partner is not None else None,
        human=None if human is None else "pass" if human else "fail",
        values={name: column[row] for name, column in measured.candidate.values.items()},
        baseline_values={name: column[partner or 0] for name, column in theirs.values.items()}
        if theirs
        else None,
    )


def _output(arm: Arm, row: int) -> str | tuple[str, ...] | None:
    if arm.retrieved is not None:
        return arm.retrieved[row]
    return arm.outputs[row] if arm.outputs else None
