"""Runs whose output is a ranking of ids."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ..core.run import Arm
from .graded import Graded, pass_rate
from .metrics import mean


class Ranking(NamedTuple):
    hit: bool
    reciprocal_rank: float
    recall: float
    ndcg: float


def grade_rankings(arm: Arm, k: int) -> Graded:
    gains = [1 / math.log2(rank + 1) for rank in range(1, k + 1)]
    ideals = list(accumulate(gains))

    def grade(relevant: Sequence[str], retrieved: Sequence[str]) -> Ranking:
        wanted = set(relevant)
        # An id counts where it first stands; a repeat earns nothing but still takes a place.
        first_places = dict(zip(reversed(retrieved), range(len(retrieved) - 1, -1, -1), strict=True))
        places = sorted(first_places[found] for found in wanted.intersection(first_places))
        top = [gains[place] for place in places if place < k]
        return Ranking(
            hit=bool(top),
            reciprocal_rank=1 / (places[0] + 1) if places else 0.0,
            recall=len(top) / len(wanted),
            ndcg=sum(top) / ideals[min(k, len(wanted)) - 1],
        )

    cases = list(zip(arm.references or (), arm.retrieved or (), strict=True))
    results = [grade(relevant, retrieved) if relevant else None for relevant, retrieved in cases]
    passed = [result and result.hit for result in results]
    values = {
        "mrr": [result and result.reciprocal_rank for result in results],
        "recall_at_k": [result and result.recall for result in results],
        "ndcg_at_k": [result and result.ndcg for result in results],
    }
    return Graded(
        passed=passed,
        empty=[row for row, (relevant, retrieved) in enumerate(cases) if relevant and not retrieved],
        metrics={"hit_rate": pass_rate(passed), **{name: mean(column) for name, column in values.items()}},
        values=values,
        means={name: (name, 1.0) for name in values},
    )
