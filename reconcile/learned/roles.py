"""What a sentence can say that a figure is, and the facts that the figure must then be one of."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from ...scoring.statements.cues import Relation
from ...scoring.statements.facts import ARMS, Bound, Fact, Side
from ...scoring.statements.figures import Figure
from ...scoring.statements.stated import among, fits
from ..context import Context

_PRIMARY, _SECOND, _ANY = "the primary metric", "the second metric", "any other metric"
# "Blank" can be said of an output or of a score.
_BLANKS = frozenset({"empty", "unscored"})
_KAPPAS = frozenset({"judge_kappa", "rater_kappa"})
_OF_DUPLICATES = ("repeats", "inputs")
_MEASURES = frozenset(
    {
        _PRIMARY,
        _SECOND,
        _ANY,
        "bar",
        "margin",
        "precision",
        "majority_baseline",
        "worst_case_rate",
        "corrected_pass_rate",
    }
)


class Role(NamedTuple):
    name: str
    topic: str
    sides: tuple[Side, ...] = ("",)
    bound: Bound = "value"
    of_a_slice: bool = False
    is_a_share: bool = False

    @property
    def counts(self) -> bool:
        return self.topic not in _MEASURES and not self.is_a_share


# The keys are the slots of training/LABELS.md.
ROLES = {
    "cand": Role("the candidate's result", _PRIMARY, ("candidate",)),
    "base": Role("the baseline's result", _PRIMARY, ("baseline",)),
    "either": Role("an arm's result", _PRIMARY, ("candidate", "baseline")),
    "both": Role("the result of both arms", _PRIMARY, ("candidate", "baseline")),
    "low": Role("the interval's lower end", _PRIMARY, ("candidate",), "low"),
    "high": Role("the interval's upper end", _PRIMARY, ("candidate",), "high"),
    "fail_rate": Role("the candidate's share of failures", "failed", ("candidate",), is_a_share=True),
    "base_fail_rate": Role("the baseline's share of failures", "failed", ("baseline",), is_a_share=True),
    "bar": Role("the ship bar", "bar"),
    "slice_rate": Role("a slice's result", _PRIMARY, ("candidate",), of_a_slice=True),
    "slice_base": Role("a slice's result in the baseline", _PRIMARY, ("baseline",), of_a_slice=True),
    "other_cand": Role("the candidate's result", _SECOND, ("candidate",)),
    "other_base": Role("the baseline's result", _SECOND, ("baseline",)),
    "change": Role("the change", _PRIMARY, ("change",)),
    "change_low": Role("the lower end of the change's interval", _PRIMARY, ("change",), "low"),
    "change_high": Role("the upper end of the change's interval", _PRIMARY, ("change",), "high"),
    "p": Role("the p-value", "p"),
    "n": Role("the number of rows", "rows"),
    "passed": Role("the candidate's passes", "passed", ("candidate",)),
    "failed": Role("the candidate's failures", "failed", ("candidate",)),
    "base_passed": Role("the baseline's passes", "passed", ("baseline",)),
    "base_failed": Role("the baseline's failures", "failed", ("baseline",)),
    "wins": Role("the wins", "wins"),
    "regs": Role("the regressions", "regressions"),
    "ties": Role("the ties", "ties"),
    "flips": Role("the rows that changed", "flips"),
    "net": Role("the net of wins and regressions", "net"),
    "kept": Role("the rows that both arms pass", "passed in both arms"),
    "stuck": Role("the rows that both arms fail", "failed in both arms"),
    "unscored": Role("the unscored rows", "unscored", ("candidate",)),
    "empty": Role("the empty outputs", "empty", ("candidate",)),
    "quoted": Role("a figure in a row's text", "quoted"),
    "base_low": Role("the lower end of the baseline's interval", _PRIMARY, ("baseline",), "low"),
    "base_high": Role("the upper end of the baseline's interval", _PRIMARY, ("baseline",), "high"),
    "other_change": Role("the change", _SECOND, ("change",)),
    "other_low": Role("an interval's lower end", _ANY, (*ARMS, "change", ""), "low"),
    "other_high": Role("an interval's upper end", _ANY, (*ARMS, "change", ""), "high"),
    "majority": Role("the majority baseline", "majority_baseline"),
    "worst_case": Role("the worst-case rate", "worst_case_rate", ARMS),
    "corrected": Role("the rate by the human labels", "corrected_pass_rate", ARMS),
    "kappa": Role("a kappa", "kappa"),
    "slice_n": Role("a slice's rows", "rows", of_a_slice=True),
    "slice_passed": Role("a slice's passes", "passed", ("candidate",), of_a_slice=True),
    "slice_failed": Role("a slice's failures", "failed", ("candidate",), of_a_slice=True),
    "slice_fail_rate": Role(
        "a slice's share of failures", "failed", ("candidate",), of_a_slice=True, is_a_share=True
    ),
    "slice_wins": Role("a slice's wins", "wins", of_a_slice=True),
    "slice_regs": Role("a slice's regressions", "regressions", of_a_slice=True),
    "slice_change": Role("a slice's change", _PRIMARY, ("change", "gap"), of_a_slice=True),
    "slice_p": Role("a slice's p-value", "p", of_a_slice=True),
    "precision": Role("a label's precision", "precision", ("candidate",), of_a_slice=True),
    "agree": Role("the rows on which the graders agree", "agreement"),
    "disagree": Role("the rows on which the graders disagree", "disagreement"),
    "lenient": Role("the rows that only the judge passes", "passed by the judge alone"),
    "harsh": Role("the rows that only the judge fails", "failed by the judge alone"),
    "human_passed": Role("the rows that the human passes", "passed by the human"),
    "human_failed": Role("the rows that the human fails", "failed by the human"),
    "margin": Role("the margin", "margin"),
    "needed": Role("the rows needed", "planning"),
    "inputs": Role("the distinct inputs", "inputs"),
    "repeats": Role("the repeated rows", "repeats"),
    "row_value": Role("a row's own score", "row value"),
}
# The role of every other figure. The rules alone judge those.
ANOTHER = "another"


def facts_of(key: str, figure: Figure, context: Context) -> list[Fact]:
    """What the role means, word for word."""
    role = ROLES[key]
    if key == "row_value":
        return context.sources.values_of(context.rows)
    if key in _OF_DUPLICATES:
        # Their finding counts the unscored rows too.
        counts = zip(_OF_DUPLICATES, context.sources.counted_by("duplicate_inputs"), strict=False)
        found = [replace(fact, topic=topic) for topic, fact in counts]
        return [fact for fact in (*found, *context.brief.known.whole) if fact.topic == key]
    parts: Sequence[str | None] = (
        context.parts_at(figure) if role.of_a_slice else [None if key == "bar" else context.scope.part]
    )
    facts: Iterable[Fact] = chain(
        context.brief.known.facts(context.parts if role.topic == _ANY else parts),
        () if role.of_a_slice else exact_matches(context),
    )
    topics, thresholds = _topics(role, context), {bar.threshold for bar in context.sentence.bars}
    facts = [fact for fact in facts if fact.topic in topics and fact.side in role.sides]
    # In "a loss of 6 to 27 points", the ends have changed places.
    is_a_loss = role.bound != "value" and not figure.signed and all(fact.value < 0 for fact in facts)
    facts = (f for f in facts if f.bound == role.bound or (is_a_loss and f.bound != "value"))
    if role.topic == _ANY:
        return [fact for fact in facts if fact.part or fact.topic != context.brief.scoring.primary]
    return [fact for fact in facts if fact.topic != "bar" or fact.value in thresholds]


def exact_matches(context: Context) -> Iterator[Fact]:
    """Where a passage is about exact match, the rows that are right can be those that match exactly."""
    scoring = context.brief.scoring
    arms = (scoring, scoring.baseline) if "exact_match" in context.topics else (None, None)
    for side, arm in zip(ARMS, arms, strict=True):
        if arm and (exact := arm.metrics.get("exact_match")) and exact.count is not None:
            yield Fact(exact.count, "count", "passed", side)
            yield Fact(exact.n - exact.count, "count", "failed", side)


def _topics(role: Role, context: Context) -> Set[str]:
    if role.topic == _PRIMARY:
        return {context.brief.scoring.primary, *(["recall"] if role.of_a_slice else [])}
    if role.topic == _ANY:
        return context.topics
    return {_SECOND: context.second_metrics, "kappa": _KAPPAS}.get(role.topic, {role.topic})


def true_as(key: str, figure: Figure, context: Context) -> list[Fact]:
    """The facts by which the figure is just what that role says."""
    if key == "quoted":
        sources = context.sources
        is_given = sources.is_in_the_rows(figure, context.sentence) or sources.is_a_rows_number(figure)
        return [Fact(figure.value, "number")] * is_given
    role, relation = ROLES[key], _relation(figure, context)
    # A p-value can be given by a limit alone. Any other limit must be a rounding of it too.
    ways: set[Relation] = {relation} if role.topic == "p" else {"=", relation}
    true = [f for f in facts_of(key, figure, context) if all(_fits(role, figure, f, way) for way in ways)]
    return true if _suffice(key, true) else []


def ruled_out(keys: Iterable[str], figure: Figure, context: Context) -> Iterator[str]:
    """The roles that the figure cannot have, on any reading that the passage allows."""
    relation = _relation(figure, context)
    return (key for key in keys if not _could_be(key, figure, relation, context))


def _relation(figure: Figure, context: Context) -> Relation:
    return context.reading(figure).meaning().relation if figure in context.sentence.figures else "="


def _could_be(key: str, figure: Figure, relation: Relation, context: Context) -> bool:
    role = ROLES[key]
    if true_as(key, figure, context):
        return True
    whole = context.reading(figure).figure
    if figure != whole and (not role.counts or " in " in context.sentence.low[whole.start : whole.end]):
        return True  # The "four" of "one in four" is judged with the "one".
    if key == "quoted":
        # In "hold at 83% until R4 is fixed", the row is only nearby.
        is_ours = bool(context.awaited and not figure.is_whole and true_as("cand", figure, context))
        return is_ours or among(context.sources.values_of(context.rows), figure)
    if key == "row_value":
        is_ours = not context.rows and bool(true_as("cand", figure, context))
        return is_ours or context.sources.is_in_the_rows(figure, context.sentence)
    terms = context.sentence.clause_at(figure.start).terms
    if role.of_a_slice and terms.has("arm") and not terms.has("part") and true_as("either", figure, context):
        return True  # The slice is another clause's, and the rules have found no fault.
    if role.bound != "value" and relation != "~":
        relation = "="  # In "it reaches no higher than 90%", the end is 90%.
    facts = list(_allowed(role, figure, context))
    return not facts or _suffice(key, [fact for fact in facts if _fits(role, figure, fact, relation)])


def _fits(role: Role, figure: Figure, fact: Fact, relation: Relation) -> bool:
    """A count is not its share: "3 regressions" are not 3.1% of the rows. "One in six" can be a share."""
    if figure.is_whole and fact.kind == "rate" and (role.counts or figure.out_of):
        if not figure.out_of or (figure.out_of > 10 and figure.out_of not in (20, 100)):
            return False
        figure = replace(figure, value=figure.value / figure.out_of, unit="fraction", out_of=None)
    return fits(figure, fact, relation)


def _suffice(key: str, facts: list[Fact]) -> bool:
    return len({fact.side for fact in facts}) >= (2 if key == "both" else 1)


def _allowed(role: Role, figure: Figure, context: Context) -> Iterator[Fact]:
    brief, topics = context.brief, _topics(role, context)
    if role.topic == _PRIMARY:
        topics |= context.topics | (context.second_metrics if role.bound != "value" else set())
    if role.of_a_slice and role.topic == _PRIMARY and "recall" not in context.topics:
        topics |= {"precision"}  # "A verdict of safe is right 95% of the time."
    topics = _BLANKS if role.topic in _BLANKS else topics
    sides = {*_sides(role, context), ""}
    for fact in brief.known.facts(_parts(role, figure, context)):
        if fact.topic in topics and fact.side in sides and fact.bound == role.bound:
            yield fact
    # The model can also count the rows that it was shown.
    shown = {"rows": brief.rows, "failed": brief.failing_ids, "regressions": brief.regression_ids}
    if role.topic in shown and "baseline" not in role.sides and not role.of_a_slice:
        yield Fact(len(shown[role.topic]), "count")


def _sides(role: Role, context: Context) -> Iterator[Side]:
    terms = context.sentence.terms
    yield from role.sides
    if "change" in role.sides and (len(context.parts) > 1 or not terms.has("baseline")):
        yield "gap"
    has_no_twin = role.bound != "value" or (role.of_a_slice and role.topic != _PRIMARY)
    names_it = terms.has("baseline") and has_no_twin
    in_its_reading = context.scope.side == "baseline" and not terms.has("candidate")
    if "candidate" in role.sides and (names_it or in_its_reading):
        yield "baseline"


def _parts(role: Role, figure: Figure, context: Context) -> Sequence[str | None]:
    if role.of_a_slice:
        return context.parts_at(figure)
    is_a_result = role.topic == _PRIMARY and role.bound == "value" and "change" not in role.sides
    terms = context.sentence.clause_at(figure.start).terms
    # "It finds 2 of 6 error codes" can describe a slice without naming it.
    if terms.narrows and not terms.has("overall", "metric") and not context.sentence.parts:
        return [*context.parts, *context.scope.sent]
    return [None] if is_a_result and context.sentence.terms.has("overall") else context.parts
