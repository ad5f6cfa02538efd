"""The Temporal workflow. Its history has a run's id and ranges of numbers, and never a row."""

import asyncio
from dataclasses import dataclass, replace
from datetime import timedelta

from temporalio import workflow
from temporalio.common import RetryPolicy

ACTIVITY = "evaldesk_steps"
MOST_BATCHES = 500  # For one history, which must stay under 10,000 events.
HEARTBEAT_TIMEOUT = timedelta(seconds=15)


@dataclass(frozen=True)
class Batch:
    """The steps from `start` up to `stop`. `allowance` is what they may cost, in micro-dollars."""

    run: str
    phase: str
    start: int
    stop: int
    concurrency: int
    allowance: int


@dataclass(frozen=True)
class Done:
    """`code` and `detail` say why the run has to stop."""

    cost: int = 0
    code: str | None = None
    detail: str = ""


@dataclass(frozen=True)
class Steps:
    """`whole` is done as batches of `size`, in `lanes` at once, which share its concurrency and allowance."""

    whole: Batch
    size: int
    lanes: int


@workflow.defn(name="evaldesk_run", sandboxed=False)
class RunSteps:
    @workflow.run
    async def run(self, steps: Steps) -> Done:
        whole = steps.whole
        stop = min(whole.stop, whole.start + MOST_BATCHES * steps.size)
        starts = iter(range(whole.start, stop, steps.size))
        free, idle, stopped = whole.allowance, steps.lanes, list[Done]()

        async def lane(concurrency: int) -> None:
            nonlocal free, idle
            while not stopped and (start := next(starts, None)) is not None:
                # What is handed out is taken off first, so the batches together cannot pass the cap.
                share = max(0, free) // idle
                free, idle = free - share, idle - 1
                done = await workflow.execute_activity(
                    ACTIVITY,
                    replace(
                        whole,
                        start=start,
                        stop=min(stop, start + steps.size),
                        concurrency=concurrency,
                        allowance=share,
                    ),
                    result_type=Done,
                    start_to_close_timeout=timedelta(hours=24),
                    heartbeat_timeout=HEARTBEAT_TIMEOUT,
                    retry_policy=RetryPolicy(maximum_attempts=5),
                )
                free, idle = free + share - done.cost, idle + 1
                if done.code:
                    stopped.append(done)

        await asyncio.gather(
            *(lane(len(range(at, whole.concurrency, steps.lanes))) for at in range(steps.lanes))
        )
        if stop < whole.stop and not stopped:
            workflow.continue_as_new(replace(steps, whole=replace(whole, start=stop, allowance=free)))
        return stopped[0] if stopped else Done()
