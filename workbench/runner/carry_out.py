"""A run from its start, or from where it stopped, to its scoring."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from ...core.errors import EvaldeskError
from ...core.options import parse_options
from ...core.phrases import cut
from ...core.settings import Limits, ModelSettings
from ...grading.catalog import build_graders
from ...grading.plan import Plan
from ...ingest.read import read_run
from ...metering.ledger import dollars
from ...metering.meter import Payer, Tab, open_running_tab
from ...metering.pricing import require_model
from ...metering.stores import local_cap
from ...scoring.evaluate import evaluate
from ..store.database import Store
from ..store.datasets import Example, dataset_id, digest, read_examples
from ..store.runs import Definition, StoredRun, update_run
from ..store.steps import Phase, Result, Steps
from .actor import Actor
from .actors import check_placeholders
from .dataset import values_of
from .outcome import Outcome, Scorer, scoring_options
from .rows import Row, as_row, as_table
from .work import Executor, Progress, Worker

# Given a title, how many steps there are and how many are done, it gives the function to call after each.
Watcher = Callable[[str, int, int], AbstractContextManager[Progress]]


def unwatched(title: str, total: int, done: int) -> AbstractContextManager[Progress]:
    return nullcontext(lambda: None)


def fingerprint(actor: Actor, examples: Sequence[Example] | str, repeats: int) -> str:
    """Of all that the answers depend on. Graders and bars can change without a new run."""
    return digest(actor.identity, examples if isinstance(examples, str) else dataset_id(examples), repeats)


def check_ahead(
    definition: Definition,
    actor: Actor,
    examples: Sequence[Example],
    baseline: Sequence[Row] | bytes | None,
    model: ModelSettings,
    limits: Limits,
) -> None:
    """Score a run of stand-in answers, so that what could never be scored is refused at no cost."""
    check_placeholders(actor, examples)
    limits.check_rows(len(examples) * definition.repeats)
    options = parse_options(definition.options)
    graders = build_graders(options.graders)
    if actor.metered or any(grader.method.metered for grader in graders):
        require_model(model)
        for spec in options.graders:
            model.called(spec.get("model"))
    if definition.actor.keys() & {"python", "url"}:
        return  # Its metrics and metadata may be what is scored, and are not known yet.
    if not graders and not any(example.expected or example.relevant for example in examples):
        detail = (
            "The answers could not be scored: the dataset has no expected column. Name it with "
            "columns.expected, or add graders."
        )
        raise EvaldeskError("no_usable_columns", detail)
    rows = as_table(
        [as_row(example, Result(example.expected or example.relevant or "?")) for example in examples]
    )
    options = scoring_options(definition.options, rows)
    if not graders:
        evaluate(read_run(rows, baseline, options, limits), options)
    elif not (plan := Plan.read(rows, baseline, options, limits)).calls:
        plan.grading()


def carry_out(
    store: Store,
    run: StoredRun,
    actor: Actor | None,
    execute: Executor,
    limits: Limits,
    watch: Watcher = unwatched,
) -> Outcome:
    """With no `actor`, the stored answers are only graded."""
    steps, run = Steps(store, run), update_run(store, run, status="running", problem=None)
    try:
        if actor is not None:
            with watch("Answering", run.size, steps.counts()[0]) as progress:
                execute(run, "answer", range(run.size), progress)
            if actor.aggregate:
                update_run(store, run, aggregate=_aggregate(store, run, actor.aggregate))
        scorer = Scorer(store, run, limits)
        if numbers := steps.queue_grades(scorer.grades_to_do()):
            with watch("Grading", len(numbers), 0) as progress:
                execute(run, "grade", numbers, progress)
        whole = steps.counts()[0] == run.size and not scorer.grades_to_do()
        update_run(store, run, status="finished" if whole else "incomplete", held=True)
        scoring = (outcome := scorer.outcome()).scoring
        # A first run that only misses its bar is still the one to improve on.
        broken = not steps.counts()[0] or (not whole and scoring.gate.decision == "fix_eval")
        update_run(
            store, run, held=broken or (scoring.baseline is not None and scoring.gate.decision != "ship")
        )
        return outcome
    except (EvaldeskError, KeyboardInterrupt) as error:
        update_run(store, run, status="stopped", problem=str(error) or "It was interrupted.")
        raise


def at_its_cap(store: Store, run: StoredRun) -> EvaldeskError:
    """The meter knows only what was left of it."""
    detail = (
        f"The run has cost {dollars(Steps(store, run).cost())}, and one more call at its longest could "
        f"cost more than the {dollars(spending_left(store, run))} that is left. Raise max_cost, or lower "
        "max_output_tokens."
    )
    return EvaldeskError("max_cost_reached", detail)


def spending_left(store: Store, run: StoredRun) -> int:
    """A run's cap is for all of it, however often it is resumed or regraded."""
    cap = local_cap(parse_options(run.definition.options).max_cost)
    return max(0, cap - Steps(store, run).cost())


def in_this_process(
    store: Store, actor: Actor, tab_for: Callable[[StoredRun], AbstractContextManager[Tab]]
) -> Executor:
    def execute(run: StoredRun, phase: Phase, numbers: range, progress: Progress) -> None:
        with tab_for(run) if actor.metered or phase == "grade" else nullcontext() as tab:
            Worker(store, run, actor, tab).do(phase, numbers, run.definition.concurrency, progress)

    return execute


def own_tab(store: Store, payer: Callable[[], Payer]) -> Callable[[StoredRun], AbstractContextManager[Tab]]:
    @contextmanager
    def tab_for(run: StoredRun) -> Iterator[Tab]:
        try:
            with open_running_tab(payer(), "run", spending_left(store, run)) as tab:
                yield tab
        except EvaldeskError as error:
            raise at_its_cap(store, run) if error.code == "max_cost_reached" else error from None

    return tab_for


def _aggregate(store: Store, run: StoredRun, aggregate: Callable[[list[dict[str, Any]]], Any]) -> Any:
    """The answers are saved and paid for, so a fault in this step is only reported."""
    examples, repeats = read_examples(store, run.dataset), run.definition.repeats
    given = [
        {"example": values_of(examples[number // repeats]), **vars(result)}
        for number, result in sorted(Steps(store, run).results().items())
    ]
    try:
        return aggregate(given)
    except Exception as error:
        return {"error": f"{type(error).__name__}: {cut(ascii(str(error))[1:-1], 500)}"}
