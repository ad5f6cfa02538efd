"""The formats in which a scoring can be had."""

from collections.abc import Callable
from dataclasses import dataclass

from ..core import jsontext
from ..scoring.evaluate import Evaluation
from .markdown import markdown
from .sheets import every_row, worklist


@dataclass(frozen=True)
class Format:
    media_type: str
    write: Callable[[Evaluation], str | bytes]


FORMATS = {
    "json": Format("application/json", lambda evaluation: jsontext.dump(evaluation.scoring)),
    "markdown": Format("text/markdown", markdown),
    "csv": Format("text/csv", every_row),
    "worklist": Format("text/csv", worklist),
}
