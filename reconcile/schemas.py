"""The shapes of the two replies.

Given a brief, a schema is narrowed to the verdicts, ids and values that can be right, for the model.
Without one it is the bare shape, which the reconciler checks first. Both keep to what OpenAI's strict
mode and llama.cpp's grammars take: no references, every key required, and no lengths on strings.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ..scoring.catalog import targets
from .brief import MODES, Brief, Lane

Schema = dict[str, Any]

CALIBRATION_ROWS = (4, 8)
_TEXT: Schema = {"type": "string"}
_NUMBER: Schema = {"type": "number"}
# What states nothing about the run, and may need digits, quotes or several lines.
_FREE_TEXT = (
    "prompt",
    "pass_test",
    "fail_test",
    "input",
    "expected",
    "failure_modes",
    "id",
    "row_id",
    "row_ids",
)
_STATUSES = ("confirmed", "disputed")


def reply_schema(lane: Lane, brief: Brief | None = None) -> Schema:
    return _verdict(brief) if lane == "verdict" else _judge(brief)


def without_figures(schema: Schema, brief: Brief) -> Schema:
    """For a last attempt: prose has no digit but in a row's id, and the headline has the primary figure."""
    plain = r'[^"\\0-9\x00-\x1f]'
    prose = {**_TEXT, "pattern": f"^({'|'.join([plain, *brief.row_ids])})+$"}
    figure = brief.metrics[brief.scoring.primary].replace(".", "[.]")
    headline = {**_TEXT, "pattern": f"^{plain}{{1,160}} {figure}([ .,;:)]{plain}{{0,160}})?$"}

    def narrowed(part: Any, key: str) -> Any:
        if part == _TEXT and key not in _FREE_TEXT:
            return headline if key == "headline" else prose
        if isinstance(part, dict):
            return {
                name: narrowed(value, key if name in ("items", "anyOf") else name)
                for name, value in part.items()
            }
        return [narrowed(item, key) for item in part] if isinstance(part, list) else part

    found: Schema = narrowed(schema, "")
    return found


def _verdict(brief: Brief | None) -> Schema:
    def finding(ids: Schema, statuses: Iterable[str]) -> Schema:
        return _object(id=ids, status=_one_of(statuses), answer=_TEXT)

    def metric(ids: Schema, value: Schema) -> Schema:
        return _object(id=ids, value=value, reading=_TEXT)

    def mode(ids: Schema, most: int | None = None) -> Schema:
        return _object(name=_TEXT, description=_TEXT, row_ids=_list(ids, 1, most))

    def regression(ids: Schema) -> Schema:
        return _object(row_id=ids, what_changed=_TEXT)

    gap = _object(gap=_TEXT, fix=_TEXT)
    if brief is None:
        return _object(
            verdict=_one_of(("ship", "hold", "fix_eval")),
            headline=_TEXT,
            findings=_list(finding(_TEXT, _STATUSES)),
            metrics=_list(metric(_TEXT, _TEXT), 2, 6),
            failure_modes=_list(mode(_TEXT)),
            regressions=_list(regression(_TEXT)),
            gaps=_list(gap),
            next_steps=_list(_TEXT, 1, 5),
        )
    findings, failing, regressed = brief.scoring.findings, brief.failing_ids, brief.regression_ids
    kinds = [
        finding(_one_of(ids), statuses)
        for counted, statuses in ((True, _STATUSES[:1]), (False, _STATUSES))
        if (ids := [found.id for found in findings if found.counted == counted])
    ]
    metrics = [metric(_one_of([name]), _one_of([display])) for name, display in brief.metrics.items()]
    return _object(
        verdict=_one_of(brief.scoring.gate.allowed_verdicts),
        headline=_TEXT,
        findings=_list(_any_of(kinds or [finding(_TEXT, _STATUSES)]), len(findings), len(findings)),
        metrics=_list(_any_of(metrics), 2, min(6, len(metrics))),
        failure_modes=_list(
            mode(_one_of(failing), len(failing) or 1), min(1, len(failing)), min(8, len(failing))
        ),
        regressions=_list(regression(_one_of(regressed)), len(regressed), len(regressed)),
        gaps=_list(gap, 0, 5),
        next_steps=_list(_TEXT, 1, 5),
    )


def _judge(brief: Brief | None) -> Schema:
    def calibration(ids: Schema, grades: Iterable[str]) -> Schema:
        return _object(row_id=ids, grade=_one_of(grades), reason=_TEXT)

    def bar(names: Schema, threshold: Schema) -> Schema:
        return _object(metric=names, threshold=threshold, why=_TEXT)

    weight, covered = _NUMBER, _list(_TEXT)
    rows = _list(calibration(_TEXT, ("pass", "fail")))
    bars = [bar(_TEXT, _NUMBER)]
    if brief is not None:
        weight = {"type": "integer", "minimum": 1, "maximum": 98}
        names = [mode.name for mode in brief.failure_modes]
        # Strict mode refuses an enum whose values need escaping.
        plain = all(name.isprintable() and not {'"', "\\"} & set(name) for name in names)
        covered = _list(_one_of(names) if plain else _TEXT, 0, len(names))
        kinds = [
            calibration(_one_of(ids), [grade])
            for grade in ("pass", "fail")
            if (ids := [row for row, right in brief.grades.items() if right == grade])
        ]
        rows = _list(_any_of(kinds), *(min(size, len(brief.grades)) for size in CALIBRATION_ROWS))
        scales = defaultdict(list)
        for name, target in targets(brief.scoring).items():
            if name in brief.metrics:
                scales[target.low, target.high].append(name)
        bars = [
            bar(_one_of(ids), {**_NUMBER, "minimum": low, "maximum": high})
            for (low, high), ids in scales.items()
        ]
    criterion = _object(name=_TEXT, weight=weight, pass_test=_TEXT, fail_test=_TEXT, failure_modes=covered)
    return _object(
        mode=_one_of(brief.modes if brief else MODES),
        headline=_TEXT,
        criteria=_list(criterion, 3, 6),
        prompt=_TEXT,
        calibration=rows,
        new_cases=_list(_object(input=_TEXT, expected=_TEXT, why=_TEXT), 3, 6),
        ship_bars=_list(_any_of(bars), 1, 4),
    )


def _object(**properties: Schema) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _list(items: Schema, least: int = 0, most: int | None = None) -> Schema:
    return {
        "type": "array",
        "items": items,
        "minItems": least,
        **({} if most is None else {"maxItems": most}),
    }


def _one_of(values: Iterable[str]) -> Schema:
    """An empty enum is no valid schema; the list around it is then held to no items."""
    choices = list(dict.fromkeys(values))
    return {**_TEXT, "enum": choices} if choices else _TEXT


def _any_of(kinds: list[Schema]) -> Schema:
    return kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
