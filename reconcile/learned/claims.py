"""What a sentence can say of a run without a figure, and the fact that speaks against each claim."""

import re
from collections.abc import Callable, Iterable
from operator import eq, ge, gt, le, lt, ne

from ...scoring.metrics import change_interval, p_value
from ...scoring.planning import SMALL_SAMPLE
from ...scoring.repeats import comparisons, is_significant
from ...scoring.results import ScoreResult, Slice
from ...scoring.statements.directions import LEFT_OPEN, is_beside_the_majority
from ...scoring.statements.facts import ARMS, Fact, Side
from ...scoring.statements.of_the_judge import leaning, the_correction
from ...scoring.statements.ranks import one_metric_above_another
from ...scoring.statements.significance import significance
from ..context import SECOND_METRICS, Context
from .claim import Claim, Compare
from .marks import MARKS

_JUST_ONE = re.compile(
    r"\b(?!(?<=for )one fix)(?:(?:1|one)(?! .*\bis r\d)"
    r"|once|single|only|just|sole|lone|alone|solitary|isolated)\b"
)
_NOT_SHOWN = re.compile(r"\b(?:shown?s?|evidence|proofs?|prove[dns]?|establish\w*|demonstrat\w+|clearly)\b")
_LEAVES_OUT = re.compile(r"\bcandidate (?:now )?drop(?:s|ped) (?:it|them|the)\b")
_THIS_RUN = re.compile(r"\b(?:run|eval\w*|task|benchmark|this is|it is|it's)\b")
_OF_ONE_WAY = re.compile(r"\bsignificant(?:ly)? (?!difference|change|result|effect|at\b|differ)\w")


def _unless_one_holds(facts: Iterable[Fact], compare: Compare, to: float) -> str | None:
    facts = list(facts)
    holds = any(compare(-fact.value if fact.lower_is_better else fact.value, to) for fact in facts)
    return None if holds or not facts else facts[0].described()


def _compares_other_figures(context: Context) -> bool:
    """The network has no claims for these, and hears a change."""
    sentence, scope = context.sentence, context.scope
    said = (*one_metric_above_another(sentence, scope), *the_correction(sentence, scope))
    return bool(said) or is_beside_the_majority(sentence.terms, scope)


def _moved(says: str, compare: Compare, second: bool = False) -> Claim:
    def against(context: Context) -> str | None:
        if compare in (le, ge) and _NOT_SHOWN.search(context.sentence.low):
            return None  # That it is not shown to be better does not say that it is no better.
        leaves_out = _LEAVES_OUT.search(context.sentence.low) and not context.sentence.terms.has(
            "metric", "result", "figure"
        )
        if leaves_out or _compares_other_figures(context) or LEFT_OPEN.search(context.sentence.low):
            return None
        topics = context.second_metrics if second else context.topics
        facts = context.brief.known.facts(context.parts)
        changes = [f for f in facts if (f.side, f.bound) == ("change", "value") and f.topic in topics]
        # Where lower is better, "rose" can mean the figure or the quality.
        rule = context.brief.scoring.run.scale
        unclear = any(fact.lower_is_better and fact.topic != "failed" for fact in changes)
        unclear = unclear or bool(rule and rule.lower_is_better and not context.sentence.named_metrics)
        if not comparisons(context.brief.scoring) and compare in (gt, lt):
            return "there is no baseline to compare with"
        return None if unclear else _unless_one_holds(changes, compare, 0)

    return Claim(says, "direction_wrong", against)


def _counted(says: str, topic: str, compare: Compare, to: int = 0, side: Side = "candidate") -> Claim:
    def against(context: Context) -> str | None:
        sentence, facts = context.sentence, context.brief.known.facts(context.parts)
        # "Read the failing rows" is harmless where there are none, and "fix the regression" counts nothing.
        if compare is gt and any(clause.unstated for clause in sentence.clauses):
            return None
        if to == 1 and (not _JUST_ONE.search(sentence.low) or any(f.is_a_ratio for f in sentence.figures)):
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
            # A significant drop is "no significant gain". The rules read these.
            said = significance(context.sentence, context.scope)
            return next((each.actual for each in said if not each.supported), None)
        answers = [is_significant(scoring)]
        answers += [False] if any(t.change and t.change.low <= 0 <= t.change.high for t in tests) else []
        for part in (part for name in context.parts if name for part in known.parts.get(name, ())):
            if isinstance(part, Slice):
                answers += [test.confirmed for test in (part.weakness_test, part.change_test) if test]
            elif isinstance(part, ScoreResult) and part.comparison:
                answers.append(part.comparison.significant)
        means = (scoring.mean_changes.get(name) for name in context.second_metrics)
        moved = [mean.low * mean.high > 0 for mean in means if mean]
        # The sign test is the primary metric's alone.
        is_of_a_mean = moved and context.sentence.metrics and context.sentence.named_metrics <= SECOND_METRICS
        answers = (
            moved
            if asserted and is_of_a_mean and context.sentence.terms.starts("metric")
            else answers + moved
        )
        if asserted in answers:
            return None
        if not tests:
            return "there is no baseline to compare with"
        return f"the sign test gives {p_value(max(test.p_value or 0 for test in tests))}"

    return Claim(says, "significance_unsupported", against)


def _denied_by(says: str, truth: str, is_the_case: Callable[[Context], object]) -> Claim:
    return Claim(says, "fact_denied", lambda context: truth if is_the_case(context) else None)


def _every_slice(says: str, compare: Compare) -> Claim:
    def against(context: Context) -> str | None:
        slices = () if context.second_metrics else context.brief.scoring.slices
        odd = (p for p in slices if p.comparison and not compare(p.comparison.wins, p.comparison.regressions))
        return next((f"the slice {part.name[:60]} is otherwise" for part in odd), None)

    return Claim(says, "direction_wrong", against)


def _of_type(name: str) -> Claim:
    def against(context: Context) -> str | None:
        actual = context.brief.scoring.run.type
        is_of_this_run = context.brief.lane == "verdict" and _THIS_RUN.search(context.sentence.low)
        return None if actual == name or not is_of_this_run else f"it is a {actual} run"

    return Claim(f"this is a {name} run", "fact_denied", against)


def _is_small(context: Context) -> bool:
    scoring = context.brief.scoring
    suffices = "large enough for" in context.sentence.low
    return scoring.metrics[scoring.primary].n < SMALL_SAMPLE and not suffices


def _has_it_in_each_arm(context: Context) -> bool:
    baseline = context.brief.scoring.baseline
    return bool(
        baseline and context.sentence.named_metrics & context.second_metrics & baseline.metrics.keys()
    )


def _has_an_interval(context: Context) -> bool:
    metrics = context.brief.scoring.metrics
    has_one = all(metrics[name].low is not None for name in context.topics & metrics.keys())
    return has_one and not re.search(r"\buncertain\b", context.sentence.low)


def _of_its_interval(says: str, spans_zero: bool) -> Claim:
    def against(context: Context) -> str | None:
        changes = context.brief.scoring.mean_changes
        named = {name: changes[name] for name in sorted(context.second_metrics) if name in changes}
        if any((change.low <= 0 <= change.high) == spans_zero for change in named.values()):
            return None
        return next((f"its interval is {change_interval(change)}" for change in named.values()), None)

    return Claim(says, "significance_unsupported", against)


def _overlaps(context: Context) -> set[bool]:
    """For each metric that can be meant."""
    known, found = context.brief.known, set[bool]()
    for topic in context.second_metrics or {context.brief.scoring.primary}:
        ends = {(f.side, f.bound): f.value for f in reversed(known.whole) if f.topic == topic}
        if all((side, "low") in ends for side in ARMS):
            found.add(max(ends[side, "low"] for side in ARMS) <= min(ends[side, "high"] for side in ARMS))
    return found


def _leans(says: str, compare: Compare) -> Claim:
    def against(context: Context) -> str | None:
        judge = context.brief.scoring.agreement.judge_human
        if judge is None:
            return None
        lenient, harsh, truth = leaning(judge)
        return truth if compare(harsh, lenient) else None

    return Claim(says, "fact_denied", against)


def _supported(context: Context) -> bool | None:
    claim = context.brief.scoring.claim
    return claim.supported if claim else None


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
    "slices_equal": _denied_by(
        "all slices do equally well",
        "their rates differ",
        lambda c: len({part.rate.value for part in c.brief.scoring.slices}) > 1,
    ),
    "slices_rose": _every_slice("every slice improved", gt),
    "slices_fell": _every_slice("every slice got worse", lt),
    **{f"is_{name}": _of_type(name) for name in ("classification", "text", "judge", "retrieval")},
    **MARKS,
    "other_sig": _of_its_interval("that metric's change is more than chance", False),
    "other_insig": _of_its_interval("that metric's change could be chance", True),
    "overlap": _denied_by("the arms' intervals overlap", "they lie apart", lambda c: _overlaps(c) == {False}),
    "apart": _denied_by("the arms' intervals lie apart", "they overlap", lambda c: _overlaps(c) == {True}),
    "too_lenient": _leans("the judge is too lenient", gt),
    "too_harsh": _leans("the judge is too harsh", lt),
    "claim_holds": _denied_by("the claim is supported", "it is not", lambda c: _supported(c) is False),
    "claim_fails": _denied_by("the claim is not supported", "it is", _supported),
    "no_flaky": _counted("no input is flaky", "flaky", eq),
    "some_flaky": _counted("an input is flaky", "flaky", gt),
}
