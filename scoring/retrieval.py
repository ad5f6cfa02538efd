"""Runs whose output is a ranking of ids."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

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
    def grade(wanted: int, *places: int) -> Ranking:
        top = [gains[place] for place in sorted(places) if place < k]
        reciprocal_rank = 1 / (min(places) + 1) if places else 0.0
        return Ranking(bool(top), reciprocal_rank, len(top) / wanted, sum(top) / ideals[min(k, wanted) - 1])

    results, empty = [], []
    for row, (relevant, retrieved) in enumerate(zip(arm.references or (), arm.retrieved or (), strict=True)):
        wanted = set(relevant)
        # An id counts where it first stands; a repeat earns nothing but still takes a place.
        place_of = retrieved.index if len(wanted) < _FEW else _first_places(retrieved).__getitem__
        results.append(
            grade(len(wanted), *map(place_of, wanted.intersection(retrieved))) if wanted else _UNSCORED
        )
        if wanted and not retrieved:
            empty.append(row)
    passed, *columns = (list(map(itemgetter(place), results)) for place in range(len(_UNSCORED)))
    values = dict(zip(("mrr", "recall_at_k", "ndcg_at_k"), columns, strict=True))
    return Graded(
        passed=passed,
        empty=empty,
        metrics={"hit_rate": pass_rate(passed), **{name: mean(column) for name, column in values.items()}},
        values=values,
        means={name: (name, 1.0) for name in values},
    )


def _first_places(retrieved: Sequence[str]) -> dict[str, int]:
    return dict(zip(reversed(retrieved), range(len(retrieved) - 1, -1, -1), strict=True))
