"""The scoring, field for field as callers get it. The API's spec is generated from these classes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ..core.run import RunType

Severity = Literal["high", "medium"]
Decision = Literal["ship", "hold", "fix_eval", "undecided"]
Verdict = Literal["ship", "hold", "fix_eval"]
Result = Literal["passed", "failed", "unscored"]


@dataclass(frozen=True)
class Metric:
    """A rate or a mean over n rows, with its 95% interval. Only rates have a count. Null when n is 0."""

    value: float | None
    display: str | None
    count: int | None
    n: int
    low: float | None
    high: float | None
    method: str


@dataclass(frozen=True)
class Counts:
    """Every row is passed, failed or unscored. `empty` counts the rows with no answer, or an error."""

    passed: int
    failed: int
    unscored: int
    empty: int


@dataclass(frozen=True)
class ScoreRule:
    """How a score column was read. Words have no bounds; they, and a tool's own verdicts, have no mark."""

    low: float | None
    high: float | None
    pass_mark: float | None
    lower_is_better: bool


@dataclass(frozen=True)
class RunSummary:
    """What the file was taken for. `notes` states every guess, and `arms` which of several were taken."""

    type: RunType
    format: str
    rows: int
    columns: Mapping[str, str | tuple[str, ...]]
    available_columns: tuple[str, ...]
    arms: Mapping[str, str] | None
    scale: ScoreRule | None
    k: int | None
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Baseline:
    """The baseline over all of its own rows."""

    counts: Counts
    metrics: Mapping[str, Metric]


@dataclass(frozen=True)
class Change:
    """Candidate minus baseline on the paired rows, with its 95% interval."""

    value: float
    display: str
    low: float
    high: float
    method: str


@dataclass(frozen=True)
class Comparison:
    """The rows that have a result in both arms.

    `borderline`: the interval excludes 0, but the test does not. `detectable_change` is the smallest that
    this many rows find four times in five, and `rows_needed` how many would so find the observed one.
    Both rest on `flip_rate`, which is assumed where no row flipped.
    """

    paired: int
    wins: int
    regressions: int
    ties: int
    regression_ids: tuple[str, ...]
    candidate_rate: Metric
    baseline_rate: Metric
    change: Change | None
    p_value: float | None
    test: str
    significant: bool
    borderline: bool
    flip_rate: float
    flip_rate_assumed: bool
    detectable_change: float | None
    rows_needed: int | None


@dataclass(frozen=True)
class InputComparison:
    """The comparison with the input as the unit. A win is an input that passes more often than it did."""

    paired: int
    wins: int
    regressions: int
    ties: int
    change: Change
    p_value: float
    test: str
    significant: bool
    variance: float
    detectable_change: float | None
    inputs_needed: int | None


@dataclass(frozen=True)
class InputResult:
    """One input, its scored rows, and how many of them each arm passed."""

    input: str | None
    row_ids: tuple[str, ...]
    passed: int
    baseline_passed: int | None


@dataclass(frozen=True)
class ByInput:
    """`flaky` inputs both pass and fail within one arm. `regressed` ones always passed, and always fail."""

    inputs: int
    rate: Metric
    comparison: InputComparison | None
    flaky: tuple[InputResult, ...]
    regressed: tuple[InputResult, ...]


@dataclass(frozen=True)
class UnpairedRow:
    """A row that has a result in one arm only. `id` is null for a row that only the baseline has."""

    id: str | None
    source_id: str | None
    input: str | None
    result: Result | None
    baseline_result: Result | None


@dataclass(frozen=True)
class Kappa:
    """Cohen's kappa on the n rows that have both labels. `reason` explains a null, or a 0 by construction."""

    kappa: float | None
    display: str | None
    low: float | None
    high: float | None
    agree: int
    n: int
    reason: str | None


@dataclass(frozen=True)
class WeightedAgreement:
    """As if the labelled rows had the judge's passes and fails in the same shares as the whole run."""

    kappa: float
    sensitivity: float
    specificity: float


@dataclass(frozen=True)
class JudgeAgreement(Kappa):
    """The judge passes `sensitivity` of the people's passes, and fails `specificity` of their fails.

    The judge alone passes `lenient_ids`, and alone fails `harsh_ids`. `leaning` says which are more.
    `assumption` is what the metric corrected_pass_rate rests on. `weighted` is there when the labelled
    rows have clearly more or fewer of the judge's passes than the run.
    """

    sensitivity: Metric
    specificity: Metric
    leaning: Literal["lenient", "harsh", "neither"]
    lenient_ids: tuple[str, ...]
    harsh_ids: tuple[str, ...]
    assumption: str
    weighted: WeightedAgreement | None


@dataclass(frozen=True)
class Agreement:
    raters: Kappa | None
    judge_human: JudgeAgreement | None


@dataclass(frozen=True)
class SliceTest:
    """`adjusted_p_value` is Holm's, over all slices. Not confirmed is not fine: few rows show little."""

    p_value: float
    adjusted_p_value: float
    confirmed: bool


@dataclass(frozen=True)
class Slice:
    """`weakness_test` holds the slice against the other rows, and `change_test` against its own baseline."""

    name: str
    rate: Metric
    comparison: Comparison | None
    weakness_test: SliceTest | None
    change_test: SliceTest | None


@dataclass(frozen=True)
class ClassResult:
    """One label of the expected column. Precision is null for a label that was never predicted."""

    label: str
    support: int
    precision: Metric
    recall: Metric
    f1: Metric


@dataclass(frozen=True)
class Confusion:
    """`output` is null where the system gave no answer."""

    expected: str
    output: str | None
    count: int


@dataclass(frozen=True)
class InventedLabel:
    """An output that is none of the expected labels."""

    label: str
    count: int


@dataclass(frozen=True)
class ScoreResult:
    """One score column of a judge run."""

    name: str
    scale: ScoreRule
    metrics: Mapping[str, Metric]
    baseline: Baseline | None
    comparison: Comparison | None
    mean_changes: Mapping[str, Change]


@dataclass(frozen=True)
class Assertion:
    """One thing that a sentence says of the run. `actual` is what the scoring has for it."""

    text: str
    kind: Literal["figure", "direction", "significance", "count", "ship_bar"]
    supported: bool
    actual: str | None


@dataclass(frozen=True)
class Claim:
    """`supported` is null for a claim in which nothing could be checked."""

    text: str
    supported: bool | None
    statements: tuple[Assertion, ...]
    problems: tuple[str, ...]


@dataclass(frozen=True)
class BarResult:
    """`fragile`: cleared by the value, but not by the interval's worse end or by the worst case."""

    metric: str
    operator: str
    threshold: float
    value: float | None
    cleared: bool
    fragile: bool
    worst_case: float | None
    message: str


@dataclass(frozen=True)
class Finding:
    """A `counted` finding is a plain fact, which a model cannot dispute."""

    id: str
    code: str
    severity: Severity
    counted: bool
    message: str
    fix: str
    row_ids: tuple[str, ...]


@dataclass(frozen=True)
class Margin:
    """`low` is the change's lower bound. `rows_needed` would settle an open outcome, and counts `unit`s."""

    points: float
    outcome: Literal["within", "worse", "not_enough_evidence"]
    low: float
    unit: str
    rows_needed: int | None
    message: str


@dataclass(frozen=True)
class Gate:
    decision: Decision
    policy: Literal["strict", "margin"]
    margin: Margin | None
    reasons: tuple[str, ...]
    allowed_verdicts: tuple[Verdict, ...]


@dataclass(frozen=True)
class RowResult:
    """`values` holds the row's own figures, such as its token F1 or its score."""

    id: str
    source_id: str | None
    result: Result
    baseline_result: Result | None
    change: Literal["win", "regression", "tie"] | None
    empty: bool
    slice: str | None
    input: str | None
    expected: str | tuple[str, ...] | None
    output: str | tuple[str, ...] | None
    baseline: str | tuple[str, ...] | None
    human: Literal["pass", "fail"] | None
    values: Mapping[str, float | None]
    baseline_values: Mapping[str, float | None] | None


@dataclass(frozen=True)
class Measures:
    """Everything that is measured. Claims, bars, findings and the gate are worked out from this."""

    signature: str
    run: RunSummary
    counts: Counts
    primary: str
    metrics: Mapping[str, Metric]
    baseline: Baseline | None
    comparison: Comparison | None
    mean_changes: Mapping[str, Change]
    by_input: ByInput | None
    unpaired: tuple[UnpairedRow, ...]
    agreement: Agreement
    scores: tuple[ScoreResult, ...]
    slices: tuple[Slice, ...]
    classes: tuple[ClassResult, ...]
    confusions: tuple[Confusion, ...]
    invented_labels: tuple[InventedLabel, ...]


@dataclass(frozen=True)
class Scoring(Measures):
    """A scored run. Rates are unrounded fractions, and what does not apply is null."""

    claim: Claim | None
    ship_bars: tuple[BarResult, ...]
    findings: tuple[Finding, ...]
    gate: Gate
    rows: tuple[RowResult, ...] | None
