"""A Markdown table, alone or inside a document."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ..core.errors import EvaldeskError
from ..core.settings import Limits
from .delimited import text_lines
from .grid import IsName, Line, table_from_lines
from .table import Table

_RULE_CELL = re.compile(r":?-+:?")
_BAR = re.compile(r"(?<!\\)\|")
_BREAK = re.compile(r"<br\s?/?>", re.IGNORECASE)
_SEARCH = 200


def is_markdown(text: str) -> bool:
    """Whether a header and its rule stand near the top, outside any quoted CSV cell."""
    if "|" not in (top := text[: 1 << 20]):
        return False
    quotes, previous = 0, ""
    for line in islice(text_lines(top.replace("\r\r\n", "\n")), _SEARCH):
        if quotes % 2 == 0 and _is_rule(line, previous):
            return True
        quotes += previous.count('"')
        previous = line
    return False


def read_markdown(text: str, is_name: IsName, limits: Limits) -> Table:
    limits.check_rows(text.count("\n|") - _SEARCH)
    limits.check_cells(text.count("|") + max(text.count("\n"), text.count("\r")))
    lines = list(text_lines(text.replace("\r\r\n", "\n")))
    rules = [at for at in range(1, len(lines)) if _is_rule(lines[at], lines[at - 1])]
    # A row of dashes inside a table is data: a rule's header has no table line above it.
    starts = [at for at in rules if at < 2 or "|" not in lines[at - 2]] or rules[:1]
    known = {at: sum(map(is_name, _cells(lines[at - 1]))) for at in starts}
    best = [at for at in starts if known[at] == max(known.values())]
    if len(best) > 1:
        raise EvaldeskError(
            "malformed_file",
            f"There are tables on lines {best[0]} and {best[1]}, and either could be the run. "
            "Send one table, or join them.",
            line=best[1],
        )
    table = table_from_lines("markdown", _rows(lines, best[0], starts), is_name, limits)
    if len(starts) == 1:
        return table
    note = f"The document has {len(starts)} tables; the one on line {best[0]} was read."
    return replace(table, notes=(*table.notes, note))


def _rows(lines: list[str], rule: int, starts: list[int]) -> Iterator[Line]:
    header = [cell.strip("*`") for cell in _cells(lines[rule - 1])]
    yield rule, header
    end = next((start - 1 for start in starts if start > rule), len(lines))
    text_at = None
    for at in range(rule + 1, end):
        line = lines[at].strip()
        if "|" not in line:
            text_at = text_at or (at + 1 if line else None)
        elif text_at is None:
            yield at + 1, _cells(line)
        elif line.startswith("|") or len(_cells(line)) == len(header):
            raise EvaldeskError(
                "malformed_file",
                f"Line {text_at} breaks the table, which goes on at line {at + 1}. "
                "Keep each row on one line, and write a line break in a cell as <br>.",
                line=text_at,
            )


def _is_rule(line: str, header: str) -> bool:
    if "|" not in line or "-" not in line or "|" not in header:
        return False
    return all(_RULE_CELL.fullmatch(cell) for cell in _cells(line))


def _cells(line: str) -> list[str]:
    line = line.strip().removeprefix("|")
    if line.endswith("|") and not line.endswith("\\|"):
        line = line[:-1]
    return [_BREAK.sub("\n", cell.replace("\\|", "|")).strip() for cell in _BAR.split(line)]
