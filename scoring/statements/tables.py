"""A Markdown table as lines of prose, so that each figure stands beside its row's and its column's names."""

import re

from .figures import read_figures

_TABLE = re.compile(r"^(?=.*\|)(.*+)\n(?=.*\|)(?=.*-)[ \t|:-]++\r?\n((?:(?=.*\|).*+\n?)+)", re.MULTILINE)
# Such a heading says nothing of its cells.
_ANY_FIGURE = frozenset({"", "value", "result"})
# Names are repeated for each cell, so a longer one is read once, on its own.
_LONGEST_NAME = 40


def spelled_out(text: str) -> str:
    return _TABLE.sub(_lines, text) if "|" in text else text


def _lines(table: re.Match[str]) -> str:
    heads, rows = _cells(table[1]), [_cells(line) for line in table[2].splitlines()]
    if any(len(row) != len(heads) for row in rows) or not all(map(_is_a_name, heads)):
        return table[0]
    heads, lines = ["" if head.lower() in _ANY_FIGURE else head for head in heads], []
    for row in rows:
        is_named = len(row) > 1 and _is_a_name(row[0])
        name = row[0] if is_named else ""
        cells = list(zip(heads, row, strict=True))[is_named:]
        lines += [f"{name} {head}: {cell}".strip() for head, cell in cells if cell] or [name]
    return "\n".join(lines) + "\n"


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.strip().removeprefix("|").removesuffix("|").split("|")]


def _is_a_name(cell: str) -> bool:
    """As "95% interval" is, and "95%" is not."""
    return len(cell) <= _LONGEST_NAME and all(f.end - f.start <= len(cell) / 2 for f in read_figures(cell))
