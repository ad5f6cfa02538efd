"""One call through the proxy: held, forwarded, passed back as it comes, charged, and stored."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from typing import Any

import httpx2

from ...core import jsontext
from ...core.errors import EvaldeskError
from ...core.phrases import cut
from ...ingest.table import as_text
from ...metering.answers import at
from ...metering.http import direct_client
from ...metering.meter import Payer, open_running_tab
from ...metering.pricing import Call
from ...metering.provider import NEVER_SENT
from ..runner.dataset import plain
from .credentials import REDACTED
from .proxy_answer import Answer
from .proxy_request import Forwarded
from .record import Record, is_shallow

MOST_BYTES = 32 << 20
_PASSED_ON = ("content-type", "retry-after", "retry-after-ms", "x-should-retry")
_DONE = b"data: [DONE]\n\n"


@dataclass(frozen=True)
class Head:
    status: int
    headers: dict[str, str]


class Exchange:
    """`pieces` gives the `Head`, and then the body. Its last piece comes only once the call is stored."""

    def __init__(self, sent: Forwarded, payer: Payer, keep: Callable[[Record], None]) -> None:
        self._sent, self._payer, self._keep = sent, replace(payer, model=sent.model), keep
        self._call, self._answer = Call(sent.model, sent.size), Answer()
        self._record = Record(sent.body["messages"], None, "proxy", metadata=sent.metadata)
        self._deadline = time.monotonic() + sent.model.timeout

    def pieces(self) -> Generator[Head | bytes, None, None]:
        last, error, began, started = list[Head | bytes](), None, False, time.perf_counter()
        with (
            open_running_tab(self._payer, "proxy", None, reserve=self._call.worst) as tab,
            tab.under_the_hold(self._call),
            ExitStack() as stack,
        ):
            try:
                response = stack.enter_context(self._send())
                head = Head(
                    response.status_code,
                    {n: response.headers[n] for n in _PASSED_ON if n in response.headers}
                    | {"X-Evaldesk-Call-Id": self._record.id},
                )
                if response.is_success and "text/event-stream" in response.headers.get("content-type", ""):
                    began = True
                    yield head
                    last += yield from self._relay(response)
                else:
                    last += (head, self._whole(response))
            except httpx2.HTTPError as failure:
                error = self._explained(failure)
            except EvaldeskError as failure:
                error = failure
            finally:
                if self._call.made and self._answer.began:
                    self._call.answered(self._answer.tokens, self._answer.written())
        try:
            self._keep(self._as_record(error, time.perf_counter() - started))
        except EvaldeskError as failure:
            error = failure
        if error and not began:
            raise error
        yield from [b"data: " + jsontext.dump(error_body(error)) + b"\n\n"] if error else last

    def _send(self) -> Any:
        model = self._sent.model
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {model.api_key or 'none'}"}
        timeout = httpx2.Timeout(model.timeout, connect=min(10.0, model.timeout / 2))
        url = f"{model.base_url}/chat/completions"
        return direct_client(url).stream(
            "POST", url, content=jsontext.dump(self._sent.body), headers=headers, timeout=timeout
        )

    def _whole(self, response: httpx2.Response) -> bytes:
        if not response.is_success:
            self._call.failed(None)
        body = b"".join(self._bounded(response.iter_bytes()))
        if response.status_code in (401, 403) or 300 <= response.status_code < 400:
            # That is about the operator's key, and may quote a part of it.
            detail = (
                f"The model's server answered {response.status_code}. Check EVALDESK_LLM_API_KEY and "
                "EVALDESK_LLM_BASE_URL."
            )
            raise EvaldeskError("model_error", detail)
        if (key := self._sent.model.api_key) and not response.is_success and len(key) >= 8:
            body = body.replace(key.encode(), REDACTED.encode())
        document = _document(body)
        if response.is_success and isinstance(at(document, "choices", 0, "message"), dict):
            self._answer.add(document, "message")
        else:
            said = as_text(at(document, "error", "message")) or "with no chat completion"
            self._answer.error = f"The model's server answered {response.status_code}: {cut(said, 1000)}"
        return body

    def _relay(self, response: httpx2.Response) -> Generator[bytes, None, list[bytes]]:
        """Event by event. Gives back the closing one, which waits until the call is stored."""
        rest = b""
        for piece in self._bounded(response.iter_bytes()):
            *events, rest = (rest + piece).replace(b"\r\n", b"\n").split(b"\n\n")
            for event in events:
                data = b"\n".join(
                    line[5:].strip() for line in event.split(b"\n") if line.startswith(b"data:")
                )
                if data == b"[DONE]":
                    return [_DONE]
                self._answer.add(document := _document(data), "delta")
                # The usage was asked for here. A client that did not ask expects choices in every chunk.
                if self._sent.wants_usage or at(document, "choices") != [] or not at(document, "usage"):
                    yield event + b"\n\n"
        if not self._answer.finish_reason and not self._answer.error:
            raise EvaldeskError(
                "model_error", "The model's server ended its stream before the answer. Try again."
            )
        return []

    def _bounded(self, pieces: Iterator[bytes]) -> Iterator[bytes]:
        size = 0
        for piece in pieces:
            if time.monotonic() > self._deadline:
                raise httpx2.ReadTimeout("")
            if (size := size + len(piece)) > MOST_BYTES:
                raise EvaldeskError(
                    "model_error", f"The model's answer is over {MOST_BYTES:,} bytes. Send a lower cap."
                )
            yield piece

    def _explained(self, failure: httpx2.HTTPError) -> EvaldeskError:
        if isinstance(failure, NEVER_SENT):
            self._call.failed(None)
            return EvaldeskError(
                "model_error", "The model's server cannot be reached. Check EVALDESK_LLM_BASE_URL."
            )
        if isinstance(failure, httpx2.TimeoutException):
            return EvaldeskError(
                "model_timeout",
                (
                    f"The model did not finish within {self._sent.model.timeout} seconds. Raise "
                    "EVALDESK_LLM_TIMEOUT."
                ),
            )
        return EvaldeskError("model_error", "The model's server hung up before it had answered. Try again.")

    def _as_record(self, error: EvaldeskError | None, seconds: float) -> Record:
        answer, tokens = self._answer, self._answer.tokens
        return replace(
            self._record,
            output=plain(answer.output()),
            model=self._sent.model.name,
            input_tokens=tokens.input if tokens else None,
            output_tokens=tokens.output if tokens else None,
            cost_micro_usd=min(self._call.cost, self._call.worst),
            latency_ms=round(1000 * seconds, 1),
            error=error.detail if error else answer.error,
            metadata={
                **({"finish_reason": answer.finish_reason} if answer.finish_reason else {}),
                **self._sent.metadata,
            },
        )


def error_body(error: EvaldeskError) -> dict[str, Any]:
    """As OpenAI's SDKs read one."""
    return {
        "error": {
            "message": jsontext.whole_characters(error.detail),
            "type": "evaldesk_error",
            "code": error.code,
            "param": None,
        }
    }


def _document(data: bytes) -> Any:
    with suppress(ValueError):
        if is_shallow(found := jsontext.parse(data.decode(errors="replace"))):
            return found
    return None
