"""That one metric of the run is above another, or the baseline's above the candidate's."""

import re
from collections.abc import Iterator
from operator import eq, gt, lt

from ..metrics import decimal
from ..results import Assertion
from .facts import Fact, Side
from .meaning import Scope
from .sentence import Sentence

_ARM = r"(?:its |the (?P<arm>candidate|baseline)'s |the )?"
_ITS_VALUE = r"(?: of [\d.]+%?| \([^()]*\)|, with [^,;]+,)?"
_SUBJECT = re.compile(rf"(?:^|[,;:] (?:and |but |so |yet )?| but ){_ARM}$")
_COMPARES = re.compile(
    rf"{_ITS_VALUE} (?:(?:is|sits|lies|stays|remains) (?:slightly |clearly |well |far |much |just |also )?)?"
    r"(?:(?P<gt>higher(?: than)?|above|exceeds)|(?P<lt>lower(?: than)?|below|trails)"
    r"|(?P<eq>equals|equal to|the same as))\b"
)
_OBJECT = re.compile(rf" {_ARM}(?:raw |reported |uncorrected )?")
_ENDS = re.compile(rf"{_ITS_VALUE}(?:\W*$|[,;]| because| so | and the| but )")
_HOLDS = {"gt": gt, "lt": lt, "eq": eq}


def one_metric_above_another(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    if scope.of_rows or scope.part or sentence.parts or sentence.terms.has("id"):
        return
    for metric in sentence.metrics:
        subject, said = (
            _SUBJECT.search(sentence.low, 0, metric.start()),
            _COMPARES.match(sentence.low, metric.end()),
        )
        if not subject or not said or sentence.supposes(said.end() - 1) or sentence.opens_with_a_scope:
            continue
        one = _value(sentence, metric, subject["arm"] or scope.side)
        other = _compared_with(sentence, one, said.end()) if one else None
        if one and other and said.lastgroup:
            values = (float(decimal(fact.value)) for fact in (one, other))
            text = sentence.text[metric.start() : said.end()]
            actual = f"{one.described()}, and {other.described()}"
            yield Assertion(text, "figure", _HOLDS[said.lastgroup](*values), actual)


def _compared_with(sentence: Sentence, one: Fact, at: int) -> Fact | None:
    """A second metric on 0-1. The same one in the other arm is a direction, unless it is left unsaid."""
    if _ENDS.match(sentence.low, at):
        ours = (f for f in _values(sentence, "candidate") if f.topic == one.topic)
        return next(ours, None) if one.side == "baseline" else None
    owner = _OBJECT.match(sentence.low, at)
    metric = next((m for m in sentence.metrics if owner and m.start() == owner.end()), None)
    if not owner or not metric or not _ENDS.match(sentence.low, metric.end()):
        return None
    other = _value(sentence, metric, owner["arm"] or one.side)
    return other if other and other.topic != one.topic and "number" not in (one.kind, other.kind) else None


def _value(sentence: Sentence, metric: re.Match[str], arm: str) -> Fact | None:
    """None if the name fits several."""
    facts = _values(sentence, "baseline" if arm == "baseline" else "candidate")
    named = {fact.topic: fact for fact in facts if fact.topic in sentence.topics(metric)}
    return next(iter(named.values())) if len(named) == 1 else None


def _values(sentence: Sentence, side: Side) -> Iterator[Fact]:
    names = sentence.known.measures.metrics
    facts = (fact for fact in sentence.known.whole if fact.bound == "value" and fact.kind != "count")
    return (fact for fact in facts if fact.topic in names and fact.side in (side, ""))
