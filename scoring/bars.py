"""Ship bars: what a metric must reach."""

import operator
from collections.abc import Callable

from ..core.option_values import ShipBar
from ..core.options import invalid_option
from ..core.phrases import did_you_mean, listed, quoted
from .catalog import Target, targets
from .metrics import decimal, interval, is_percentage, like
from .results import BarResult, Measures

_HOLDS: dict[str, Callable[[float, float], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
}


def check_bar(bar: ShipBar, measures: Measures) -> BarResult:
    name, target = _target(bar, measures)
    sign = bar.operator or ("<=" if target.lower_is_better else ">=")
    _refuse_nonsense(bar, name, target, sign)
    metric = target.metric

    def clears(value: float | None) -> bool:
        return value is not None and holds(value, sign, bar.threshold)

    worst = _worst_case(target, measures.run.rows)
    bound = metric.high if target.lower_is_better else metric.low
    cleared = clears(metric.value)
    doubts = [] if clears(bound) else [f"its 95% interval, {interval(metric)}, reaches past the bar"]
    repeats = measures.by_input
    if repeats and name == measures.primary and not doubts and not clears(repeats.rate.low):
        doubts.append(f"its 95% interval by input, {interval(repeats.rate)}, reaches past the bar")
    corrected = measures.metrics.get("corrected_pass_rate")
    if corrected and name == measures.primary and not clears(corrected.value):
        doubts.append(f"the human labels put it at {corrected.display}")
    if worst is not None and not clears(worst):
        doubts.append(f"it would be {like(metric, worst)} if the unscored rows failed")

    stated = f"{bar.threshold * 100:.10g}%" if is_percentage(metric) else f"{bar.threshold:.10g}"
    message = f"{name} {sign} {stated} is {'cleared' if cleared else 'missed'}: "
    if metric.value is None:
        message += "it could not be measured."
    else:
        but = f", but {' and '.join(doubts)}" if cleared and doubts else ""
        message += f"it is {_told_apart(target, metric.value, bar.threshold)}{but}."
    return BarResult(
        name, sign, bar.threshold, metric.value, cleared, cleared and bool(doubts), worst, message
    )


def worst_case_misses(bar: BarResult) -> bool:
    return bar.worst_case is not None and not would_clear(bar.worst_case, bar)


def would_clear(value: float, bar: BarResult) -> bool:
    return holds(value, bar.operator, bar.threshold)


def holds(value: float, sign: str, threshold: float) -> bool:
    """Rounded, so that a mean of exactly 0.8 is not lost to the last bit of its sum."""
    return _HOLDS[sign](round(value, 12), round(threshold, 12))


def _target(bar: ShipBar, measures: Measures) -> tuple[str, Target]:
    known = targets(measures)
    wanted = bar.metric or measures.primary
    spellings = {_spelling(name): name for name in known}
    if measures.run.k:
        spellings |= {f"{short}@{measures.run.k}": f"{short}_at_k" for short in ("recall", "ndcg")}
    name = wanted if wanted in known else spellings.get(_spelling(wanted))
    if name is None:
        has = f"This {measures.run.type} run has {listed(known, 20)}.{did_you_mean(wanted, known)}"
        raise invalid_option("ship_bar", f"names the metric {quoted(wanted)}. {has}")
    return name, known[name]


def _spelling(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


def _refuse_nonsense(bar: ShipBar, name: str, target: Target, sign: str) -> None:
    scale = f"{target.low:g} to {target.high:g}"
    if bar.percent and target.high != 1:
        raise invalid_option("ship_bar", f"gives a percentage for {name}, which runs from {scale}.")
    if not target.low <= bar.threshold <= target.high:
        hint = " Write a rate as 0.85 or as 85%." if target.high == 1 else ""
        raise invalid_option("ship_bar", f"sets {name} at {bar.threshold:g}, but it runs from {scale}.{hint}")
    if sign.startswith("<") != target.lower_is_better:
        better, use = ("lower", "<=") if target.lower_is_better else ("higher", ">=")
        raise invalid_option("ship_bar", f"uses {sign} on {name}, where {better} is better. Use {use}.")


def _worst_case(target: Target, rows: int) -> float | None:
    """The figure if every unscored row had the worst result."""
    metric = target.metric
    if not target.by_row or metric.value is None:
        return None
    worst = target.high if target.lower_is_better else target.low
    total = metric.value * metric.n if metric.count is None else metric.count
    return metric.value if metric.n == rows else (total + worst * (rows - metric.n)) / rows


def _told_apart(target: Target, value: float, threshold: float) -> str:
    """With enough digits that 84.96% does not seem to miss a bar of 85% by being 85.0%."""
    more = 0
    while more < 6 and decimal(value, 12) != decimal(threshold, 12):
        if like(target.metric, value, more) != like(target.metric, threshold, more):
            break
        more += 1
    return like(target.metric, value, more)
