"""How messages name things: short, bounded, and in good English."""

import difflib
from collections.abc import Collection, Iterable
from itertools import islice


def cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quoted(value: object) -> str:
    """A user's value on one line, however long or odd it is."""
    text = " ".join(str(value)[:200].split()).encode(errors="replace").decode()
    return f'"{cut(text, 60)}"'


def listed(items: Collection[str], most: int = 8) -> str:
    shown = ", ".join(islice(items, most))
    return f"{shown} and {len(items) - most} more" if len(items) > most else shown


def names(items: Iterable[object], most: int = 8) -> str:
    return listed([quoted(item) for item in items], most)


def counted(count: int, one: str, many: str | None = None) -> str:
    """`counted(2, "row")` is "2 rows"; `counted(1, "row has", "rows have")` is "1 row has"."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word[:100], list(known), n=1)
    return f" Did you mean {quoted(close[0])}?" if close else ""
