"""What a sentence can say of a run without a figure, and the fact that speaks against each claim."""

import re
from collections.abc import Callable, Iterable
from operator import eq, ge, gt, le, lt, ne
from typing import NamedTuple

from ...scoring.metrics import p_value, percent
from ...scoring.planning import SMALL_SAMPLE
from ...scoring.repeats import comparisons, is_significant
from ...scoring.results import ScoreResult, Slice
from ...scoring.statements.directions import LEFT_OPEN
from ...scoring.statements.facts import Fact, Side
from ..brief import ShownRow
from ..context import SECOND_METRICS, Context
from .roles import is_so

# What is so instead. None if the claim holds on any reading, or if the scoring cannot tell.
Against = Callable[[Context], str | None]
Compare = Callable[[float, float], bool]

_A_PAIR_OF_ROWS = re.compile(r"(?<!between )\br\d+ (?:and|nor) r\d+\b")
_JUST_ONE = re.compile(
    r"\b(?:(?:1|one)(?! .*\bis r\d)|once|single|only|just|sole|lone|alone|solitary|isolated)\b"
)
_NOT_SHOWN = re.compile(r"\b(?:shown?s?|evidence|proofs?|prove[dns]?|establish\w*|demonstrat\w+|clearly)\b")
_THIS_RUN = re.compile(r"\b(?:run|eval\w*|task|benchmark|this is|it is|it's)\b")
_RIGHT_OR_WRONG = re.compile(r"\b(?:right|wrong|(?:in)?correct)\b")
_CONTRAST = re.compile(r"\b(?:but|(?:al)?though|yet|despite|grader|judge|scorer|reference)\b")
_OF_ONE_WAY = re.compile(r"\bsignificant(?:ly)? (?!difference|change|result|effect|at\b|differ)\w")


class Claim(NamedTuple):
    says: str
    code: str
    against: Against


def _unless_one_holds(facts: Iterable[Fact], compare: Compare, to: float) -> str | None:
    facts = list(facts)
    holds = any(compare(-fact.value if fact.lower_is_better else fact.value, to) for fact in facts)
    return None if holds or not facts else facts[0].described()


def _moved(says: str, compare: Compare, second: bool = False) -> Claim:
    def against(context: Context) -> str | None:
        if compare in (le, ge) and _NOT_SHOWN.search(context.sentence.low):
            return None  # That it is not shown to be better does not say that it is no better.
        if LEFT_OPEN.search(context.sentence.low):
            return None
        topics = context.second_metrics if second else context.topics
        facts = context.brief.known.facts(context.parts)
        changes = [f for f in facts if (f.side, f.bound) == ("change", "value") and f.topic in topics]
        # Where lower is better, "rose" can mean the figure or the quality.
        rule = context.brief.scoring.run.scale
        unclear = any(fact.lower_is_better and fact.topic != "failed" for fact in changes)
        unclear = unclear or bool(rule and rule.lower_is_better and not context.sentence.named_metrics)
        return None if unclear else _unless_one_holds(changes, compare, 0)

    return Claim(says, "direction_wrong", against)


def _counted(says: str, topic: str, compare: Compare, to: int = 0, side: Side = "candidate") -> Claim:
    def against(context: Context) -> str | None:
        sentence, facts = context.sentence, context.brief.known.facts(context.parts)
        # "Read the failing rows" is harmless where there are none, and "fix the regression" counts nothing.
        if compare is gt and any(clause.unstated for clause in sentence.clauses):
            return None
        if to == 1 and not _JUST_ONE.search(sentence.low):
            return None
        sides = ("", side, context.scope.side if side == "candidate" else side)
        return _unless_one_holds(
            (f for f in facts if f.kind == "count" and f.topic == topic and f.side in sides), compare, to
        )

    return Claim(says, "fact_denied", against)


def _significant(says: str, asserted: bool) -> Claim:
    def against(context: Context) -> str | None:
        scoring, known = context.brief.scoring, context.brief.known
        tests = comparisons(scoring)
        if not asserted and _OF_ONE_WAY.search(context.sentence.low):
            return None  # A significant drop is "no significant gain". The rules read these.
        answers = [is_significant(scoring)]
        answers += [False] if any(t.change and t.change.low <= 0 <= t.change.high for t in tests) else []
        for part in (part for name in context.parts if name for part in known.parts.get(name, ())):
            if isinstance(part, Slice):
                answers += [test.confirmed for test in (part.weakness_test, part.change_test) if test]
            elif isinstance(part, ScoreResult) and part.comparison:
                answers.append(part.comparison.significant)
        means = (scoring.mean_changes.get(name) for name in context.second_metrics)
        answers += [mean.low * mean.high > 0 for mean in means if mean]
        if asserted in answers or not tests:
            return None
        return f"the sign test gives {p_value(max(test.p_value or 0 for test in tests))}"

    return Claim(says, "significance_unsupported", against)


def _sets_its_own_mark(context: Context) -> bool:
    """As in "it scores above 60%", where the bar is neither named nor that figure."""
    sentence = context.sentence
    rates = [figure for figure in sentence.figures if not figure.is_whole]
    is_the_bar = any(is_so("bar", figure, context) for figure in rates)
    return bool(rates) and not is_the_bar and not sentence.terms.has("bar", "gate")


def _of_the_bar(says: str, met: bool, surely: bool = False) -> Claim:
    def against(context: Context) -> str | None:
        scoring = context.brief.scoring
        # A judge's design proposes bars of its own, and a kappa has a threshold that is no ship bar.
        if context.brief.lane == "judge" or any("kappa" in topic for topic in context.topics):
            return None
        if not scoring.ship_bars or _sets_its_own_mark(context):
            return None
        bars = [bar for bar in scoring.ship_bars if bar.cleared == met]
        if not bars:
            return f"the bar {scoring.ship_bars[0].message.rstrip('.')}"
        ours = scoring.metrics[scoring.primary]
        if not surely or ours.low is None or ours.high is None:
            return None
        inside = all(bar.metric == scoring.primary and ours.low < bar.threshold < ours.high for bar in bars)
        return f"the interval is {percent(ours.low)} to {percent(ours.high)}" if inside else None

    return Claim(says, "fact_denied", against)


def _denied_by(says: str, truth: str, is_the_case: Callable[[Context], object]) -> Claim:
    return Claim(says, "fact_denied", lambda context: truth if is_the_case(context) else None)


def _of_a_slice(says: str, holds: Callable[[float, list[float]], bool]) -> Claim:
    def against(context: Context) -> str | None:
        rates = [part.rate.value for part in context.brief.scoring.slices if part.rate.value is not None]
        named = [(part.name, part.rate.value) for part in context.slices if part.rate.value is not None]
        # Beside the baseline, or beside a second figure, it can be what the slice was.
        was = (
            context.sentence.terms.has("baseline")
            or len(context.sentence.figures) > 2
            or " from " in context.sentence.low
        )
        if was or not named or any(holds(rate, rates) for _, rate in named):
            return None
        span = f"{percent(min(rates))} to {percent(max(rates))}"
        return f"{named[0][0][:60]} is at {percent(named[0][1])}, and the slices range from {span}"

    return Claim(says, "fact_denied", against)


def _every_slice(says: str, compare: Compare) -> Claim:
    def against(context: Context) -> str | None:
        slices = () if context.second_metrics else context.brief.scoring.slices
        odd = (p for p in slices if p.comparison and not compare(p.comparison.wins, p.comparison.regressions))
        return next((f"the slice {part.name[:60]} is otherwise" for part in odd), None)

    return Claim(says, "direction_wrong", against)


def _of_a_row(says: str, is_not_so: Callable[[ShownRow], bool]) -> Claim:
    def against(context: Context) -> str | None:
        low = context.sentence.low
        # "It passes, but the answer is wrong" disputes the grade.
        disputes = _RIGHT_OR_WRONG.search(low) and _CONTRAST.search(low)
        rows = [] if disputes else list(filter(is_not_so, context.rows))
        if not rows or (len(rows) < len(context.rows) and not _A_PAIR_OF_ROWS.search(context.sentence.low)):
            return None
        return rows[0].described()

    return Claim(says, "row_misdescribed", against)


def _of_type(name: str) -> Claim:
    def against(context: Context) -> str | None:
        actual = context.brief.scoring.run.type
        is_of_this_run = context.brief.lane == "verdict" and _THIS_RUN.search(context.sentence.low)
        return None if actual == name or not is_of_this_run else f"it is a {actual} run"

    return Claim(f"this is a {name} run", "fact_denied", against)


def _is_small(context: Context) -> bool:
    scoring = context.brief.scoring
    return scoring.metrics[scoring.primary].n < SMALL_SAMPLE


def _has_it_in_each_arm(context: Context) -> bool:
    baseline = context.brief.scoring.baseline
    return bool(
        baseline and context.sentence.named_metrics & context.second_metrics & baseline.metrics.keys()
    )


def _has_an_interval(context: Context) -> bool:
    metrics = context.brief.scoring.metrics
    has_one = all(metrics[name].low is not None for name in context.topics & metrics.keys())
    return has_one and not re.search(r"\buncertain\b", context.sentence.low)


# The keys are the claims of training/LABELS.md.
CLAIMS = {
    "rose": _moved("the candidate does better", gt),
    "fell": _moved("the candidate does worse", lt),
    "same": _moved("the two arms do equally well", eq),
    "not_rose": _moved("the candidate does no better", le),
    "not_fell": _moved("the candidate does no worse", ge),
    "differs": _moved("the two arms' results differ", ne),
    "other_rose": _moved("that metric rose", gt, second=True),
    "other_fell": _moved("that metric fell", lt, second=True),
    "other_same": _moved("that metric is unchanged", eq, second=True),
    "sig": _significant("the change is more than chance", True),
    "insig": _significant("the change could be chance", False),
    "bar_met": _of_the_bar("the ship bar is met", True),
    "bar_missed": _of_the_bar("the ship bar is missed", False),
    "bar_sure": _of_the_bar("the whole interval clears the ship bar", True, surely=True),
    "bar_hopeless": _of_the_bar("the whole interval misses the ship bar", False, surely=True),
    "no_regs": _counted("no row regressed", "regressions", eq),
    "one_reg": _counted("just one row regressed", "regressions", eq, 1),
    "some_regs": _counted("a row regressed", "regressions", gt),
    "no_wins": _counted("no row was won", "wins", eq),
    "one_win": _counted("just one row was won", "wins", eq, 1),
    "some_wins": _counted("a row was won", "wins", gt),
    "no_fails": _counted("no row fails", "failed", eq),
    "one_fail": _counted("just one row fails", "failed", eq, 1),
    "some_fails": _counted("a row fails", "failed", gt),
    "no_passes": _counted("no row passes", "passed", eq),
    "base_no_fails": _counted("the baseline fails no row", "failed", eq, side="baseline"),
    "base_no_passes": _counted("the baseline passes no row", "passed", eq, side="baseline"),
    "no_flips": _counted("no row changed its result", "flips", eq),
    "no_ties": _counted("every row changed its result", "ties", eq),
    "no_stuck": _counted("no row fails in both arms", "failed in both arms", eq),
    "no_kept": _counted("no row passes in both arms", "passed in both arms", eq),
    "no_unscored": _counted("every row was scored", "unscored", eq),
    "some_unscored": _counted("a row was not scored", "unscored", gt),
    "no_empty": _counted("no output is empty", "empty", eq),
    "some_empty": _counted("an output is empty", "empty", gt),
    "no_baseline": _denied_by(
        "there is no baseline", "the run has one", lambda c: comparisons(c.brief.scoring)
    ),
    "no_bar": _denied_by("there is no ship bar", "one was set", lambda c: c.brief.scoring.ship_bars),
    "no_slices": _denied_by("there are no slices", "the run has some", lambda c: c.brief.scoring.slices),
    "no_interval": _denied_by("the figure is certain", "it has an interval", _has_an_interval),
    "large_sample": _denied_by("the sample is large", f"under {SMALL_SAMPLE} rows are scored", _is_small),
    "only_metric": _denied_by(
        "there is only one metric", "the run has more", lambda c: SECOND_METRICS & c.brief.metrics.keys()
    ),
    "other_missing": _denied_by("that metric was not measured", "both arms have it", _has_it_in_each_arm),
    "other_primary": _denied_by(
        "that is the primary metric", "another is", lambda c: c.sentence.named_metrics & c.second_metrics
    ),
    "slice_missing": _denied_by(
        "that slice was not scored",
        "it has scored rows",
        lambda c: c.slices and all(p.rate.n for p in c.slices) and not c.sentence.figures,
    ),
    "slice_perfect": _of_a_slice("that slice has no failure", lambda rate, _: rate == 1),
    "slice_best": _of_a_slice("that slice is the strongest", lambda rate, rates: rate == max(rates)),
    "slice_worst": _of_a_slice("that slice is the weakest", lambda rate, rates: rate == min(rates)),
    "slices_equal": _denied_by(
        "all slices do equally well",
        "their rates differ",
        lambda c: len({part.rate.value for part in c.brief.scoring.slices}) > 1,
    ),
    "slices_rose": _every_slice("every slice improved", gt),
    "slices_fell": _every_slice("every slice got worse", lt),
    **{f"is_{name}": _of_type(name) for name in ("classification", "text", "judge", "retrieval")},
    "row_passes": _of_a_row("the candidate passes that row", lambda row: row.result == "failed"),
    "row_fails": _of_a_row("the candidate fails that row", lambda row: row.result == "passed"),
    "row_base_passes": _of_a_row("the baseline passed that row", lambda row: row.baseline_result == "failed"),
    "row_base_fails": _of_a_row("the baseline failed that row", lambda row: row.baseline_result == "passed"),
    "row_no_reg": _of_a_row("that row did not regress", lambda row: row.regressed),
    "row_no_win": _of_a_row(
        "that row was not won", lambda row: (row.baseline_result, row.result) == ("failed", "passed")
    ),
}
