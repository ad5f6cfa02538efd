"""Lines of cells, from a spreadsheet or a Markdown table, as a `Table`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from ..core.errors import EvaldeskError
from ..core.phrases import counted, listed, quoted
from ..core.settings import Limits
from ..core.values import is_score, read_number
from .table import Table

Line = tuple[int, list[str]]  # The line number at which a row starts, and its cells.
IsName = Callable[[str], bool]

HEADER_SEARCH = 30
_BATCH = 200  # Few enough lists at once that the garbage collector is not set off.
_LABEL_LENGTH, _MOST_LABELS = 24, 10_000
_TOTALS = re.compile(
    r"(?:(?:grand|sub)[ _-]?)?(?:totals?|sum|average|avg|mean|overall|summe|gesamt|median|(?:pass"
    r"|success)[ _]rate)"
    r"(?:[ _](?:true|false|correct|passed|score|rows|count|accuracy))?:?",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"[\d\s.,%/+-]*|=[A-Za-z]+\(.*\)")


def filled(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def find_header(lines: Sequence[Line], is_name: IsName) -> int:
    """The header is the first line of several cells, unless a fuller one with more known names follows."""
    widths = [filled(cells) for _, cells in lines]
    if widths[0] == max(widths) > 1:
        return 0
    known = [sum(map(is_name, cells[:200])) for _, cells in lines]
    best = max(range(len(lines)), key=lambda line: (known[line], known[line] > 0 and widths[line] > 1))
    if known[best] and all(width < widths[best] or width == 1 for width in widths[:best]):
        return best
    return next((line for line, width in enumerate(widths) if width > 1), 0)


def table_from_even_rows(format_name: str, rows: Iterator[list[str]], limits: Limits) -> Table | None:
    """The quick way, for the usual file: a full header, and rows of its width. None for any other."""
    header = next(rows, [])
    width = len(header)
    if not 1 < filled(header) == width <= limits.columns:
        return None
    columns: list[list[str]] = [[] for _ in header]
    labels: list[dict[str, str]] = [{} for _ in header]
    while batch := list(islice(filter(None, rows), _BATCH)):
        if set(map(len, batch)) != {width} or header in batch:
            return None
        for column, seen, cells in zip(columns, labels, zip(*batch, strict=True), strict=True):
            # One object for each label keeps the later passes within the processor's cache.
            is_label = len(cells[0]) < _LABEL_LENGTH and not cells[0].isdigit() and len(seen) < _MOST_LABELS
            column += map(seen.setdefault, cells, cells) if is_label else cells
        limits.check_rows(len(columns[0]))
        limits.check_cells(len(columns[0]) * width)
    last = [list(row) for row in zip(*(column[-51:] for column in columns), strict=True)]
    has_blank_row = not any(all(map(str.strip, column)) for column in columns)
    first = list(zip(*(column[:20] for column in columns), strict=True))
    has_blank_row = has_blank_row or (
        bool(last) and not last[-1][0].strip()
    )  # It could be a sum with no word.
    if not last or has_blank_row or _starts_with_units(first) or (len(last) > 1 and _totals_word(last)):
        return None
    return Table(format_name, len(columns[0]), dict(zip(_names(header), columns, strict=True)))


def table_from_lines(format_name: str, lines: Iterable[Line], is_name: IsName, limits: Limits) -> Table:
    rest = (line for line in lines if any(line[1]) and (line[1][0].strip() or filled(line[1])))
    head = list(islice(rest, HEADER_SEARCH))
    if not head:
        raise EvaldeskError("empty_run", "The file has no filled cell. Send a header and at least one row.")
    start = find_header(head, is_name)
    number, header = head[start]
    limits.check_columns(len(header))
    notes = [f"The header is on line {number}; what stands above it was skipped."] if start else []

    rows, short, repeats = [], [], []
    width = len(header)
    most_rows = min(limits.rows, limits.cells // width)
    for number, cells in chain(head[start + 1 :], rest):
        if len(cells) > width:
            if filled(cells[width:]):
                raise _too_many_cells(format_name, number, len(cells), width)
            del cells[width:]
        elif len(cells) < width:
            short.append(str(number))
            cells += [""] * (width - len(cells))
        elif cells == header and width > 1:
            repeats.append(str(number))
            continue
        rows.append(cells)
        if len(rows) > most_rows:
            limits.check_rows(len(rows))
            limits.check_cells(len(rows) * width)

    if _starts_with_units(rows[:20]):
        notes.append("The row under the header gives units, and was left out.")
        del rows[0]
    while len(rows) > 1 and (word := _totals_word(rows)):
        notes.append(f"The last row, {quoted(word)}, sums up the others and was left out.")
        rows.pop()
    if short:
        notes.append(
            f"{counted(len(short), 'row has', 'rows have')} fewer cells than the header (line "
            f"{listed(short)}); the missing cells were read as blank."
        )
    if repeats:
        notes.append(f"The header is repeated on line {listed(repeats)}, which was skipped.")
    columns = zip(*rows, strict=True) if rows else [()] * width
    return Table(format_name, len(rows), dict(zip(_names(header), columns, strict=True)), tuple(notes))


def _names(header: Sequence[str]) -> list[str]:
    """Every column gets a name of its own, so that none is lost and each can be asked for."""
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = base = " ".join(cell.replace("\ufeff", "").split()) or f"column {position}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{base} #{copy}"
        names[name] = None
    return list(names)


def _starts_with_units(rows: Sequence[Sequence[str]]) -> bool:
    """Such a row has a word or "(0-1)" only over columns of figures, and is blank over a column of words."""
    if len(rows) < 3:
        return False
    of_figures = [
        all(_FIGURE.fullmatch(cell.strip()) for cell in column[1:]) for column in zip(*rows, strict=True)
    ]
    cells = [(cell.strip(), figures) for cell, figures in zip(rows[0], of_figures, strict=True)]
    units = [figures and (cell == "-" or not _FIGURE.fullmatch(cell)) for cell, figures in cells if cell]
    return bool(units) and all(units) and not all(of_figures) and not any(is_score(cell) for cell, _ in cells)


def _totals_word(rows: Sequence[Sequence[str]]) -> str | None:
    """A totals row is one word such as Total, and otherwise only figures and blanks.

    "mean,5,5" could as well be a case, so a row with no blank must also put a figure or a blank
    where the other rows hold words, or the word where they hold figures.
    """
    last = [cell.strip() for cell in rows[-1]]
    worded = [column for column, cell in enumerate(last) if not _FIGURE.fullmatch(cell)]
    if not worded and _is_a_sum(last, rows[:-1]):
        return next(filter(None, last))
    if len(worded) != 1 or not _TOTALS.fullmatch(word := last[worded[0]]):
        return None
    others = rows[-51:-1]
    if any(row[worded[0]].strip() == word for row in others):
        return None
    out_of_kind = (
        all(bool(_FIGURE.fullmatch(row[column].strip())) == (column in worded) for row in others)
        for column in range(len(last))
    )
    a_rate = any("%" in cell and not any("%" in row[at] for row in others) for at, cell in enumerate(last))
    sums_up = a_rate or (worded == [0] and _is_a_sum(["", *last[1:]], rows[:-1]))
    return word if not all(last) or sums_up or any(out_of_kind) else None


def _is_a_sum(last: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    """Whether it alone is blank in the first column, and each figure is its column's sum or mean."""
    if last[0] or len(others) < 2 or not all(row[0].strip() for row in others):
        return False
    for column, cell in enumerate(last):
        if cell and not cell.startswith("="):
            said, numbers = (
                read_number(cell),
                [n.value for row in others if (n := read_number(row[column].strip()))],
            )
            if said is None or not numbers:
                return False
            value, total = said.value / (100 if said.percent else 1), sum(numbers)
            if min(abs(value - total), abs(value - total / len(numbers))) > 0.051 * min(1, max(numbers)) or (
                value in numbers and len(set(numbers)) > 1
            ):
                return False
    return True


def _too_many_cells(format_name: str, line: int, cells: int, width: int) -> EvaldeskError:
    fix = (
        r"Write a bar inside a cell as \|"
        if format_name == "markdown"
        else "Put a cell that holds the separator in double quotes"
    )
    detail = f"Line {line} has {cells} cells, but the header has {width}. {fix}."
    return EvaldeskError("malformed_file", detail, line=line)
