"""A file's rows as named columns, before any column has a meaning."""

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import orjson

from ..core.errors import EvaldeskError
from ..core.jsontext import whole_characters
from ..core.run import Cells

_INDEX = re.compile(r"-?[0-9]{1,9}")


@dataclass(frozen=True)
class ScoreHint:
    """What a tool says of a score column. `unit`: it runs from 0 to 1. `verdicts` names its pass column."""

    unit: bool = True
    pass_mark: float | None = None
    lower_is_better: bool = False
    verdicts: str | None = None


@dataclass(frozen=True)
class Preset:
    """What a tool's format fixes. `verdict` names the column of its own pass or fail for each row.

    `closed`: the other columns are the user's data, in which no output or score is to be looked for.
    """

    roles: Mapping[str, tuple[str, ...]]
    scores: Mapping[str, ScoreHint]
    verdict: str | None
    closed: bool


@dataclass(frozen=True)
class Table:
    """`objects` are the columns of nested objects, whose fields are columns too, under dotted names.

    `records` are the rows as JSON had them, from which any other path can be read.
    """

    format: str
    size: int
    columns: Mapping[str, Sequence[Any]]
    notes: tuple[str, ...] = ()
    objects: frozenset[str] = frozenset()
    preset: Preset | None = None
    records: Sequence[Any] = ()
    _texts: dict[str, Cells] = field(default_factory=dict, init=False, repr=False, compare=False)

    def cells(self, name: str) -> Cells:
        """A column as trimmed text, so that every format reads alike. Only blank and null are None."""
        if name not in self._texts:
            self._texts[name] = self._as_texts(self.columns[name])
        return self._texts[name]

    def _as_texts(self, cells: Sequence[Any]) -> Cells:
        # Only JSON can hold a lone surrogate, or anything but text.
        with suppress(TypeError):
            if not self.records or all(map(str.isascii, cells)):
                texts = list(map(str.strip, cells))
                return texts if all(texts) else [text or None for text in texts]
        return list(map(as_text, cells))

    def sample(self, name: str, size: int = 200) -> list[str]:
        """Filled cells from all over a column, to tell what it holds."""
        filled = list(filter(None, self.cells(name)))
        return filled[:: max(1, len(filled) // size)]

    def select(self, rows: Sequence[int]) -> "Table":
        columns = {name: [cells[row] for row in rows] for name, cells in self.columns.items()}
        records = [self.records[row] for row in rows] if self.records else ()
        return replace(self, size=len(rows), columns=columns, records=records)

    def with_paths(self, paths: Iterable[str]) -> "Table":
        """With a column for each dotted path that some record has, such as choices.0.text."""
        found = {
            path: [value_at(row, path) for row in self.records] for path in paths if path not in self.columns
        }
        found = {path: cells for path, cells in found.items() if any(cell is not None for cell in cells)}
        return replace(self, columns={**self.columns, **found}) if found else self


def pooled(tables: Sequence[Table]) -> Table:
    columns = {
        name: [cell for table in tables for cell in table.columns.get(name, [None] * table.size)]
        for name in dict.fromkeys(name for table in tables for name in table.columns)
    }
    records = [record for table in tables for record in table.records]
    return replace(
        tables[0], size=sum(table.size for table in tables), columns=columns, records=records, notes=()
    )


def value_at(value: Any, path: str) -> Any:
    """None where the path leads nowhere. A number steps into a list, and a key may hold dots itself."""
    steps = path.replace("[", ".").replace("]", "").split(".")
    while steps and value is not None:
        length = 1
        if isinstance(value, Mapping):
            length = next((n for n in range(1, min(len(steps), 8) + 1) if ".".join(steps[:n]) in value), 1)
            value = value.get(".".join(steps[:length]))
        elif isinstance(value, list) and _INDEX.fullmatch(steps[0]):
            value = value[int(steps[0])] if -len(value) <= int(steps[0]) < len(value) else None
        else:
            return None
        steps = steps[length:]
    return value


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
        pass
    try:
        return whole_characters(json.dumps(cell, ensure_ascii=False, separators=(",", ":"), default=_plain))
    except (TypeError, ValueError, RecursionError):
        detail = "A cell holds itself, is nested too deeply or has keys that are not text. Give it as text."
        raise EvaldeskError("malformed_file", detail) from None


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    return sorted(map(str, value)) if isinstance(value, set | frozenset) else as_text(value)
