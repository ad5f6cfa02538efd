"""What a sentence can say that a figure is, and the facts that the figure must then be one of."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...scoring.statements.cues import Relation
from ...scoring.statements.facts import Bound, Fact, Side
from ...scoring.statements.figures import Figure
from ...scoring.statements.reading import Reading
from ...scoring.statements.stated import fits
from ..context import Context

_PRIMARY, _SECOND = "the primary metric", "the second metric"
# "Blank" can be said of an output or of a score.
_BLANKS = frozenset({"empty", "unscored"})


class Role(NamedTuple):
    name: str
    topic: str
    sides: tuple[Side, ...] = ("",)
    bound: Bound = "value"
    of_a_slice: bool = False


# The keys are the slots of training/LABELS.md.
ROLES = {
    "cand": Role("the candidate's result", _PRIMARY, ("candidate",)),
    "base": Role("the baseline's result", _PRIMARY, ("baseline",)),
    "either": Role("an arm's result", _PRIMARY, ("candidate", "baseline")),
    "both": Role("the result of both arms", _PRIMARY, ("candidate", "baseline")),
    "low": Role("the interval's lower end", _PRIMARY, ("candidate",), "low"),
    "high": Role("the interval's upper end", _PRIMARY, ("candidate",), "high"),
    "fail_rate": Role("the candidate's share of failures", "failed", ("candidate",)),
    "base_fail_rate": Role("the baseline's share of failures", "failed", ("baseline",)),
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
}
# The role of every other figure. The rules alone judge those.
ANOTHER = "another"


def facts_of(role: Role, context: Context) -> list[Fact]:
    """What the role means, word for word."""
    primary = {context.brief.scoring.primary}
    topics = {_PRIMARY: primary, _SECOND: context.second_metrics}.get(role.topic, {role.topic})
    facts = context.brief.known.facts([part.name for part in context.slices] if role.of_a_slice else [None])
    thresholds = {bar.threshold for bar in context.sentence.bars}
    facts = (fact for fact in facts if fact.topic != "bar" or fact.value in thresholds)
    return [f for f in facts if f.topic in topics and f.side in role.sides and f.bound == role.bound]


def is_so(key: str, figure: Figure, context: Context) -> bool:
    """Whether the figure is just what that role says."""
    if key == "quoted":
        return context.sources.is_in_the_rows(figure, context.sentence)
    true = [fact for fact in facts_of(ROLES[key], context) if fits(figure, fact)]
    totals = (fact.value for fact in context.brief.known.whole if fact.kind == "count")
    return _suffice(key, true) and (figure.out_of is None or figure.out_of in totals)


def ruled_out(keys: Iterable[str], figure: Figure, context: Context) -> Iterator[str]:
    """The roles that the figure cannot have, on any reading that the passage allows."""
    relation = Reading(context.sentence, figure, context.scope).meaning().relation
    return (key for key in keys if not _could_be(key, figure, relation, context))


def _could_be(key: str, figure: Figure, relation: Relation, context: Context) -> bool:
    if key == "quoted":
        return is_so(key, figure, context)
    terms = context.sentence.clause_at(figure.start).terms
    if (
        ROLES[key].of_a_slice
        and terms.has("arm")
        and not terms.has("part")
        and is_so("either", figure, context)
    ):
        return True  # The slice is another clause's, and the rules have found no fault.
    if ROLES[key].bound != "value" and relation != "~":
        relation = "="  # In "it reaches no higher than 90%", the end is 90%.
    facts, forms = list(_allowed(ROLES[key], context)), [figure]
    if figure.out_of and (
        figure.out_of <= 10 or figure.out_of not in (f.value for f in context.brief.known.whole)
    ):
        forms.append(replace(figure, value=figure.value / figure.out_of, unit="fraction", out_of=None))
    return not facts or _suffice(key, [f for f in facts if any(fits(form, f, relation) for form in forms)])


def _suffice(key: str, facts: list[Fact]) -> bool:
    return len({fact.side for fact in facts}) >= (2 if key == "both" else 1)


def _allowed(role: Role, context: Context) -> Iterator[Fact]:
    brief = context.brief
    topics = {_PRIMARY: context.topics, _SECOND: context.second_metrics}.get(role.topic, {role.topic})
    topics = topics | (context.second_metrics & {"exact_match"}) if role.topic == "passed" else topics
    topics = _BLANKS if role.topic in _BLANKS else topics
    topics = topics if role.bound == "value" else topics | context.second_metrics
    sides = {*_sides(role, context), ""}
    for fact in brief.known.facts(_parts(role, context)):
        if fact.topic in topics and fact.side in sides and fact.bound == role.bound:
            yield fact
    # The model can also count the rows that it was shown.
    shown = {"rows": brief.rows, "failed": brief.failing_ids, "regressions": brief.regression_ids}
    if role.topic in shown and "baseline" not in role.sides:
        yield Fact(len(shown[role.topic]), "count")


def _sides(role: Role, context: Context) -> Iterator[Side]:
    terms = context.sentence.terms
    yield from role.sides
    if "change" in role.sides and (len(context.parts) > 1 or not terms.has("baseline")):
        yield "gap"
    of_its_interval = role.bound != "value" and terms.has("baseline")
    in_its_reading = context.scope.side == "baseline" and not terms.has("candidate")
    if "candidate" in role.sides and (of_its_interval or in_its_reading):
        yield "baseline"


def _parts(role: Role, context: Context) -> Sequence[str | None]:
    sentence, scope = context.sentence, context.scope
    if role.of_a_slice:
        return [part.name for part in sentence.parts] or [*scope.named, *scope.sent]
    is_a_result = role.topic == _PRIMARY and role.bound == "value" and "change" not in role.sides
    return [None] if is_a_result and sentence.terms.has("overall") else context.parts
