"""How far two raters agree, and how far the judge agrees with a person."""

from collections import Counter
from collections.abc import Hashable, Sequence

from ..core.run import Cells, Passes, row_id
from ..core.values import VERDICT_WORDS, label_key, once_each
from .metrics import decimal, percent, rate
from .results import JudgeAgreement, Kappa, Metric, WeightedAgreement
from .statistics import corrected_rate, kappa, kappa_interval, wilson

_ASSUMPTION = (
    "corrected_pass_rate assumes that the labelled rows were picked at random, or at random within the "
    "judge's passes and fails. It does not hold for rows picked by their human label, or by hand."
)


def agreement(first: Sequence[Hashable], second: Sequence[Hashable], who: tuple[str, str]) -> Kappa:
    """Only rows that both labelled count: two blanks are no agreement."""
    table = {
        pair: count for pair, count in Counter(zip(first, second, strict=True)).items() if None not in pair
    }
    n = sum(table.values())
    agree = sum(count for (one, other), count in table.items() if one == other)
    exact = kappa(table)
    if exact is None:
        why = "Both gave one and the same label throughout." if n else "No row has a label from both."
        return Kappa(None, None, None, None, agree, n, why)
    constant = [name for side, name in enumerate(who) if len({pair[side] for pair in table}) == 1]
    reason = (
        f"{' and '.join(constant).capitalize()} gave one label throughout, so kappa is 0."
        if constant
        else None
    )
    value = float(exact)
    return Kappa(value, decimal(value), *kappa_interval(table, value), agree, n, reason)


def rater_agreement(first: Cells, second: Cells) -> Kappa:
    one, other = (once_each(lambda cell: cell and label_key(cell), cells) for cells in (first, second))
    ours, theirs = set(one) - {None}, set(other) - {None}
    who = ("the first rater", "the second rater")
    # One rater's yes and no are the other's pass and fail.
    if not ours & theirs and ours | theirs <= VERDICT_WORDS.keys():
        verdicts = [[VERDICT_WORDS.get(word or "") for word in words] for words in (one, other)]
        return agreement(verdicts[0], verdicts[1], who)
    return agreement(one, other, who)


def judge_agreement(judge: Passes, human: Passes, name: str) -> tuple[JudgeAgreement, Metric | None]:
    """How the judge does against people, and the pass rate that people would have given all its rows."""
    pairs = list(zip(judge, human, strict=True))
    cells = Counter(pairs)
    both, lenient, harsh, neither = (cells[one, other] for one in (True, False) for other in (True, False))
    passed, scored = judge.count(True), len(judge) - judge.count(None)
    groups = (("passes", passed, both + lenient), ("fails", scored - passed, harsh + neither))
    blind = [kind for kind, rows, labelled in groups if rows and not labelled]
    weighted, too_lenient, too_harsh = None, float(lenient), float(harsh)
    if scored and both + lenient and harsh + neither:
        low, high = wilson(both + lenient, both + lenient + harsh + neither)
        if not low <= passed / scored <= high and both + harsh and neither + lenient:
            of_a_pass, of_a_fail = passed / (both + lenient), (scored - passed) / (harsh + neither)
            too_lenient, too_harsh = lenient * of_a_pass, harsh * of_a_fail
            weighted = _weighted(both * of_a_pass, too_lenient, too_harsh, neither * of_a_fail)
    found = JudgeAgreement(
        **vars(agreement(judge, human, (name, "the human"))),
        sensitivity=rate(both, both + harsh),
        specificity=rate(neither, neither + lenient),
        leaning="lenient" if too_lenient > too_harsh else "harsh" if too_harsh > too_lenient else "neither",
        weighted=weighted,
        lenient_ids=tuple(row_id(row) for row, pair in enumerate(pairs) if pair == (True, False)),
        harsh_ids=tuple(row_id(row) for row, pair in enumerate(pairs) if pair == (False, True)),
        assumption=_ASSUMPTION
        + "".join(f" No row that {name} {kind} is labelled; label some." for kind in blind),
    )
    if not found.n:
        return found, None
    value, low, high = corrected_rate(
        passed / scored, scored, (both, both + lenient), (harsh, harsh + neither)
    )
    return found, Metric(value, percent(value), None, scored, low, high, "stratified")


def _weighted(both: float, lenient: float, harsh: float, neither: float) -> WeightedAgreement:
    chance = (both + lenient) * (lenient + neither) + (both + harsh) * (harsh + neither)
    return WeightedAgreement(
        2 * (both * neither - lenient * harsh) / chance, both / (both + harsh), neither / (neither + lenient)
    )
