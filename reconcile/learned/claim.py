"""Something that a sentence can say without a figure."""

from collections.abc import Callable
from typing import NamedTuple

from ..context import Context

Compare = Callable[[float, float], bool]


class Claim(NamedTuple):
    """`against` gives what is so instead: None if it holds on any reading, or if the scoring cannot tell."""

    says: str
    code: str
    against: Callable[[Context], str | None]
