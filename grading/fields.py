"""A grader's settings, taken one by one, so that one which is left over can be refused."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from ..core.errors import EvaldeskError
from ..core.options import invalid_option
from ..core.phrases import did_you_mean, quoted

T = TypeVar("T")

LONGEST_TEXT = 50_000


class Fields:
    def __init__(self, name: str, given: Mapping[str, Any]) -> None:
        self.name, self.given, self._known = name, given, list[str]()

    def take(self, key: str, read: Callable[[Any], T]) -> T | None:
        """`read` is one of the options' readers."""
        self._known.append(key)
        if (value := self.given.get(key)) is None:
            return None
        try:
            return read(value)
        except ValueError as error:
            ending = "" if str(error).endswith((".", "?")) else f", not {quoted(value)}."
            raise self.error(f"{key} must be {error}{ending}") from None

    def need(self, key: str, read: Callable[[Any], T]) -> T:
        if (value := self.take(key, read)) is None:
            self.refuse_the_rest()
            raise self.error(f"{key} is missing. Add it.")
        return value

    def refuse_the_rest(self) -> None:
        for key in self.given:
            if key not in self._known:
                hint = did_you_mean(key, self._known) or f" It takes {', '.join(self._known)}."
                raise self.error(f"there is no setting {quoted(key)}.{hint}")

    def error(self, problem: str) -> EvaldeskError:
        return grader_error(self.name, problem)


def grader_error(name: str, problem: str) -> EvaldeskError:
    return invalid_option("graders", f"cannot be used: in {quoted(name)}, {problem}")


def text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError("text")
    if not str(value).strip() or len(str(value)) > LONGEST_TEXT:
        raise ValueError(f"text of 1 to {LONGEST_TEXT:,} characters")
    return str(value)


def texts(value: Any) -> tuple[str, ...]:
    if value == []:
        raise ValueError("a list of at least one text")
    return tuple(map(text, value if isinstance(value, list) else [value]))
