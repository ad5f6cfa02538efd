"""The roles in which the network's word is taken for a figure that the rules refuse.

It is never taken for a figure that nothing sent contains, nor where the sentence may speak of
something for which the network has no role: it would then hear the nearest one that it has.
"""

from ...scoring.statements.figures import Figure
from ...scoring.statements.reading import Reading
from ...scoring.statements.stated import among
from ..context import SECOND_METRICS, Context
from ..sources import ROW_ID
from .roles import ANOTHER, ROLES, facts_of, is_so

_LIMITS = ("worst_case_rate", "corrected_pass_rate", "majority_baseline", "margin", "planning")


def is_true_as(key: str, figure: Figure, context: Context) -> bool:
    if not _stands_alone(context) or _is_anothers_end(figure, context):
        return False
    if key == ANOTHER:
        return _is_a_limit(figure, context)
    sentence, named = context.sentence, context.sentence.named_metrics
    if key == "quoted" and (named or not ROW_ID.search(sentence.text)):
        return False  # A row can hold "accuracy is 99%".
    topics = {fact.topic for fact in facts_of(ROLES[key], context)}
    if named and not figure.is_whole and topics.isdisjoint({*named, "bar", "p"}):
        return False
    return is_so(key, figure, context)


def _stands_alone(context: Context) -> bool:
    """Whether it names no metric that the network lacks, and leaves no other metric or arm to its passage."""
    sentence, scope, scoring = context.sentence, context.scope, context.brief.scoring
    if scope.side == "baseline" and not sentence.terms.has("arm"):
        return False
    if not sentence.metrics:
        return scope.topics is None or scoring.primary in scope.topics
    learned = SECOND_METRICS.intersection(scoring.metrics) | {scoring.primary, "failed"}
    return all(sentence.topics(metric) & learned for metric in sentence.metrics)


def _is_anothers_end(figure: Figure, context: Context) -> bool:
    """An end of the candidate's interval, beside words that can give it to something else."""
    sentence = context.sentence
    others = sentence.terms.has("baseline", "part", "gap", "fail") or "change" in sentence.low
    others = others or any(context.brief.scoring.primary not in sentence.topics(m) for m in sentence.metrics)
    return others and any(is_so(key, figure, context) for key in ("low", "high"))


def _is_a_limit(figure: Figure, context: Context) -> bool:
    """A worst case, a margin, an interval's end or the like, and not also an arm's result."""
    # A round figure, or a share of the rows, can lie near one by chance.
    if figure.in_words or Reading(context.sentence, figure, context.scope).counted:
        return False
    facts = context.brief.known.whole
    limits = (fact for fact in facts if fact.topic in _LIMITS or fact.bound != "value" or fact.side == "gap")
    is_a_result = any(is_so(key, figure, context) for key in ("either", "other_cand", "other_base", "change"))
    return not (figure.is_whole or context.slices or is_a_result) and among(limits, figure)
