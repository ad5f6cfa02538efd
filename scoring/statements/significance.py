"""That the change is more than chance. The sign test alone decides; where inputs repeat, by input too."""

import re
from collections.abc import Iterable, Iterator, Set

from ..metrics import p_value
from ..repeats import comparisons, is_significant
from ..results import Assertion, ScoreResult, Slice
from .clauses import Clause
from .directions import LEFT_OPEN
from .facts import Bound, Fact
from .meaning import Scope
from .sentence import Sentence
from .sureness import sureness
from .terms import Terms


def significance(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    for clause in sentence.clauses:
        asserted = None if sentence.low.endswith("?") else sureness(clause)
        if asserted is None:
            continue
        text = sentence.text_of(clause)
        if asserted and LEFT_OPEN.search(text.lower()):
            continue
        if not asserted and (moved := _a_mean_that_moved(sentence)):
            actual = f"{moved.described()}, with an interval that excludes zero"
            yield Assertion(text, "significance", False, actual)
            continue
        if asserted and (still := _a_mean_in_doubt(sentence, clause)):
            yield Assertion(
                text, "significance", False, f"{still.described()}, with an interval that includes zero"
            )
            continue
        names = [p.name for p in sentence.parts if p.sure and p.start < clause.end]
        own = _own_tests(sentence, names or filter(None, [scope.part]))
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
    topics = sentence.named_metrics or ({"mean_score"} if columns else set())
    ends = _change_in(topics, sentence, next(iter(columns), None))
    return ends["value"] if len(ends) == 3 and ends["low"].value * ends["high"].value > 0 else None


def _a_mean_in_doubt(sentence: Sentence, clause: Clause) -> Fact | None:
    """ "MRR rose significantly" cannot borrow the sign test of the hit rate."""
    if sentence.parts or len(sentence.metrics) != 1 or not clause.terms.starts("metric"):
        return None
    ends = _change_in(sentence.named_metrics, sentence, None)
    return ends["value"] if len(ends) == 3 and ends["low"].value * ends["high"].value <= 0 else None


def _change_in(topics: Set[str], sentence: Sentence, column: str | None) -> dict[Bound, Fact]:
    """Of a metric other than the primary one."""
    facts = () if sentence.known.measures.primary in topics else sentence.known.facts([column])
    return {fact.bound: fact for fact in facts if fact.side == "change" and fact.topic in topics}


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
    ways = {
        term.way in ("up", "better") for term in lead[-1:] + rest[:3] if term.way and not lead.has("neither")
    }
    of_failures = any("failed" in sentence.topics(metric) for metric in sentence.metrics)
    rose = (both[0].wins > both[0].regressions) != (lead.of_the_baseline != of_failures)
    holds = is_significant(measures) and (not ways or rose in ways)
    other_way = ", in the other direction" if is_significant(measures) and not holds else ""
    yield Assertion(text, "significance", holds == asserted, actual + other_way)
