"""The answers of grading, disagreement and analysis, field for field. The spec is generated from these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ..metering.meter import Usage
from ..metering.model import Message
from ..scoring.results import Kappa, Metric, RowResult, RunSummary, ScoreResult, ScoreRule, Scoring

PassOrFail = Literal["pass", "fail"]


@dataclass(frozen=True)
class Validation:
    """A grader against people, on the n rows that have both. A pass is the positive class."""

    n: int
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int
    accuracy: Metric
    precision: Metric
    recall: Metric
    f1: Metric
    false_positive_rate: Metric
    false_negative_rate: Metric
    pearson: Metric
    spearman: Metric
    kappa: Metric


@dataclass(frozen=True)
class RowGrade:
    """`score` is on the grader's scale. Where it is null, `error` is a stable code and `reason` says why."""

    score: float | None
    passed: bool | None
    reason: str
    error: str | None
    criteria: Mapping[str, str] | None
    flipped: bool | None


@dataclass(frozen=True)
class GradedRow(RowResult):
    """`score` blends the graders on 0-1, and is null unless each of them scored the row."""

    score: float | None
    grades: Mapping[str, RowGrade]
    baseline_score: float | None
    baseline_grades: Mapping[str, RowGrade] | None


@dataclass(frozen=True)
class GradeError:
    """Why some outputs, of either arm, are unscored. `reason` is that of the first."""

    code: str
    count: int
    reason: str


@dataclass(frozen=True)
class CalibrationRow:
    row_id: str
    should_pass: bool
    passed: bool | None


@dataclass(frozen=True)
class Calibration:
    """A designed judge on its calibration rows, and (`held_out`) against people on all other rows."""

    agreement: Metric
    rows: tuple[CalibrationRow, ...]
    held_out: Kappa | None
    note: str | None


@dataclass(frozen=True)
class PairwiseResult:
    """`win_rate` leaves the ties out. `flip_rate`: how often the verdict changed with the order."""

    wins: int
    losses: int
    ties: int
    win_rate: Metric
    flip_rate: Metric


@dataclass(frozen=True)
class GraderResult(ScoreResult):
    """One grader's own figures. `validation` needs a human column."""

    type: str
    weight: float
    signature: str | None
    errors: tuple[GradeError, ...]
    validation: Validation | None
    calibration: Calibration | None
    pairwise: PairwiseResult | None


@dataclass(frozen=True)
class Aggregate:
    """How a row's `score` is blended. With no `pass_mark`, a row passes when every grader passes it."""

    method: str
    pass_mark: float | None


@dataclass(frozen=True)
class Grading:
    """`usage` is null where no model was called."""

    graders: tuple[GraderResult, ...]
    aggregate: Aggregate
    rows: tuple[GradedRow, ...]
    scoring: Scoring
    usage: Usage | None


@dataclass(frozen=True)
class GradeEstimate:
    """`messages` and `schema` are the first call's. `max_calls` is what one HTTP request may make.

    `max_cost_micro_usd` is for all the calls. Grading stops sooner if they reach `cap_micro_usd`.
    """

    lane: Literal["grade"]
    model: str
    calls: int
    max_calls: int | None
    messages: Sequence[Message]
    schema: dict[str, Any]
    max_cost_micro_usd: int | None
    cap_micro_usd: int | None


@dataclass(frozen=True)
class SplitRow:
    """`judge_score` is on 0-1. `agree` is null unless both graded the row. `right`: whom people side with."""

    id: str
    source_id: str | None
    input: str | None
    expected: str | tuple[str, ...] | None
    output: str | None
    rule: PassOrFail | None
    judge: PassOrFail | None
    judge_score: float | None
    agree: bool | None
    kind: Literal["grader_hacked", "missed"] | None
    reason: str
    rule_reason: str
    judge_reason: str
    human: PassOrFail | None
    right: Literal["rule", "judge", "both", "neither"] | None


@dataclass(frozen=True)
class SweepPoint:
    """The figures at one strictness. The last two hold the judge to people, where there are labels."""

    strictness: float
    agreement_rate: float | None
    disagreements: int
    grader_hacked: int
    missed: int
    kappa: float | None
    judge_pass_rate: float | None
    warning: str | None
    human_accuracy: float | None
    human_kappa: float | None


@dataclass(frozen=True)
class WhoIsRight:
    """Both graders against people. `rule_right` and `judge_right` count the labelled rows that they split on.

    `best_strictness` has the highest kappa with people on these rows, and will do a little worse on others.
    """

    n: int
    rule: Validation
    judge: Validation
    rule_right: int
    judge_right: int
    best_strictness: float | None
    message: str


@dataclass(frozen=True)
class Disagreement:
    """A rule in code against the judge, on the `compared` rows that both graded."""

    grader: str
    judge: str
    strictness: float
    compared: int
    agreement_rate: float | None
    agreement: Metric
    disagreements: int
    grader_hacked: int
    missed: int
    kappa: float | None
    kappa_interval: Kappa
    warnings: tuple[str, ...]
    human: WhoIsRight | None
    sweep: tuple[SweepPoint, ...]
    rows: tuple[SplitRow, ...]
    run: RunSummary


@dataclass(frozen=True)
class Bin:
    """From `low` up to, but without, `high`. The last has its `high` too; whole scores have a bin each."""

    low: float
    high: float
    count: int


@dataclass(frozen=True)
class Distribution:
    """On the column's own scale, or with a pass as 1. The standard deviation is the sample's."""

    n: int
    unscored: int
    mean: float | None
    median: float | None
    standard_deviation: float | None
    min: float | None
    max: float | None
    range: float | None
    histogram: tuple[Bin, ...]
    warning: str | None


@dataclass(frozen=True)
class GraderAnalysis:
    name: str
    scale: ScoreRule
    pass_rate: Metric
    distribution: Distribution
    validation: Validation | None


@dataclass(frozen=True)
class RankedGrader:
    """By kappa with people. `tied_with_best`: on the rows that both graded, the best is not shown better."""

    rank: int
    name: str
    kappa: Metric
    accuracy: Metric
    tied_with_best: bool


@dataclass(frozen=True)
class Consistency:
    """Two columns on the same outputs, each scaled to 0-1. A shifted one correlates perfectly."""

    first: str
    second: str
    pearson: Metric
    spearman: Metric
    exact_agreement: Metric
    verdict_agreement: Metric
    kappa: Metric
    mean_difference: float | None


@dataclass(frozen=True)
class Standing:
    """`win_rate` counts a tie as half. `strength` is the Bradley-Terry log-odds against an average system."""

    rank: int
    name: str
    wins: int
    losses: int
    ties: int
    win_rate: Metric
    strength: float


@dataclass(frozen=True)
class Standings:
    """`win_matrix[a][b]` is the share of their matches that a won, with ties as half; null if never met."""

    matches: int
    unscored: int
    ranking: tuple[Standing, ...]
    win_matrix: Mapping[str, Mapping[str, float | None]]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Analysis:
    graders: tuple[GraderAnalysis, ...]
    ranking: tuple[RankedGrader, ...]
    consistency: tuple[Consistency, ...]
    pairwise: Standings | None
    run: RunSummary
