"""Where a command's work is done: in this process, or on a server."""

import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ..core.config import find_config, overridden, read_config
from ..core.files import read_file, with_grader_files
from ..core.options import Options, Use, check_use, parse_options
from ..core.settings import Limits, Settings
from ..grading.analysis import analyze
from ..grading.disagreement import disagreement, read_for_disagreement
from ..grading.plan import Plan
from ..grading.results import Analysis, Disagreement, GradeEstimate, Grading
from ..ingest.judgements import read_judgements
from ..ingest.read import read_run
from ..lanes.asking import Estimate, LaneAnswer, answer_lane, estimate, open_lane
from ..lanes.briefing import brief_for
from ..metering.stores import local_cap, local_payer
from ..reconcile.brief import Lane
from ..reports.report import Report
from ..scoring.evaluate import Evaluation, evaluate
from .flags import options_in
from .outputs import check_writable
from .printing import note, progress_bar

if TYPE_CHECKING:
    from .remote import Remote

T = TypeVar("T")


@dataclass(frozen=True)
class Work:
    """The files' bytes, and the options both as they were given and as they were read."""

    run: bytes
    baseline: bytes | None
    given: Mapping[str, Any]
    options: Options


def open_desk(command: str, use: Use, flags: Mapping[str, Any]) -> "Local | Remote":
    path = (
        Path(flags["config"]) if flags["config"] else None if flags["no_config"] else find_config(Path.cwd())
    )
    stored, given = read_config(path, command, use) if path else {}, options_in(flags)
    baseline, used = flags["baseline"], []
    if (usual := stored.pop("baseline", None)) and path and baseline is None:
        baseline, used = str(path.parent / usual), ["baseline"]
    if used := used + [name for name in stored if name not in given or name == "columns"]:
        note(f"Options from {path}: {', '.join(used)}.")
    for name in (*flags.get("reports", ()), *filter(None, [flags.get("prompt_file")])):
        check_writable(Path(name), {"baseline": baseline, "graders": _files_of(stored, path)})
    for options, folder in ((stored, path.parent if path else Path()), (given, Path())):
        if "graders" in options:
            options["graders"] = with_grader_files(options["graders"], folder)
    given = overridden(stored, given)
    check_use(parsed := parse_options(given), use)
    if flags["file"] == baseline == "-":
        raise click.UsageError("Only one of FILE and --baseline can be standard input.")
    work = Work(read_input(flags["file"]), read_input(baseline) if baseline else None, given, parsed)
    if not flags["server"]:
        return Local(work)
    from .remote import Remote

    return Remote(work, flags["server"])


def _files_of(stored: Mapping[str, Any], path: Path | None) -> list[str]:
    graders = stored.get("graders", [])
    named = [each for each in ([graders] if isinstance(graders, str) else graders) if isinstance(each, str)]
    return [str(path.parent / each) for each in named] if path else []


def read_input(name: str) -> bytes:
    limits = Limits.from_env(os.environ)
    return sys.stdin.buffer.read(limits.bytes + 1) if name == "-" else read_file(Path(name), limits)


class Local:
    def __init__(self, work: Work) -> None:
        self.work = work

    def report(self) -> Report:
        return Report.of(self._evaluation)

    def estimate(self, lane: Lane, verdict: str | None) -> Estimate:
        return estimate(brief_for(self._evaluation, lane, verdict), Settings.from_env(os.environ).model)

    def lane(self, lane: Lane, verdict: str | None) -> LaneAnswer:
        brief, payer = (
            brief_for(self._evaluation, lane, verdict),
            local_payer(Settings.from_env(os.environ)),
        )
        with open_lane(brief, payer) as tab:
            return answer_lane(brief, payer.model, tab)

    def grade_estimate(self) -> GradeEstimate:
        return self._plan().estimate(Settings.from_env(os.environ).model)

    def grade(self) -> Grading:
        plan = self._plan()
        if not plan.calls:
            return plan.grading()
        with (
            plan.open_tab(local_payer(Settings.from_env(os.environ))) as tab,
            progress_bar("Grading", len(plan.jobs)) as advance,
        ):
            return plan.ask(tab, progress=advance)

    def disagreement(self) -> Disagreement:
        return disagreement(*self._read(read_for_disagreement), self.work.options)

    def analyze(self) -> Analysis:
        return analyze(self._read(read_judgements), self.work.options)

    @cached_property
    def _evaluation(self) -> Evaluation:
        return evaluate(self._read(read_run), self.work.options)

    def _plan(self) -> Plan:
        options = self.work.options
        return self._read(Plan.read, replace(options, max_cost=local_cap(options.max_cost)))

    def _read(
        self, reader: Callable[[bytes, bytes | None, Options, Limits], T], options: Options | None = None
    ) -> T:
        return reader(
            self.work.run, self.work.baseline, options or self.work.options, Limits.from_env(os.environ)
        )
