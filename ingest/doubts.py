"""Tables that have the columns of a judge run, and would be scored wrongly as one."""

from ..core.errors import EvaldeskError
from ..core.options import Options
from ..core.phrases import names, quoted
from ..core.values import label_key, read_number
from .columns import Columns
from .names import split_name, stem
from .table import Table

_METRIC_COLUMNS = (["metric"], ["metric", "name"], ["scorer"], ["evaluator"], ["criterion"])


def refuse_if_doubtful(table: Table, columns: Columns, options: Options) -> None:
    if table.preset or "score" in options.columns:
        return
    if options.run_type is None and _is_a_confidence(table, columns):
        name = columns.roles["score"][0]
        problem = (
            f"{quoted(name)} passes rows whose label is wrong, so it may be a confidence and not a judge's "
            "score."
        )
        raise _ambiguous(f"{problem} Set run_type=classification, or run_type=judge.", [name], "run_type")
    shared = [
        name
        for name in columns.roles["score"]
        if stem(name) in map(stem, baseline_scores_left(table, columns, options))
    ]
    if shared and "baseline_score" not in columns.roles:
        problem = f"Of the scores {names(columns.roles['score'])}, the baseline has only {names(shared)}."
        raise _ambiguous(
            f"{problem} To compare the arms, set columns.score={','.join(shared)[:200]}.",
            shared,
            "columns.score",
        )
    key = columns.one("id") or columns.one("input")
    for name in table.columns if key and "slice" not in options.columns else ():
        kinds = set(table.cells(name)) if split_name(name) in _METRIC_COLUMNS else set()
        if key and len(kinds) > 1 and len(set(table.cells(key))) * len(kinds) <= 1.5 * table.size:
            problem = (
                f"There is a row for each case and {quoted(name)}, and metrics differ in scale and direction."
            )
            fix = f"Give each metric a column, or set columns.slice={name[:60]} to score every row alike."
            raise _ambiguous(f"{problem} {fix}", [name], "columns.slice")


def baseline_scores_left(table: Table, columns: Columns, options: Options) -> list[str]:
    """The baseline's scores of a named quality that no score of the candidate's is compared with."""
    if {"score", "baseline_score"} & options.columns.keys():
        return []
    unused = (
        name for name, guess in columns.unused.items() if guess.role == "baseline_score" and guess.fit <= 1
    )
    return [name for name in unused if stem(name) and any(table.cells(name))]


def _is_a_confidence(table: Table, columns: Columns) -> bool:
    expected, output, scores = columns.one("expected"), columns.one("output"), columns.roles["score"]
    if not expected or not output or [split_name(name) for name in scores] != [["score"]]:
        return False
    rows = [row for row in zip(*map(table.cells, (expected, output, scores[0])), strict=True) if all(row)]
    labels = {label_key(row[0] or "") for row in rows}
    numbers = [read_number(row[2] or "") for row in rows]
    values = [number.value for number in numbers if number and 0 <= number.value <= 1]
    if len(values) < len(rows) or len(labels) == len(rows) or set(values) <= {0, 0.5, 1}:
        return False
    # A judge fails an output that is another of the labels. A classifier is as sure of it as of any.
    said = [
        (label_key(row[0] or ""), label_key(row[1] or ""), value)
        for row, value in zip(rows, values, strict=True)
    ]
    wrong = [value for right, given, value in said if given != right and given in labels]
    return 2 * sum(value >= 0.5 for value in wrong) > len(wrong)


def _ambiguous(detail: str, candidates: list[str], option: str) -> EvaldeskError:
    return EvaldeskError("ambiguous_column", detail, role="score", candidates=candidates, option=option)
