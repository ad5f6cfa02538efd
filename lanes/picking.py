"""Which rows a lane is shown."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import chain, islice, zip_longest

from ..core.values import label_key
from ..reconcile.brief import Lane
from ..scoring.measure import Measured

PASSING_PLACES = 8


def pick_rows(measured: Measured, lane: Lane, places: int) -> list[int]:
    """Regressions, then failing rows, then passing and unscored ones; each tier in the file's order."""
    now = measured.candidate.passed
    before = measured.before or [None] * len(now)
    regressed: list[int] = []
    failed: list[int] = []
    passed: list[int] = []
    unscored: list[int] = []
    for row, (result, earlier) in enumerate(zip(now, before, strict=True)):
        (unscored if result is None else passed if result else regressed if earlier else failed).append(row)

    # A judge is calibrated on both grades, so passing rows keep places, though never most of them.
    kept = min(PASSING_PLACES, len(passed), places // 2) if lane == "judge" else 0
    picked: list[int] = []
    for tier, room in (
        (regressed, places - kept),
        (failed, places - kept),
        (passed, places),
        (unscored, places),
    ):
        picked += _spread(tier, room - len(picked), measured)
    return picked


def _spread(rows: Sequence[int], places: int, measured: Measured) -> list[int]:
    """Take from each slice in turn, and within a slice from each kind of row in turn, the largest first."""
    if len(rows) <= places or places <= 0:
        return list(rows[: max(places, 0)])
    arm = measured.run.candidate

    def kind(row: int) -> Hashable:
        if measured.run.type == "classification" and arm.references and arm.outputs:
            return tuple(map(label_key, arm.references[row])), label_key(arm.outputs[row] or "")
        return row in measured.candidate.empty_rows, measured.human and measured.human[row]

    slices = _groups(rows, lambda row: arm.slices and arm.slices[row])[:places]
    turns = [_in_turn([_evenly(group, places) for group in _groups(part, kind)], places) for part in slices]
    return sorted(_in_turn(turns, places))


def _groups(rows: Sequence[int], key: Callable[[int], object]) -> list[list[int]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return sorted(groups.values(), key=len, reverse=True)


def _evenly(rows: list[int], places: int) -> list[int]:
    """From all over the file, as a sorted export has one kind of row at its top."""
    return rows if len(rows) <= places else [rows[place * len(rows) // places] for place in range(places)]


def _in_turn(groups: Sequence[Sequence[int]], places: int) -> list[int]:
    return list(islice((row for row in chain.from_iterable(zip_longest(*groups)) if row is not None), places))
