"""A selection of calls as a run to score, or as examples to run again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...core.errors import EvaldeskError
from ...core.options import Options
from ...core.phrases import counted
from ...core.run import ROLES
from ...core.settings import Limits
from ...ingest.table import as_text
from ..runner.dataset import as_examples
from ..store.database import Store
from ..store.datasets import Example
from .calls import Call, page_of
from .record import has_content
from .selection import Selection
from .texts import fields_of, input_text, output_text
from .verdicts import Verdicts

Row = dict[str, Any]

CAPTURED_MODEL = "captured_model"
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


def as_row(call: Call) -> Row:
    feedback = call.feedback
    return {
        "id": call.id,
        "input": input_text(call.input),
        "expected": (feedback and feedback.corrected) or as_text(call.expected),
        "output": output_text(call.output),
        "error": call.error,
        "human": feedback and feedback.verdict,
    }


def as_scorable(
    given: Sequence[Call], verdicts: Verdicts, options: Options
) -> tuple[list[Row], Options, list[str]]:
    """Scored by the scorers; without any, against the calls' expected answers; or else by the feedback.

    With notes on how the rows were chosen.
    """
    calls, notes = _with_content(given, list(filter(has_content, given)))
    verdicts = Verdicts(()) if options.graders else verdicts
    notes += verdicts.notes(calls)
    calls, headers = list(filter(verdicts.covers, calls)), verdicts.headers
    if not calls:
        raise EvaldeskError("no_scored_rows", f"{notes[-1]} No call is left to score.")
    rows = [
        {
            **{
                name: as_text(value)
                for name, value in fields_of(call.input, call.metadata).items()
                if name not in (*ROLES, "messages")
            },
            "model": call.model,
            **as_row(call),
            **verdicts.cells(call),
        }
        for call in calls
    ]
    columns: dict[str, tuple[str, ...]] = {
        role: (role,) if any(row.get(role) for row in rows) else () for role in ROLES
    }
    columns |= {"output": ("output",), "score": tuple(headers)}
    # Corrected answers are there only where a call failed, and would make a run of failures.
    if not headers and not any(call.expected is not None for call in calls) and not options.graders:
        if not columns["human"]:
            detail = (
                "None of these calls has a score, an expected answer or feedback. Add a scorer and backfill "
                "it, or review some."
            )
            raise EvaldeskError("no_scored_rows", detail)
        columns |= {"score": ("human",), "human": ()}
    return rows, replace(options, columns=columns | dict(options.columns)), notes


def as_dataset(given: Sequence[Call]) -> tuple[list[Example], list[str]]:
    """The captured output is the baseline. One that a person passed can be the reference too."""
    calls, notes = _with_content(
        given, [call for call in given if has_content(call) and input_text(call.input)]
    )

    def parts(call: Call) -> dict[str, str | None]:
        row = as_row(call)
        output = None if call.error else row["output"]
        expected = row["expected"] or (output if row["human"] == "pass" else None)
        return {
            "id": call.id,
            "input": row["input"],
            "expected": expected,
            "baseline": output,
            "slice": as_text(call.metadata.get("slice")),
        }

    fields = ({**fields_of(call.input, call.metadata), CAPTURED_MODEL: call.model} for call in calls)
    return as_examples(zip(map(parts, calls), fields, strict=True)), notes


def _with_content(given: Sequence[Call], kept: list[Call]) -> tuple[list[Call], list[str]]:
    advice = "Have the instrumentation record prompts and answers."
    if not kept:
        raise EvaldeskError("empty_run", f"These calls were all traced without their content. {advice}")
    left = len(given) - len(kept)
    return kept, [f"Left out: {counted(left, 'call')} without content. {advice}"] if left else []
