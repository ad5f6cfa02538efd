"""The run's figures by id, as ship bars and the lanes name them."""

from collections.abc import Iterable
from dataclasses import dataclass

from .results import Change, Kappa, Measures, Metric, ScoreResult, ScoreRule, Slice

METRIC_NAMES = {
    "accuracy": "Accuracy",
    "macro_f1": "Macro F1",
    "majority_baseline": "Majority baseline",
    "match_rate": "Match rate",
    "exact_match": "Exact match",
    "token_f1": "Token F1",
    "rouge_l": "ROUGE-L",
    "pass_rate": "Pass rate",
    "mean_score": "Mean score",
    "hit_rate": "Hit rate",
    "mrr": "MRR",
    "recall_at_k": "Recall at k",
    "ndcg_at_k": "NDCG at k",
    "worst_case_rate": "Worst-case rate",
    "corrected_pass_rate": "Corrected pass rate",
    "rater_kappa": "Rater kappa",
    "judge_kappa": "Judge-human kappa",
}


@dataclass(frozen=True)
class Target:
    """A figure that a ship bar can be set on. `by_row`: an unscored row could have counted in it."""

    metric: Metric
    low: float = 0.0
    high: float = 1.0
    lower_is_better: bool = False
    by_row: bool = True


def targets(measures: Measures) -> dict[str, Target]:
    found = {
        name: _target(name, metric, measures.run.scale)
        for name, metric in measures.metrics.items()
        if name != "majority_baseline"  # A property of the references, which no system can move.
    }
    if len(measures.scores) > 1:
        for column in measures.scores:
            found |= {f"{column.name}.{n}": _target(n, m, column.scale) for n, m in column.metrics.items()}
    return found | {name: Target(metric, low=-1.0, by_row=False) for name, metric in kappas(measures).items()}


def scored_parts(
    measures: Measures, most_columns: int | None = None
) -> list[tuple[str, Measures | ScoreResult]]:
    """The run, and its score columns where it has several, each with the prefix of its metrics' ids."""
    columns = measures.scores[:most_columns] if len(measures.scores) > 1 else ()
    return [("", measures), *((f"{column.name}.", column) for column in columns)]


def displayed(measures: Measures, most_columns: int | None = None) -> dict[str, Metric | Change]:
    """Every figure that has an id of its own, as a verdict's metrics name them."""
    found: dict[str, Metric | Change] = {}
    for prefix, scored in scored_parts(measures, most_columns):
        found |= {prefix + name: metric for name, metric in scored.metrics.items()}
        if scored.baseline:
            found |= {f"baseline.{prefix}{name}": metric for name, metric in scored.baseline.metrics.items()}
        if scored.comparison and scored.comparison.change:
            found[f"{prefix}change"] = scored.comparison.change
        found |= {f"change.{prefix}{name}": change for name, change in scored.mean_changes.items()}
    return found | kappas(measures)


def weakest_first(slices: Iterable[Slice]) -> list[Slice]:
    """By the interval's upper end, so that a large weak slice comes before one row that failed."""
    return sorted(slices, key=lambda part: (part.rate.high is None, part.rate.high))


def kappas(measures: Measures) -> dict[str, Metric]:
    both = {"rater_kappa": measures.agreement.raters, "judge_kappa": measures.agreement.judge_human}
    return {name: as_metric(kappa) for name, kappa in both.items() if kappa}


def as_metric(kappa: Kappa) -> Metric:
    return Metric(kappa.kappa, kappa.display, None, kappa.n, kappa.low, kappa.high, "smoothed_kappa")


def _target(name: str, metric: Metric, rule: ScoreRule | None) -> Target:
    if name == "mean_score" and rule and rule.low is not None and rule.high is not None:
        return Target(metric, rule.low, rule.high, rule.lower_is_better)
    return Target(metric, by_row=name not in ("macro_f1", "corrected_pass_rate"))
