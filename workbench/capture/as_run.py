"""A selection of calls as a run to score, or as examples to run again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...core.errors import EvaldeskError
from ...core.options import Options
from ...core.phrases import counted
from ...core.run import ROLES
from ...core.settings import Limits
from ...core.values import name_with_its_rule
from ...ingest.table import as_text
from ..runner.dataset import as_examples
from ..store.database import Store
from ..store.datasets import Example
from .calls import Call, page_of
from .scorers import scorers_of
from .selection import Selection
from .texts import fields_of, input_text, output_text

Row = dict[str, Any]

_PAGE = 500


def each_call(store: Store, selection: Selection, most: int | None) -> Iterator[Call]:
    """The newest first, a page at a time."""
    cursor, left = None, most
    while left != 0:
        page = page_of(store, selection, min(_PAGE, left or _PAGE), cursor)
        yield from page.data
        cursor, left = page.next_cursor, left and left - len(page.data)
        if cursor is None:
            return


def selected(store: Store, selection: Selection, most: int | None, limits: Limits) -> list[Call]:
    """The oldest first, so that a row keeps its number as calls come in. `most` takes only the newest."""
    found, size = [], 0
    for call in each_call(store, selection, most):
        found.append(call)
        size += len(as_text(call.input) or "") + len(as_text(call.output) or "")
        limits.check("rows", len(found), "calls in a run", "Narrow the filter or set a limit")
        limits.check("bytes", size, "characters in a run", "Narrow the filter or set a limit")
    if not found:
        raise EvaldeskError("empty_run", "No call fits the filter. GET /v1/calls with it shows what does.")
    return found[::-1]


def score_columns(store: Store, selection: Selection) -> dict[str, str]:
    """Each scorer's header, which states its rule."""
    with store.reading() as db:
        methods = {each.name: each.grader.method for each in scorers_of(db, selection.project)}
    return {
        name: name_with_its_rule(name, method.scale, method.pass_mark, method.lower_is_better)
        for name, method in methods.items()
        if selection.filters.get("scorer", name) == name
    }


def as_row(call: Call, headers: dict[str, str]) -> Row:
    feedback = call.feedback
    return {
        "id": call.id,
        "input": input_text(call.input),
        "expected": (feedback and feedback.corrected) or as_text(call.expected),
        "output": output_text(call.output),
        "error": call.error,
        "human": feedback and feedback.verdict,
        **{header: (grade := call.grades.get(name)) and grade.score for name, header in headers.items()},
    }


def as_scorable(
    calls: Sequence[Call], headers: dict[str, str], options: Options
) -> tuple[list[Row], Options]:
    """Scored by the scorers; without any, against the calls' expected answers; or else by the feedback."""
    headers = {name: header for name, header in headers.items() if any(name in call.grades for call in calls)}
    rows = [
        {
            **{
                name: as_text(value)
                for name, value in fields_of(call.input, call.metadata).items()
                if name not in (*ROLES, "messages")
            },
            "model": call.model,
            **as_row(call, headers),
        }
        for call in calls
    ]
    columns: dict[str, tuple[str, ...]] = {
        role: (role,) if any(row.get(role) for row in rows) else () for role in ROLES
    }
    columns |= {"output": ("output",), "score": tuple(headers.values())}
    # Corrected answers are there only where a call failed, and would make a run of failures.
    if not headers and not any(call.expected is not None for call in calls) and not options.graders:
        if not columns["human"]:
            detail = (
                "None of these calls has a score, an expected answer or feedback. Add a scorer, or review "
                "some."
            )
            raise EvaldeskError("no_scored_rows", detail)
        columns |= {"score": ("human",), "human": ()}
    return rows, replace(options, columns=columns | dict(options.columns))


def notes_on(calls: Sequence[Call]) -> Iterator[str]:
    given = [call.feedback for call in calls if call.feedback and call.feedback.verdict]
    if chosen := sum(not feedback.sampled for feedback in given):
        yield (
            f"{chosen} of the {counted(len(given), 'human label')} did not come from the review queue. "
            "Unless those "
            "calls were picked at random, the figures that rest on the labels do not hold for the others."
        )


def as_dataset(calls: Sequence[Call]) -> list[Example]:
    """The captured output is the baseline. One that a person passed can be the reference too."""

    def parts(call: Call) -> dict[str, str | None]:
        row = as_row(call, {})
        output = None if call.error else row["output"]
        expected = row["expected"] or (output if row["human"] == "pass" else None)
        return {
            "id": call.id,
            "input": row["input"],
            "expected": expected,
            "baseline": output,
            "slice": as_text(call.metadata.get("slice")),
        }

    return as_examples((parts(call), fields_of(call.input, call.metadata)) for call in calls)
