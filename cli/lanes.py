"""`evaldesk verdict` and `evaldesk judge`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from .flags import estimate_flag, gate_flag, json_flag, one_value, takes_a_run, writes_reports
from .outputs import Outputs, exit_with
from .printing import cost_line, note, print_estimate


@click.command()
@takes_a_run("lanes")
@writes_reports
@estimate_flag
@gate_flag
def verdict(**flags: Any) -> None:
    """Have a model explain whether to ship the run in FILE. This is metered.

    Its verdict can be more cautious than the gate, and never less.
    """
    from ..reports.formats import FORMATS
    from .desks import open_desk
    from .replies import print_verdict

    outputs, desk = Outputs(flags), open_desk("verdict", "lanes", flags)
    if flags["estimate"]:
        return print_estimate(desk.estimate("verdict", None), flags["as_json"])
    report = desk.report()
    answer = desk.lane("verdict", None)
    report = replace(report, verdict=answer.reply)
    outputs.give(
        answer, lambda name: FORMATS[name].write(report), lambda: print_verdict(report, answer.reply)
    )
    note(cost_line(vars(answer.usage)))
    return exit_with(answer.reply["verdict"]) if flags["gating"] else None


@click.command()
@takes_a_run("lanes")
@one_value(
    "--verdict", "verdict_file", metavar="FILE", help="What evaldesk verdict --json printed for this run."
)
@click.option("--prompt-file", metavar="FILE", help="Write the judge's prompt to this file.")
@click.option(
    "--report",
    "reports",
    multiple=True,
    metavar="FILE.json",
    help="Also write the answer, for evaldesk grade.",
)
@json_flag
@estimate_flag
def judge(**flags: Any) -> None:
    """Have a model design an LLM judge for the run in FILE. This is metered."""
    from ..core.files import write_file
    from ..ingest.decode import decode
    from .desks import open_desk, read_input
    from .replies import print_design

    outputs = Outputs(flags, ["json"])
    desk = open_desk("judge", "lanes", flags)
    earlier = decode(read_input(flags["verdict_file"]))[0] if flags["verdict_file"] else None
    if flags["estimate"]:
        return print_estimate(desk.estimate("judge", earlier), flags["as_json"])
    answer = desk.lane("judge", earlier)
    outputs.give(answer, str, lambda: print_design(answer.reply))
    if prompt_file := flags["prompt_file"]:
        write_file(Path(prompt_file), answer.reply["prompt"] + "\n")
    return note(cost_line(vars(answer.usage)))
