"""That the run got better or worse, or stayed as it was."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ..repeats import is_significant
from ..results import Assertion
from .change_nouns import as_a_noun, is_a_noun
from .change_verbs import as_a_predicate
from .clauses import Clause
from .meaning import Movement, Scope, points_to, turned
from .of_the_judge import the_correction
from .sentence import Sentence
from .terms import WAYS, Term, Terms
from .vocabulary import METRIC

# "A loss is not excluded" does not say that there was one.
LEFT_OPEN = re.compile(
    r"(?:not|n't) (?:be )?(?:excluded?|ruled? out)|\b(?:is|remains) (?:still )?possible|\bcompatible with"
    r"|\b(?:could|may|might) be as (?:much|large|big) as|\b(?:includes?|allows? for) no\b"
    r"|\b(?:leaves?|leaving) room for an? |\b(?:both|each|also) fits? the data|\bcovers both an? "
)
# "It does not establish a gain" is true of a gain that is not significant.
_PROVES = r"(?:establish|demonstrat|prov(?!id)|confirm)"
_UNPROVEN = re.compile(
    rf"(?:\bnot|n't|\bnever) (?:\w+ )?{_PROVES}|\bno {_PROVES}|\b{_PROVES}\w+ (?:no|neither)\b"
    rf"|\b(?:no|neither)\b[^,;]* (?:is|was|been) (?:shown|{_PROVES})"
)
# "Exact match equals its match rate" compares two metrics, and "the better estimate" two figures.
_OF_TWO_FIGURES = re.compile(
    rf"\b(?:equals|equal to|same as) its (?:{METRIC.pattern})|\bbetter (?:estimate|guide)"
)
_ONE_ROW = re.compile(r"\b(?:one|1|single) (?:regression|win|loss)$")
# In the reading of the baseline's figure, this "it" is the baseline's.
_IT_AGAINST_OURS = re.compile(r" ?(?:it|this|that) (?:is|was) (?:(?:\w+ ){1,3}the candidate|\w+er overall)\b")
_OF_A_DIRECTION = (*WAYS, "above", "below", "level", "more", "fewer", "no_worse")


def directions(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    # After a metric, "it rose" needs no subject of its own.
    has_a_topic = bool(sentence.metrics or scope.topics)
    for clause in map(_by_its_name_alone, sentence.clauses):
        words = [word for word in clause.terms if word.start >= clause.start and word(*_OF_A_DIRECTION)]
        words = [word for word in words if not _ONE_ROW.search(sentence.low, clause.start, word.end)]
        for word in words if words and _is_of_the_change(sentence, clause, scope) else ():
            said = (
                as_a_noun(clause, word)
                if is_a_noun(clause, word)
                else as_a_predicate(clause, word, has_a_topic)
            )
            if said and scope.side == "baseline" and _IT_AGAINST_OURS.match(sentence.low, clause.start):
                said = said._replace(way=turned(said.way, of_the_baseline=True))
            if said:
                yield from _held_to_the_change(sentence, clause, said, scope)
            if said and said.metric and (other := _listed_before(sentence, clause)):
                yield from _held_to_the_change(sentence, clause, said._replace(metric=other), scope)


def is_beside_the_majority(terms: Terms, scope: Scope) -> bool:
    """Where the majority baseline is the subject, "the candidate beats it" is not about the change."""
    is_its_reading = "majority_baseline" in (scope.topics or ()) or scope.finding == "majority_label"
    return is_its_reading and not terms.has("baseline", "change")


def _is_of_the_change(sentence: Sentence, clause: Clause, scope: Scope) -> bool:
    text = sentence.low[clause.start : clause.end]
    unproven = _UNPROVEN.search(text) and not is_significant(sentence.known.measures)
    elsewhere = sentence.is_narrowed(clause) or is_beside_the_majority(clause.terms, scope)
    elsewhere = elsewhere or (clause in sentence.clauses[:2] and any(the_correction(sentence, scope)))
    return not (elsewhere or unproven or _OF_TWO_FIGURES.search(text) or LEFT_OPEN.search(text))


def _by_its_name_alone(clause: Clause) -> Clause:
    """ "The es slice improved" and "Spanish tickets improved" say what "es improved" does."""
    terms = clause.terms
    nouns = [
        noun
        for name, noun in pairwise(terms)
        if name("part")
        and (
            noun("slices")
            or (
                noun("rows")
                and noun.text.endswith("s")
                and terms.before(name).only("definite")
                and not terms.has("relative")
            )
        )
    ]
    return replace(clause, terms=clause.terms.where(lambda term: term not in nouns)) if nouns else clause


def _listed_before(sentence: Sentence, clause: Clause) -> Term | None:
    """The first metric of "both accuracy and macro F1 improved"."""
    first = sentence.clauses[0]
    listed = (
        sentence.clause_after(first) is clause and clause.joint == "and" and clause.terms.starts("metric")
    )
    return first.terms.first("metric") if listed and first.terms.only("metric", "plain", "definite") else None


def _held_to_the_change(
    sentence: Sentence, clause: Clause, said: Movement, scope: Scope
) -> Iterator[Assertion]:
    known, text = sentence.known, sentence.text_of(clause)
    # An earlier clause's slice is left behind where this one names a metric.
    start = (
        clause.start
        if said.metric and not sentence.opens_with_a_scope and not clause.terms.has("part")
        else 0
    )
    parts = [part for part in sentence.parts if start <= part.start < clause.end]
    sure = {part.name for part in parts if part.sure}
    if len(sure) > 1 or any(not part.sure and len(part.name) > 2 for part in parts):
        return
    part = next(iter(sure), scope.part)
    topics = _topics(sentence, clause, said, scope)
    if sure and part and known.is_column(part) and not said.metric:
        topics |= {"mean_score"}
    # A slice can be "behind" the other slices, as well as behind its baseline.
    sides = ("change", "gap") if part and said.ranks and not clause.terms.has("baseline") else ("change",)
    facts = known.facts([part, *(scope.named if said.loosely else ())])
    changes = [
        fact for fact in facts if fact.side in sides and fact.bound == "value" and fact.topic in topics
    ]
    is_of_the_run = not said.loosely and not clause.terms.has("content", "verb")
    if changes:
        moved = (points_to(said.way, fact) if said.way else fact.value == 0 for fact in changes)
        yield Assertion(
            text, "direction", any(each != said.negated for each in moved), changes[0].described()
        )
    elif known.measures.comparison is None and said.way and not said.negated and is_of_the_run:
        yield Assertion(text, "direction", False, "there is no baseline to compare with")


def _topics(sentence: Sentence, clause: Clause, said: Movement, scope: Scope) -> frozenset[str]:
    if said.of_failures:
        return frozenset({"failed"})
    primary = frozenset({sentence.known.measures.primary})
    rule = sentence.known.measures.run.scale
    if rule and rule.lower_is_better and said.way in ("up", "down") and not said.metric:
        return primary | {"mean_score"}  # "Scores fell" is then good news.
    if said.metric or (clause.terms.has("arm", "system", "overall") and not clause.terms.has("object")):
        return sentence.topics_at(said.metric) or primary
    return sentence.topics_at(sentence.between(0, clause.start).last("metric")) or scope.topics or primary
