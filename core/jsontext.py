"""JSON as people's tools write it, and as we write it."""

import json
from typing import Any

import orjson

# Digits become "0" and all else a space, so that a long integer is found by one substring search.
_DIGITS_ONLY = bytes(ord("0") if chr(byte) in "0123456789" else ord(" ") for byte in range(256))
_LONG_INTEGER = b"0" * 19


def parse(text: str) -> Any:
    """Read JSON, allowing NaN, lone surrogates and integers of any length. Raises `JSONDecodeError`."""
    data = text.encode(errors="surrogatepass")
    # orjson would turn an integer past 64 bits into a float, and two different ids into one.
    if _LONG_INTEGER not in data.translate(_DIGITS_ONLY):
        try:
            return orjson.loads(data)
        except orjson.JSONDecodeError:
            pass
    try:
        return json.loads(text, parse_int=_integer, strict=False)
    except RecursionError:
        raise json.JSONDecodeError("It is nested too deeply", text, 0) from None


def _integer(digits: str) -> int | str:
    return int(digits) if len(digits) < 19 else digits


def dump(value: Any, *, indent: bool = False) -> bytes:
    """Write plain values and dataclasses."""
    return orjson.dumps(value, option=orjson.OPT_INDENT_2 if indent else 0)


def plain(value: Any) -> Any:
    """Dataclasses and tuples as the dicts and lists that a client would read."""
    return orjson.loads(dump(value))


def whole_characters(text: str) -> str:
    """Replace lone surrogates, which cannot be written as UTF-8."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
