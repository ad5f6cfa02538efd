"""Tuning from start to end: split the rows, search, and test the winner on those that were kept back."""

import random
import secrets
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any

from ...core import option_values as read
from ...core.errors import EvaldeskError
from ...core.options import parse_options
from ...core.phrases import counted
from ...core.settings import Settings
from ...grading.fields import text
from ...metering.meter import Tab, Usage, open_running_tab
from ...metering.model import Request, Trace
from ...metering.pricing import worst_cost
from ...metering.stores import local_cap, local_payer
from ...scoring.metrics import change_interval, p_value
from ...scoring.repeats import comparisons, is_significant
from ...scoring.results import Metric
from ..runner.actors import build_actor
from ..runner.carry_out import Watcher, carry_out, check_ahead, fingerprint, in_this_process
from ..runner.eval_file import EvalFile, FileFields
from ..runner.outcome import Outcome, RunScoring
from ..store.database import Store
from ..store.datasets import Example
from ..store.runs import create_run, get_run
from ..store.steps import Steps
from .search import Search
from .target import ABOUT, Target, judge_target, task_target

FEWEST_INPUTS = 4
_HEADROOM = 1.5  # A new prompt may be longer, and its answers too.


@dataclass(frozen=True)
class Candidate:
    """`rate` is on the tuning rows. The best of several flatters itself there."""

    run: str
    prompt: str
    rate: Metric


@dataclass(frozen=True)
class Tuning:
    """`held_out` scores the winner against the starting prompt. It is null if there was no test."""

    gain_shown: bool
    message: str
    best_prompt: str
    candidates: tuple[Candidate, ...]
    tuning_examples: int
    held_out_examples: int
    held_out: RunScoring | None
    usage: Usage


def tune(file: EvalFile, store: Store, settings: Settings, project: str, watch: Watcher) -> Tuning:
    fields = FileFields(f"[tune] of {file.path}", file.tune)
    grader, model = fields.take("grader", text), fields.take("model", text)
    proposals, share = (
        fields.take("proposals", read.whole_number(1, 1000)) or 6,
        fields.take("hold_out", _a_share) or 0.4,
    )
    seed = fields.take("seed", read.whole_number(0, 2**31)) or 0
    fields.refuse_the_rest()
    target = judge_target(file, grader, settings) if grader else task_target(file, store, settings, project)
    seen, unseen = split(target.examples, share, seed)
    first = target.define(target.prompt)
    check_ahead(
        first,
        build_actor(first.actor, settings.model, first.source),
        seen,
        None,
        settings.model,
        settings.limits,
    )
    cap = local_cap(parse_options(file.definition.options).max_cost)
    one_call = worst_cost(
        [Request([{"role": "user", "content": target.prompt}], {}, "", model)], settings.model
    )

    with open_running_tab(local_payer(settings), "tune", cap) as tab:
        trials = _Trials(
            f"{file.name} tuning {secrets.token_hex(3)}", target, store, settings, project, tab, watch
        )

        def enough_is_left() -> bool:
            """For one more candidate, and then for the test."""
            needed = _HEADROOM * trials.dearest * (1 + 2 * len(unseen) / len(seen))
            return tab.usage().cost_micro_usd + needed + one_call <= cap

        search = Search(
            target.task,
            lambda prompt: trials.run(prompt, seen),
            trials.reflecting(model),
            enough_is_left,
            proposals,
            seed,
        )
        tried, error = search.run(target.prompt)
        # Of equals the first, so that the starting prompt stays unless it is beaten.
        best = max(tried, key=lambda prompt: tried[prompt].scoring.counts.passed)
        notes = [f"The search ended early: {error.detail}"] if error else []
        if not tried[target.prompt].scoring.counts.failed:
            notes.append("The starting prompt has no miss on the tuning examples. Add harder ones.")
        if search.unusable:
            notes.append(
                f"{counted(search.unusable, 'proposal was', 'proposals were')} cut off or had the "
                "wrong placeholders."
            )
        if not error and not enough_is_left():
            notes.append("The search ended where max_cost left no room for another prompt and its test.")
        test, fair = None, True
        if best != target.prompt:
            try:
                before = trials.run(target.prompt, unseen, "start, held out").scoring.execution
                test = trials.run(best, unseen, "best, held out", before.id).scoring
                # The starting prompt's failed calls are misses, which would pass for a gain.
                if before.errors > test.execution.errors:
                    notes.append(
                        f"But {counted(before.errors, 'call')} of the starting prompt failed, so the "
                        "test does not count."
                    )
                    fair = False
            except EvaldeskError as stop:
                notes.append(f"Its test was cut short: {stop.detail}")
        shown, message = _conclusion(test, best != target.prompt, len(tried) - 1, fair)
        return Tuning(
            gain_shown=shown,
            message=" ".join([message, *notes]),
            best_prompt=best,
            candidates=tuple(
                Candidate(o.scoring.execution.id, prompt, o.scoring.metrics[o.scoring.primary])
                for prompt, o in tried.items()
            ),
            tuning_examples=len(seen),
            held_out_examples=len(unseen),
            held_out=test,
            usage=tab.usage(),
        )


def split(examples: Sequence[Example], share: float, seed: int) -> tuple[list[Example], list[Example]]:
    """Those to tune on, and those to keep back. Examples with one input stay together."""
    groups = [example.fields.get(ABOUT) or example.input or example.key for example in examples]
    distinct = sorted(set(groups))
    if len(distinct) < FEWEST_INPUTS:
        detail = (
            f"Tuning needs at least {FEWEST_INPUTS} different inputs, and about 100 to show a gain. Add some."
        )
        raise EvaldeskError("no_scored_rows", detail)
    kept = set(
        random.Random(seed).sample(distinct, min(len(distinct) - 1, max(1, round(share * len(distinct)))))
    )
    pairs = list(zip(examples, groups, strict=True))
    return [e for e, group in pairs if group not in kept], [e for e, group in pairs if group in kept]


class _Trials:
    """Each prompt is an ordinary run. All are on one tab, whose cap is the budget."""

    def __init__(
        self,
        name: str,
        target: Target,
        store: Store,
        settings: Settings,
        project: str,
        tab: Tab,
        watch: Watcher,
    ) -> None:
        self._name, self._target, self._store, self._settings = name, target, store, settings
        self._project, self._tab, self._watch = project, tab, watch
        self._runs: list[str] = []
        self._run_type: dict[str, Any] = {}
        self.dearest = 0

    def run(
        self, prompt: str, examples: Sequence[Example], title: str = "", baseline: str | None = None
    ) -> Outcome:
        title = title or (f"prompt {len(self._runs)}" if self._runs else "start")
        definition = self._target.define(prompt)
        # A part of the rows could be taken for another type of run, with another metric.
        definition = replace(
            definition, baseline_run=baseline, options={**self._run_type, **definition.options}
        )
        actor = build_actor(definition.actor, self._settings.model, definition.source)
        same = fingerprint(actor, examples, definition.repeats)
        run = create_run(self._store, self._project, f"{self._name}: {title}", same, examples, definition)
        self._runs.append(run.id)
        execute = in_this_process(self._store, actor, lambda _: nullcontext(self._tab))
        outcome = carry_out(
            self._store,
            run,
            actor,
            execute,
            self._settings.limits,
            lambda step, *more: self._watch(f"{step}, {title}", *more),
        )
        self._run_type = {"run_type": outcome.scoring.run.type}
        self.dearest = max(self.dearest, outcome.scoring.execution.cost_micro_usd)
        return outcome

    def reflecting(self, model: str | None) -> Callable[[str], str]:
        def reflect(prompt: str) -> str:
            calls: list[Trace] = []
            try:
                said = self._tab.call(
                    Request([{"role": "user", "content": prompt}], {}, "reflect", model), calls
                )
            finally:
                Steps(self._store, get_run(self._store, None, self._runs[0])).save_traces("reflect", 0, calls)
            return said.text if said.ending == "complete" else ""

        return reflect


def _conclusion(test: RunScoring | None, improved: bool, others: int, fair: bool) -> tuple[bool, str]:
    if not improved:
        return False, f"No gain is shown: no prompt beat the starting one, of {others} tried."
    found = comparisons(test) if test else []
    if test is None or not found or not (change := found[0].change):
        return False, "No gain is shown: the best prompt was not tested on the held-out rows."
    shown = fair and is_significant(test) and change.value > 0
    figures = (
        f"On {counted(found[0].paired, 'held-out row')}, the best prompt's {test.primary} is "
        f"{test.metrics[test.primary].display}, a change of {change.display} (95% interval "
        f"{change_interval(change)}, "
        f"{p_value(max(each.p_value or 0 for each in found))})."
    )
    return shown, f"{'The gain is shown.' if shown else 'No gain is shown.'} {figures}"


def _a_share(value: Any) -> float:
    if not 0 < read.number(value) < 1:
        raise ValueError("a share between 0 and 1, such as 0.4")
    return read.number(value)
