"""`evaldesk grade`, `evaldesk disagreement` and `evaldesk analyze`."""

from typing import Any

import click

from .flags import estimate_flag, gate_flag, json_flag, takes_a_run, writes_reports
from .outputs import Outputs, exit_with
from .printing import cost_line, note, print_estimate


@click.command()
@takes_a_run("grade")
@writes_reports
@estimate_flag
@gate_flag
def grade(**flags: Any) -> None:
    """Grade each output in FILE, and score the result.

    Graders in code are free. Those that ask a model are metered, and stop at --max-cost, which without a
    server is $10 unless set.
    """
    from ..reports.formats import write_grading
    from .desks import open_desk
    from .grader_tables import print_grading

    outputs, desk = Outputs(flags), open_desk("grade", "grade", flags)
    if flags["estimate"]:
        return print_estimate(desk.grade_estimate(), flags["as_json"])
    grading = desk.grade()
    outputs.give(grading, lambda name: write_grading(grading, name), lambda: print_grading(grading))
    for grader in grading.graders:
        for error in grader.errors:
            note(f"{grader.name} left {error.count} unscored ({error.code}): {error.reason}")
    if grading.usage:
        note(cost_line(vars(grading.usage)))
    return exit_with(grading.scoring.gate.decision) if flags["gating"] else None


@click.command()
@takes_a_run("disagreement")
@json_flag
@click.option(
    "--format", "export", type=click.Choice(("json", "html")), help="Print this instead of the summary."
)
@click.option(
    "--report", "reports", multiple=True, metavar="FILE", help="Also write a report: .html or .json."
)
def disagreement(**flags: Any) -> None:
    """Find where a rule in code and the judge's scores in FILE disagree.

    Unless --graders names another, the rule is that the output contains the expected text, ignoring case.
    """
    from ..reports.html import disagreement_page
    from .desks import open_desk
    from .grader_tables import print_disagreement

    outputs = Outputs(flags, ["html", "json"])
    found = open_desk("disagreement", "disagreement", flags).disagreement()
    outputs.give(found, lambda _: disagreement_page(found), lambda: print_disagreement(found))


@click.command()
@takes_a_run("analyze")
@json_flag
def analyze(**flags: Any) -> None:
    """Hold each column of scores in FILE to people's labels, and to the others."""
    from .desks import open_desk
    from .grader_tables import print_analysis

    found = open_desk("analyze", "analyze", flags).analyze()
    Outputs(flags).give(found, str, lambda: print_analysis(found))
