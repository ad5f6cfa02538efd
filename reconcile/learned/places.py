"""Where in a reply a passage stands, by the names of training/LABELS.md."""

from ..passages import Passage

OF_A_SLICE = ("weak_slice", "slice_regressed")
OF_ROWS = ("mode", "regression", "calibration")
_FINDINGS = (
    *OF_A_SLICE, "small_sample", "regressions", "ship_bar_missed", "ship_bar_fragile", "inconclusive_change",
    "empty_outputs", "judge_disagrees", "duplicate_inputs", "outside_margin", "unscored_rows",
    "majority_label", "claim_unsupported", "metric_regressed", "too_little_evidence", "numbers_differ",
)  # fmt: skip
_FIELDS = {
    "headline": "headline",
    "findings": "finding",
    "failure_modes": "mode",
    "criteria": "mode",
    "regressions": "regression",
    "gaps": "gap",
    "next_steps": "step",
    "calibration": "calibration",
    "new_cases": "case",
    "ship_bars": "bar",
}
_METRICS = {
    "change": "change",
    "majority_baseline": "majority",
    "worst_case_rate": "worst_case",
    "corrected_pass_rate": "corrected",
    "judge_kappa": "kappa",
    "rater_kappa": "kappa",
}
_BY_ARM = ("metric", "base_metric", "other", "base_other", "change_other")
PLACES = frozenset({*_FINDINGS, *_FIELDS.values(), *_METRICS.values(), *_BY_ARM})


def place_of(passage: Passage, primary: str) -> str:
    field = passage.path.partition("[")[0]
    if field != "metrics" or passage.metric is None:
        return passage.finding if passage.finding in _FINDINGS else _FIELDS[field]
    name = passage.metric.rpartition(".")[2]
    arm = {"baseline": "base_", "change": "change_"}.get(passage.metric.partition(".")[0], "")
    return _METRICS.get(name) or arm + ("metric" if name == primary else "other")
