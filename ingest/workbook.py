"""Excel and OpenDocument workbooks."""

import subprocess
import sys
import threading
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

import orjson

from ..core.errors import EvaldeskError
from ..core.phrases import names, quoted
from ..core.settings import Limits
from .grid import HEADER_SEARCH, IsName, table_from_lines
from .table import Table

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SCRIPT = Path(__file__).with_name("workbook_process.py")
_UNREADABLE, _SECONDS = 3, 120
_at_once = threading.Semaphore(2)  # A small file can take all the memory that its process is allowed.


def is_workbook(members: Collection[str]) -> bool:
    return any(name.startswith("xl/workbook.") or name == "content.xml" for name in members)


def read_workbook(data: bytes, is_name: IsName, limits: Limits) -> dict[str, Table]:
    """The sheet with the most known column names. Sheets that have as many are arms, under their names."""
    sheets = {name: sheet for name, sheet in _sheets(data, limits).items() if sheet["height"]}
    if not sheets:
        raise EvaldeskError(
            "empty_run", "The workbook has no filled cell. Send a header and at least one row."
        )
    for sheet in sheets.values():
        limits.check_rows(sheet["height"] - HEADER_SEARCH)
        limits.check_cells(sheet["height"] * sheet["width"])
    known = {
        name: max(sum(map(is_name, row[:200])) for row in sheet["rows"][:HEADER_SEARCH])
        for name, sheet in sheets.items()
    }
    # A sheet that lacks just one of another's known columns is still a part of the run, or an arm.
    most = max(known.values())
    best = [name for name in sheets if known[name] == most or known[name] == most - 1 >= 3]
    best = best if known[best[0]] else best[:1]
    skipped = [name for name in sheets if name not in best]
    tables = {}
    for name in best:
        lines = enumerate(sheets[name]["rows"], sheets[name]["first"])
        table = table_from_lines("xlsx", lines, is_name, limits)
        note = f"The sheet {quoted(name)} was read, and not {names(skipped)}."
        tables[name] = replace(table, notes=(note, *table.notes)) if skipped else table
    return tables


def _sheets(data: bytes, limits: Limits) -> dict[str, Any]:
    memory = max(6 * limits.bytes, 256 << 20)
    caps = map(str, (memory, limits.rows + HEADER_SEARCH, limits.cells))
    try:
        with _at_once:
            done = subprocess.run(
                [sys.executable, "-P", _SCRIPT, *caps], input=data, capture_output=True, timeout=_SECONDS
            )
    except subprocess.TimeoutExpired:
        done = None
    if done is not None and (done.returncode == _UNREADABLE or b"panicked" in done.stderr):
        detail = (
            "The file is no workbook that can be read: it is damaged, encrypted or another kind of document."
        )
        raise EvaldeskError("malformed_file", f"{detail} Save it as .xlsx or CSV.")
    if done is None or done.returncode:
        raise EvaldeskError(
            "limit_exceeded",
            f"The workbook needs more than {memory:,} bytes of memory, as happens when a stray cell lies far "
            "from the table. Save the sheet as CSV, or raise EVALDESK_MAX_BYTES.",
            limit="EVALDESK_MAX_BYTES",
            maximum=limits.bytes,
        )
    limits.check("bytes", len(done.stdout) // 2, "bytes after inflating", "Leave out what is not scored")
    sheets: dict[str, Any] = orjson.loads(done.stdout)
    return sheets
