"""That the change is more than chance. The sign test alone decides; where inputs repeat, by input too."""

import re
from collections.abc import Iterable, Iterator

from ..metrics import p_value
from ..repeats import comparisons, is_significant
from ..results import Assertion, ScoreResult, Slice
from .clauses import Clause
from .facts import Fact
from .meaning import Scope
from .sentence import Sentence
from .sureness import sureness
from .terms import Terms

_ZERO = re.compile(
    r"(?<![.,])\b(?:zero|0|no (?:change|difference|effect))\b(?![.,]\d| ?%| (?:regress|fail|win|row))"
)


def significance(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    for clause in sentence.clauses:
        asserted = None if sentence.low.endswith("?") else sureness(clause)
        if asserted is None:
            continue
        text = sentence.text_of(clause)
        if not asserted and (moved := _a_mean_that_moved(sentence)):
            actual = f"{moved.described()}, with an interval that excludes zero"
            yield Assertion(text, "significance", False, actual)
            continue
        own = _own_tests(sentence, (p.name for p in sentence.parts if p.sure and p.start < clause.end))
        if own:
            actual = f"it is {'' if any(own) else 'not '}confirmed by its own test"
            yield Assertion(text, "significance", asserted in own, actual)
            continue
        of_the_run = sentence.terms.has("metric", "overall") or re.search(r"\bchange\b", sentence.low)
        of_a_part = not of_the_run and (
            asserted in _own_tests(sentence, scope.named) or sentence.terms.has("slices")
        )
        primary = sentence.known.measures.primary
        of_another = (
            not clause.terms.has("significant", "significance")
            and sentence.metrics
            and all(primary not in sentence.topics(m) for m in sentence.metrics)
        )
        if not of_a_part and not of_another:
            yield from _of_the_change(sentence, clause, asserted, text)


def _a_mean_that_moved(sentence: Sentence) -> Fact | None:
    """The sign test is blind to a mean, so it cannot show that a named mean has not changed."""
    columns = [part.name for part in sentence.parts if sentence.known.is_column(part.name)]
    topics = frozenset[str]().union(*map(sentence.topics, sentence.metrics)) or (
        {"mean_score"} if columns else set()
    )
    if sentence.known.measures.primary in topics:
        return None
    ends = {
        f.bound: f
        for f in sentence.known.facts(columns[:1] or [None])
        if f.side == "change" and f.topic in topics
    }
    return ends["value"] if len(ends) == 3 and ends["low"].value * ends["high"].value > 0 else None


def _own_tests(sentence: Sentence, names: Iterable[str]) -> list[bool]:
    parts = [part for name in names for part in sentence.known.parts.get(name, ())]
    slices = [
        test.confirmed
        for p in parts
        if isinstance(p, Slice)
        for test in (p.weakness_test, p.change_test)
        if test
    ]
    return slices + [p.comparison.significant for p in parts if isinstance(p, ScoreResult) and p.comparison]


def _of_the_change(sentence: Sentence, clause: Clause, asserted: bool, text: str) -> Iterator[Assertion]:
    measures = sentence.known.measures
    both = comparisons(measures)
    if not both:
        if asserted:
            yield Assertion(
                text, "significance", False, "there is no baseline with paired rows to test against"
            )
        return
    weakest = max(found.p_value or 0 for found in both)
    by_input = "" if weakest == both[0].p_value else " with each input counted once"
    actual = f"the sign test gives {p_value(weakest)}{by_input}"
    # "Significantly better" gives a direction too. A denial of significance denies it of that direction.
    word = clause.terms.first("significant", "statistical", "firm")
    lead, rest = clause.around(word) if word else (Terms(), Terms())
    ways = {term.way in ("up", "better") for term in lead[-1:] + rest[:3] if term.way}
    of_failures = any("failed" in sentence.topics(metric) for metric in sentence.metrics)
    rose = (both[0].wins > both[0].regressions) != (lead.of_the_baseline != of_failures)
    holds = is_significant(measures) and (not ways or rose in ways)
    other_way = ", in the other direction" if is_significant(measures) and not holds else ""
    yield Assertion(text, "significance", holds == asserted, actual + other_way)


def interval_and_zero(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    measures = sentence.known.measures
    inside = {found.change.low <= 0 <= found.change.high for found in comparisons(measures) if found.change}
    named = [*map(sentence.topics, sentence.metrics), *([scope.topics] if scope.topics else [])]
    if not inside or sentence.parts or any(measures.primary not in topics for topics in named):
        return
    for clause in sentence.clauses:
        lead = clause.terms.before(word := clause.terms.word("positive", "negative"))
        if (
            word
            and lead.has("interval")
            and lead[-1:].says("entirely", "wholly", "all")
            and clause.states(word)
        ):
            signs = {
                c.change.low > 0 if word.text == "positive" else c.change.high < 0
                for c in comparisons(measures)
                if c.change
            }
            actual = f"the change's interval is {'' if True in signs else 'not '}entirely {word.text}"
            yield Assertion(sentence.text_of(clause), "significance", (not lead.negated) in signs, actual)
    for zero in _ZERO.finditer(sentence.low) if sentence.terms.has("interval") else ():
        clause = sentence.clause_at(zero.start())
        if (says_inside := _includes(clause, zero.start())) is not None:
            actual = f"the change's interval {'includes' if True in inside else 'excludes'} zero"
            yield Assertion(sentence.text_of(clause), "significance", says_inside in inside, actual)


def _includes(clause: Clause, zero: int) -> bool | None:
    lead = clause.terms.where(lambda term: term.end <= zero)
    word = lead[-3:].last("include", "exclude") or clause.terms[len(lead) :].word(
        "inside", "within", "outside"
    )
    # That one end lies below zero, or that the interval reaches below it, says nothing of the other end.
    reaches = word and word("above", "below") and lead.has("verb", "up", "down", "met")
    if word is None or not clause.states(word) or lead.has("end") or reaches:
        return None
    return (word("include") or word.text in ("inside", "within")) != clause.terms.before(word).has("not")
