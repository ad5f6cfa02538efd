"""An actor that is a Python function, plain or async. Only a local file can name one."""

import asyncio
import inspect
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from ...core.options import MOST_CONCURRENCY
from ...core.phrases import quoted
from ...grading.fields import Fields, text, texts
from ...grading.grader import Ask
from ...metering.model import Request
from ..store.datasets import Example
from ..store.steps import Result
from .actor import Actor, as_result
from .dataset import plain, values_of
from .model_actors import as_messages
from .python_code import load

_starting = threading.Lock()


def python_actor(fields: Fields, folder: Path) -> Actor:
    watched = fields.take("watch", lambda value: _matching(texts(value), folder)) or []
    code = fields.need("python", lambda value: load(text(value), folder, watched))
    function = code.function
    named = fields.take("aggregate", lambda value: load(text(value), folder, afresh=False))
    aggregate = named.function if named else getattr(function, "aggregate", None)
    asks = "ask" in inspect.signature(function).parameters
    is_async = any(map(inspect.iscoroutinefunction, (function, type(function).__call__)))

    def answer(example: Example, ask: Ask) -> Result:
        def ask_now(
            prompt: Any, model: str | None = None, max_output_tokens: int | None = None, **sampling: Any
        ) -> str:
            if strangers := sampling.keys() - {"temperature", "top_p", "reasoning_effort", "stop", "seed"}:
                raise TypeError(f"ask() takes no {min(strangers)}.")
            messages = as_messages(
                [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
            )
            return ask(Request(plain(messages), {}, "answer", model, max_output_tokens, sampling)).text

        async def ask_later(*arguments: Any, **named: Any) -> str:
            return await asyncio.to_thread(ask_now, *arguments, **named)

        # A copy, so that an actor which changes its example changes no repeat of it.
        given = plain(values_of(example))
        return as_result(
            _awaited(function(given, ask=ask_later if is_async else ask_now) if asks else function(given))
        )

    sources = sorted(
        [os.path.relpath(path, folder) if path.is_relative_to(folder) else path.name, known or ""]
        for path, known in code.hashes.items()
    )
    return Actor(
        answer,
        [fields.given["python"], sources],
        metered=asks,
        aggregate=aggregate and (lambda results: plain(_awaited(aggregate(results)))),
    )


def _matching(patterns: tuple[str, ...], folder: Path) -> list[Path]:
    found = []
    for pattern in patterns:
        files = (
            [] if Path(pattern).is_absolute() else [path for path in folder.glob(pattern) if path.is_file()]
        )
        if not files:
            raise ValueError(
                f"patterns of files beside the eval file, but nothing matches {quoted(pattern)}."
            )
        found += sorted(files)
    return found


def _awaited(value: Any) -> Any:
    """On one loop for all examples, so that a client which the actor keeps goes on working."""
    if not inspect.iscoroutine(value):
        return value
    with _starting:
        loop = _loop()
    return _awaited(asyncio.run_coroutine_threadsafe(value, loop).result())


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    loop.set_default_executor(ThreadPoolExecutor(MOST_CONCURRENCY))
    threading.Thread(target=loop.run_forever, name="actors", daemon=True).start()
    return loop
