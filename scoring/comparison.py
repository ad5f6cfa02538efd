"""The candidate against the baseline, on the rows that have a result in both."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count, repeat
from operator import is_
from typing import TypeVar

from ..core.phrases import cut
from ..core.run import Arm, Passes, Run, row_id
from .graded import Graded
from .metrics import rate, signed, signed_points
from .planning import USUAL_FLIP_RATE, detectable_change, rows_needed
from .results import Change, Comparison, Result, UnpairedRow
from .statistics import ALPHA, padded_mean, sign_test, tango

T = TypeVar("T")
Pairs = Counter[tuple[bool | None, bool | None]]  # How many rows have each result now and before.

RESULTS: dict[bool | None, Result] = {True: "passed", False: "failed", None: "unscored"}


def aligned(run: Run, column: Sequence[T]) -> Sequence[T | None]:
    """A column of the baseline in the order of the candidate's rows."""
    if run.partners is None:
        return column
    return [None if partner is None else column[partner] for partner in run.partners]


def regressed_rows(now: Passes, before: Passes) -> list[int]:
    return [row for row in compress(count(), map(is_, now, repeat(False))) if before[row]]


def compare(now: Passes, before: Passes) -> Comparison:
    return compared(Counter(zip(now, before, strict=True)), map(row_id, regressed_rows(now, before)))


def compared(pairs: Pairs, regression_ids: Iterable[str]) -> Comparison:
    wins, losses, both = pairs[True, False], pairs[False, True], pairs[True, True]
    paired = wins + losses + both + pairs[False, False]
    flip_rate = (wins + losses) / paired if wins + losses else USUAL_FLIP_RATE
    change = p_value = None
    if paired:
        value = (wins - losses) / paired
        change = Change(value, f"{signed_points(value)} points", *tango(wins, losses, paired), "tango")
        p_value = sign_test(wins, losses)
    significant = p_value is not None and p_value < ALPHA
    return Comparison(
        paired=paired,
        wins=wins,
        regressions=losses,
        ties=paired - wins - losses,
        regression_ids=tuple(regression_ids),
        candidate_rate=rate(wins + both, paired),
        baseline_rate=rate(losses + both, paired),
        change=change,
        p_value=p_value,
        test="exact_sign",
        significant=significant,
        borderline=change is not None and not significant and not change.low <= 0 <= change.high,
        flip_rate=flip_rate,
        flip_rate_assumed=not wins + losses,
        detectable_change=detectable_change(paired, flip_rate),
        rows_needed=rows_needed(change.value, flip_rate) if change else None,
    )


def mean_changes(run: Run, now: Graded, before: Graded | None) -> dict[str, Change]:
    """The paired change in each mean, by the metric's name."""
    changes = {}
    for name, (column, width) in now.means.items() if before else ():
        pairs = zip(now.values[column], aligned(run, before.values[column]), strict=True) if before else ()
        if differences := [
            ours - theirs for ours, theirs in pairs if ours is not None and theirs is not None
        ]:
            value = round(math.fsum(differences) / len(differences), 15)
            low, high = padded_mean(differences, -width, width)
            display = signed(value, 3 if width <= 2 else 2)
            changes[name] = Change(value, display, min(low, value), max(high, value), "padded_mean")
    return changes


def unpaired_rows(run: Run, baseline: Arm, now: Passes, theirs: Passes) -> Iterator[UnpairedRow]:
    """`theirs` is in the baseline's own order."""
    if run.partners is None and None not in now and None not in theirs:
        return
    partners = range(len(now)) if run.partners is None else run.partners
    for row, partner in enumerate(partners):
        before = None if partner is None else theirs[partner]
        if (now[row] is None) != (before is None):
            other = None if partner is None else RESULTS[before]
            yield UnpairedRow(row_id(row), *_described(run.candidate, row), RESULTS[now[row]], other)
    taken = set(partners)
    for row, before in enumerate(theirs):
        if row not in taken and before is not None:
            yield UnpairedRow(None, *_described(baseline, row), None, RESULTS[before])


def _described(arm: Arm, row: int) -> tuple[str | None, str | None]:
    text = arm.inputs[row] if arm.inputs else None
    return arm.source_ids[row] if arm.source_ids else None, text and cut(text, 120)
