"""Whatever the caller has, as a `Table`. The format is told from the content."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.errors import EvaldeskError
from ..core.jsontext import whole_characters
from ..core.settings import Limits
from .decode import FORMATS, decode
from .delimited import read_delimited
from .grid import IsName
from .markdown import is_markdown, read_markdown
from .records import is_json, parse_json, table_from_document
from .table import Table

# A file, its bytes, its text, its rows, or an export's object. Text is never taken for a path.
Source = Path | bytes | str | Sequence[Any] | Mapping[str, Any]


def read_table(source: Source, is_name: IsName, limits: Limits) -> Table:
    """`is_name` tells whether a cell could be a column's name, which helps to find the header."""
    if isinstance(source, Path):
        source = _read_file(source, limits)
    if isinstance(source, bytes):
        check_size(len(source), limits)
        text, notes = decode(source)
        table = _from_text(text, is_name, limits)
        table = replace(table, notes=(*notes, *table.notes))
    elif isinstance(source, str):
        table = _from_text(whole_characters(source).lstrip("\ufeff"), is_name, limits)
    elif isinstance(source, Mapping | Sequence):
        table = table_from_document("json", source, limits)
    else:
        raise EvaldeskError(
            "invalid_request", "A run must be a list of rows, an export's object or a file's text."
        )
    if not table.size:
        raise EvaldeskError("empty_run", "The file has no rows. Send a header and at least one row under it.")
    return table


def check_size(size: int, limits: Limits) -> None:
    limits.check("bytes", size, "bytes", "Leave out the columns that are not scored")


def _read_file(path: Path, limits: Limits) -> bytes:
    try:
        with path.open("rb") as file:
            check_size(path.stat().st_size, limits)
            return file.read(limits.bytes + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        detail = f"The file {str(path)[:200]!r} cannot be read: {reason}. Give the path of an eval's export."
        raise EvaldeskError("unreadable_file", detail) from None


def _from_text(text: str, is_name: IsName, limits: Limits) -> Table:
    if not text or text.isspace():
        raise EvaldeskError("empty_run", f"The file is empty. Send the run as {FORMATS}.")
    if is_json(text):
        return table_from_document(*parse_json(text, limits), limits)
    if is_markdown(text):
        return read_markdown(text, is_name, limits)
    return read_delimited(text, is_name, limits)
