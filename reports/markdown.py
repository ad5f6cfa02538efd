"""The scoring as Markdown, short enough for a pull-request comment however large the run."""

import re
from collections.abc import Iterator, Sequence

from ..core.phrases import cut, listed
from ..reconcile.brief import Reply
from ..scoring.results import Scoring
from .report import Report
from .wording import (
    DECISIONS,
    METRIC_HEADER,
    REGRESSION_HEADER,
    claim_lines,
    filled_columns,
    metric_lines,
    reading_lines,
    regression_lines,
    run_line,
    slice_header,
    slice_lines,
    title,
)

MOST_ROWS, CELL_LENGTH, LINE_LENGTH = 20, 100, 600
MOST_BYTES = 60_000  # A comment on GitHub can have 65,536 characters.
_CLAIMS = {True: "Supported", False: "Not supported", None: "Not checked"}

# An underscore inside a word is no emphasis, and "p < 0.05" is no tag.
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|^[>#+-](?![\d.])|(?<=:)/(?=/)|(?<=www)\.")
_TAG = re.compile(r"<(?![ =])")
_MENTION = re.compile(r"(?<!\w)([@#])(?=\w)")


def markdown(report: Report) -> str:
    scoring = report.scoring
    regressed = scoring.comparison.regressions if scoring.comparison else 0
    sections = {
        "Verdict": _verdict(report.verdict),
        "Ship bars": _bars(scoring),
        "Metrics": _metrics(scoring),
        "Claim": _claim(scoring),
        "Findings": _findings(scoring),
        "Regressions": _table(REGRESSION_HEADER, regression_lines(report, MOST_ROWS), regressed),
        "Slices": _table(slice_header(scoring), slice_lines(scoring, MOST_ROWS), len(scoring.slices)),
        "Confusions": _confusions(scoring),
        "How the file was read": _bullets(scoring.run.notes),
    }
    blocks = [
        f"# Evaldesk: {title(report)}",
        *_bullets(scoring.gate.reasons),
        f"{run_line(scoring)} {as_text(report.expense)}".rstrip(),
    ]
    blocks += reading_lines(scoring)
    for heading, section in sections.items():
        if body := list(section):
            blocks += [f"## {heading}", *body]
    text = "\n\n".join([*blocks, as_text(scoring.signature)]) + "\n"
    if len(text.encode()) > MOST_BYTES:
        kept = text.encode()[: MOST_BYTES - 100].decode(errors="ignore").rpartition("\n")[0]
        return f"{kept}\n\nThe rest is cut. The HTML report has it all.\n"
    return text


def as_text(text: str, length: int = LINE_LENGTH) -> str:
    """On one line, and with nothing left that would render as markup, make a link or call on someone."""
    line = cut(" ".join(text[: 4 * length].split()), length)
    line = _TAG.sub("&lt;", _MARKUP.sub(r"\\\g<0>", line.replace("&", "&amp;")))
    return _MENTION.sub("\\1\u2060", line)


def _bullets(lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield "\n".join(f"- {as_text(line)}" for line in lines[:MOST_ROWS])


def _table(header: Sequence[str], rows: Sequence[Sequence[str]], total: int) -> Iterator[str]:
    if rows:
        header, *body = filled_columns(header, [[as_text(cell, CELL_LENGTH) for cell in row] for row in rows])
        yield "\n".join(f"| {' | '.join(line)} |" for line in (header, ["---"] * len(header), *body))
    if total > len(rows):
        yield f"And {total - len(rows)} more."


def _verdict(reply: Reply | None) -> Iterator[str]:
    if reply:
        yield f"**{DECISIONS[reply['verdict']]}**, by the model's reading: {as_text(reply['headline'])}"
        modes = [f"{m['name']} ({listed(m['row_ids'])}): {m['description']}" for m in reply["failure_modes"]]
        yield from _bullets([*modes, *(f"Next: {step}" for step in reply["next_steps"])])


def _bars(scoring: Scoring) -> Iterator[str]:
    return _bullets([bar.message for bar in scoring.ship_bars] or ["No ship bar was set."])


def _metrics(scoring: Scoring) -> Iterator[str]:
    lines = list(metric_lines(scoring))
    return _table(METRIC_HEADER, lines[: 2 * MOST_ROWS], len(lines))


def _claim(scoring: Scoring) -> Iterator[str]:
    if claim := scoring.claim:
        yield f"{_CLAIMS[claim.supported]}: {as_text(claim.text)}"
        yield from _bullets(list(claim_lines(scoring)))


def _findings(scoring: Scoring) -> Iterator[str]:
    lines = [
        f"- **{found.id}** `{found.code}` ({found.severity}): {as_text(found.message)} {as_text(found.fix)}"
        + (f" Rows: {listed(found.row_ids)}." if found.row_ids else "")
        for found in scoring.findings
    ]
    return iter(["\n".join(lines)] if lines else [])


def _confusions(scoring: Scoring) -> Iterator[str]:
    rows = [
        (pair.expected, pair.output or "(no answer)", str(pair.count)) for pair in scoring.confusions[:10]
    ]
    return _table(("Expected", "Output", "Rows"), rows, len(scoring.confusions))
