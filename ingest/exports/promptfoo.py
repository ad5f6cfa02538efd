"""promptfoo's JSON and JSONL: a result for each test, provider and prompt."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ...core.phrases import counted
from ...core.settings import Limits
from ..table import ScoreHint, Table, as_text, value_at
from .fields import Record, export_table, fields, first, on_unit_scale, records, records_with, verdict

_ERRORED = 2  # A failureReason. A failed assertion is 1, and fills `error` too.


def read(document: Any, limits: Limits) -> dict[str, Table] | None:
    places = (document, value_at(document, "results"), value_at(document, "results.results"))
    results = next(filter(None, (records_with(place, "success", "prompt") for place in places)), [])
    if (
        not results
        or not isinstance(results[0]["prompt"], Mapping)
        or not {"vars", "testCase"} & {*results[0]}
    ):
        return None
    limits.check_rows(len(results))
    groups: dict[tuple[str, str | None], list[Record]] = defaultdict(list)
    for result in sorted(results, key=_test_number):  # The file is in the order in which the calls ended.
        groups[_arm_name(result), as_text(result.get("promptIdx"))].append(result)
    arms: dict[str, list[Record]] = {}
    for (name, number), group in groups.items():
        twins = sum(other == name for other, _ in groups) > 1
        arms[f"{name} #{number}" if twins else name] = group
    return arm_tables({name: ([_row(r) for r in group], group) for name, group in arms.items()}, limits)


def arm_tables(
    arms: Mapping[str, tuple[Sequence[Record], Sequence[Record]]], limits: Limits
) -> dict[str, Table]:
    """From each arm's rows, and the records that they were made of."""
    every = [row for rows, _ in arms.values() for row in rows]
    asserted = any(row["asserted"] for row in every)
    # An assertion can give any score, so only those from 0 to 1 have a mean that can be bounded.
    scaled = asserted and on_unit_scale(row["score"] for row in every)
    scores = {"score": ScoreHint(verdicts="success")} if scaled else {}
    tables = {}
    for name, (rows, originals) in arms.items():
        notes = []
        if not asserted:
            notes.append("No test has an assertion, so promptfoo's passes mean nothing, and are not used.")
        elif unchecked := sum(not row["asserted"] and row["success"] is True for row in rows):
            notes.append(f"{counted(unchecked, 'test passes', 'tests pass')} for having no assertion.")
        has_vars, has_id = (
            any(value_at(row, path) not in (None, {}) for row in rows) for path in ("vars", "vars.id")
        )
        tables[name] = export_table(
            "promptfoo",
            rows,
            originals,
            limits,
            scores,
            notes,
            id="vars.id" if has_id else "testIdx",
            input="vars" if has_vars else "description",
            output="output",
            error="error",
            verdict="success" if asserted else None,
        )
    return tables


def _test_number(result: Record) -> int:
    number = result.get("testIdx")
    return number if isinstance(number, int) else 0


def _arm_name(result: Record) -> str:
    provider = result.get("provider")
    label = fields(provider).get("label") or fields(provider).get("id") if fields(provider) else provider
    prompt = first(fields(result.get("prompt")), "label", "display")
    return f"[{as_text(label) or ''}] {as_text(prompt) or ''}".strip()


def _row(result: Record) -> Record:
    test, grading = fields(result.get("testCase")), fields(result.get("gradingResult"))
    output = value_at(result, "response.output")
    reason = result.get("failureReason")
    errored = reason == _ERRORED or (not reason and result.get("error") and not grading and output is None)
    metadata = {**fields(test.get("metadata")), **fields(result.get("metadata"))}
    return {
        "testIdx": result.get("testIdx"),
        "description": test.get("description"),
        "vars": dict(fields(result.get("vars")) or fields(test.get("vars"))),
        "metadata": {key: value for key, value in metadata.items() if not str(key).startswith("_")},
        "output": as_text(output),
        "error": (result.get("error") or "error") if errored else None,
        "success": verdict(result.get("success")),
        "score": result.get("score"),
        "namedScores": result.get("namedScores"),
        "asserted": not errored
        and (bool(records(grading.get("componentResults"))) or grading.get("reason") != "No assertions"),
    }
