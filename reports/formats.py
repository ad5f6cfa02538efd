"""The formats in which a scoring can be had."""

from collections.abc import Callable
from dataclasses import dataclass

from ..core import jsontext
from ..grading.results import Grading
from .html import report_page
from .junit import junit
from .markdown import markdown
from .report import Report
from .sheets import every_row, graded_rows, worklist


@dataclass(frozen=True)
class Format:
    media_type: str
    write: Callable[[Report], str | bytes]


FORMATS = {
    "json": Format("application/json", lambda report: jsontext.dump(report.scoring)),
    "markdown": Format("text/markdown", markdown),
    "csv": Format("text/csv", every_row),
    "worklist": Format("text/csv", worklist),
    "junit": Format("application/xml", junit),
    "html": Format("text/html", report_page),
}


def write_grading(grading: Grading, name: str) -> str | bytes:
    """JSON and CSV have every grade. The others report the scoring of the graded run."""
    if name == "json":
        return jsontext.dump(grading)
    return graded_rows(grading) if name == "csv" else FORMATS[name].write(Report.of_grading(grading))
