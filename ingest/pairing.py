"""Which row of a separate baseline belongs to which row of the candidate."""

import re
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from dataclasses import replace

from ..core.errors import EvaldeskError
from ..core.phrases import counted
from ..core.run import Arm, Cells
from ..core.values import label_key, once_each, one_spelling

Partners = list[int | None]

_NUMBERED = re.compile(r"(\D*)(\d{1,9})")


def pair_rows(candidate: Arm, baseline: Arm) -> tuple[Partners, list[str]]:
    """Each candidate row's baseline row, and notes on how they were found. Never by position."""
    ways: dict[str, tuple[Sequence[Hashable], Sequence[Hashable]]] = {}
    ours, theirs = _keys(candidate.inputs), _keys(baseline.inputs)
    our_ids, their_ids = _keys(candidate.source_ids), _keys(baseline.source_ids)
    if our_ids and their_ids:
        if ours and theirs and (_repeats(our_ids) or _repeats(their_ids) or None in our_ids):
            ways["id and input"] = (
                list(zip(our_ids, ours, strict=True)),
                list(zip(their_ids, theirs, strict=True)),
            )
        else:
            ways["id"] = (our_ids, their_ids)
    if ours and theirs:
        ways["input"] = (ours, theirs)
    if not ways:
        raise EvaldeskError(
            "cannot_pair",
            "The run and its baseline share neither an id nor an input column, and rows are never paired "
            "by position. Add one to both files, or name it with the option columns.id or columns.input.",
        )

    matched = {way: _match(*keys, candidate, baseline) for way, keys in ways.items()}
    paired = {way: sum(partner is not None for partner in partners) for way, partners in matched.items()}
    way = next(iter(ways))
    if way != "input" and "input" in ways and our_ids and their_ids:
        row_numbers = _are_row_numbers(our_ids) and _are_row_numbers(their_ids)
        inputs_pair = 2 * paired["input"] >= min(candidate.size, baseline.size)
        if (row_numbers and inputs_pair) or 2 * paired[way] < paired["input"]:
            way = "input"

    notes = [f"The baseline's rows were paired with the run's by {way}."]
    if differing := sum(partner is not None for partner in _match(*ways[way])) - paired[way]:
        notes.append(
            f"{counted(differing, 'row has', 'rows have')} another reference there, and did not pair."
        )
    if way == "id" and ours and theirs:
        changed = sum(
            other is not None and ours[row] != theirs[other] for row, other in enumerate(matched[way])
        )
        if changed:
            notes.append(f"{counted(changed, 'pair shares', 'pairs share')} an id but not the input.")
    return matched[way], notes


def borrow_references(baseline: Arm, candidate: Arm, partners: Partners) -> Arm:
    """A baseline file with outputs alone is held to the candidate's references."""
    if baseline.references is not None or candidate.references is None:
        return baseline
    references: list[tuple[str, ...]] = [()] * baseline.size
    for row, partner in enumerate(partners):
        if partner is not None:
            references[partner] = candidate.references[row]
    return replace(baseline, references=references)


def _keys(cells: Cells | None) -> Cells | None:
    if cells is None or not any(cells):
        return None
    return once_each(lambda cell: cell and one_spelling(" ".join(cell.split())), cells)


def _repeats(keys: Cells) -> bool:
    return len(set(keys)) < len(keys)


def _are_row_numbers(ids: Cells) -> bool:
    """0, 1, 2 or test_case_1, test_case_2: such an id moves to another case when a row is added."""
    matches = [_NUMBERED.fullmatch(cell or "") for cell in set(ids)]
    numbers = [int(match[2]) for match in matches if match]
    prefixes = {match[1] for match in matches if match}
    return len(numbers) == len(matches) and len(prefixes) == 1 and max(numbers) <= 2 * len(numbers)


def _match(ours: Sequence[Hashable], theirs: Sequence[Hashable], *arms: Arm) -> Partners:
    """Pair equal keys, repeats in their order. Given both `arms`, the references must be equal too."""
    references = [arm.references for arm in arms if arm.references is not None]
    if len(references) == 2:
        ours, theirs = (
            [key and (key, frozenset(map(label_key, texts))) for key, texts in zip(keys, column, strict=True)]
            for keys, column in zip((ours, theirs), references, strict=True)
        )
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for row, key in enumerate(theirs):
        if key:
            waiting[key].append(row)
    return [waiting[key].popleft() if waiting.get(key) else None for key in ours]
