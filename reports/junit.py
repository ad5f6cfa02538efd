"""The gate as JUnit XML. It has a failure if, and only if, the gate or a given verdict does not ship."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..core.phrases import cut, listed
from ..reconcile.brief import Reply
from ..scoring.results import RowResult, Scoring
from .report import Report
from .wording import DECISIONS, cell_text, outcome, reading_lines, run_line

MOST_ROWS, CELL_LENGTH = 5000, 1000
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Jenkins and GitLab read this in a test's output as the path of a file to attach.
_ATTACHMENT = re.compile(r"\[\[(?=ATTACHMENT\|)")


class _Case(NamedTuple):
    name: str
    state: str | None  # "failure" or "skipped".
    message: str
    details: Sequence[str] = ()


def junit(report: Report) -> bytes:
    scoring, root = report.scoring, Element("testsuites", name="evaldesk")
    rows = [_of_a_row(row, scoring) for row in report.worst_first()[:MOST_ROWS]]
    suites = {
        "evaldesk.gate": [*_of_the_gate(scoring), *_of_the_verdict(report.verdict)],
        "evaldesk.rows": rows,
    }
    for name, cases in suites.items():
        suite = SubElement(root, "testsuite", _totals(cases), name=name, skipped=_count(cases, "skipped"))
        for case in cases:
            test = SubElement(suite, "testcase", classname=name, name=_text(case.name), time="0")
            if case.state:
                SubElement(test, case.state, message=_text(case.message)).text = _text(
                    "\n".join(case.details)
                )
            elif case.message:
                SubElement(test, "system-out").text = _text("\n".join([case.message, *case.details]))
    root.attrib |= _totals([case for cases in suites.values() for case in cases])
    indent(root)
    document: bytes = tostring(root, "utf-8", xml_declaration=True)
    return document + b"\n"


def _of_the_gate(scoring: Scoring) -> Iterator[_Case]:
    gate = scoring.gate
    details = [*gate.reasons, run_line(scoring), *reading_lines(scoring)]
    if scoring.run.rows > MOST_ROWS:
        details.append(f"The worst {MOST_ROWS} rows are listed.")
    message = f"{DECISIONS[gate.decision]}. {gate.reasons[0]}"
    yield _Case("decision", None if gate.decision == "ship" else "failure", message, details)
    for place, bar in enumerate(scoring.ship_bars, 1):
        yield _Case(f"ship bar {place}: {bar.metric}", None if bar.cleared else "failure", bar.message)
    for found in scoring.findings:
        rows = [f"Rows: {listed(found.row_ids, 50)}."] if found.row_ids else []
        state = "failure" if found.severity == "high" else None
        yield _Case(f"{found.id} {found.code}", state, found.message, [f"Fix: {found.fix}", *rows])


def _of_the_verdict(reply: Reply | None) -> Iterator[_Case]:
    if reply:
        state, message = (
            None if reply["verdict"] == "ship" else "failure",
            f"{DECISIONS[reply['verdict']]}. {reply['headline']}",
        )
        yield _Case("the model's verdict", state, message, reply["next_steps"])


def _of_a_row(row: RowResult, scoring: Scoring) -> _Case:
    """A row that fails and does not block is skipped, or a CI system would hold what the gate ships."""
    name = " ".join(filter(None, (row.id, row.source_id and cut(row.source_id, 100))))
    if row.result == "passed":
        return _Case(name, None, "")
    cells = {
        "Input": row.input,
        "Expected": cell_text(row.expected),
        "Candidate": outcome(row),
        "Baseline": outcome(row, baseline=True),
    }
    details = [f"{title}: {cut(cell, CELL_LENGTH)}" for title, cell in cells.items() if cell]
    if row.result == "unscored":
        return _Case(name, "skipped", "It could not be scored.", details)
    regressed = row.change == "regression"
    blocking = {found.code for found in scoring.findings if found.severity == "high"}
    blocks = "ship_bar_missed" in blocking or (regressed and scoring.gate.decision != "ship")
    said = "It passed in the baseline, and now fails" if regressed else "It fails"
    return _Case(
        name,
        "failure" if blocks else "skipped",
        f"{said}{'' if blocks else ', which does not block'}.",
        details,
    )


def _totals(cases: Sequence[_Case]) -> dict[str, str]:
    return {"tests": str(len(cases)), "failures": _count(cases, "failure"), "errors": "0", "time": "0"}


def _count(cases: Sequence[_Case], state: str) -> str:
    return str(sum(case.state == state for case in cases))


def _text(text: str) -> str:
    return _ATTACHMENT.sub("[ [", _NOT_XML.sub("\ufffd", text))
