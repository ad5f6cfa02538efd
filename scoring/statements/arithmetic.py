"""Figures that are each true of the run, and do not go together as the sentence puts them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..metrics import percent
from ..results import Assertion
from .meaning import Scope
from .sentence import Sentence
from .vocabulary import ROWS

_CLOSES = re.compile(rf"(?: {ROWS})?\)")
_SCORED = re.compile(r"(?<![\d.,])(\d+) scored [a-z]+")
_WERE_SCORED = re.compile(r"(?<![\d.,/])(?<!of )(?<!of the )(\d+) [a-z]+ (?:were|are) scored(?! [a-z])")
_ITS_TOTAL = re.compile(r" (?:is|was) \d+(?: of | out of |/)(\d+)")
_MULTIPLES = {"doubl": 2, "tripl": 3, "halv": 0.5}
_TIMES = rf"(?:(?P<how>more than|about|almost|\w+ly) )?(?P<times>{'|'.join(_MULTIPLES)})e[sd]"
_MULTIPLIED = re.compile(rf" (?:has )?{_TIMES}\b")
_MULTIPLIES = re.compile(rf"\b{_TIMES} (?:the |its )?$")
# By how much of its value a result can fall short of the multiple.
_NEAR_ENOUGH, _SHORT_BY = 0.07, {"more than": 0, "nearly": 0.2, "almost": 0.2, "about": 0.15, "roughly": 0.15}


def a_share_and_its_count(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    """As in "81.6% (31 of 38)"."""
    low = sentence.low
    for share, count in pairwise(sentence.figures):
        is_explained = low[share.end : count.start] == " (" and _CLOSES.match(low, count.end)
        if share.unit == "percent" and count.out_of and is_explained:
            value, written = count.value / count.out_of, sentence.text[count.start : count.end]
            if not share.rounds_from(100 * value) and not share.rounds_from(100 - 100 * value):
                text = sentence.text[share.start : count.end] + ")"
                yield Assertion(text, "figure", False, f"{written} is {percent(value)}")


def all_rows_as_scored(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    """Where some are not: "40 rows were scored", or "accuracy is 31 of 40"."""
    measures, low = sentence.known.measures, sentence.low
    if not measures.counts.unscored or sentence.named_metrics - {measures.primary, "primary", "passed"}:
        return
    totals = [
        *_SCORED.finditer(low),
        *_WERE_SCORED.finditer(low),
        *filter(None, (_ITS_TOTAL.match(low, m.end()) for m in sentence.metrics)),
    ]
    for found in totals:
        is_stated = not sentence.supposes(found.start(1)) and not sentence.terms.has(
            "not", "none", "baseline", "unscored"
        )
        if found[1] == str(measures.run.rows) and is_stated:
            scored = measures.run.rows - measures.counts.unscored
            yield Assertion(found[0].strip(), "count", False, f"{scored} of the {found[1]} rows are scored")


def a_multiple(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    """As in "accuracy doubled"."""
    for metric in sentence.metrics if not sentence.parts and not scope.part else ():
        low, clause = sentence.low, sentence.clause_at(metric.start())
        said = _MULTIPLIED.match(low, metric.end()) or _MULTIPLIES.search(low, clause.start, metric.start())
        if not said or sentence.supposes(metric.start()) or clause.terms.narrows or clause.terms.negations:
            continue
        topics, times = sentence.topics(metric), _MULTIPLES[said["times"]]
        rates = (f for f in sentence.known.whole if f.topic in topics and f.kind != "count")
        arms = {fact.side: fact for fact in reversed(list(rates)) if fact.bound == "value"}
        if (ours := arms.get("candidate")) and (theirs := arms.get("baseline")):
            # More than double is doubled too.
            short = (times * theirs.value - ours.value) * (1 if times > 1 else -1)
            true = short <= _SHORT_BY.get(said["how"], _NEAR_ENOUGH) * ours.value
            text = sentence.text[min(metric.start(), said.start()) : max(metric.end(), said.end())]
            yield Assertion(text, "figure", true, f"{theirs.described()} and {ours.described()}")
