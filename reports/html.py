"""Pages that are one file and work offline. Rows reach them as JSON, and are only ever shown as text."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from ..core import jsontext
from ..core.option_values import STRICTNESS
from ..core.phrases import counted, cut, listed
from ..core.run import ROLES
from ..grading.disagreement import OPENINGS
from ..grading.results import Disagreement, GradedRow, SplitRow
from ..scoring.catalog import METRIC_NAMES, weakest_first
from ..scoring.metrics import change_interval, interval
from ..scoring.results import RowResult
from . import charts, wording
from .report import Report

if TYPE_CHECKING:
    from jinja2 import Environment

MOST_ROWS, MOST_SLICES, CELL_LENGTH = 20_000, 50, 4000


def report_page(report: Report) -> str:
    scoring, rows = report.scoring, report.worst_first()
    slices = weakest_first(scoring.slices)[:MOST_SLICES]
    said = {each["row_id"]: each["what_changed"] for each in (report.verdict or {}).get("regressions", ())}
    return render(
        "report.html",
        scoring=scoring,
        title=wording.title(report),
        verdict=report.verdict,
        expense=report.expense,
        answers={each["id"]: each for each in (report.verdict or {}).get("findings", ())},
        primary=METRIC_NAMES[scoring.primary],
        metrics=list(charts.drawn_metrics(scoring)),
        change=charts.drawn_change(scoring),
        slices=zip(slices, wording.slice_lines(scoring, MOST_SLICES), strict=True),
        more_slices=len(scoring.slices) - len(slices),
        matrix=charts.confusion_matrix(scoring),
        histograms=list(charts.histograms(scoring, rows)),
        more_rows=max(0, len(rows) - MOST_ROWS),
        data={
            "rows": [_shown(row, said.get(row.id)) for row in rows[:MOST_ROWS]],
            "findings": {found.id: found.row_ids[:MOST_ROWS] for found in scoring.findings},
        },
    )


def disagreement_page(found: Disagreement) -> str:
    """The page looks its figures up in the sweep, so they are the API's own at every step of the slider."""
    marks = {
        found.strictness,
        *(step / 100 for step in range(101)),
        found.human and found.human.best_strictness,
    }
    return render(
        "disagreement.html",
        found=found,
        presets=STRICTNESS,
        more_rows=max(0, len(found.rows) - MOST_ROWS),
        warnings=[w for w in found.warnings if all(w != point.warning for point in found.sweep)],
        data={
            "strictness": found.strictness,
            "compared": found.compared,
            "openings": OPENINGS,
            "sweep": [point for point in found.sweep if point.strictness in marks],
            "rows": list(map(_split, found.rows[:MOST_ROWS])),
        },
    )


@cache
def home_page() -> str:
    return render("home.html", data={"roles": [role for role in ROLES if role != "arm"]})


@cache
def viewer_page() -> str:
    return render("viewer.html", data={})


def calls_page(calls: Sequence[Any], more: bool) -> str:
    """`calls` are as the API gives them."""
    return render("calls.html", data={"calls": calls}, count=len(calls), more=more)


def render(template: str, data: Any, **values: Any) -> str:
    # With no "<" in it, the JSON cannot end its script element.
    text = jsontext.dump(data).decode().replace("<", "\\u003c")
    return _templates().get_template(template).render(data=text, **values)


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    def source(name: str) -> str:
        text = files(__package__).joinpath("pages", name).read_text("utf-8")
        return text if name.endswith(".html") else f"{{% raw %}}{text}{{% endraw %}}"

    found = Environment(
        loader=FunctionLoader(source),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    found.globals |= {"wording": wording, "span": charts.span, "counted": counted, "listed": listed}
    found.globals |= {"interval": interval, "change_interval": change_interval}
    return found


def _shown(row: RowResult, said: str | None) -> dict[str, Any]:
    texts = {
        name: cut(wording.cell_text(getattr(row, name)), CELL_LENGTH)
        for name in ("source_id", "slice", "input", "expected", "output", "baseline", "human")
    }
    found = {
        **texts,
        "id": row.id,
        "result": row.result,
        "before": row.baseline_result,
        "change": row.change,
        "said": said,
        "notes": _notes(row, ""),
        "baseline_notes": _notes(row, "baseline_"),
    }
    return {name: value for name, value in found.items() if value}


def _notes(row: RowResult, arm: str) -> list[str]:
    if isinstance(row, GradedRow):
        return [
            f"{name} {'unscored' if grade.score is None else f'{grade.score:.3g}'}: {grade.reason}"
            for name, grade in (getattr(row, f"{arm}grades") or {}).items()
        ]
    values = (getattr(row, f"{arm}values") or {}).items()
    return list(
        filter(None, [", ".join(f"{name} {value:.3g}" for name, value in values if value is not None)])
    )


def _split(row: SplitRow) -> dict[str, Any]:
    texts = {
        name: cut(wording.cell_text(getattr(row, name)), 600) for name in ("input", "expected", "output")
    }
    kept = ("id", "rule", "judge_score", "rule_reason", "judge_reason", "human")
    return texts | {name: getattr(row, name) for name in kept}
