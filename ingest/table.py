"""A file's rows as named columns, before any column has a meaning."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import orjson

from ..core.jsontext import whole_characters
from ..core.run import Cells


@dataclass(frozen=True)
class Table:
    """`objects` are the columns of nested objects, whose fields are columns too, under dotted names."""

    format: str
    size: int
    columns: Mapping[str, Sequence[Any]]
    notes: tuple[str, ...] = ()
    objects: frozenset[str] = frozenset()
    _texts: dict[str, Cells] = field(default_factory=dict, init=False, repr=False, compare=False)

    def cells(self, name: str) -> Cells:
        """A column as trimmed text, so that every format reads alike. Only blank and null are None."""
        if name not in self._texts:
            self._texts[name] = [
                (cell.strip() or None) if type(cell) is str and cell.isascii() else as_text(cell)
                for cell in self.columns[name]
            ]
        return self._texts[name]

    def sample(self, name: str, size: int = 200) -> list[str]:
        """Filled cells from all over a column, to tell what it holds."""
        filled = [cell for cell in self.cells(name) if cell is not None]
        return filled[:: max(1, len(filled) // size)]


def as_text(cell: Any) -> str | None:
    if cell is None:
        return None
    if isinstance(cell, str):
        return whole_characters(cell).strip() or None
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, float):
        return None if math.isnan(cell) else repr(float(cell))
    if isinstance(cell, Mapping | list | tuple | set | frozenset):
        return _json_text(cell)
    if hasattr(cell, "tolist"):  # NumPy's arrays and scalars, from a data frame.
        return as_text(cell.tolist())
    return None if type(cell).__name__ in ("NAType", "NaTType") else as_text(str(cell))


def _json_text(cell: Any) -> str:
    try:
        return orjson.dumps(cell, option=orjson.OPT_SORT_KEYS).decode()
    except TypeError:
        return whole_characters(json.dumps(cell, ensure_ascii=False, separators=(",", ":"), default=_plain))


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    return sorted(map(str, value)) if isinstance(value, set | frozenset) else as_text(value)
