"""Graders' grades as a judge run, scored by the one scorer."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from operator import is_
from typing import NamedTuple

from ..core.options import Options, invalid_option
from ..core.phrases import counted, quoted
from ..core.run import UNIT, Arm, Passes, Run, ScoreColumn, row_id, row_index
from ..scoring.agreement import agreement
from ..scoring.comparison import aligned
from ..scoring.evaluate import Evaluation, evaluate
from ..scoring.measure import measure
from ..scoring.metrics import rate
from ..scoring.results import ScoreResult
from .catalog import AGGREGATE
from .gaps import gaps_in
from .grader import Grade, Grader
from .results import (
    Aggregate,
    Calibration,
    CalibrationRow,
    GradedRow,
    GradeError,
    GraderResult,
    Grading,
    PairwiseResult,
    RowGrade,
)
from .validation import labels_of, validate

_UNPAIRED = Grade(None, "The candidate has no such row.", "missing_input")


class ArmGrades(NamedTuple):
    """One grader's grades, each arm's in its own order."""

    ours: Sequence[Grade]
    theirs: Sequence[Grade]


def graded(run: Run, graders: Sequence[Grader], grades: Sequence[ArmGrades], options: Options) -> Grading:
    grades = [
        _both_sides(run, each) if grader.method.pairwise else each
        for grader, each in zip(graders, grades, strict=True)
    ]
    aggregate = _aggregate(graders, options)
    by_arm = ([each.ours for each in grades], [each.theirs for each in grades])
    columns = [[_column(g, column) for g, column in zip(graders, arm, strict=True)] for arm in by_arm]
    blends = [[blend(graders, row, aggregate.method) for row in zip(*arm, strict=True)] for arm in by_arm]
    each_on_its_own = deciding = _scored(run, columns)
    if aggregate.pass_mark is not None:
        mark = aggregate.pass_mark
        deciding = _scored(run, [[ScoreColumn(AGGREGATE, _cells(b), False, UNIT, mark)] for b in blends])
    options = replace(options, pass_mark=None, k=Options.k, tokenizer=Options.tokenizer)
    evaluation = evaluate(deciding, options)
    rows = tuple(_rows(evaluation, graders, grades, blends))
    if gaps := tuple(gaps_in(rows, evaluation.scoring, _same_cases(run, graders, grades))):
        evaluation = evaluate(replace(deciding, gaps=(*deciding.gaps, *gaps)), options)
    scores = evaluation.scoring.scores
    if deciding is not each_on_its_own:
        scores = measure(each_on_its_own, Options()).measures.scores
    return Grading(
        graders=tuple(
            _result(run, grader, own, scored, options)
            for grader, own, scored in zip(graders, grades, scores, strict=True)
        ),
        aggregate=aggregate,
        rows=rows,
        scoring=evaluation.scoring,
        usage=None,
    )


def blend(graders: Sequence[Grader], grades: Sequence[Grade], method: str) -> float | None:
    """On 0-1, where 1 is the best. A blend of only some of the graders would be another measure."""
    if any(grade.score is None for grade in grades):
        return None
    shares = [share_of(grader, grade.score or 0) for grader, grade in zip(graders, grades, strict=True)]
    if method != "weighted_sum":
        return float(min(shares) if method == "min" else max(shares))
    weights = [Fraction(repr(grader.weight or 1)) for grader in graders]
    return float(sum(map(Fraction.__mul__, weights, shares)) / sum(weights))


def share_of(grader: Grader, score: float) -> Fraction:
    scale = grader.method.scale
    low, high, given = (Fraction(repr(number)) for number in (scale.low, scale.high, score))
    return (high - given if grader.method.lower_is_better else given - low) / (high - low)


def _aggregate(graders: Sequence[Grader], options: Options) -> Aggregate:
    weighted, mark = any(grader.weight is not None for grader in graders), options.pass_mark
    if weighted and options.aggregate in ("min", "max"):
        raise invalid_option(
            "aggregate", f"is {options.aggregate}, which has no use for the graders' weights."
        )
    if mark is not None and not 0 <= mark <= 1:
        problem = (
            "is for the blend of the graders, which runs from 0 to 1. A grader has a pass_mark of its own."
        )
        raise invalid_option("pass_mark", problem)
    if mark is None and len(graders) > 1 and (weighted or options.aggregate):
        mark = 0.5
    return Aggregate(options.aggregate or "weighted_sum", mark)


def _same_cases(run: Run, graders: Sequence[Grader], grades: Sequence[ArmGrades]) -> list[bool]:
    """One case has one grade, which both arms then share. A pairwise grade is shared by any two."""
    if run.baseline is None or any(grader.method.pairwise for grader in graders):
        return [False] * run.candidate.size
    shared = (map(is_, each.ours, aligned(run, each.theirs)) for each in grades)
    return list(map(all, zip(*shared, strict=True)))


def _both_sides(run: Run, grades: ArmGrades) -> ArmGrades:
    """What the candidate wins, the baseline loses. With no answer, either loses."""
    if run.baseline is None:
        return grades
    theirs, answers = [_UNPAIRED] * run.baseline.size, run.baseline.answers()
    for row, partner in enumerate(run.partners or range(run.candidate.size)):
        if partner is not None:
            grade = grades.ours[row]
            lost = run.baseline.outputs and answers[partner] is None
            theirs[partner] = (
                grade if grade.score is None else replace(grade, score=0.0 if lost else 1 - grade.score)
            )
    return ArmGrades(grades.ours, theirs)


def _cells(scores: Sequence[float | None]) -> list[str | None]:
    return [None if score is None else repr(score) for score in scores]


def _column(grader: Grader, grades: Sequence[Grade]) -> ScoreColumn:
    method, cells = grader.method, _cells([grade.score for grade in grades])
    return ScoreColumn(grader.name, cells, method.lower_is_better, method.scale, method.pass_mark)


def _scored(run: Run, columns: Sequence[Sequence[ScoreColumn]]) -> Run:
    def arm(given: Arm, scores: Sequence[ScoreColumn]) -> Arm:
        return replace(given, scores=tuple(scores), verdicts=None)

    names = tuple(column.name for column in columns[0])
    return replace(
        run,
        type="judge",
        columns={**run.columns, "score": names[0] if len(names) == 1 else names},
        candidate=arm(run.candidate, columns[0]),
        baseline=run.baseline and arm(run.baseline, columns[1]),
    )


def _rows(
    evaluation: Evaluation,
    graders: Sequence[Grader],
    grades: Sequence[ArmGrades],
    blends: Sequence[Sequence[float | None]],
) -> Iterator[GradedRow]:
    run = evaluation.measured.run
    partners = aligned(run, range(run.baseline.size)) if run.baseline else [None] * run.candidate.size
    for at, (row, partner) in enumerate(zip(evaluation.rows(), partners, strict=True)):
        ours = {g.name: _row_grade(g, each.ours[at]) for g, each in zip(graders, grades, strict=True)}
        theirs = score = None
        if partner is not None:
            theirs = {
                g.name: _row_grade(g, each.theirs[partner]) for g, each in zip(graders, grades, strict=True)
            }
            score = blends[1][partner]
        yield GradedRow(
            **vars(row), score=blends[0][at], grades=ours, baseline_score=score, baseline_grades=theirs
        )


def _row_grade(grader: Grader, grade: Grade) -> RowGrade:
    return RowGrade(passed=grader.passes(grade), **vars(grade))


def _result(
    run: Run, grader: Grader, grades: ArmGrades, scored: ScoreResult, options: Options
) -> GraderResult:
    passed = [grader.passes(grade) for grade in grades.ours]
    shares = [None if grade.score is None else float(share_of(grader, grade.score)) for grade in grades.ours]
    labels = labels_of(run, _column(grader, grades.ours), options)
    labels = None if labels and labels.doubt else labels
    every = grades.ours if grader.method.pairwise else (*grades.ours, *grades.theirs)
    errors = Counter(grade.error for grade in every if grade.error)
    examples = {grade.error: grade.reason for grade in reversed(every) if grade.error}
    designed = grader.method.calibration
    return GraderResult(
        **vars(scored),
        type=grader.type,
        weight=grader.weight or 1.0,
        signature=grader.method.signature,
        errors=tuple(GradeError(code, count, examples[code]) for code, count in errors.most_common()),
        validation=labels and validate(passed, shares, labels),
        calibration=None if designed is None else _calibration(designed, passed, labels and labels.passed),
        pairwise=_pairwise(run, grades) if grader.method.pairwise else None,
    )


def _calibration(designed: Mapping[str, bool], passed: Passes, human: Passes | None) -> Calibration:
    """The design was fitted to its calibration rows, so agreement with people is measured on the rest."""
    wanted = {row_index(name): grade for name, grade in designed.items()}
    strangers = [
        row for row, grade in wanted.items() if row >= len(passed) or (human and human[row] is (not grade))
    ]
    note = None
    if strangers:
        note = (
            f"The design's calibration does not fit {counted(len(strangers), 'row')} of this run, such as "
            f"{quoted(row_id(strangers[0]))}, so it was made for another file and is left out."
        )
        wanted = {}
    rows = tuple(CalibrationRow(row_id(row), grade, passed[row]) for row, grade in wanted.items())
    judged = [row for row in rows if row.passed is not None]
    others = [None if row in wanted else verdict for row, verdict in enumerate(passed)]
    return Calibration(
        agreement=rate(sum(row.passed == row.should_pass for row in judged), len(judged)),
        rows=rows,
        held_out=agreement(others, human, ("the judge", "the human")) if human else None,
        note=note,
    )


def _pairwise(run: Run, both: ArmGrades) -> PairwiseResult:
    """Where neither arm has an answer, both score 0, and that is a tie."""
    grades, theirs = both.ours, aligned(run, both.theirs) if both.theirs else [None] * len(both.ours)
    scores = [
        0.5 if other and other.score == grade.score else grade.score
        for grade, other in zip(grades, theirs, strict=True)
        if grade.score is not None
    ]
    wins, losses = sum(score > 0.5 for score in scores), sum(score < 0.5 for score in scores)
    flips = [grade.flipped for grade in grades if grade.flipped is not None]
    ties = len(scores) - wins - losses
    return PairwiseResult(wins, losses, ties, rate(wins, wins + losses), rate(sum(flips), len(flips)))
