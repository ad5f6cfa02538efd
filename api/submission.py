"""What a caller sent, by any of the three ways in, checked against what the route takes."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar, get_args

from flask import Request

from ..core.errors import EvaldeskError
from ..core.options import Options, Use, check_use, gather_options, invalid_option, parse_options
from ..core.phrases import quoted
from ..core.settings import Limits
from ..ingest.read import read_run
from ..reconcile.brief import Lane
from ..scoring.evaluate import Evaluation, evaluate
from .body import Pairs, read_fields
from .capacity import Upload

T = TypeVar("T")

_TAKEN_BY = {
    "lane": "/v1/estimate and /v1/reconcile",
    "reply": "/v1/reconcile",
    "verdict": "the judge lane, and a scoring as html or markdown,",
    "format": "/v1/score, /v1/grade and /v1/disagreement",
}


@dataclass(frozen=True)
class Submission:
    fields: Mapping[str, Any]
    options: Options
    upload: Upload
    notes: tuple[str, ...] = ()  # On how the run was chosen, where the server chose it.

    def read(self, use: Use, reader: Callable[[Any, Any, Options, Limits], T]) -> T:
        check_use(self.options, use)
        return self.upload.read(
            partial(reader, self.fields["run"], self.fields.get("baseline"), self.options)
        )

    def evaluation(self, use: Use) -> Evaluation:
        run = self.read(use, read_run)
        return evaluate(replace(run, notes=(*self.notes, *run.notes)), self.options)

    def choice(self, name: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.fields.get(name, default)
        if not isinstance(value, str) or value not in choices:
            instead = (
                f"Send one, as in ?{name}={next(iter(choices))}"
                if value is None
                else f"It is {quoted(value)}"
            )
            raise invalid_option(name, f"must be {' or '.join(choices)} on this route. {instead}.")
        return value

    def lane(self, own: Lane | None = None) -> Lane:
        """A lane's own route takes `lane` too, so that the body of an estimate can be sent as it is."""
        lane: Lane = (
            "judge" if self.choice("lane", [own] if own else get_args(Lane), own) == "judge" else "verdict"
        )
        if lane == "verdict" and "verdict" in self.fields:
            raise not_taken("verdict")
        return lane


def read_submission(request: Request, upload: Upload, takes: Collection[str]) -> Submission:
    fields, form = read_fields(request, upload)
    return as_submission(fields, [*request.args.items(multi=True), *form], upload, takes)


def as_submission(fields: dict[str, Any], query: Pairs, upload: Upload, takes: Collection[str]) -> Submission:
    pairs: Pairs = []
    for name, value in query:
        if name not in ("lane", "format"):
            pairs.append((name, value))
        elif fields.setdefault(name, value) != value:
            raise invalid_option(name, "is given twice, with different values. Give it once.")
    for name in _TAKEN_BY:
        if name in fields and name not in takes:
            raise not_taken(name)
    return Submission(fields, _options(fields.get("options", {}), gather_options(pairs)), upload)


def _options(in_body: Any, in_query: Mapping[str, Any]) -> Options:
    """Neither place overrides the other, because one of the two values would be dropped unseen."""
    if not isinstance(in_body, Mapping):
        raise EvaldeskError(
            "invalid_request", 'The options must be a JSON object, such as {"ship_bar": 0.85}.'
        )
    ours, theirs = parse_options(in_body), parse_options(in_query)
    roles = ours.columns.keys() & theirs.columns.keys()
    clashes = [f"columns.{role}" for role in sorted(roles) if ours.columns[role] != theirs.columns[role]]
    both = [name for name in in_query if name != "columns" and in_body.get(name) is not None]
    if clashes := clashes + [name for name in both if getattr(ours, name) != getattr(theirs, name)]:
        raise invalid_option(clashes[0], "has one value in the query and another in the body. Give it once.")
    return parse_options({**in_body, **in_query, "columns": {**ours.columns, **theirs.columns}})


def not_taken(name: str) -> EvaldeskError:
    return EvaldeskError("invalid_request", f"Only {_TAKEN_BY[name]} can use {name}. Leave it out here.")
