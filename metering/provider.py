"""One call to an OpenAI-compatible server, through the openai SDK, with a real deadline.

The SDK's timeout is for each read, so a trickle would outlast it. Calls therefore run on one event loop
for the process, where they can be cancelled.
"""

import asyncio
import os
import threading
from functools import cache
from typing import Any

import httpx2
import openai

from ..core.settings import OPENAI_URL, ModelSettings
from .answers import is_passing, read_completion, refuses_schemas, rejection
from .http import is_loopback
from .model import CallFailed, Completion, Request

RETRIES, LONGEST_WAIT = 2, 20.0
NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError, httpx2.LocalProtocolError)
_starting = threading.Lock()


def started(model: ModelSettings) -> tuple[asyncio.AbstractEventLoop, openai.AsyncOpenAI]:
    with _starting:
        return _loop(os.getpid()), _client(model.base_url, model.api_key, model.timeout, os.getpid())


def complete(request: Request, model: ModelSettings) -> Completion:
    loop, client = started(model)
    call = asyncio.run_coroutine_threadsafe(_complete(client, request, model), loop)
    try:
        return call.result()
    finally:
        call.cancel()


async def _complete(client: openai.AsyncOpenAI, request: Request, model: ModelSettings) -> Completion:
    """Only a call that the provider rejected, and so did not bill, is sent again."""
    clock = asyncio.get_running_loop().time
    deadline, retries = clock() + model.timeout, 0
    strict = {
        "type": "json_schema",
        "json_schema": {"name": request.name, "strict": True, "schema": request.schema},
    }
    formats: list[Any] = [strict, {"type": "json_object"}, None] if request.schema else [None]
    settings: dict[str, Any] = {**request.sampling, "model": model.name, "messages": request.messages}
    settings[model.output_cap_field] = model.max_output_tokens
    if model.base_url == OPENAI_URL:
        settings["store"] = False
    while True:
        try:
            async with asyncio.timeout_at(deadline):
                # Not through chat.completions, whose walk over the parameters' types is slow.
                sent = settings | ({"response_format": formats[0]} if formats[0] else {})
                answer = await client.post("/chat/completions", body=sent, cast_to=httpx2.Response)
            return read_completion(answer.text)
        except openai.APIStatusError as error:
            status, body = error.status_code, error.response.text[:4000]
            if refuses_schemas(status, body) and len(formats) > 1:
                formats.pop(0)
                continue
            wait = _wait(error.response.headers, retries)
            if (
                not is_passing(status, body)
                or retries == RETRIES
                or wait > min(LONGEST_WAIT, deadline - clock() - 1)
            ):
                raise rejection(status, body) from None
        except TimeoutError:
            detail = (
                f"The model did not answer within {model.timeout} seconds. Send a lower max_rows, or raise "
            )
            raise CallFailed("model_timeout", f"{detail}EVALDESK_LLM_TIMEOUT.", "unknown") from None
        except openai.APIConnectionError as error:
            if isinstance(error.__cause__, NEVER_SENT):
                detail = (
                    "The model's server cannot be reached. Check that it runs, and EVALDESK_LLM_BASE_URL."
                )
                raise CallFailed("model_error", detail) from None
            raise CallFailed(
                "model_error", "The model's server hung up before it answered. Try again.", "unknown"
            ) from None
        retries += 1
        await asyncio.sleep(wait)


def _wait(headers: httpx2.Headers, retries: int) -> float:
    for name, seconds in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        if (value := headers.get(name, "")).replace(".", "", 1).isdecimal():
            return float(value) * seconds
    return 0.5 * 2.0**retries


@cache
def _loop(pid: int) -> asyncio.AbstractEventLoop:
    """By process id, because a thread does not survive gunicorn's fork."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="model-calls", daemon=True).start()
    return loop


@cache
def _client(base_url: str, api_key: str | None, timeout: int, pid: int) -> openai.AsyncOpenAI:
    key = api_key or "none"  # The SDK insists on one, even for a server that does not.
    headers: dict[str, Any] = {}
    if base_url != OPENAI_URL:
        # The SDK would send what the environment holds for OpenAI to any server.
        custom = [
            line.partition(":")[0].strip()
            for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
        ]
        headers = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project", *filter(None, custom)], openai.omit)
        headers = {name: value for name, value in headers.items() if name.lower() != "authorization"}
        headers["Authorization"] = f"Bearer {key}"
    return openai.AsyncOpenAI(
        base_url=base_url,
        api_key=key,
        default_headers=headers,
        max_retries=0,
        timeout=httpx2.Timeout(None, connect=min(10.0, timeout / 2)),
        http_client=httpx2.AsyncClient(
            follow_redirects=False,
            trust_env=not is_loopback(base_url),
            # A connection that the server has closed looks like a call that was lost, and would be charged.
            limits=httpx2.Limits(max_connections=None, keepalive_expiry=1),
        ),
    )
