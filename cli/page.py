"""Titles, lines and tables on the terminal."""

import io
import sys
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from ..core.phrases import cut
from ..reports.wording import filled_columns
from .printing import printable

COLOURS = {"ship": "green", "hold": "red", "fix_eval": "yellow", "undecided": "blue"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which means hold.


class Page:
    """Rich with its markup off, because most of what is printed came from a file."""

    def __init__(self) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        self.console = _Console(
            markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 110
        )

    def title(self, text: str, colour: str = "") -> None:
        self.console.print(printable(text), style=f"bold {colour}")

    def section(self, text: str) -> None:
        self.console.print()
        self.title(text)

    def lines(self, lines: Iterable[str], indent: int = 2, style: str = "") -> None:
        for line in lines:
            self.console.print(Padding(printable(line), (0, 0, 0, indent), expand=False), style=style)

    def table(
        self, header: Sequence[str], rows: Sequence[Sequence[str]], total: int = 0, cell_length: int = 80
    ) -> None:
        header, *rows = filled_columns(header, rows)
        table = Table(box=None, padding=(0, 0, 0, 2), header_style="dim")
        for name in header:
            table.add_column(name, overflow="fold")
        for row in rows:
            table.add_row(*(printable(cut(cell, cell_length)) for cell in row))
        self.console.print(table)
        if total > len(rows):
            self.lines([f"and {total - len(rows)} more"], style="dim")

    def notes(self, notes: Sequence[str]) -> None:
        if notes:
            self.section("How the file was read")
            self.lines(notes, style="dim")
