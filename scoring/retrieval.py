"""Runs whose output is a ranking of ids."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from operator import itemgetter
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
    def grade(wanted: int, *places: int) -> Ranking:
        if not wanted:
            return _UNSCORED
        top = [gains[place] for place in sorted(places) if place < k]
        reciprocal_rank = 1 / (min(places) + 1) if places else 0.0
        return Ranking(bool(top), reciprocal_rank, len(top) / wanted, sum(top) / ideals[min(k, wanted) - 1])

    results, empty, repeats = list[Ranking](), [], 0
    for references, ranking in zip(arm.references or (), arm.retrieved or (), strict=True):
        wanted, given = {*references}, {*ranking}
        if len(given) < len(ranking) or len(wanted) < len(references):
            repeats += 1
        if wanted and not given:
            empty.append(len(results))
        # An id counts where it first stands; a repeat earns nothing but still takes a place.
        place_of = ranking.index if len(wanted) < _FEW else _first_places(ranking)
        results.append(grade(len(wanted), *map(place_of, wanted & given)))
    note = (
        f"{counted(repeats, 'row repeats', 'rows repeat')} an id. Each id earns credit once, and a repeat "
        "keeps its place in the ranking."
    )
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
