"""The samples that lm-evaluation-harness writes with --log_samples."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ...core.errors import EvaldeskError
from ...core.settings import Limits
from ..table import ScoreHint, Table, as_text, value_at
from .fields import Record, export_table, fields, on_unit_scale, records_with

_NOT_METRICS = frozenset(
    {"doc_id", "doc", "target", "arguments", "resps", "filtered_resps", "filter", "metrics"}
)


def read(document: Any, limits: Limits) -> dict[str, Table] | None:
    samples = records_with(document, "doc_id", "filtered_resps")
    if not samples:
        if (
            fields(fields(document).get("results"))
            and {"n-shot", "configs", "versions"} & fields(document).keys()
        ):
            detail = "This is lm-eval's summary, which has no rows. Send a samples file, from --log_samples."
            raise EvaldeskError("empty_run", detail)
        return None
    # A task with several filters writes each document once for every filter. They are scores of one row.
    filters = dict.fromkeys(as_text(sample.get("filter")) for sample in samples)
    rows: dict[tuple[str | None, int], dict[str, Any]] = {}
    seen: dict[tuple[str | None, str | None], int] = defaultdict(int)
    originals, values = [], defaultdict(list)
    for sample in samples:
        doc, applied = as_text(sample.get("doc_id")), as_text(sample.get("filter"))
        seen[doc, applied] += 1
        key = doc, seen[doc, applied]
        if key not in rows:
            rows[key] = _row(sample)
            originals.append(sample)
        for metric, value in _metrics(sample):
            name = f"{metric}.{applied}" if len(filters) > 1 else metric
            rows[key][name] = value
            values[name].append(value)
    # Perplexity has no scale, and BLEU is worked out over the corpus: neither passes or fails a row.
    hints = {name: ScoreHint() for name, column in values.items() if on_unit_scale(column)}
    table = export_table(
        "lm-eval",
        list(rows.values()),
        originals,
        limits,
        hints,
        id="doc.id" if all(value_at(row, "doc.id") is not None for row in rows.values()) else "doc_id",
        input="doc",
        expected="target",
        output="output",
    )
    return {"": table}


def _metrics(sample: Record) -> Iterator[tuple[str, float]]:
    listed = sample.get("metrics")
    for name, value in sample.items():
        named = name in listed if isinstance(listed, list) else name not in _NOT_METRICS
        if named and isinstance(value, int | float):
            yield str(name), int(value) if isinstance(value, bool) else value


def _row(sample: Record) -> dict[str, Any]:
    answers = sample.get("filtered_resps")
    answer = answers[0] if isinstance(answers, list) and answers else answers
    row = {"doc_id": sample.get("doc_id"), "doc": sample.get("doc"), "target": sample.get("target")}
    if isinstance(answer, list) and len(answer) != 2:
        answer = value_at(answer, "0")
    # A multiple-choice task has a likelihood for each choice, and no output.
    return row if isinstance(answer, list) else {**row, "output": answer}
