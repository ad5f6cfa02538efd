"""A script: a workbook on standard input, and its visible sheets as JSON on standard output.

calamine lays a sheet out whole, and aborts its process when memory runs out. Two cells in far corners
are enough for that, so it runs here, under a cap, and not in the server.
"""

import datetime
import io
import sys
from contextlib import suppress
from typing import Any

import orjson
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

UNREADABLE = 3


def _text(cell: Any) -> str:
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, float):
        # Excel keeps 15 digits: what it shows as 0.7 must not fail a pass mark as 0.6999999999999999.
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e18 else f"{cell:.15g}"
    return cell.isoformat() if isinstance(cell, datetime.date | datetime.time) else str(cell)


def _sheets(data: bytes, most_rows: int, most_cells: int) -> dict[str, Any]:
    """A sheet that is too large is given by its size alone."""
    workbook, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name)
            fits = sheet.height <= most_rows and sheet.height * sheet.width <= most_cells
            sheets[about.name] = {
                "first": sheet.start[0] + 1 if sheet.start else 1,
                "height": sheet.height,
                "width": sheet.width,
                "rows": [list(map(_text, row)) for row in sheet.to_python()] if fits else [],
            }
    return sheets


def main() -> None:
    memory, most_rows, most_cells = map(int, sys.argv[1:])
    with suppress(ImportError, ValueError, OSError):  # Windows has no such cap, and a lower one may be set.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    try:
        sys.stdout.buffer.write(orjson.dumps(_sheets(sys.stdin.buffer.read(), most_rows, most_cells)))
    except Exception as error:
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            raise
        sys.exit(UNREADABLE)


if __name__ == "__main__":
    main()
