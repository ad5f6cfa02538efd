"""The decision, from the findings alone."""

from collections.abc import Iterator, Sequence

from ..core.phrases import counted
from .metrics import p_value
from .results import BarResult, Decision, Finding, Gate, Measures, Verdict

BROKEN_EVAL = ("judge_disagrees", "too_little_evidence", "scale_unclear")
ALLOWED_VERDICTS: dict[Decision, tuple[Verdict, ...]] = {
    "fix_eval": ("fix_eval",),
    "hold": ("hold", "fix_eval"),
    "undecided": ("ship", "hold", "fix_eval"),
    "ship": ("ship", "hold", "fix_eval"),
}


def decide(measures: Measures, bars: Sequence[BarResult], findings: Sequence[Finding]) -> Gate:
    high = [finding for finding in findings if finding.severity == "high"]
    broken = [finding for finding in high if finding.code in BROKEN_EVAL]
    decision: Decision
    if high:
        decision = "fix_eval" if broken else "hold"
        reasons = [f"{finding.id}: {finding.message}" for finding in broken or high]
    elif measures.comparison is None and not bars:
        decision = "undecided"
        reasons = [
            "There is no baseline and no ship bar to measure against. Send a baseline, or set ship_bar."
        ]
    else:
        decision = "ship"
        reasons = list(_grounds(measures, bars))
    return Gate(decision, "strict", tuple(reasons), ALLOWED_VERDICTS[decision])


def _grounds(measures: Measures, bars: Sequence[BarResult]) -> Iterator[str]:
    """What a ship rests on, and what it does not."""
    comparison = measures.comparison
    if comparison is None or comparison.change is None or comparison.p_value is None:
        yield "There is no baseline, so regressions were not checked."
    else:
        none = f"none of {counted(comparison.paired, 'paired row')} regressed"
        if comparison.significant:
            yield (
                f"Better than the baseline: {comparison.change.display} ({p_value(comparison.p_value)}), and "
                f"{none}."
            )
        else:
            yield f"No worse than the baseline: {none}."
    yield from (f"The bar {bar.message}" for bar in bars)
    if not bars:
        yield "No bar was set."
