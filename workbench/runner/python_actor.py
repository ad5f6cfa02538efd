"""An actor that is a Python function, plain or async. Only a local file can name one."""

import asyncio
import hashlib
import importlib
import inspect
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from ...core.options import MOST_CONCURRENCY
from ...core.phrases import cut, quoted
from ...grading.fields import Fields, text, texts
from ...grading.grader import Ask
from ...metering.model import Request
from ..store.datasets import Example
from ..store.steps import Result
from .actor import Actor, as_result
from .dataset import plain, values_of
from .model_actors import as_messages

_NOT_THE_ACTORS = {"__main__", "__mp_main__", "evaldesk", *sys.stdlib_module_names}
_starting = threading.Lock()


def python_actor(fields: Fields, folder: Path) -> Actor:
    function = fields.need("python", lambda value: _load(text(value), folder))
    aggregate = fields.take("aggregate", lambda value: _load(text(value), folder)) or getattr(
        function, "aggregate", None
    )
    watched = fields.take("watch", lambda value: _matching(texts(value), folder)) or []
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

    sources = {path.as_posix(): _hash(folder / path) for path in (*_loaded_from(folder), *watched)}
    own = getattr(inspect.getmodule(inspect.unwrap(function)), "__file__", None)
    return Actor(
        answer,
        [fields.given["python"], sources, own and _hash(Path(own))],
        metered=asks,
        aggregate=aggregate and (lambda results: plain(_awaited(aggregate(results)))),
    )


def _load(name: str, folder: Path) -> Callable[..., Any]:
    """From "app.py:answer" or "package.module:answer"."""
    where, _, attribute = name.rpartition(":")
    if not where or not attribute:
        raise ValueError('written as "app.py:answer" or "package.module:answer"')
    path = folder / where
    home, module = (path.parent, path.stem) if where.endswith(".py") else (folder, where)
    if str(home) not in sys.path:
        sys.path.insert(0, str(home))
    try:
        found: Any = importlib.import_module(module)
        if where.endswith(".py") and Path(getattr(found, "__file__", None) or "").resolve() != path.resolve():
            raise ImportError(f"another module is called {module}")
        for step in attribute.split("."):
            found = getattr(found, step)
    except (Exception, SystemExit) as error:
        raise ValueError(
            f"a function that can be imported, but {type(error).__name__}: {cut(str(error), 300)}."
        ) from None
    if not callable(found):
        raise ValueError("a function")
    return found  # type: ignore[no-any-return]


def _loaded_from(folder: Path) -> list[Path]:
    """The project's own modules that importing the actor has loaded."""
    found = []
    for name, module in list(sys.modules.items()):
        path = Path(getattr(module, "__dict__", {}).get("__file__") or "/")
        installed = {"site-packages", "dist-packages"} & set(path.parts) or name.partition(".")[
            0
        ] in _NOT_THE_ACTORS
        if path.is_relative_to(folder) and path.suffix == ".py" and not installed and path.is_file():
            found.append(path.relative_to(folder))
    return found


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
        found += [path.relative_to(folder) for path in files]
    return found


def _hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _awaited(value: Any) -> Any:
    """On one loop for all examples, so that a client which the actor keeps goes on working."""
    if not inspect.iscoroutine(value):
        return value
    with _starting:
        loop = _loop()
    return asyncio.run_coroutine_threadsafe(value, loop).result()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    loop.set_default_executor(ThreadPoolExecutor(MOST_CONCURRENCY))
    threading.Thread(target=loop.run_forever, name="actors", daemon=True).start()
    return loop
