"""Readers for the options' values. Each takes JSON, or the text of a query or a flag.

A reader raises `ValueError` with the end of the sentence "Option x must be …".
"""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

from . import jsontext
from .phrases import did_you_mean, quoted
from .run import ROLES, SCORE_ROLES, Scale

_NUMBER = r"[+-]?(?:[0-9]{1,15}\.?[0-9]*|\.[0-9]+)"
_SCALE = re.compile(rf"({_NUMBER})\s*(?:-|\u2013|to|\.\.)\s*({_NUMBER})")
_BAR = re.compile(rf"(?:([^<>≥≤]+?)\s*(>=|<=|>|<|≥|≤)|(>=|>|≥))?\s*({_NUMBER})\s*(%?)")
_OPERATORS = {"≥": ">=", "≤": "<="}
_BAR_FORMS = '0.85, 85%, "macro_f1 >= 0.8" or {"metric": "macro_f1", "threshold": 0.8}'
MAX_SHIP_BARS = MAX_GRADERS = 20
STRICTNESS = {"lenient": 0.3, "balanced": 0.5, "strict": 0.8}


@dataclass(frozen=True)
class ShipBar:
    """No `metric` means the primary one; no `operator` means "at least this good"."""

    metric: str | None
    threshold: float
    operator: str | None = None
    percent: bool = False


def one_of(*choices: str) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        if isinstance(value, str) and value.strip().lower() in choices:
            return value.strip().lower()
        raise ValueError(f"one of {', '.join(choices)}")

    return read


def whole_number(low: int, high: int) -> Callable[[Any], int]:
    def read(value: Any) -> int:
        found = _as_number(value)
        if found is None or not found.is_integer() or not low <= found <= high:
            raise ValueError(f"a whole number from {low} to {high}")
        return int(found)

    return read


def sentence(length: int) -> Callable[[Any], str | None]:
    def read(value: Any) -> str | None:
        if not isinstance(value, str) or len(value) > length:
            raise ValueError(f"text of at most {length} characters")
        return jsontext.whole_characters(value).strip() or None

    return read


def arm_name(value: Any) -> str:
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise ValueError("an arm's name, or a part of it")
    return jsontext.whole_characters(str(value)).strip()


def number(value: Any) -> float:
    found = _as_number(value)
    if found is None:
        raise ValueError("a number")
    return found


def points(value: Any) -> float:
    found = _as_number(value)
    if found is None or not 0 <= found < 100:
        raise ValueError("percentage points from 0 to under 100, such as 2")
    return found


def micro_dollars(value: Any) -> int:
    found = _as_number(value)
    if found is None or not 0 <= found <= 10**9:
        raise ValueError("dollars, such as 0.50")
    return int(Decimal(repr(found)) * 10**6)


def flag(value: Any) -> bool:
    words = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}
    if not isinstance(value, str | int) or str(value).lower() not in words:
        raise ValueError("true or false")
    return words[str(value).lower()]


def words(value: Any) -> tuple[str, ...]:
    items = value.split(",") if isinstance(value, str) else _as_list(value)
    if not all(isinstance(item, str | int | float) for item in items):
        raise ValueError("a list of words, or words separated by commas")
    found = tuple(filter(None, (jsontext.whole_characters(str(item)).strip() for item in items)))
    if items and not found:
        raise ValueError("at least one word")
    return found


def scale(value: Any) -> Scale:
    match = _SCALE.fullmatch(value.strip()[:80]) if isinstance(value, str) else None
    if not match or float(match[1]) >= float(match[2]):
        raise ValueError('written low-high, such as "1-5"')
    return Scale(float(match[1]), float(match[2]))


def columns(value: Any) -> dict[str, tuple[str, ...]]:
    """Role to column names. An empty name, or null, leaves the role without a column."""
    if not isinstance(value, Mapping):
        raise ValueError('an object of role to column name, such as {"expected": "gold"}')
    found = {}
    for role, given in value.items():
        if role not in ROLES:
            hint = did_you_mean(str(role), ROLES)
            raise ValueError(f"keyed by role ({', '.join(ROLES)}); {quoted(role)} is none.{hint}")
        wanted = [] if given in (None, "") else _as_list(given)
        if not all(isinstance(name, str) for name in wanted) or (len(wanted) > 1 and role not in SCORE_ROLES):
            raise ValueError(f"given one column name for {role}")
        found[role] = tuple(dict.fromkeys(map(jsontext.whole_characters, wanted)))
    return found


def ship_bars(value: Any) -> tuple[ShipBar, ...]:
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        try:
            value = jsontext.parse(value)
        except ValueError:
            raise ValueError(_BAR_FORMS) from None
    bars = _as_list(value)
    if len(bars) > MAX_SHIP_BARS:
        raise ValueError(f"at most {MAX_SHIP_BARS} bars")
    return tuple(map(_ship_bar, bars))


def strictness(value: Any) -> float:
    found = STRICTNESS.get(value.strip().lower()) if isinstance(value, str) else None
    found = _as_number(value) if found is None else found
    if found is None or not 0 <= found <= 1:
        raise ValueError(f"a number from 0 to 1, or one of {', '.join(STRICTNESS)}")
    return found


def graders(value: Any) -> tuple[Mapping[str, Any], ...]:
    """Each as an object. What the objects say is checked where the graders are built."""
    found: list[Any] = []
    for item in _as_list(value):
        if isinstance(item, str) and item.lstrip().startswith(("{", "[")):
            try:
                found += _as_list(jsontext.parse(item))
            except ValueError as error:
                raise ValueError(f"JSON where it starts with a bracket: {error}.") from None
        else:
            found += item.split(",") if isinstance(item, str) else [item]
    if len(found) > MAX_GRADERS or not all(isinstance(item, str | Mapping) for item in found):
        raise ValueError(f'at most {MAX_GRADERS} graders, each a type such as exact, or {{"type": …}}')
    try:
        specs: list[Any] = jsontext.plain([{"type": i.strip()} if isinstance(i, str) else i for i in found])
    except TypeError:
        raise ValueError("plain JSON, with no broken character.") from None
    return tuple(specs)


def _ship_bar(value: Any) -> ShipBar:
    # "why" is there when the bar comes from a judge design.
    if isinstance(value, Mapping) and "threshold" in value and set(value) <= {"metric", "threshold", "why"}:
        metric, threshold = value.get("metric"), value["threshold"]
        if isinstance(metric, str | None) and not isinstance(threshold, Mapping):
            bar = _ship_bar(threshold)
            if bar.metric is None:
                return ShipBar(metric, bar.threshold, bar.operator, bar.percent)
    elif isinstance(value, str) and len(value) < 200 and (match := _BAR.fullmatch(value.strip())):
        metric, operator, bare_operator, digits, percent = match.groups()
        operator = operator or bare_operator
        threshold = float(Decimal(digits) / (100 if percent else 1))
        return ShipBar(metric, threshold, _OPERATORS.get(operator, operator), bool(percent))
    elif (threshold := _as_number(value)) is not None:
        return ShipBar(None, threshold)
    raise ValueError(_BAR_FORMS)


def _as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _as_number(value: Any) -> float | None:
    if isinstance(value, str):
        return float(value) if re.fullmatch(_NUMBER, value.strip()) else None
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        return None
    return float(value) if -1e15 < value < 1e15 and math.isfinite(value) else None  # type: ignore[operator]
