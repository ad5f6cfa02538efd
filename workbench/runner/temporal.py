"""A run's steps as Temporal activities: the command that hands them out, and the worker that does them."""

import asyncio
import contextvars
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import timedelta
from typing import Any

from temporalio import activity
from temporalio.client import Client, WorkflowFailureError
from temporalio.common import WorkflowIDConflictPolicy
from temporalio.exceptions import ApplicationError, ApplicationErrorCategory
from temporalio.service import RPCError
from temporalio.worker import Worker as TemporalWorker

from ...core.errors import EvaldeskError
from ...core.phrases import quoted
from ...core.settings import Settings
from ...metering.meter import open_running_tab
from ...metering.stores import local_payer
from ..store.database import Store
from ..store.runs import StoredRun, get_run
from ..store.steps import Phase, Steps
from . import workflow
from .actors import build_actor
from .carry_out import at_its_cap, fingerprint, spending_left
from .work import Executor, Progress, Worker
from .workflow import Batch, Done

MOST_LANES, BATCH = 4, 50


def on_temporal(store: Store, address: str, queue: str, say: Callable[[str], None]) -> Executor:
    async def run_steps(run: StoredRun, phase: Phase, numbers: range, lanes: int, follow: Progress) -> Done:
        concurrency = run.definition.concurrency
        whole = Batch(run.id, phase, numbers.start, numbers.stop, concurrency, spending_left(store, run))
        steps = workflow.Steps(whole, max(BATCH, 8 * concurrency // lanes), lanes)
        # A command that was killed finds its workflow still running, and follows it.
        handle = await (await _connect(address)).start_workflow(
            workflow.RunSteps.run,
            steps,
            id=f"{run.id}-{phase}-{numbers.start}",
            task_queue=queue,
            id_conflict_policy=WorkflowIDConflictPolicy.USE_EXISTING,
        )
        say(f"The workflow {handle.id} waits for evaldesk worker, on the task queue {queue}.")
        result = asyncio.ensure_future(handle.result())
        try:
            while not (await asyncio.wait([result], timeout=0.5))[0]:
                follow()
        except asyncio.CancelledError:
            await handle.cancel()
            raise
        follow()
        return result.result()

    def execute(run: StoredRun, phase: Phase, numbers: range, progress: Progress) -> None:
        steps = Steps(store, run)
        shown = steps.counts()[0] if phase == "answer" else 0

        def follow() -> None:
            nonlocal shown
            for _ in range(
                shown, shown := steps.counts()[0] if phase == "answer" else steps.grades_tried(numbers)
            ):
                progress()

        # One lane's share of the cap can run out before the cap does. One lane alone has all that is left.
        for lanes in dict.fromkeys((min(MOST_LANES, run.definition.concurrency), 1)):
            try:
                done = asyncio.run(run_steps(run, phase, numbers, lanes, follow))
            except (WorkflowFailureError, RPCError) as error:
                detail = (
                    f"The workflow did not finish: {getattr(error, 'cause', None) or error}. See the "
                    "workers' logs."
                )
                raise EvaldeskError("temporal_error", detail) from None
            if done.code != "max_cost_reached":
                break
        if done.code:
            raise (
                at_its_cap(store, run)
                if done.code == "max_cost_reached"
                else EvaldeskError(done.code, done.detail)
            )

    return execute


def work(
    store: Store, settings: Settings, address: str, queue: str, batches: int, on_ready: Callable[[], None]
) -> None:
    """Until it is signalled. It then saves the steps in flight, and leaves the rest to other workers."""

    @activity.defn(name=workflow.ACTIVITY, no_thread_cancel_exception=True)
    def do_batch(batch: Batch) -> Done:
        try:
            return _do(store, settings, batch)
        except EvaldeskError as error:
            if error.code in ("store_unavailable", "worker_stopped"):
                # Temporal gives the batch to a worker again.
                raise ApplicationError(error.detail, category=ApplicationErrorCategory.BENIGN) from None
            return Done(0, error.code, f"On a worker: {error.detail}")

    async def serve() -> None:
        signalled = asyncio.Event()
        for each in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(each, signalled.set)
        async with TemporalWorker(
            await _connect(address),
            task_queue=queue,
            workflows=[workflow.RunSteps],
            activities=[do_batch],
            activity_executor=ThreadPoolExecutor(batches),
            max_concurrent_activities=batches,
            max_heartbeat_throttle_interval=timedelta(seconds=2),
        ):
            on_ready()
            await signalled.wait()

    asyncio.run(serve())


def _do(store: Store, settings: Settings, batch: Batch) -> Done:
    run, numbers, ended = get_run(store, None, batch.run), range(batch.start, batch.stop), threading.Event()
    phase: Phase = "answer" if batch.phase == "answer" else "grade"
    actor, steps = build_actor(run.definition.actor, settings.model, run.definition.source), Steps(store, run)
    same_actor = fingerprint(actor, run.dataset, run.definition.repeats) == run.fingerprint
    if (phase == "answer" and not same_actor) or (
        phase == "grade" and run.definition.model != settings.model.name
    ):
        detail = (
            "its code or model settings are not those that the run began with. Give it the same, and start "
            "it again."
        )
        raise EvaldeskError("actor_changed", detail)
    # The first attempt notes what the batch had cost before, so that a second gets only what is left.
    before: Any = next(iter(activity.info().heartbeat_details), steps.cost(phase, numbers))
    activity.heartbeat(before)
    allowance = max(0, batch.allowance - (steps.cost(phase, numbers) - before))
    metered = actor.metered or phase == "grade"
    with open_running_tab(local_payer(settings), "run", allowance) if metered else nullcontext() as tab:
        worker = Worker(store, run, actor, tab)

        def beat() -> None:
            while not ended.wait(1):
                activity.heartbeat(before)
                if activity.is_cancelled() or activity.is_worker_shutdown():
                    worker.stop(EvaldeskError("worker_stopped", "The worker was told to stop."))

        threading.Thread(target=contextvars.copy_context().run, args=(beat,), daemon=True).start()
        try:
            worker.do(phase, numbers, batch.concurrency, lambda: None)
        except EvaldeskError as error:
            if error.code != "max_cost_reached":
                raise
            return Done(steps.cost(phase, numbers) - before, error.code, error.detail)
        finally:
            ended.set()
    return Done(steps.cost(phase, numbers) - before)


async def _connect(address: str) -> Client:
    try:
        return await Client.connect(address)
    except (RuntimeError, ValueError):
        detail = f"Temporal does not answer at {quoted(address)}. Give its HOST:PORT, and check that it runs."
        raise EvaldeskError("temporal_error", detail) from None
