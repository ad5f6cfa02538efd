"""Writing to a terminal or a pipe."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, Any

import click

from ..core.phrases import counted
from ..metering.ledger import dollars

if TYPE_CHECKING:
    from ..grading.results import GradeEstimate
    from ..lanes.asking import Estimate

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")
# GitHub Actions and Azure Pipelines obey a line of the log that has "::error::" or "##[" in it.
_WORKFLOW_COMMAND = re.compile(r":(?=:[\w-]+(?:::| ))|#(?=#(?:vso)?\[)")


def printable(text: str) -> str:
    """A row's text on one line, with nothing that a terminal or a CI system would take for a command."""
    return _WORKFLOW_COMMAND.sub("\\g<0>\u2060", _CONTROL.sub(" ", text))


def print_json(value: Any) -> None:
    from ..core import jsontext

    click.echo(jsontext.dump(value, indent=True))


def note(text: str) -> None:
    """To standard error, so that standard output can be piped."""
    click.echo(printable(text), err=True)


def cost_line(usage: Mapping[str, Any]) -> str:
    about = "about " if usage["estimated"] else ""
    tokens = f"{usage['input_tokens']:,} tokens in and {usage['output_tokens']:,} out"
    return f"It cost {about}{dollars(usage['cost_micro_usd'])}: {tokens}, on {usage['model']}."


def print_estimate(estimate: "Estimate | GradeEstimate", as_json: bool) -> None:
    calls, most = (
        getattr(estimate, "calls", getattr(estimate, "max_attempts", 0)),
        estimate.max_cost_micro_usd,
    )
    cost = (
        "Set EVALDESK_LLM_PRICES to see the cost." if most is None else f"That costs {dollars(most)} at most."
    )
    if (cap := getattr(estimate, "cap_micro_usd", None)) is not None and (most or 0) > cap:
        cost += f" It would stop at {dollars(cap)}, which --max-cost raises."
    if as_json:
        print_json(estimate)
    else:
        click.echo(f"It makes up to {counted(calls, 'call')} to a model. {cost}")


@contextmanager
def progress_bar(title: str, total: int, done: int = 0) -> Iterator[Callable[[], None]]:
    """Gives the function that advances it. Where there is no terminal, a line marks each tenth."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console, steps = Console(stderr=True), count(done + 1)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, disable=not console.is_terminal, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=total, completed=done)

        def advance() -> None:
            bar.advance(task)
            if not console.is_terminal and 10 * (step := next(steps)) // total > 10 * (step - 1) // total:
                note(f"{title}: {step} of {total}")

        yield advance
