"""Find the rows in a JSON document that no known tool wrote."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from ..core.phrases import names, quoted
from ..core.settings import Limits
from .grid import IsName
from .records import table_from_rows
from .table import Table

Rows = Sequence[Any]

_MOST_KEYS, _MOST_PLACES, _SEARCH_DEPTH = 100, 200, 8


def find_rows(format_name: str, document: Any, is_name: IsName, limits: Limits) -> dict[str, Table]:
    """The list whose rows have the most known names. Lists that have as many are arms, under their paths."""

    if not isinstance(document, Mapping) and _known(document := _under_header(document), is_name) >= 2:
        return {"": table_from_rows(format_name, document, limits)}
    whole = [document] if isinstance(document, Mapping) else document
    places = dict(islice(_places(document, "", is_name, limits, 0), _MOST_PLACES))
    fits = {path: _known(rows, is_name) for path, rows in places.items()}
    most, own = max(fits.values(), default=0), _known(whole, is_name)
    # A lone row can hold a list of objects too, such as its messages; and so can each line of JSONL.
    if not places or (most < 2 and most < own) or (format_name == "jsonl" and own):
        return {"": table_from_rows(format_name, whole, limits)}
    best = [path for path in places if fits[path] == most][: None if most else 1]
    others = [path for path in places if path not in best and fits[path]]
    tables = {}
    for path in best:
        table = table_from_rows(format_name, places[path], limits)
        note = f"The rows are those under {quoted(path)}{f', and not {names(others)}' if others else ''}."
        tables[path] = replace(table, notes=(note,)) if "." in path or others else table
    return tables


def _known(rows: Rows, is_name: IsName) -> int:
    return sum(map(is_name, islice(dict.fromkeys(chain.from_iterable(map(_fields, rows[:20]))), 500)))


def _fields(row: Any, prefix: str = "", depth: int = 0) -> Iterator[str]:
    if isinstance(row, Mapping) and depth < 3:
        for key, value in islice(row.items(), _MOST_KEYS):
            if isinstance(value, Mapping):
                yield from _fields(value, f"{prefix}{key}.", depth + 1)
            elif not _are_objects(value):
                yield f"{prefix}{key}"


def _places(value: Any, path: str, is_name: IsName, limits: Limits, depth: int) -> Iterator[tuple[str, Rows]]:
    children: list[tuple[Any, Any]] = []
    least = 0
    if _are_objects(value):
        if path:
            yield path, value
        # A short list can be a list of runs, each with its name and its own rows.
        if len(value) <= 20 and _known(value, is_name) < 2:
            least = 2
            children = [(_label(value, place), item) for place, item in enumerate(value)]
    elif isinstance(value, Mapping):
        if rows := _from_columns(value, is_name, limits) or _from_keyed(value, is_name):
            yield path, rows
        else:
            children = list(islice(value.items(), _MOST_KEYS))
    if depth < _SEARCH_DEPTH:
        for key, child in children:
            found = _places(child, f"{path}.{key}" if path else str(key), is_name, limits, depth + 1)
            yield from (place for place in found if not least or _known(place[1], is_name) >= least)


def _are_objects(value: Any) -> bool:
    return isinstance(value, list | tuple) and bool(value) and isinstance(value[0], Mapping)


def _label(items: Rows, place: int) -> Any:
    for key in ("name", "arm", "variant", "label", "model"):
        labels = [item.get(key) if isinstance(item, Mapping) else None for item in items]
        if all(isinstance(label, str) for label in labels) and len(set(labels)) == len(labels):
            return labels[place]
    return place


def _under_header(rows: Rows) -> Rows:
    """Rows as lists, the first of which is the header."""
    header = rows[0] if rows else None
    if not isinstance(header, list) or not all(isinstance(name, str) for name in header):
        return rows
    if len(set(header)) < len(header) or any(not isinstance(r, list) or len(r) != len(header) for r in rows):
        return rows
    return [dict(zip(header, row, strict=True)) for row in rows[1:]]


def _from_columns(value: Mapping[Any, Any], is_name: IsName, limits: Limits) -> Rows | None:
    """A data frame as pandas and Hugging Face write one: by column, or as columns beside data."""
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        rows = _under_header([value["columns"], *value["data"]])
        return rows if _are_objects(rows) else None
    columns = list(value.values())
    if not columns or not any(is_name(str(key)) for key in islice(value, _MOST_KEYS)):
        return None
    if all(isinstance(column, Mapping) and column.keys() == columns[0].keys() for column in columns):
        if not all(str(index).isdigit() for index in columns[0]):
            return None
        columns = [[column[index] for index in columns[0]] for column in columns]
    if not all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns):
        return None
    if all(map(_are_objects, columns)):
        return None
    limits.check_rows(len(columns[0]))
    return [dict(zip(value, cells, strict=True)) for cells in zip(*columns, strict=True)]


def _from_keyed(value: Mapping[Any, Any], is_name: IsName) -> Rows | None:
    """Rows under their ids: objects that share a known field, under keys that are no column's name."""
    rows = list(value.values())
    if len(rows) < 2 or not all(isinstance(row, Mapping) for row in rows):
        return None
    shared = set(_fields(rows[0])) & set(_fields(rows[-1]))
    named = sum(is_name(str(key)) for key in islice(value, 2))
    if (
        not any(map(is_name, shared))
        or (named and len(rows) < 10)
        or any(map(_are_objects, rows[0].values()))
    ):
        return None
    return [{"id": key, **row} for key, row in value.items()]
