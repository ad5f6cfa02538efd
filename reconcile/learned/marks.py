"""Claims that a figure reaches a mark or misses it: a ship bar, the margin, the majority, a half."""

from collections.abc import Callable, Iterable
from operator import ge, gt, le, lt

from ...scoring.bars import would_clear
from ...scoring.findings.of_the_eval import JUDGE_KAPPA
from ...scoring.results import BarResult
from ...scoring.statements.facts import Bound, Fact, Side
from ...scoring.statements.figures import Figure
from ..context import Context
from .claim import Claim, Compare
from .roles import true_as

_OTHER_ESTIMATES = ("worst_case_rate", "corrected_pass_rate")


def bars_meant(context: Context) -> list[BarResult]:
    # A judge's design proposes bars of its own, and a kappa has a threshold that is no ship bar.
    if context.brief.lane == "judge":
        return []
    sentence = context.sentence
    if any("kappa" in topic for topic in context.topics):
        return [bar for bar in sentence.bars if bar.metric in sentence.named_metrics]
    # In "it scores above 60%", the bar is neither named nor that figure.
    marks = [f for f in sentence.figures if not f.is_whole and _is_a_mark(f, context)]
    is_the_bar = sentence.terms.has("bar", "gate") or any(
        true_as("bar", f, context) for f in sentence.figures
    )
    return sentence.bars if is_the_bar or not marks else []


def _is_a_mark(figure: Figure, context: Context) -> bool:
    lead = context.sentence.between(0, figure.start)
    is_ours = any(true_as(key, figure, context) for key in ("cand", "low", "high", "other_cand"))
    return not is_ours or lead[-3:].has("above", "below", "than", "met", "missed")


def _of_the_bar(says: str, met: bool) -> Claim:
    def against(context: Context) -> str | None:
        bars = bars_meant(context)
        holds = not bars or any(bar.cleared == met for bar in bars)
        return None if holds else f"the bar {bars[0].message.rstrip('.')}"

    return Claim(says, "fact_denied", against)


def _beside_the_bar(says: str, met: bool, facts: Callable[[Context, BarResult], Iterable[Fact]]) -> Claim:
    def against(context: Context) -> str | None:
        bars = (bar for bar in bars_meant(context) if "." not in bar.metric)
        pairs = [(fact, bar) for bar in bars for fact in facts(context, bar)]
        if not pairs or any(would_clear(fact.value, bar) == met for fact, bar in pairs):
            return None
        fact, bar = pairs[0]
        return f"{fact.described()}, and the bar is {bar.operator} {bar.threshold:g}"

    return Claim(says, "fact_denied", against)


def _facts(context: Context, topics: Iterable[str], side: Side, bound: Bound = "value") -> list[Fact]:
    facts = (f for f in context.brief.known.whole if (f.side, f.bound) == (side, bound) and f.kind != "count")
    return [fact for fact in facts if fact.topic in topics]


def _baselines(context: Context, bar: BarResult) -> list[Fact]:
    return _facts(context, [bar.metric], "baseline")


def _estimates(context: Context, bar: BarResult) -> list[Fact]:
    topics = context.topics.intersection(_OTHER_ESTIMATES) or _OTHER_ESTIMATES
    return _facts(context, topics, "candidate") if bar.metric == context.brief.scoring.primary else []


def _ends(better: bool) -> Callable[[Context, BarResult], list[Fact]]:
    def ends(context: Context, bar: BarResult) -> list[Fact]:
        bound: Bound = "high" if better == bar.operator.startswith(">") else "low"
        topics = {bar.metric, *context.topics.intersection(_OTHER_ESTIMATES)}
        return [f for side in {"candidate", context.scope.side} for f in _facts(context, topics, side, bound)]

    return ends


def _of_the_margin(says: str, met: bool) -> Claim:
    def against(context: Context) -> str | None:
        margin = context.brief.scoring.gate.margin
        if margin is None or (margin.outcome == "within") == met:
            return None
        return f"the margin's outcome is {margin.outcome}"

    return Claim(says, "fact_denied", against)


def _compared(says: str, compare: Compare, topic: str | None, mark: str | float) -> Claim:
    """`topic` is the primary metric by default, and `mark` is a value or a metric's name."""

    def against(context: Context) -> str | None:
        primary = context.brief.scoring.primary
        ours = _facts(context, [topic], "") if topic else _facts(context, [primary], "candidate")
        ours += _facts(context, [primary], "baseline") if context.scope.side == "baseline" else []
        marks = _facts(context, [mark], "") if isinstance(mark, str) else [Fact(mark, "number")]
        if not ours or not marks or any(compare(fact.value, marks[0].value) for fact in ours):
            return None
        return " and ".join(fact.described() for fact in (ours[0], marks[0]) if fact.topic)

    return Claim(says, "fact_denied", against)


MARKS = {
    "bar_met": _of_the_bar("the ship bar is met", True),
    "bar_missed": _of_the_bar("the ship bar is missed", False),
    "bar_sure": _beside_the_bar("the whole interval clears the ship bar", True, _ends(better=False)),
    "bar_hopeless": _beside_the_bar("the whole interval misses the ship bar", False, _ends(better=True)),
    "bar_unsure": _beside_the_bar("part of the interval misses the ship bar", False, _ends(better=False)),
    "bar_possible": _beside_the_bar("part of the interval clears the ship bar", True, _ends(better=True)),
    "base_bar_met": _beside_the_bar("the baseline meets the ship bar", True, _baselines),
    "base_bar_missed": _beside_the_bar("the baseline misses the ship bar", False, _baselines),
    "alt_bar_met": _beside_the_bar("that estimate meets the ship bar", True, _estimates),
    "alt_bar_missed": _beside_the_bar("that estimate misses the ship bar", False, _estimates),
    "margin_met": _of_the_margin("the change is within the margin", True),
    "margin_missed": _of_the_margin("the change is not shown to be within the margin", False),
    "over_majority": _compared("it beats the majority baseline", gt, None, "majority_baseline"),
    "under_majority": _compared("it trails the majority baseline", le, None, "majority_baseline"),
    "most_pass": _compared("most rows pass", gt, None, 0.5),
    "most_fail": _compared("most rows fail", le, None, 0.5),
    "kappa_ok": _compared("the kappa reaches its mark", ge, "judge_kappa", JUDGE_KAPPA),
    "kappa_low": _compared("the kappa is under its mark", lt, "judge_kappa", JUDGE_KAPPA),
}
