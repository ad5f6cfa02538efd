"""Runs whose output is a ranking of ids."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, chain, tee
from operator import add, attrgetter, itemgetter, lt
from typing import NamedTuple

from ..core.phrases import counted
from ..core.run import Arm
from .graded import Graded, pass_rate
from .metrics import mean


class Ranking(NamedTuple):
    hit: bool | None
    reciprocal_rank: float | None
    recall: float | None
    ndcg: float | None


_UNSCORED = Ranking(None, None, None, None)
_FEW = 20  # Below this many relevant ids, searching the ranking is quicker than indexing it.


def grade_rankings(arm: Arm, k: int) -> Graded:
    gains = [1 / math.log2(rank + 1) for rank in range(1, k + 1)]
    ideals = list(accumulate(gains))

    @cache
    def grade(wanted: int, places: tuple[int, ...]) -> Ranking:
        if not wanted:
            return _UNSCORED
        top = [gains[place] for place in sorted(places) if place < k]
        reciprocal_rank = 1 / (min(places) + 1) if places else 0.0
        return Ranking(bool(top), reciprocal_rank, len(top) / wanted, sum(top) / ideals[min(k, wanted) - 1])

    references, rankings = arm.references or (), arm.retrieved or ()
    sizes = list(map(len, map(set, references)))
    given, again = tee(map(set, rankings))
    # An id counts where it first stands; a repeat earns nothing but still takes a place.
    finders = map(attrgetter("index") if max(sizes, default=0) < _FEW else _first_places, rankings)
    places = map(tuple, map(map, finders, map(set.intersection, given, references)))
    results, distinct = [], []
    for result, ids in zip(map(grade, sizes, places), again, strict=True):
        results.append(result)
        distinct.append(len(ids))
    repeats = 0
    if sum(sizes) + sum(distinct) < sum(map(len, chain(references, rankings))):
        repeats = sum(map(lt, map(add, sizes, distinct), map(add, map(len, references), map(len, rankings))))
    note = (
        f"{counted(repeats, 'row repeats', 'rows repeat')} an id. Each id earns credit once, and a repeat "
        "keeps its place in the ranking."
    )
    empty = [] if all(rankings) else [row for row, ids in enumerate(rankings) if not ids and references[row]]
    passed, *columns = (list(map(itemgetter(place), results)) for place in range(len(_UNSCORED)))
    values = dict(zip(("mrr", "recall_at_k", "ndcg_at_k"), columns, strict=True))
    return Graded(
        passed=passed,
        empty=empty,
        notes=(note,) if repeats else (),
        metrics={"hit_rate": pass_rate(passed), **{name: mean(column) for name, column in values.items()}},
        values=values,
        means={name: (name, 1.0) for name in values},
    )


def _first_places(retrieved: Sequence[str]) -> Callable[[str], int]:
    return dict(zip(reversed(retrieved), range(len(retrieved) - 1, -1, -1), strict=True)).__getitem__
