"""Where an interval lies: beside zero, beside the ship bar, or around its own estimate."""

import re
from collections.abc import Iterator

from ..metrics import percent, signed_points
from ..repeats import comparisons
from ..results import Assertion
from .clauses import Clause
from .meaning import Scope
from .sentence import Sentence
from .terms import Terms

_ZERO = re.compile(
    r"(?<![.,])\b(?:zero|0|no (?:change|difference|effect))\b(?![.,]\d| ?%| (?:regress|fail|win|row|width))"
)
_IT_AND_ZERO = re.compile(
    r"(?:it|that|this) (?:still |also |does not )?"
    r"(?:include|exclude|contain|span|cross|straddle)(?:e?s)? zero\b"
)
_WHOLLY = re.compile(
    r"\b(?:entire(?:ly)?|whol(?:e|ly)|all|every|only(?! just| barely| narrowly)"
    r"|both (?:ends|bounds|limits)|completely|fully)\b"
)
_LOW_END, _HIGH_END = (
    re.compile(rf"\b(?:(?:{names}) (?:end|bound|limit|edge)|{alone})\b")
    for names, alone in (
        ("lower|low|bottom|pessimistic", "bottom of"),
        ("upper|high|top|optimistic", "top of"),
    )
)
_BESIDE_ITS_ESTIMATE = re.compile(
    r"\b(?:(?:outside|beyond)(?: of)? (?:its|their) own|(?:zero|no)[ -]width|collapses to"
    r"|is a single point)\b"
)


def interval_and_zero(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    changes = [found.change for found in comparisons(sentence.known.measures) if found.change]
    if not changes or not _is_of_the_primary(sentence, scope):
        return
    inside = {change.low <= 0 <= change.high for change in changes}
    for clause in sentence.clauses:
        if (positive := _sign(sentence, clause)) is not None:
            ends = [_ends_meant(sentence, clause, change.low, change.high) for change in changes]
            truths = {all(end > 0 if positive else end < 0 for end in each) for each in ends if each}
            if truths:
                low, high = map(signed_points, (changes[0].low, changes[0].high))
                actual = f"the change's interval is {low} to {high} points"
                yield Assertion(sentence.text_of(clause), "significance", True in truths, actual)
    for zero in _ZERO.finditer(sentence.low):
        clause = sentence.clause_at(zero.start())
        if (says_inside := _includes(clause, zero.start())) is not None:
            actual = f"the change's interval {'includes' if True in inside else 'excludes'} zero"
            yield Assertion(sentence.text_of(clause), "significance", says_inside in inside, actual)


def interval_and_bar(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    measures = sentence.known.measures
    terms = sentence.terms
    of_the_baseline = not terms.has("candidate") and (scope.side == "baseline" or terms.of_the_baseline)
    ours = ((of_the_baseline and measures.baseline) or measures).metrics[measures.primary]
    bar = next((bar for bar in sentence.known.bars if bar.metric == measures.primary), None)
    if not bar or ours.low is None or ours.high is None or not _is_of_the_primary(sentence, scope):
        return
    for clause in filter(_is_plainly_stated, sentence.clauses):
        lead = clause.terms.before(word := clause.terms.first("above", "below"))
        of_ours = (
            lead.has("interval")
            and not lead.has("bar", "gap")
            and (of_the_baseline or not lead.has("baseline"))
        )
        if word and of_ours and clause.terms.after(word).without("definite", "figure").starts("bar"):
            ends = _ends_meant(sentence, clause, ours.low, ours.high)
            true = all((end >= bar.threshold) == word("above") for end in ends)
            actual = f"the interval is {percent(ours.low)} to {percent(ours.high)}"
            if ends:
                yield Assertion(sentence.text_of(clause), "ship_bar", true, actual)


def interval_and_estimate(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    for clause in sentence.clauses:
        text = sentence.text_of(clause)
        if clause.terms.has("interval") and _is_plainly_stated(clause) and _BESIDE_ITS_ESTIMATE.search(text):
            yield Assertion(text, "figure", False, "an interval lies around its estimate")


def _is_of_the_primary(sentence: Sentence, scope: Scope) -> bool:
    named = [*map(sentence.topics, sentence.metrics), *([scope.topics] if scope.topics else [])]
    primary = sentence.known.measures.primary
    is_named = sentence.terms.has("interval") or _is_called_it(sentence, scope)
    return is_named and not sentence.parts and all(primary in each for each in named)


def _is_called_it(sentence: Sentence, scope: Scope) -> bool:
    """Only an interval includes zero, but it can be that of a slice or a mean that the passage names."""
    another = scope.named or scope.metrics & sentence.known.measures.mean_changes.keys()
    return bool(_IT_AND_ZERO.match(sentence.low)) and not another and not scope.of_rows


def _is_plainly_stated(clause: Clause) -> bool:
    return not clause.unstated and not clause.terms.has("not", "slices", "some")


def _sign(sentence: Sentence, clause: Clause) -> bool | None:
    """Whether it calls the change's interval, or an end of it, positive or negative."""
    lead = clause.terms.before(clause.terms.last("interval"))
    rest = clause.terms.after(clause.terms.first("interval"))
    if not clause.terms.has("interval") or not _is_plainly_stated(clause) or lead.has("none"):
        return None
    told = rest.without("definite", "indefinite", "scope").where(lambda term: term.text != "side")
    last = told[-1:] if len(told) > 1 else Terms()
    if last.says("zero") and told[-2:].has("above", "below"):
        return told[-2:].has("above")
    predicate = told[:-1].has("aux", "include", "plain") and not told[:-1].has("better", "worse", "none")
    return last.has("better", "win") if predicate and last.has("better", "worse", "win", "regress") else None


def _ends_meant(sentence: Sentence, clause: Clause, low: float, high: float) -> tuple[float, ...]:
    text = sentence.low[clause.start : clause.end]
    named = tuple(end for cue, end in ((_LOW_END, low), (_HIGH_END, high)) if cue.search(text))
    return named or ((low, high) if _WHOLLY.search(text) else ())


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
