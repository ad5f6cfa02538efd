"""Whatever the caller has, as a `Table` for each arm. The format is told from the content."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.errors import EvaldeskError
from ..core.files import read_file
from ..core.jsontext import whole_characters
from ..core.phrases import names
from ..core.settings import Limits
from .archives import GZIP, ZIP, ZSTD, inflate, unzip
from .decode import FORMATS, decode, unwrapped
from .delimited import read_delimited
from .exports import inspect_ai
from .exports.known import from_document, from_table
from .grid import IsName
from .markdown import is_markdown, read_markdown
from .nested import find_rows
from .records import is_json, parse_json
from .table import Table
from .workbook import OLD_OFFICE, is_workbook, read_workbook

# A file, its bytes, its text, its rows, or an export's object. Text is never taken for a path.
Source = Path | bytes | str | Sequence[Any] | Mapping[str, Any]
Tables = dict[str, Table]

_MOST_WRAPPINGS = 3


def read_tables(source: Source, is_name: IsName, limits: Limits) -> Tables:
    """`is_name` tells whether a cell could be a column's name, which helps to find the header."""
    if isinstance(source, Path):
        source = read_file(source, limits)
    if isinstance(source, bytes):
        limits.check_bytes(len(source))
        tables = _from_bytes(source, is_name, limits, _MOST_WRAPPINGS)
    elif isinstance(source, str):
        tables = _from_text(whole_characters(source).lstrip("\ufeff"), is_name, limits)
    elif isinstance(source, Mapping | Sequence):
        tables = _from_document("json", source, is_name, limits)
    else:
        raise EvaldeskError(
            "invalid_request", "A run must be a list of rows, an export's object or a file's text."
        )
    if not any(table.size for table in tables.values()):
        raise EvaldeskError(
            "empty_run",
            (
                "The file has no rows. Send a header and at least one row under it. With curl use "
                "--data-binary, as -d drops line ends."
            ),
        )
    found: Tables = {}
    for name, table in tables.items():
        if table.size:
            arms = from_table(table, limits) or {"": table}
            found |= {f"{name} {arm}".strip(): part for arm, part in arms.items()}
    return found


def _from_bytes(data: bytes, is_name: IsName, limits: Limits, wrappings: int) -> Tables:
    if wrappings and data.startswith((GZIP, ZSTD)):
        return _from_bytes(inflate(data, limits), is_name, limits, wrappings - 1)
    if wrappings and data.startswith(ZIP):
        members = unzip(data, limits)
        if is_workbook(members):
            del members
            return read_workbook(data, is_name, limits)
        if log := inspect_ai.from_archive(members, limits):
            return _from_document("json", log, is_name, limits)
        return _from_bytes(_only_file(members), is_name, limits, wrappings - 1)
    if data.startswith(OLD_OFFICE):
        return read_workbook(data, is_name, limits)
    text, notes = decode(data)
    tables = _from_text(text, is_name, limits)
    return {name: replace(table, notes=(*notes, *table.notes)) for name, table in tables.items()}


def _only_file(members: Mapping[str, bytes]) -> bytes:
    files = [name for name in members if not name.rpartition("/")[2].startswith(".")]
    if len(files) != 1:
        detail = f"The zip archive holds {names(files) or 'nothing'}, and is no workbook and no Inspect log."
        raise EvaldeskError("binary_file", f"{detail} Send the one file that is the run.")
    return members[files[0]]


def _from_text(text: str, is_name: IsName, limits: Limits) -> Tables:
    text = unwrapped(text)
    if not text or text.isspace():
        raise EvaldeskError("empty_run", f"The file is empty. Send the run as {FORMATS}.")
    if is_json(text):
        return _from_document(*parse_json(text, limits), is_name, limits)
    read = read_markdown if is_markdown(text) else read_delimited
    return {"": read(text, is_name, limits)}


def _from_document(format_name: str, document: Any, is_name: IsName, limits: Limits) -> Tables:
    return from_document(document, limits) or find_rows(format_name, document, is_name, limits)
