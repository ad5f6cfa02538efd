"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, repeat
from operator import itemgetter
from typing import TYPE_CHECKING, Literal

from ..core.errors import EvaldeskError
from ..core.settings import Limits
from .grid import HEADER_SEARCH, IsName, Line, filled, find_header, table_from_even_rows, table_from_lines
from .own_sheets import as_it_was
from .table import Table

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = (",", "\t", ";", "|")
_LINE_END = re.compile(r"\r\n?|\n")
_PIECE = 1 << 18

# The upload limit bounds a cell. The module's own default would refuse one of 131,073 characters.
csv.field_size_limit(2**31 - 1)


def read_delimited(text: str, is_name: IsName, limits: Limits) -> Table:
    top = text[:_PIECE]
    present = [mark for mark in SEPARATORS if mark in top] or SEPARATORS[:1]
    separator = max(present, key=lambda mark: _fit(top, mark, is_name)) if present[1:] else present[0]
    if len(text) > limits.cells:
        limits.check_cells(text.count(separator) + max(text.count("\n"), text.count("\r")))
    quoting = separator != "\t" or not _quotes_are_text(text)
    name = "tsv" if separator == "\t" else "csv"
    with suppress(csv.Error):  # Read again below, by line, to say where.
        rows = _reader(text, separator, quoting) if quoting and '"' in text else _split(text, separator)
        if table := table_from_even_rows(name, rows, limits):
            return as_it_was(table)
    return as_it_was(table_from_lines(name, _lines(text, separator, quoting), is_name, limits))


def text_lines(text: str) -> Iterator[str]:
    """Lines with their ends. Unlike `splitlines`, this does not cut a row at U+2028."""
    return chain.from_iterable(map(_piece_lines, _pieces(text)))


def _piece_lines(piece: str) -> Iterable[str]:
    lines = piece.splitlines(keepends=True)  # The quickest, and right if it cut at line ends alone.
    ends = set(map(itemgetter(-1), lines[:-1]))
    return lines if ends <= {"\n", "\r"} else io.StringIO(piece, newline="")


def _pieces(text: str) -> Iterator[str]:
    """Whole lines, a few at a time, so that no second copy of the file is held."""
    start = 0
    while start < len(text):
        found = _LINE_END.search(text, start + _PIECE // 8)
        end = found.end() if found else len(text)
        yield text[start:end]
        start = end


def _split(text: str, separator: str) -> Iterator[list[str]]:
    """Without quotes, splitting is all that there is to do."""
    lines = chain.from_iterable(piece.replace("\r", "\n").split("\n") for piece in _pieces(text))
    return map(str.split, filter(None, lines), repeat(separator))


def _reader(text: str, separator: str, quoting: bool, strict: bool = True) -> "Reader":
    style: Literal[0, 3] = csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE
    return csv.reader(
        text_lines(text), delimiter=separator, quoting=style, skipinitialspace=True, strict=strict
    )


def _lines(text: str, separator: str, quoting: bool = True, strict: bool = True) -> Iterator[Line]:
    reader = _reader(text, separator, quoting, strict)
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        problem = (
            "opens a quote that is never closed"
            if "end of data" in str(error)
            else (
                "has a quoted cell that is not closed properly (text follows a quote on line "
                f"{reader.line_num})"
            )
        )
        fix = 'Close the quote, and write a quote inside a cell as "".'
        raise EvaldeskError(
            "malformed_file", f"The row on line {start} {problem}. {fix}", line=start
        ) from None


def _fit(text: str, separator: str, is_name: IsName) -> tuple[int, bool, int, int]:
    """How well a separator suits the top of the file: known names first, then even rows."""
    lines = _lines(text, separator, strict=False)
    head = list(islice((line for line in lines if filled(line[1])), HEADER_SEARCH))
    if not head:
        return 0, False, 0, 0
    start = find_header(head, is_name)
    header = head[start][1]
    even = sum(len(cells) == len(header) for _, cells in head[start:])
    # A header that this separator leaves in one piece may still contain a known word.
    unsplit = len(header) == 1 and any(other in header[0] for other in SEPARATORS)
    return 0 if unsplit else sum(map(is_name, header[:200])), len(header) > 1, even, len(header)


def _quotes_are_text(text: str) -> bool:
    """Many TSV writers never quote, so a cell that starts with a quote must not swallow the next rows."""
    if '"' not in text:
        return False
    widths = [line.count("\t") for line in text_lines(text) if "\t" in line]
    if len(set(widths)) > 1:
        return False
    with suppress(EvaldeskError):
        return [len(cells) - 1 for _, cells in _lines(text, "\t") if len(cells) > 1] != widths
    return True
