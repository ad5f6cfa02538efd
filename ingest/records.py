"""JSON and JSONL, and rows given as objects."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from ..core import jsontext
from ..core.errors import EvaldeskError
from ..core.settings import Limits
from .delimited import text_lines
from .outline import check_outline
from .table import Table, value_at

# A bracket alone is not enough: a CSV may start with a title such as "[draft] results".
_JSON_START = re.compile(r'\s*(?:\{|\[\s*(?:[\[\]{"]|$|[-\d.]+\s*[,\]]))')
_ONE_LINE = re.compile(r"[^\r\n]+[\r\n]\s*")
_MOST_FIELDS = 100
_NO_FIELDS: Mapping[Any, Any] = {}


def is_json(text: str) -> bool:
    return bool(_JSON_START.match(text))


def parse_json(text: str, limits: Limits) -> tuple[str, Any]:
    """The format's name and the document. JSONL gives the list of its lines."""
    check_outline(text, limits)
    try:
        return "json", jsontext.parse(text)
    except json.JSONDecodeError as error:
        # JSONL is a first value that fills one line, with more on the lines after it.
        first = text[: error.pos].lstrip()
        if error.msg != "Extra data" or not _ONE_LINE.fullmatch(first):
            raise _broken(error.lineno, error) from None
    rows = []
    for number, line in enumerate(text_lines(text), 1):
        if line := line.strip().lstrip("\ufeff"):
            try:
                rows.append(jsontext.parse(line))
            except json.JSONDecodeError as error:
                raise _broken(number, error) from None
    return "jsonl", rows


def table_from_rows(format_name: str, rows: Sequence[Any], limits: Limits) -> Table:
    limits.check_rows(len(rows))
    for number, row in enumerate(rows, 1):
        if type(row) is not dict and not isinstance(row, Mapping):
            raise EvaldeskError(
                "malformed_file",
                f"Row {number} is not an object. Write each row as "
                '{"input": …, "expected": …, "output": …}.',
            )
    rows = [row for row in rows if row]
    columns: dict[str, Sequence[Any]] = {}
    objects: set[str] = set()

    def add(level: Sequence[Mapping[Any, Any]], prefix: str, depth: int) -> None:
        limits.check_depth(depth)
        keys = dict.fromkeys(chain.from_iterable(level))
        # Below the top, many distinct keys are a map keyed by data, such as id to relevance.
        if prefix and len(keys) > _MOST_FIELDS:
            return
        limits.check_columns(len(columns) + len(keys))
        limits.check_cells((len(columns) + len(keys)) * len(rows))
        for key in keys:
            name = prefix + jsontext.whole_characters(str(key)).strip()
            while name in columns:
                name += " #2"
            cells = [row.get(key) for row in level]
            if _assistants_text(next(filter(_is_filled, cells), None)) is not None:
                cells = [cell if (text := _assistants_text(cell)) is None else text for cell in cells]
            columns[name] = cells
            kinds = Counter(map(type, cells))
            if 2 * kinds[dict] > len(cells) - kinds[type(None)]:
                objects.add(name)
                add([cell if type(cell) is dict else _NO_FIELDS for cell in cells], f"{name}.", depth + 1)

    add(rows, "", 1)
    return Table(format_name, len(rows), columns, objects=frozenset(objects), records=rows)


def _is_filled(cell: Any) -> bool:
    return cell is not None


def _assistants_text(cell: Any) -> str | None:
    """The answer in a chat API's response, or in a list of only the assistant's messages."""
    if not isinstance(cell, dict | list):
        return None
    message = value_at(cell, "choices.0.message") or (
        cell[0] if isinstance(cell, list) and len(cell) == 1 else cell
    )
    if (
        not isinstance(message, dict)
        or message.get("role", "assistant" if message is not cell and "choices" in cell else "")
        != "assistant"
    ):
        return None
    content = message.get("content")
    parts = [value_at(part, "text") for part in content] if isinstance(content, list) else [content]
    texts = [part for part in parts if isinstance(part, str)]
    return "".join(texts) if texts else None


def _broken(line: int, error: json.JSONDecodeError) -> EvaldeskError:
    return EvaldeskError(
        "malformed_file",
        f"The JSON is broken at line {line}, column {error.colno}: {error.msg.removesuffix(' at')}. "
        "Mend it there, or export the file again if it was cut short.",
        line=line,
    )
