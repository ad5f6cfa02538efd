"""What these routes share: the store, whose project is meant, the query and the body."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from flask import current_app, request

from ...core import jsontext
from ...core.errors import EvaldeskError
from ...core.option_values import whole_number
from ...core.options import invalid_option
from ...core.phrases import quoted
from ...ingest.decode import decode
from ...ingest.records import parse_json
from ...workbench.capture.record import is_shallow
from ...workbench.capture.scorers import named_scorer
from ...workbench.capture.selection import Selection, is_a_filter, read_selection
from ...workbench.capture.upkeep import Upkeep
from ...workbench.runner.dataset import plain
from ...workbench.store.database import Store
from ..body import Pairs, read_body
from ..service import Service, caller, service, upload

T = TypeVar("T")


class Stored:
    def __init__(self, shared: Service) -> None:
        self.store = Store(shared.settings)
        self.upkeep = Upkeep(self.store, shared.settings, shared.ledger)
        self.project_of = cache(shared.ledger.project_of)  # A key never changes its project.


def stored() -> Stored:
    found: Stored = current_app.extensions["evaldesk.stored"]
    return found


def store() -> Store:
    return stored().store


def project() -> str:
    return stored().project_of(caller())


@dataclass
class Query:
    """Its parameters, taken one by one. `selection` and `end` refuse any that is left."""

    pairs: Pairs

    @classmethod
    def of_request(cls) -> "Query":
        project()
        return cls(list(request.args.items(multi=True)))

    def take(self, name: str, read: Callable[[str], T]) -> T | None:
        given = [value for key, value in self.pairs if key == name]
        self.pairs = [pair for pair in self.pairs if pair[0] != name]
        if len(given) > 1:
            raise invalid_option(name, "is given twice. Give it once.")
        try:
            return read(given[0]) if given else None
        except ValueError as error:
            raise invalid_option(name, f"must be {error}, not {quoted(given[0])}.") from None

    def limit(self, most: int = 10**9) -> int | None:
        return self.take("limit", whole_number(1, most))

    def selection(self, leave_the_rest: bool = False) -> Selection:
        mine = [pair for pair in self.pairs if is_a_filter(pair[0]) or not leave_the_rest]
        self.pairs = [pair for pair in self.pairs if pair not in mine]
        selection = read_selection(project(), mine)
        if "scorer" in selection.filters:
            with store().reading() as db:
                named_scorer(db, selection.project, selection.filters["scorer"])
        return selection

    def end(self) -> None:
        if self.pairs:
            raise EvaldeskError(
                "unknown_option", f"This route has no option {quoted(self.pairs[0][0])}. See /docs."
            )


def json_body() -> Any:
    """Whatever its content type says. JSON lines are a list."""
    text = decode(read_body(request, upload()))[0]
    if not text.strip():
        return {}
    try:
        return jsontext.parse(text) if len(text) < 1 << 20 else parse_json(text, service().settings.limits)[1]
    except ValueError:
        return parse_json(text, service().settings.limits)[1]


def json_object() -> dict[str, Any]:
    if not isinstance(body := json_body(), dict) or not is_shallow(body):
        raise EvaldeskError("invalid_request", "The body must be one JSON object. See /docs for its fields.")
    found: dict[str, Any] = plain(body)
    return found
