"""What the adapters share: reading fields that may have any shape, and building the table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...core.settings import Limits
from ...core.values import read_number
from ..names import EITHER, Fit, guess_role
from ..records import table_from_rows
from ..table import Preset, ScoreHint, Table, as_text

Record = Mapping[Any, Any]


def fields(value: Any) -> Record:
    return value if isinstance(value, Mapping) else {}


def records(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, Mapping)] if isinstance(value, list | tuple) else []


def records_with(value: Any, *keys: str) -> list[Record]:
    """The records of a list, or a lone one, provided that the first has all these keys."""
    first = value[0] if isinstance(value, list | tuple) and value else value
    if not isinstance(first, Mapping) or not all(key in first for key in keys):
        return []
    return records(value) or [first]


def first(record: Record, *keys: str) -> Any:
    """A field under whichever of its names this version of the tool uses."""
    return next((record[key] for key in keys if record.get(key) is not None), None)


def verdict(value: Any) -> bool | None:
    return value if isinstance(value, bool) else None


def spoken(value: Any) -> Any:
    """The text of chat messages or of content parts, without the system's. Anything else is left as it is."""
    parts = records(value)
    if not parts or not all({"content", "type"} & part.keys() for part in parts):
        return value
    texts = [spoken(first(part, "content", "text")) for part in parts if part.get("role") != "system"]
    return "\n".join(text for text in texts if isinstance(text, str))


def on_unit_scale(values: Iterable[Any]) -> bool:
    """Whether there are numbers, and all of them lie from 0 to 1."""
    numbers = [number.value for text in set(map(as_text, values)) if text and (number := read_number(text))]
    return bool(numbers) and all(0 <= number <= 1 + 1e-6 for number in numbers)


def export_table(
    tool: str,
    rows: Sequence[Record],
    originals: Sequence[Record],
    limits: Limits,
    scores: Mapping[str, ScoreHint],
    notes: Sequence[str] = (),
    **roles: str | None,
) -> Table:
    """`roles` names the columns whose role the tool fixes; under "verdict", its own pass or fail."""
    table = table_from_rows(tool, rows, limits)
    there = {role: name for role, name in roles.items() if name is not None and name in table.columns}
    # An output that is blank throughout is a system that never answered, and must stay one.
    there = {role: name for role, name in there.items() if role == "output" or any(table.cells(name))}
    if there.get("input") in table.objects:
        there["input"] = _input_within(table, there["input"])
    judged = there.pop("verdict", None)
    fixed: dict[str, tuple[str, ...]] = {role: (name,) for role, name in there.items()}
    hints = {name: hint for name, hint in scores.items() if name in table.columns}
    fixed["score"] = tuple(hints) or ((judged,) if judged else ())
    preset = Preset(fixed, hints, judged, closed=True)
    return replace(table, notes=tuple(notes), preset=preset, records=originals)


def _input_within(table: Table, holder: str) -> str:
    """The field of an object that is the input, if that alone tells the cases apart; else the object."""
    guesses = {
        name: guess_role(name.removeprefix(f"{holder}."))
        for name in table.columns
        if name.startswith(f"{holder}.") and name not in table.objects
    }
    rest = {n: g for n, g in guesses.items() if not g or g.role not in ("id", "expected", EITHER)}
    named = {name: guess.fit for name, guess in rest.items() if guess and guess.role == "input"}
    cases = len(set(zip(*map(table.cells, rest), strict=True)))
    for name in sorted(named or (rest if len(rest) == 1 else ()), key=lambda name: named.get(name, Fit.WEAK)):
        if len(set(table.cells(name))) == cases:
            return name
    return holder
