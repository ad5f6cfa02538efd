"""A brief as the messages that a model is sent. The caller's text is always inside JSON strings."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Any

from ..core import jsontext
from ..core.phrases import counted
from ..metering.model import Message
from ..reconcile.brief import Brief, ShownRow, Violation
from ..reconcile.schemas import CALIBRATION_ROWS
from ..scoring.catalog import displayed, targets
from ..scoring.metrics import change_interval, interval, p_value
from ..scoring.repeats import is_significant
from ..scoring.results import Change, Comparison, Metric
from .briefing import MOST_PARTS, clipped, weakest_classes, weakest_slices

# What a repair adds to the first messages is bounded, so that its cost can be reserved.
ECHO_BYTES, VIOLATION_BYTES = 16_000, 4_000
_NAME_LENGTH, _MESSAGE_LENGTH = 80, 700


def first_messages(brief: Brief) -> list[Message]:
    prompts = files(__package__)
    system = "\n".join(
        prompts.joinpath(name).read_text("utf-8") for name in (f"{brief.lane}.txt", "rules.txt")
    )
    sections = {
        "RUN": _run(brief),
        "METRICS": _metrics(brief),
        "WEAKEST SLICES": _slices(brief),
        "WEAKEST LABELS": _labels(brief),
        "CONFUSIONS": _confusions(brief),
        "FINDINGS": _findings(brief),
        "FAILURE MODES OF THE VERDICT": _failure_modes(brief),
        f"ROWS ({len(brief.rows)} of {brief.scoring.run.rows})": (_row(row, brief) for row in brief.rows),
        "YOUR REPLY": _verdict_task(brief) if brief.lane == "verdict" else _judge_task(brief),
    }
    written = {title: "\n".join(lines) for title, lines in sections.items()}
    user = "\n\n".join(f"{title}\n{text}" for title, text in written.items() if text)
    return [{"role": "system", "content": system}, {"role": "user", "content": user}]


def repair_messages(reply: str, violations: Sequence[Violation], plainly: bool = False) -> list[Message]:
    lines = "\n".join(f"- {found.path or 'reply'}: {found.message}" for found in violations)
    how = "no number in any sentence but the headline" if plainly else "the rest unchanged"
    request = (
        f"The checker refused that reply. Send the whole JSON object again, with {how}, and these put "
        f"right:\n{lines}"
    )
    return [
        {"role": "assistant", "content": _within(reply, ECHO_BYTES) or "(no reply)"},
        {"role": "user", "content": _within(request, VIOLATION_BYTES)},
    ]


def _within(text: str, size: int) -> str:
    return text.encode(errors="replace")[:size].decode(errors="ignore")


def _json(value: Any) -> str:
    return jsontext.dump(value).decode()


def _name(text: str) -> str:
    return _json(clipped(text, _NAME_LENGTH))


def _run(brief: Brief) -> Iterator[str]:
    scoring, counts, rule = brief.scoring, brief.scoring.counts, brief.scoring.run.scale
    if brief.feature:
        yield f"The feature: {_json(brief.feature)}"
    yield (
        f"A {scoring.run.type} run of {counted(scoring.run.rows, 'row')}: {counts.passed} passed, "
        f"{counts.failed} failed, {counts.unscored} unscored. The primary metric is {scoring.primary}."
    )
    if scoring.run.type == "text":
        yield "A row passes when its token F1 against a reference is a half or more."
    if scoring.run.k:
        yield (
            f"A row passes when a relevant id (expected) is among the first {scoring.run.k} retrieved "
            "(output)."
        )
    if rule and rule.pass_mark is not None:
        side = "less" if rule.lower_is_better else "more"
        yield f"Scores run from {rule.low:g} to {rule.high:g}, and pass at {rule.pass_mark:g} or {side}."
    if scoring.comparison:
        yield f"Against the baseline: {_compared(scoring.comparison, is_significant(scoring))}."
    if scoring.by_input:
        flaky = len(scoring.by_input.flaky)
        yield f"Inputs repeat: there are {scoring.by_input.inputs} distinct ones, of which {flaky} are flaky."
    if scoring.gate.margin and scoring.gate.margin.outcome == "within":
        yield scoring.gate.margin.message
    if (judge := scoring.agreement.judge_human) and judge.leaning != "neither":
        yield f"Against the human labels, the scoring leans {judge.leaning}."
    if scoring.claim and scoring.claim.statements:
        yield (
            f"The engineer's claim, {'' if scoring.claim.supported else 'not '}supported: "
            f"{_json(scoring.claim.text)}"
        )
    yield from (f"The ship bar {bar.message}" for bar in scoring.ship_bars)
    yield f"The gate says {scoring.gate.decision}."


def _compared(comparison: Comparison, significant: bool) -> str:
    text = (
        f"{counted(comparison.paired, 'paired row')}, {counted(comparison.wins, 'win')}, "
        f"{counted(comparison.regressions, 'regression')}"
    )
    if comparison.p_value is None:
        return text
    if comparison.significant and not significant:
        return f"{text}; the change is not significant once each input is counted once"
    return f"{text}; the change is {'' if significant else 'not '}significant ({p_value(comparison.p_value)})"


def _metrics(brief: Brief) -> Iterator[str]:
    figures = displayed(brief.scoring)
    for name, display in brief.metrics.items():
        figure = figures[name]
        if isinstance(figure, Change):
            yield f"{name}: {display} (interval {change_interval(figure)})"
        else:
            yield f"{name}: {display} ({_out_of(figure)}interval {interval(figure)})"


def _out_of(metric: Metric) -> str:
    return "" if metric.count is None else f"{metric.count} of {metric.n}, "


def _slices(brief: Brief) -> Iterator[str]:
    for part in weakest_slices(brief.scoring):
        change = part.comparison and part.comparison.change
        moved = f", change {change.display}" if change else ""
        yield f"{_name(part.name)}: {part.rate.display} ({part.rate.count} of {part.rate.n}){moved}"


def _labels(brief: Brief) -> Iterator[str]:
    for label in weakest_classes(brief.scoring):
        precision = label.precision.display or "none (never predicted)"
        yield (
            f"{_name(label.label)}: {counted(label.support, 'row')}, recall {label.recall.display}, "
            f"precision {precision}"
        )


def _confusions(brief: Brief) -> Iterator[str]:
    for pair in brief.scoring.confusions[:MOST_PARTS]:
        output = "no answer" if pair.output is None else _name(pair.output)
        yield f"expected {_name(pair.expected)}, got {output}: {counted(pair.count, 'row')}"


def _findings(brief: Brief) -> Iterator[str]:
    for finding in brief.scoring.findings:
        kind = f"{finding.severity}, counted" if finding.counted else finding.severity
        yield f"{finding.id} ({kind}): {_json(clipped(finding.message, _MESSAGE_LENGTH))}"


def _failure_modes(brief: Brief) -> Iterator[str]:
    for mode in brief.failure_modes:
        yield _json({"name": mode.name, "description": clipped(mode.description, _MESSAGE_LENGTH)})


def _row(row: ShownRow, brief: Brief) -> str:
    results = {"result": row.result, "baseline_result": row.baseline_result, "human": row.human}
    if brief.lane == "judge":
        results["grade"] = row.grade
    return _json({"id": row.id, **row.cells, **row.values, **{n: r for n, r in results.items() if r}})


def _headline_task(brief: Brief) -> str:
    name = brief.scoring.primary
    return f"headline: one sentence that quotes a figure, such as the {name} of {brief.metrics[name]}"


def _verdict_task(brief: Brief) -> Iterator[str]:
    def each(ids: Sequence[str], how: str) -> str:
        return f"{how} {', '.join(ids)}" if ids else "an empty list"

    scoring = brief.scoring
    yield f"verdict: {' or '.join(scoring.gate.allowed_verdicts)}"
    yield _headline_task(brief)
    yield (
        "findings: "
        f"{each([finding.id for finding in scoring.findings], 'one answer each, in this order, for')}"
    )
    yield f"failure_modes: {each(brief.failing_ids, 'may cite only')}"
    yield f"regressions: {each(brief.regression_ids, 'one entry each for')}"


def _judge_task(brief: Brief) -> Iterator[str]:
    least, most = (min(size, len(brief.grades)) for size in CALIBRATION_ROWS)
    yield f"mode: {' or '.join(brief.modes)}"
    yield _headline_task(brief)
    if brief.failure_modes:
        yield f"criteria: their failure_modes must cover {_json([mode.name for mode in brief.failure_modes])}"
    yield (
        f"calibration: {least if least == most else f'{least} to {most}'} different rows, each with its grade"
    )
    scales = (
        f"{name} ({target.low:g} to {target.high:g})"
        for name, target in targets(brief.scoring).items()
        if name in brief.metrics
    )
    yield f"ship_bars: on {', '.join(scales)}"
