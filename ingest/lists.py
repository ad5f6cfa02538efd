"""Lists inside a cell: JSON, Python or NumPy text, or items with a separator."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from ..core import jsontext
from ..core.run import Cells
from ..core.values import one_spelling
from .table import as_text

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_QUOTED_ITEM = re.compile(_QUOTED, re.DOTALL)
_QUOTED_LIST = re.compile(rf"\s*(?:(?:{_QUOTED})\s*+,?\s*+)++", re.DOTALL)
_NUMPY_WRAPPER = re.compile(r"np\.\w+\(([^()]*)\)")
_UNTRIMMED = re.compile(r"\0(?:\s|(?<=\s\0))")
_ASCII_SPACES = [letter for letter in map(chr, range(128)) if letter.isspace()]
_BATCH = 200
_SPACED_CODES = re.compile(r"(?:[A-Za-z_-]*+\d[\w.-]*+(?: +|$))++")  # "d1 d2", and not "Chapter 2".
_ID_KEYS = ("id", "doc_id", "document_id", "chunk_id", "docid", "_id", "url")


def read_list(cell: str) -> list[Any] | None:
    """The items of a cell that is a JSON list, or a Python list of strings; otherwise None."""
    if cell[0] != "[" or cell[-1] != "]":
        return None
    try:
        items: list[Any] = jsontext.parse(cell)
    except ValueError:
        return _quoted_items(cell[1:-1])
    return items


def read_texts(cell: str, *, numbers: bool = False) -> tuple[str, ...] | None:
    """A cell that lists texts (or `numbers`).

    Any other list is an answer in its own right, and gives None.
    """
    items = read_list(cell)
    kinds = (str, int, float) if numbers else str
    if items is None or not all(item is None or isinstance(item, kinds) for item in items):
        return None
    return tuple(filter(None, map(as_text, items)))


def read_ids(cell: str | None) -> tuple[str, ...]:
    """Ids in their order. Raises `ValueError` where the cell is a list of something else."""
    if cell is None:
        return ()
    if cell[0] + cell[-1] not in ("[]", "()", "{}"):
        if cell.startswith(("['", '["', '[{"')):
            raise ValueError("the list is not closed")
        return _ids(_split(cell))
    try:
        items = jsontext.parse(cell)
    except ValueError:
        items = _python_items(_NUMPY_WRAPPER.sub(r"\1", cell))
    if isinstance(items, dict):
        if any(key in items for key in _ID_KEYS):
            return _ids([items])
        if not all(isinstance(grade, int | float) for grade in items.values()):
            raise ValueError("it is an object with no id")
        # Id to relevance or score: the best first, and without those judged irrelevant.
        return _ids(sorted((key for key in items if items[key] > 0), key=lambda key: -items[key]))
    return _ids(items)


class PlainIds(Sequence[tuple[str, ...]]):
    """Cells such as ["a", "b"], split as they are used: a million ids as objects would fill the memory."""

    def __init__(self, cells: Cells, separator: str) -> None:
        self._cells, self._separator = cells, separator

    def __len__(self) -> int:
        return len(self._cells)

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return self._read(self._cells)

    def __getitem__(self, row: Any) -> Any:
        cells = self._cells[row]
        return list(self._read(cells)) if isinstance(row, slice) else next(self._read([cells]))

    def _read(self, cells: Cells) -> Iterator[tuple[str, ...]]:
        separator = self._separator
        return (tuple(ids.split(separator)) if cell and (ids := cell[2:-2]) else () for cell in cells)


def read_plain_ids(cells: Cells) -> PlainIds | None:
    """The quick way, for a column of JSON or Python lists whose ids need no tidying. None for any other."""
    filled = [cell for cell in cells if cell and cell != "[]"]
    longest = max(filled[:_BATCH], key=len, default="")
    if not longest.startswith(('["', "['")):
        return None
    quote = longest[1]
    separator = f"{quote},{quote}" if f"{quote},{quote}" in longest else f"{quote}, {quote}"
    end, start = f"{quote}]", f"[{quote}"
    for at in range(0, len(filled), _BATCH):
        # Any cell that starts, goes on or ends in another way leaves a quote standing.
        text = "\0".join([end, *filled[at : at + _BATCH], start])
        ids = text.replace(f"{end}\0{start}", "\0").replace(separator, "\0")
        if quote in ids or _needs_tidying(ids):
            return None
    return PlainIds(cells, separator)


def _needs_tidying(ids: str) -> bool:
    """Of ids with a NUL around each: whether one is escaped, empty, a float's 7.0, or has space around it."""
    if "\\" in ids or "\0\0" in ids or ("." in ids and ".0\0" in ids):
        return True
    spaced = not ids.isascii() or any(space in ids for space in _ASCII_SPACES)
    return spaced and bool(_UNTRIMMED.search(ids))


def _python_items(cell: str) -> Any:
    inner = cell[1:-1].strip()
    # Read before `literal_eval`, which would glue NumPy's ['a' 'b'] into one id.
    if (items := _quoted_items(inner)) is not None:
        return items
    if not any(mark in inner for mark in "'\"[({"):
        return _split(inner) if any(mark in inner for mark in ",;|") else inner.split()
    value = _literal(cell)
    if not isinstance(value, list | tuple | dict):
        raise ValueError("it is neither a JSON nor a Python list")
    return value


def _quoted_items(inner: str) -> list[Any] | None:
    if not _QUOTED_LIST.fullmatch(inner):
        return None
    quoted_items = _QUOTED_ITEM.findall(inner)
    return [(_literal(item) or item[1:-1]) if "\\" in item else item[1:-1] for item in quoted_items]


def _literal(text: str) -> Any:
    if len(text) > 1 << 20:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return None


def _split(text: str) -> list[str]:
    """By one separator, the least likely to be part of an id."""
    if _SPACED_CODES.fullmatch(text):
        return text.split()
    separator = next((mark for mark in "\n|;" if mark in text), ",")
    return [item.strip().strip(",").strip("'\"") for item in text.split(separator)]


def _ids(items: Any) -> tuple[str, ...]:
    return tuple(filter(None, map(_id, items)))


def _id(item: Any) -> str | None:
    if isinstance(item, dict):
        key = next((key for key in _ID_KEYS if key in item), None)
        if key is None:
            raise ValueError("it lists objects that have no id")
        item = item[key]
    elif isinstance(item, list | tuple):
        if len(item) != 2 or not isinstance(item[1], float):
            raise ValueError("it is a list of lists")
        item = item[0]  # An (id, score) pair.
    text = as_text(item)
    # 7.0 is the id 7 after a trip through a data frame, but section 1.10 is not section 1.1.
    return one_spelling(text) if text and text.endswith(".0") else text
