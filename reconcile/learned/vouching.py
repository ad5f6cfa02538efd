"""The roles in which the network's word is taken for a figure that the rules refuse.

It is never taken for a rate that nothing sent contains, nor against a metric that the figure's own clause
names: it would hear the nearest one that it has.
"""

import re

from ...scoring.statements.facts import Fact
from ...scoring.statements.figures import Figure
from ...scoring.statements.stated import among
from ...scoring.statements.terms import WAYS
from ..context import Context
from ..sources import ROW_ID
from .roles import ANOTHER, exact_matches, true_as

# These are told in the primary metric's name, as in "always guessing scores an accuracy of 25%".
_IN_ITS_NAME = frozenset({"majority_baseline", "worst_case_rate", "corrected_pass_rate", "recall", "failed"})
_OF_NO_METRIC = frozenset({"bar", "p", "margin"})
_OTHER_RATES = frozenset({"worst_case_rate", "corrected_pass_rate", "exact_match"})
_RAW = re.compile(r"\b(?:raw|reported|judged|uncorrected|nominal|headline|observed|from) $")
_OF_EITHER_ARM = frozenset({"worst_case", "corrected", "other_low", "other_high"})
_MOST_BY_EYE = 10


def is_true_as(key: str, figure: Figure, context: Context) -> bool:
    if context.reading(figure).outright:
        return False
    if key == ANOTHER:
        return _is_of_some_rows(figure, context) if figure.is_whole else _is_a_limit(figure, context)
    sentence, named = context.sentence, _named_beside(figure, context)
    if key == "quoted":
        # A row can hold "accuracy is 99%".
        is_of_a_row = context.rows or ROW_ID.search(sentence.text) or figure.is_whole
        return bool(is_of_a_row and not named and true_as(key, figure, context))
    if key == "row_value" and context.brief.scoring.primary in named:
        return False
    facts = (fact for fact in true_as(key, figure, context) if _is_of_its_part(fact, figure, context))
    facts = (fact for fact in facts if _has_its_total(fact, figure, context))
    return any(
        _is_of_its_arm(fact, key, figure, context) and _is_of_its_metric(fact, figure, context)
        for fact in facts
    )


def _has_its_total(fact: Fact, figure: Figure, context: Context) -> bool:
    """The 18 of a slice's "6 of 18" is not another slice's."""
    if not figure.out_of or not fact.part or fact.kind != "count":
        return True
    totals = context.brief.known.facts([fact.part, None])
    return any(total.kind == "count" and total.value == figure.out_of for total in totals)


def _named_beside(figure: Figure, context: Context) -> frozenset[str]:
    """The metrics of its clause, or of the sentence if it has only the one figure."""
    sentence = context.sentence
    start, end = sentence.clause(figure.start) if len(sentence.figures) > 1 else (0, len(sentence.low))
    return frozenset[str]().union(*(sentence.topics(m) for m in sentence.metrics if start <= m.start() < end))


def _is_of_its_arm(fact: Fact, key: str, figure: Figure, context: Context) -> bool:
    terms = context.sentence.terms
    if context.reading(figure).is_a_gap and fact.side != "gap":
        return False
    if fact.side == "gap":
        # What a slice "gained" is not its lead over the run.
        own = context.sentence.clause_at(figure.start).terms
        return not own.has("baseline") and (own.has("above", "below", "gap") or not own.has(*WAYS))
    if fact.side == "baseline" and key in _OF_EITHER_ARM:
        return terms.has("baseline") or context.scope.side == "baseline"
    # The network has no role for the baseline's blanks, and easily takes its interval for the candidate's.
    is_unsure = fact.side == "candidate" and (fact.bound != "value" or key in ("empty", "unscored"))
    return not is_unsure or terms.has("candidate") or not terms.has("baseline")


def _is_of_its_metric(fact: Fact, figure: Figure, context: Context) -> bool:
    named, primary = _named_beside(figure, context), context.brief.scoring.primary
    if figure.unit == "fraction" and fact.bound != "value":
        return False  # "Half" can lie near an interval's end by chance.
    if figure.is_whole or not fact.topic or fact.topic in named | _OF_NO_METRIC:
        return True
    if not named:
        # In the reading of another percentage, "it stands at 90%" is that one.
        is_of_another = _OTHER_RATES & (context.scope.topics or set()) and not _RAW.search(
            context.reading(figure).near
        )
        return fact.topic != primary or bool(fact.part) or not is_of_another
    if fact.bound == "low" and "worst_case_rate" in named:
        return fact.side == "change" or not context.brief.scoring.counts.unscored  # "The worst case is 64%."
    return fact.topic in _IN_ITS_NAME and primary in named


def _is_of_its_part(fact: Fact, figure: Figure, context: Context) -> bool:
    """The network does not know a score column from a metric, nor every label from a word."""
    sentence, known = context.sentence, context.brief.known
    start, end = sentence.clause(figure.start)
    own = [part for part in sentence.parts if start <= part.start < end]
    if fact.part is None:
        is_of_one = context.reading(figure).is_of_that_part or any(known.is_column(part.name) for part in own)
        return not fact.side or not is_of_one
    if own:
        return any(part.name == fact.part or part in context.names for part in own)
    # "Half of the rows fail" is not about the one label that half of its rows fail.
    return fact.part in context.scope.named or sentence.terms.has("content", "slices")


def _is_of_some_rows(figure: Figure, context: Context) -> bool:
    """A model can count the rows that it was shown by their content, which no code can check."""
    reading, shown = context.reading(figure), len(context.brief.rows)
    counts = [f for f in context.brief.known.facts([None, *context.parts_at(figure)]) if f.kind != "rate"]
    # The scoring has counted these.
    if context.passage.finding == "numbers_differ":
        return among(context.sources.counted_by("numbers_differ")[:1], figure)
    if "exact_match" in context.topics:
        return among(exact_matches(context), figure)
    if _named_beside(figure, context) and not figure.out_of and not re.match(r" [a-z]", reading.after):
        return False  # "The mean score is above 4" counts nothing.
    is_a_limit = reading.meaning().relation in ("<", ">")
    if reading.counted and (context.names_a_column or context.scope.part or is_a_limit):
        return False
    outcomes = {fact.value for fact in counts if fact.topic != "rows" and fact.value <= shown}
    if figure.out_of in outcomes and 0 < figure.value < (figure.out_of or 0):
        return True
    if (figure.in_words or figure.value <= _MOST_BY_EYE) and figure.value <= shown:
        return True
    return among(counts, figure) or (not reading.counted and bool(true_as("quoted", figure, context)))


def _is_a_limit(figure: Figure, context: Context) -> bool:
    """A gap, a change that could be detected or the like, and not also an arm's result."""
    # A round figure, or a share of the rows, can lie near one by chance.
    if figure.in_words or context.reading(figure).counted:
        return False
    facts = context.brief.known.facts(context.parts)
    limits = (fact for fact in facts if fact.topic in ("planning", "level") or fact.side == "gap")
    is_a_result = any(
        true_as(key, figure, context) for key in ("either", "other_cand", "other_base", "change")
    )
    return not is_a_result and among(limits, figure)
