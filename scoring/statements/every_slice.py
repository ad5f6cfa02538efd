"""What is said of every slice, or of none: "each slice improved", "no slice has a regression"."""

from collections.abc import Callable, Iterator

from ..results import Assertion, Slice
from .meaning import Scope, turned
from .sentence import Sentence
from .terms import WAYS, Terms

Test = Callable[[Slice], bool]

# With any other word, the clause is about more than the slices' results.
_KNOWN = (
    "all", "none", "any", "slices", "definite", "indefinite", "scope", "aux", "than", "plain", "arm",
    "metric", "result", "rows", "perfect", "pass", "fail", "regress", "overall", *WAYS,
)  # fmt: skip
_LEAVE_IT_OPEN = ("hedge", "firm", "not", "some", "pointing", "more", "fewer", "new", "old")


def every_slice(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    measures = sentence.known.measures
    others = any(measures.primary not in sentence.topics(metric) for metric in sentence.metrics)
    if others or sentence.parts or sentence.terms.has("except", "significant") or not measures.slices:
        return
    for clause in sentence.clauses:
        terms = clause.terms.statement
        lead = terms.before(noun := terms.first("slices")).where(lambda term: term.text != "single")
        if not noun or noun("label") or not lead.ends("all", "none", "any") or clause.unstated:
            continue
        if not terms.only(*_KNOWN) or terms.has(*_LEAVE_IT_OPEN) or terms.negations > 1:
            continue
        every = lead.ends("all")
        if every == bool(terms.negations) or (test := _test(terms, terms.after(noun), every)) is None:
            continue
        if odd := next((part for part in measures.slices if test(part) != every), None):
            yield Assertion(
                sentence.text_of(clause), "count", False, f"the slice {odd.name[:60]} is otherwise"
            )


def _test(terms: Terms, rest: Terms, every: bool) -> Test | None:
    if terms.has("perfect") or (every and terms.has("pass") and rest.has("all")):
        return None if terms.of_the_baseline else lambda part: part.rate.count == part.rate.n
    if terms.says("failure", "failures", "failing", "errors", "mistakes") and not terms.has(
        *WAYS, "baseline"
    ):
        return lambda part: part.rate.count != part.rate.n
    if terms.says("regressions") or (terms.says("regression") and terms.says("contains", "contain")):
        return lambda part: bool(part.comparison and part.comparison.regressions)
    word = terms.first(*WAYS)
    if word is None or word("tally") or terms.has("fail", "rows") or terms.count(*WAYS) > 1:
        return None
    # "No slice is worse" can hold the slices against each other.
    if word("ranks", "above", "below") and not terms.has("baseline"):
        return None
    sign = 1 if turned(word.way, terms.of_the_baseline) in ("up", "better") else -1
    return lambda part: bool(
        part.comparison and sign * (part.comparison.wins - part.comparison.regressions) > 0
    )
