"""The slices: each one's rate and change, with tests that allow for how many slices there are."""

from collections import Counter, defaultdict
from itertools import repeat

from ..core.run import Cells, Passes, row_id
from .comparison import Pairs, compared, regressed_rows
from .metrics import rate
from .results import Slice, SliceTest
from .statistics import ALPHA, fewer_by_chance, holm


def slice_results(names: Cells | None, now: Passes, before: Passes | None) -> tuple[Slice, ...]:
    if names is None:
        return ()
    pairs: dict[str, Pairs] = defaultdict(Counter)
    for (name, ours, theirs), count in Counter(zip(names, now, before or repeat(None), strict=False)).items():
        if name is not None:
            pairs[name][ours, theirs] = count
    regressed = defaultdict(list)
    for row in regressed_rows(now, before) if before else ():
        regressed[names[row]].append(row_id(row))

    order = sorted(pairs)
    results = [
        [sum(n for pair, n in pairs[name].items() if pair[0] is result) for result in (True, False)]
        for name in order
    ]
    comparisons = [compared(pairs[name], regressed.get(name, ())) if before else None for name in order]
    passed, scored = now.count(True), len(now) - now.count(None)
    weak = _tests(
        [fewer_by_chance(good, good + bad, passed, scored) if good + bad else None for good, bad in results]
    )
    changed = _tests([comparison.p_value if comparison else None for comparison in comparisons])
    return tuple(
        Slice(name, rate(good, good + bad), paired, weakness, change)
        for name, (good, bad), paired, weakness, change in zip(
            order, results, comparisons, weak, changed, strict=True
        )
    )


def _tests(p_values: list[float | None]) -> list[SliceTest | None]:
    """A lone slice is the whole run, and has no test of its own."""
    known = [value for value in p_values if value is not None]
    if len(known) < 2:
        return [None] * len(p_values)
    tests = (
        SliceTest(raw, adjusted, adjusted < ALPHA) for raw, adjusted in zip(known, holm(known), strict=True)
    )
    return [None if value is None else next(tests) for value in p_values]
