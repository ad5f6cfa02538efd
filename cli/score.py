"""`evaldesk score` and `evaldesk gate`."""

from collections.abc import Mapping
from typing import Any

import click

from .flags import takes_a_run, writes_reports
from .outputs import Outputs, exit_with


@click.command()
@takes_a_run("score")
@writes_reports
def score(**flags: Any) -> None:
    """Score the eval run in FILE, or in standard input if FILE is -.

    Exits 0 whatever the decision, and 2 on bad input.
    """
    _score("score", flags)


@click.command()
@takes_a_run("score")
@writes_reports
def gate(**flags: Any) -> None:
    """Score the run in FILE, and exit with the decision.

    Exits 0 for ship, 1 for hold, 3 for fix the eval, 4 with no baseline and no ship bar, and 2 on bad input.
    """
    exit_with(_score("gate", flags))


def _score(command: str, flags: Mapping[str, Any]) -> str:
    from ..reports.formats import FORMATS
    from .desks import open_desk
    from .summary import print_summary

    outputs = Outputs(flags)
    report = open_desk(command, "score", flags).report()
    outputs.give(report.scoring, lambda name: FORMATS[name].write(report), lambda: print_summary(report))
    return report.scoring.gate.decision
