"""The candidate against the baseline, on the rows that have a result in both."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from ..core.phrases import cut
from ..core.run import Arm, Cells, Passes, Run, row_id
from .graded import pass_rate
from .metrics import rate, signed_points
from .results import Change, Comparison, Result, Slice, UnpairedRow
from .statistics import ALPHA, sign_test, tango

T = TypeVar("T")

RESULTS: dict[bool | None, Result] = {True: "passed", False: "failed", None: "unscored"}


def aligned(run: Run, column: Sequence[T]) -> Sequence[T | None]:
    """A column of the baseline in the order of the candidate's rows."""
    if run.partners is None:
        return column
    return [None if partner is None else column[partner] for partner in run.partners]


def compare(now: Passes, before: Passes, rows: Iterable[int] | None = None) -> Comparison:
    """`rows` are the places of these results in the run, where they are only a part of it."""
    pairs = list(zip(now, before, strict=True))
    cells = Counter(pairs)
    wins, losses = cells[True, False], cells[False, True]
    paired = wins + losses + cells[True, True] + cells[False, False]
    change = p_value = None
    if paired:
        value = (wins - losses) / paired
        change = Change(value, f"{signed_points(value)} points", *tango(wins, losses, paired), "tango")
        p_value = sign_test(wins, losses)
    significant = p_value is not None and p_value < ALPHA
    placed = zip(range(len(pairs)) if rows is None else rows, pairs, strict=True)
    return Comparison(
        paired=paired,
        wins=wins,
        regressions=losses,
        ties=paired - wins - losses,
        regression_ids=tuple(row_id(row) for row, pair in placed if pair == (False, True)),
        candidate_rate=rate(wins + cells[True, True], paired),
        baseline_rate=rate(losses + cells[True, True], paired),
        change=change,
        p_value=p_value,
        test="exact_sign",
        significant=significant,
        borderline=change is not None and not significant and not change.low <= 0 <= change.high,
    )


def slice_results(names: Cells | None, now: Passes, before: Passes | None) -> tuple[Slice, ...]:
    groups: dict[str, list[int]] = defaultdict(list)
    for row, name in enumerate(names or ()):
        if name is not None:
            groups[name].append(row)
    slices = []
    for name, rows in sorted(groups.items()):
        passed = [now[row] for row in rows]
        comparison = None if before is None else compare(passed, [before[row] for row in rows], rows)
        slices.append(Slice(name, pass_rate(passed), comparison))
    return tuple(slices)


def unpaired_rows(run: Run, baseline: Arm, now: Passes, theirs: Passes) -> Iterator[UnpairedRow]:
    """`theirs` is in the baseline's own order."""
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
