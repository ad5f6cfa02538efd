"""How far two raters agree, and how far the judge agrees with a person."""

from collections import Counter
from collections.abc import Hashable, Sequence

from ..core.run import Cells
from ..core.values import VERDICT_WORDS, label_key, once_each
from .metrics import decimal
from .results import Kappa
from .statistics import kappa, kappa_interval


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
