"""Inspect's logs: JSON, or the zip archive .eval."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...core.errors import EvaldeskError
from ...core.phrases import counted, quoted
from ...core.settings import Limits
from ..records import parse_json
from ..table import ScoreHint, Table, as_text, value_at
from .fields import Record, export_table, fields, on_unit_scale, records, spoken

_LETTERS = {"C": 1, "P": 0.5, "I": 0, "N": 0}
_HEADERS = ("header.json", "_journal/start.json")


def from_archive(members: Mapping[str, bytes], limits: Limits) -> Record | None:
    """The log that a .eval holds, as its JSON form would have it."""

    def parsed(name: str) -> Record:
        return fields(parse_json(members[name].decode(errors="replace"), limits)[1])

    header = next((parsed(name) for name in _HEADERS if name in members), None)
    if header is None or "eval" not in header:
        return None
    names = [name for name in members if name.startswith("samples/") and name.endswith(".json")]
    limits.check_rows(len(names))
    samples = [{key: value for key, value in parsed(name).items() if key != "events"} for name in names]
    return {"status": "started", **header, "samples": samples}


def read(document: Any, limits: Limits) -> dict[str, Table] | None:
    log = fields(document)
    if not {"task", "model"} <= fields(log.get("eval")).keys() or not {"plan", "status"} & log.keys():
        return None
    planned = value_at(log, "eval.dataset.sample_ids")
    order = {as_text(name): place for place, name in enumerate(planned if isinstance(planned, list) else ())}
    samples = sorted(records(log.get("samples")), key=lambda sample: _place(sample, order))
    if not samples:
        detail = "The Inspect log has no samples. Run the eval again without --no-log-samples."
        raise EvaldeskError("empty_run", detail)
    notes = []
    if log.get("status", "success") != "success":
        missing = order.keys() - {as_text(sample.get("id")) for sample in samples}
        samples += [{"id": name, "error": "not run"} for name in order if name in missing]
        notes.append(
            f"The log's status is {quoted(log['status'])}: the eval did not finish. "
            f"{counted(len(missing), 'sample')} that it never reached count as having no answer."
        )
    graded = [dict(_scores(sample)) for sample in samples]
    hints: dict[str, ScoreHint] = {}
    for name in dict.fromkeys(name for scores in graded for name in scores):
        limits.check_columns(len(hints))
        values = [scores.get(name) for scores in graded]
        if any(isinstance(value, str) and value in _LETTERS for value in values):
            hints[name] = ScoreHint(pass_mark=1)  # Partly correct is half a point, and no pass.
        else:
            hints[name] = ScoreHint(unit=on_unit_scale(values))
    rows = [_row(sample, scores) for sample, scores in zip(samples, graded, strict=True)]
    roles = {"id": "id", "input": "input", "expected": "target", "output": "output", "error": "error"}
    return {"": export_table("inspect", rows, samples, limits, hints, notes, **roles)}


def _place(sample: Record, order: Mapping[str | None, int]) -> tuple[int, int, str, int]:
    """An archive has its samples in the order in which they ended."""
    name, epoch = as_text(sample.get("id")) or "", sample.get("epoch")
    return order.get(name, len(order)), len(name), name, epoch if isinstance(epoch, int) else 0


def _scores(sample: Record) -> Iterator[tuple[str, Any]]:
    for scorer, score in (fields(sample.get("scores")) or {"score": sample.get("score")}).items():
        value = fields(score).get("value")
        parts = (
            {f".{key}": part for key, part in value.items()} if isinstance(value, Mapping) else {"": value}
        )
        yield from ((f"{scorer}{key}".strip(), part) for key, part in parts.items() if part is not None)


def _row(sample: Record, scores: Mapping[str, Any]) -> Record:
    def resolved(value: Any) -> Any:
        if isinstance(value, str) and value.startswith("attachment://"):
            return fields(sample.get("attachments")).get(value.removeprefix("attachment://"), value)
        return value

    output = value_at(sample, "output.completion") or spoken(
        value_at(sample, "output.choices.0.message.content")
    )
    error = sample.get("error")
    return {
        "id": sample.get("id"),
        "epoch": sample.get("epoch"),
        "input": resolved(spoken(sample.get("input"))),
        "target": sample.get("target"),
        "output": resolved(output),
        "error": error and (fields(error).get("message") or "error"),
        "metadata": sample.get("metadata"),
        **{
            name: _LETTERS.get(value, value) if isinstance(value, str) else value
            for name, value in scores.items()
        },
    }
