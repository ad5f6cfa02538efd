"""Hold JSON to the limits before it is parsed, since parsing takes many times its size in memory."""

import re

from ..core.settings import Limits

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))
_STRING = re.compile(rb'"[^"]*"')
_OPENING = frozenset(b"[{")
_PIECE = 1 << 20


def check_outline(text: str, limits: Limits) -> None:
    """Works on JSONL too. A list or an object with more children of its kind than rows allow is refused."""
    data = text.encode(errors="surrogatepass")
    if b"\\" in data:
        data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    # Two quotes side by side can go without changing what lies inside a string.
    data = data.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    values, children, siblings, open_quote = 0, 0, [], b""
    most_rows, most_depth = limits.rows, limits.depth
    for start in range(0, len(data), _PIECE):
        piece, open_quote, _ = _STRING.sub(b"", open_quote + data[start : start + _PIECE]).partition(b'"')
        for mark in piece.translate(None, b","):
            if mark in _OPENING:
                siblings.append(children + 1)
                if children >= most_rows or len(siblings) > most_depth:
                    limits.check_rows(children + 1)
                    limits.check_depth(len(siblings))
                children = 0
            elif siblings:
                children = siblings.pop()
        values += len(piece) - piece.count(b"]") - piece.count(b"}")
        limits.check_cells(values)
