"""That a figure under zero has lost its minus, which would turn a doubtful change into a sure one."""

import re
from collections.abc import Iterator

from ..results import Assertion
from .facts import Fact
from .figures import Figure
from .meaning import Scope
from .reading import Reading
from .sentence import Sentence
from .stated import fits

_GIVES_THE_SIGN = re.compile(r"\b(?:minus|negative|either|los[est]|cost|harm|deficit|against)|±|\+/-")


def a_lost_minus(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    """A change can be given by its size alone. A kappa cannot, nor the low end of an interval around zero."""
    for figure in sentence.figures:
        if figure.signed or figure.is_whole or not figure.value or _is_told_in_words(sentence, figure):
            continue
        meaning = Reading(sentence, figure, scope).meaning()
        facts = list(sentence.known.facts(meaning.parts))
        meant = [fact for fact in facts if meaning.is_about(fact) and fits(figure, fact)]
        if meant and all(_needs_its_minus(fact, facts) for fact in meant):
            yield Assertion(sentence.text[figure.start : figure.end], "figure", False, meant[0].described())


def _is_told_in_words(sentence: Sentence, figure: Figure) -> bool:
    own = sentence.clause_at(figure.start).terms
    terms = sentence.terms if own.only("figure", "scope") else own
    return terms.has("worse", "down", "below", "regress") or bool(_GIVES_THE_SIGN.search(sentence.low))


def _needs_its_minus(fact: Fact, facts: list[Fact]) -> bool:
    if fact.value >= 0 or fact.side not in ("change", "gap"):
        return fact.value < 0
    same = (f for f in facts if (f.topic, f.side, f.part) == (fact.topic, fact.side, fact.part))
    return fact.bound == "low" and any(other.bound == "high" and other.value > 0 for other in same)
