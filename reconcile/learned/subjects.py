"""What a sentence can say of one row, slice or label, and the fact that speaks against each claim."""

import re
from collections.abc import Callable, Iterable
from operator import gt, lt
from typing import NamedTuple

from ...scoring.bars import would_clear
from ...scoring.metrics import percent
from ...scoring.results import ClassResult, Slice
from ...scoring.statements.facts import Fact
from ...scoring.statements.known import rate_of
from ...scoring.statements.outcomes import OUTCOME_TAGS
from ..brief import ShownRow
from ..context import Context
from .claim import Compare
from .marks import bars_meant
from .tokens import Subject

_RIGHT_OR_WRONG = re.compile(r"\b(?:right|wrong(?:ly)?|(?:in)?correct(?:ly)?)\b")
_GRADED = re.compile(r"\b(?:(?:pass|fail)(?:e?s|ed)?|both)\b")
_OF_A_GRADE = re.compile(r"\b(?:pass|fail|regress|wins?\b|won\b|(?:un)?scored|both)")
_BUT_A_ROW = re.compile(r"\bbut (?:r\d|one\b)")
_CONTRAST = re.compile(r"\b(?:but|(?:al)?though|yet|despite|grader|judge|scorer|reference|pass(?:es|ed))\b")


class SubjectClaim(NamedTuple):
    says: str
    code: str
    against: Callable[[Subject, Context], str | None]


def _of_a_row(says: str, is_not_so: Callable[[ShownRow], bool], by_people: bool = False) -> SubjectClaim:
    """What is said of "these rows" is said of each."""

    def against(subject: Subject, context: Context) -> str | None:
        low = context.sentence.low
        rows = [row for row in context.rows if row.id in subject.names and is_not_so(row)]
        rows = [] if context.names_a_column else rows  # A row can fail, and pass on one column.
        if subject.start < 0 and not _speaks_of_its_rows(subject, context, by_people):
            return None
        if context.awaits(subject.start):
            return None
        if by_people:
            return next((f"the human's grade of {row.id} is {row.human}" for row in rows), None)
        if context.passage.doubts_grades and not _OF_A_GRADE.search(low):
            return None
        # "It passes, but the answer is wrong" disputes the grade.
        if _RIGHT_OR_WRONG.search(low):
            rows = [row for row in rows if not (row.is_misgraded or _CONTRAST.search(low))]
        return next((row.described() for row in rows), None)

    return SubjectClaim(says, "row_misdescribed", against)


def _speaks_of_its_rows(subject: Subject, context: Context, by_people: bool) -> bool:
    """Of their results, and not just of their answers, nor of another row that it cites."""
    terms = context.sentence.terms
    if len(context.rows) > len(subject.names):
        return False
    if context.passage.path.startswith("failure_modes"):
        is_graded = terms.has("arm", "regress") or bool(_GRADED.search(context.sentence.low))
        return is_graded or (by_people and terms.has("people"))
    return not context.passage.path.startswith("regressions") or terms.has(*OUTCOME_TAGS, "both")


def _of_a_slice(
    says: str, truth: Callable[[Slice | ClassResult, Context], str | None], code: str = "fact_denied"
) -> SubjectClaim:
    """An "it" can be any of the slices that its passage names."""

    def against(subject: Subject, context: Context) -> str | None:
        parts = (part for name in subject.names for part in context.brief.known.parts.get(name, ()))
        truths = [truth(part, context) for part in parts if isinstance(part, Slice | ClassResult)]
        return truths[0] if truths and all(truths) else None

    return SubjectClaim(says, code, against)


def _name(part: Slice | ClassResult) -> str:
    return part.name if isinstance(part, Slice) else part.label


def _at(part: Slice | ClassResult) -> str:
    return f"{_name(part)[:60]} is at {rate_of(part).display}"


def _ranked(says: str, holds: Callable[[float, list[float]], bool]) -> SubjectClaim:
    def truth(part: Slice | ClassResult, context: Context) -> str | None:
        scoring, rate = context.brief.scoring, rate_of(part).value
        peers = scoring.slices if isinstance(part, Slice) else scoring.classes
        rates = [value for peer in peers if (value := rate_of(peer).value) is not None]
        # Beside the baseline it can be what the slice was, and a label can be ranked by its precision.
        if rate is None or holds(rate, rates) or context.sentence.terms.has("baseline"):
            return None
        if isinstance(part, ClassResult) and "precision" in context.sentence.named_metrics:
            return None
        return f"{_at(part)}, in a range from {percent(min(rates))} to {percent(max(rates))}"

    return _of_a_slice(says, truth)


def _fact(facts: Iterable[Fact], topic: str, side: str = "") -> Fact | None:
    return next((f for f in facts if (f.topic, f.side, f.bound) == (topic, side, "value")), None)


def _moved(says: str, compare: Compare) -> SubjectClaim:
    def truth(part: Slice | ClassResult, context: Context) -> str | None:
        change = _fact(context.brief.known.facts([_name(part)]), context.brief.scoring.primary, "change")
        return change.described() if change and not compare(change.value, 0) else None

    return _of_a_slice(says, truth, "direction_wrong")


def _holds_all(says: str, topic: str, side: str = "") -> SubjectClaim:
    def truth(part: Slice | ClassResult, context: Context) -> str | None:
        own, whole = (_fact(context.brief.known.facts([name]), topic, side) for name in (_name(part), None))
        # The errors can all go to a label, as well as come from it.
        if not own or not whole or own.value == whole.value or isinstance(part, ClassResult):
            return None
        if context.sentence.terms.has("except") or _BUT_A_ROW.search(context.sentence.low):
            return None
        return f"{own.described()}, of {whole.value:.0f}"

    return _of_a_slice(says, truth)


def _at_the_bar(says: str, met: bool) -> SubjectClaim:
    def truth(part: Slice | ClassResult, context: Context) -> str | None:
        bars, rate = bars_meant(context), rate_of(part).value
        bars = [bar for bar in bars if bar.metric == context.brief.scoring.primary]
        return _at(part) if bars and rate is not None and would_clear(rate, bars[0]) != met else None

    return _of_a_slice(says, truth)


def _confirmed(says: str, confirmed: bool) -> SubjectClaim:
    def truth(part: Slice | ClassResult, context: Context) -> str | None:
        if not isinstance(part, Slice):
            return None
        own = {"weak_slice": [part.weakness_test], "slice_regressed": [part.change_test]}
        names_the_other = context.sentence.terms.has("baseline", "slices", "overall")
        both = [part.weakness_test, part.change_test]
        tests = list(filter(None, both if names_the_other else own.get(context.passage.finding or "", both)))
        if not tests or any(test.confirmed == confirmed for test in tests):
            return None
        return f"its adjusted p-value is {tests[0].adjusted_p_value:.3f}"

    return _of_a_slice(says, truth, "significance_unsupported")


def _has_rows(part: Slice | ClassResult, context: Context) -> str | None:
    is_scored = isinstance(part, Slice) and part.rate.n and not context.sentence.figures
    return "it has scored rows" if is_scored else None


def _won(row: ShownRow) -> bool:
    return (row.baseline_result, row.result) == ("failed", "passed")


# The keys are those of training/LABELS.md. Each starts with the kind of its subject.
SUBJECT_CLAIMS = {
    "row_passes": _of_a_row("the candidate passes that row", lambda row: row.result != "passed"),
    "row_fails": _of_a_row("the candidate fails that row", lambda row: row.result == "passed"),
    "row_base_passes": _of_a_row("the baseline passed that row", lambda row: row.baseline_result == "failed"),
    "row_base_fails": _of_a_row("the baseline failed that row", lambda row: row.baseline_result == "passed"),
    "row_no_reg": _of_a_row("that row did not regress", lambda row: row.regressed),
    "row_no_win": _of_a_row("that row was not won", _won),
    "row_unscored": _of_a_row("that row was not scored", lambda row: row.result != "unscored"),
    "row_human_passes": _of_a_row("the human passed that row", lambda row: row.human == "fail", True),
    "row_human_fails": _of_a_row("the human failed that row", lambda row: row.human == "pass", True),
    "slice_missing": _of_a_slice("that slice was not scored", _has_rows),
    "slice_perfect": _ranked("that slice has no failure", lambda rate, _: rate == 1),
    "slice_some_fails": _ranked("that slice has a failure", lambda rate, _: rate < 1),
    "slice_best": _ranked("that slice is the strongest", lambda rate, rates: rate == max(rates)),
    "slice_worst": _ranked("that slice is the weakest", lambda rate, rates: rate == min(rates)),
    "slice_rose": _moved("that slice improved", gt),
    "slice_fell": _moved("that slice got worse", lt),
    "slice_all_fails": _holds_all("that slice has every failure", "failed", "candidate"),
    "slice_all_regs": _holds_all("that slice has every regression", "regressions"),
    "slice_bar_met": _at_the_bar("that slice meets the ship bar", True),
    "slice_bar_missed": _at_the_bar("that slice misses the ship bar", False),
    "slice_confirmed": _confirmed("that slice's gap is more than chance", True),
    "slice_unconfirmed": _confirmed("that slice's gap could be chance", False),
}
