"""The decision, from the findings alone."""

from collections.abc import Iterator, Sequence

from ..core.phrases import counted
from .catalog import scored_parts
from .margin import check_margin
from .metrics import change_interval, decimal, p_value
from .repeats import is_significant
from .results import BarResult, Decision, Finding, Gate, Margin, Measures, ScoreResult, Verdict

BROKEN_EVAL = ("judge_disagrees", "too_little_evidence", "scale_unclear")
ALLOWED_VERDICTS: dict[Decision, tuple[Verdict, ...]] = {
    "fix_eval": ("fix_eval",),
    "hold": ("hold", "fix_eval"),
    "undecided": ("ship", "hold", "fix_eval"),
    "ship": ("ship", "hold", "fix_eval"),
}
SUGGESTED_MARGIN = 2
NOISY_JUDGE = 0.95  # A judge is noisy if it shows less than this share of a true change.


def decide(
    measures: Measures, bars: Sequence[BarResult], findings: Sequence[Finding], margin: Margin | None
) -> Gate:
    high = [finding for finding in findings if finding.severity == "high"]
    broken = [finding for finding in high if finding.code in BROKEN_EVAL]
    decision: Decision
    if high:
        decision = "fix_eval" if broken else "hold"
        reasons = [f"{finding.id}: {finding.message}" for finding in broken or high]
        if [finding.code for finding in high] == ["regressions"]:
            reasons += _a_margin_would_ship(measures)
    elif measures.comparison is None and not bars:
        decision = "undecided"
        reasons = [
            "There is no baseline and no ship bar to measure against. Send a baseline, or set ship_bar."
        ]
    else:
        decision = "ship"
        reasons = list(_grounds(measures, bars, margin))
    if measures.comparison and not broken:
        reasons += _a_noisy_judge(measures, margin)
    return Gate(
        decision, "margin" if margin else "strict", margin, tuple(reasons), ALLOWED_VERDICTS[decision]
    )


def _grounds(measures: Measures, bars: Sequence[BarResult], margin: Margin | None) -> Iterator[str]:
    """What a ship rests on, and what it does not."""
    comparison = measures.comparison
    if comparison is None or comparison.change is None or comparison.p_value is None:
        yield "There is no baseline, so regressions were not checked."
    elif margin:
        yield margin.message
        yield from _means_that_fell(measures)
        if comparison.regressions:
            yield f"{counted(comparison.regressions, 'row')} regressed, which does not block under a margin."
    else:
        none = f"none of {counted(comparison.paired, 'paired row')} regressed"
        if is_significant(measures):
            gain = f"{comparison.change.display} ({p_value(comparison.p_value)})"
            yield f"Better than the baseline: {gain}, and {none}."
        else:
            yield f"No worse than the baseline: {none}."
    yield from (f"The bar {bar.message}" for bar in bars)
    if not bars:
        yield "No bar was set."


def _means_that_fell(measures: Measures) -> Iterator[str]:
    for prefix, scored in scored_parts(measures, 6):
        rule = scored.scale if isinstance(scored, ScoreResult) else measures.run.scale
        for name, change in scored.mean_changes.items():
            if change.low > 0 if rule and rule.lower_is_better else change.high < 0:
                moved = f"{change.display} (95% interval {change_interval(change)})"
                yield f"{prefix}{name} is worse, by {moved}, though not surely by more than the margin."


def _a_margin_would_ship(measures: Measures) -> Iterator[str]:
    margin = check_margin(SUGGESTED_MARGIN, measures)
    if margin and margin.outcome == "within":
        yield (
            f"Regressions alone hold this run, and margin_points={SUGGESTED_MARGIN} would ship it. "
            f"{margin.message} Use a margin unless every row must pass."
        )


def _a_noisy_judge(measures: Measures, margin: Margin | None) -> Iterator[str]:
    judge = measures.agreement.judge_human
    if judge is None or judge.sensitivity.value is None or judge.specificity.value is None:
        return
    weighted = judge.weighted
    shown = (
        weighted.sensitivity + weighted.specificity
        if weighted
        else judge.sensitivity.value + judge.specificity.value
    ) - 1
    if 0 < shown < NOISY_JUDGE:
        advice = f" To allow for it, set margin_points={decimal(margin.points * shown, 1)}." if margin else ""
        yield (
            f"The human labels show a noisy judge, which shrinks a true change to about {decimal(shown, 2)} "
            f"of its size, and so makes a loss look smaller.{advice}"
        )
