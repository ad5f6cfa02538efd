"""A scored run as a `Brief`: bounded, however many rows, slices or labels it has."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..core.errors import EvaldeskError
from ..core.phrases import counted
from ..reconcile.brief import Brief, FailureMode, Lane, Reply, ShownRow, same_text
from ..reconcile.check import reconcile
from ..reconcile.shape import read_reply
from ..scoring.catalog import displayed, weakest_first
from ..scoring.evaluate import Evaluation
from ..scoring.metrics import decimal
from ..scoring.results import ClassResult, RowResult, Scoring, Slice
from .picking import pick_rows

CELL_LENGTH, CUT_MARK = 280, "…[cut]"
MOST_PARTS, MOST_SCORE_COLUMNS = 10, 6


def brief_for(evaluation: Evaluation, lane: Lane, verdict: Any = None) -> Brief:
    """`verdict` is an earlier reply of the verdict lane, or that lane's whole answer."""
    scoring, run = evaluation.scoring, evaluation.measured.run
    if scoring.counts.unscored == scoring.run.rows:
        lack = "a readable score" if run.type == "judge" else "a reference"
        raise EvaldeskError(
            "no_scored_rows",
            f"No row has {lack}, so there is nothing to review, and nothing was charged. "
            "POST /v1/score shows how the columns were read.",
        )
    picked = pick_rows(evaluation.measured, lane, evaluation.options.max_rows)
    rows = tuple(_shown(evaluation.row(row)) for row in picked)
    has = {
        "input": run.candidate.inputs,
        "expected": run.candidate.references,
        "baseline": run.baseline and (run.baseline.outputs or run.baseline.retrieved),
    }
    inputs = (
        {*(run.candidate.inputs or ()), *(row.cells.get("input") for row in rows)} if lane == "judge" else ()
    )
    return Brief(
        lane=lane,
        scoring=scoring,
        rows=rows,
        metrics={name: m.display for name, m in displayed(scoring, MOST_SCORE_COLUMNS).items() if m.display},
        parts=frozenset(
            [*(s.name for s in weakest_slices(scoring)), *(c.label for c in weakest_classes(scoring))]
        ),
        feature=evaluation.options.feature,
        max_cost=evaluation.options.max_cost,
        columns=frozenset(name for name, cells in has.items() if cells and any(cells)),
        inputs=frozenset(same_text(text) for text in inputs if text),
        failure_modes=() if verdict is None else _failure_modes(checked_verdict(verdict, evaluation)),
    )


def weakest_slices(scoring: Scoring) -> Sequence[Slice]:
    return weakest_first(part for part in scoring.slices if part.rate.n)[:MOST_PARTS]


def weakest_classes(scoring: Scoring) -> Sequence[ClassResult]:
    return sorted(scoring.classes, key=lambda label: label.f1.high or 0)[:MOST_PARTS]


def clipped(text: str, length: int = CELL_LENGTH) -> str:
    return text if len(text) <= length else text[:length] + CUT_MARK


def checked_verdict(verdict: Any, evaluation: Evaluation) -> Reply:
    """The reply in what a caller sent as a verdict, once it is seen to fit the run."""
    reply: Any = read_reply(verdict) if isinstance(verdict, str) else verdict
    if isinstance(reply, Mapping) and "reply" in reply:
        reply = reply["reply"]
    if violations := reconcile(reply, brief_for(evaluation, "verdict")):
        raise EvaldeskError(
            "verdict_not_reconciled",
            f"The verdict does not fit this run: {counted(len(violations), 'violation')}, the first being: "
            f"{violations[0].message} Send the reply that /v1/verdict gave for the same run and options.",
            violations=violations,
        )
    return dict(reply)


def _failure_modes(verdict: Reply) -> tuple[FailureMode, ...]:
    return tuple(FailureMode(mode["name"], mode["description"]) for mode in verdict["failure_modes"])


def _shown(row: RowResult) -> ShownRow:
    texts = {
        "slice": row.slice,
        "input": row.input,
        "expected": row.expected,
        "output": row.output or ("" if row.empty else None),
        "baseline": row.baseline,
    }
    return ShownRow(
        id=row.id,
        result=row.result,
        baseline_result=row.baseline_result,
        human=row.human,
        cells={
            n: clipped(t if isinstance(t, str) else " | ".join(t)) for n, t in texts.items() if t is not None
        },
        values=dict([*_values(row.values, ""), *_values(row.baseline_values or {}, "baseline_")]),
    )


def _values(values: Mapping[str, float | None], prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in list(values.items())[:MOST_SCORE_COLUMNS]:
        if name == "mrr" and value:
            yield f"{prefix}first_relevant_rank", str(round(1 / value))
        elif value is not None and name not in ("mrr", "rouge_l", "ndcg_at_k"):
            yield prefix + clipped(name, 60), decimal(value).rstrip("0").rstrip(".")
