"""That there are more wins than regressions, or that one figure is above another."""

from collections.abc import Iterator
from itertools import pairwise

from ..results import Assertion
from .meaning import Scope
from .outcomes import FLIPPED, REGRESSED, WON, Cells, outcomes
from .sentence import Sentence
from .terms import Term, Terms


def more_of_one(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    comparison = sentence.known.measures.comparison
    if comparison is None or sentence.parts or scope.of_rows:
        return
    for clause in sentence.clauses:
        terms = clause.terms
        word, flips = _comparing(terms), list(_flips(terms))
        if not word or flips not in ([WON, REGRESSED], [REGRESSED, WON]) or not clause.states(word):
            continue
        # "The losses matter more than the wins" weighs them, and counts nothing.
        weighs = terms.before(word).ends("content") or terms.after(word).before(terms.first("than")).starts(
            "content"
        )
        if not weighs and not terms.narrows and not sentence.is_narrowed(clause):
            lead = (comparison.wins - comparison.regressions) * (1 if flips[0] == WON else -1)
            true = lead == 0 if word("level") else lead > 0 if word("more") else lead < 0
            actual = f"wins are {comparison.wins}, and regressions {comparison.regressions}"
            yield Assertion(sentence.text_of(clause), "count", true != terms.negated, actual)


def one_above_another(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    """Both figures of "58% is below the lower bound of 47%" can be true ones."""
    for one, other in pairwise(sentence.figures):
        clause, between = sentence.clause_at(one.start), sentence.between(one.end, other.start)
        word = between.first("above", "below")
        if not word or other.start >= clause.end or not clause.states(word) or one.value == other.value:
            continue
        lead = between.before(word)
        stated = lead.has("aux") or word.text.endswith("s") or lead.says("sits", "lies", "stands")
        rates = (one.unit, other.unit) == ("percent", "percent") and not one.signed and not other.signed
        measured = between.after(word).says("by") or clause.terms.has(
            "gap", "change", "content", "id", "hedge"
        )
        if (
            stated
            and rates
            and not measured
            and not between.has("pronoun")
            and not between.after(word).says("at", "with", "in", "on")
        ):
            true = (one.value > other.value) == (word("above") != clause.terms.before(word).negated)
            yield Assertion(
                sentence.text_of(clause), "figure", true, "the two figures are the other way round"
            )


def _comparing(terms: Terms) -> Term | None:
    if word := terms.first("more", "fewer"):
        # That the wins do not outweigh the regressions is a judgement of their worth, and no count.
        return None if terms.negations and word.text.startswith("outweigh") else word
    is_a_ratio = terms.says("twice", "times", "half")
    return None if terms.has("count", "hedge") or terms.says("ties") or is_a_ratio else terms.first("level")


def _flips(terms: Terms) -> Iterator[Cells]:
    for each in outcomes(terms):
        if each.cells in (WON, REGRESSED):
            yield each.cells
        elif each.term("pass", "fail") and terms.before(each.term).ends("new"):
            yield each.cells & FLIPPED
