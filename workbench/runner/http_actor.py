"""An actor that is an HTTP endpoint. Only a local file can name one."""

import os
import re
import time
from collections.abc import Mapping
from typing import Any

from ...core import jsontext
from ...core import option_values as read
from ...core.phrases import quoted
from ...core.settings import is_http_url
from ...grading.fields import Fields, text
from ...grading.grader import Ask
from ...grading.template import fill, placeholders
from ...ingest.table import as_text, value_at
from ...metering.http import direct_client
from ..store.datasets import Example
from ..store.steps import Result
from .actor import Actor, ActorError, as_result
from .dataset import values_of
from .model_actors import an_object

MOST_BYTES, RETRIES, LONGEST_WAIT = 10 << 20, 2, 30


def http_actor(fields: Fields) -> Actor:
    url, body = fields.need("url", _a_url), fields.take("body", an_object) or {"input": "{{input}}"}
    headers = fields.take(
        "headers", lambda value: {name: expanded(each) for name, each in an_object(value).items()}
    )
    path, seconds = fields.take("output", text), fields.take("timeout", read.whole_number(1, 86_400)) or 120
    if not all(each.isascii() and each.isprintable() for pair in (headers or {}).items() for each in pair):
        raise fields.error("a header has a line end or a character outside ASCII. Remove it.")

    def answer(example: Example, ask: Ask) -> Result:
        sent = jsontext.dump(_filled(body, values_of(example)))
        kind, content = _post(url, {"Content-Type": "application/json", **(headers or {})}, sent, seconds)
        if "json" not in kind and path is None:
            return Result(content)
        try:
            document = jsontext.parse(content)
        except ValueError:
            raise ActorError("The endpoint's answer is not JSON.") from None
        if path is None:
            return as_result(document)
        if (output := value_at(document, path)) is None:
            raise ActorError(f"The endpoint's answer has nothing at {quoted(path)}.")
        more = (
            {name: document.get(name) for name in ("metrics", "metadata")}
            if isinstance(document, dict)
            else {}
        )
        return as_result({"output": output, **more})

    # The headers as they are written, so that a new token is no new actor.
    identity = [url, body, path, fields.given.get("headers")]
    return Actor(answer, identity, placeholders=placeholders(jsontext.dump(body).decode()))


def expanded(value: Any) -> str:
    """With each ${NAME} taken from the environment, so that no secret need stand in the file or the store."""

    def variable(match: re.Match[str]) -> str:
        if not os.environ.get(match[1]):
            raise ValueError(f"given the environment variable {match[1]}, which is not set.")
        return os.environ[match[1]]

    return re.sub(r"\$\{(\w+)\}", variable, text(value))


def _a_url(value: Any) -> str:
    if not is_http_url(url := expanded(value)):
        raise ValueError("a URL such as http://127.0.0.1:3000/answer")
    return url


def _filled(part: Any, values: Mapping[str, Any]) -> Any:
    """A text that is one placeholder and nothing else takes the cell as it is, such as a list."""
    if isinstance(part, dict):
        return {name: _filled(each, values) for name, each in part.items()}
    if not isinstance(part, str):
        return [_filled(each, values) for each in part] if isinstance(part, list) else part
    wanted = placeholders(part)
    if len(wanted) == 1 and re.fullmatch(r"\{\{[^{}]*\}\}", part):
        return values.get(wanted[0])
    return fill(part, {name: as_text(values.get(name)) or "" for name in wanted})


def _post(url: str, headers: Mapping[str, str], content: bytes, seconds: int) -> tuple[str, str]:
    """The answer's type and text. Only a call that the endpoint turned away as busy is sent again."""
    import httpx2

    deadline, retries = time.monotonic() + seconds, 0
    while True:
        try:
            with direct_client(url).stream(
                "POST", url, content=content, headers=headers, timeout=seconds
            ) as answer:
                body = bytearray()
                for piece in answer.iter_bytes():
                    body += piece
                    if len(body) > MOST_BYTES or time.monotonic() > deadline:
                        raise ActorError(
                            f"The endpoint's answer is over {MOST_BYTES:,} bytes, or {seconds} seconds."
                        )
        except httpx2.HTTPError as error:
            raise ActorError(f"The endpoint did not answer ({type(error).__name__}).") from None
        if answer.is_success:
            return answer.headers.get("Content-Type", ""), body.decode(answer.encoding or "utf-8", "replace")
        wait = int(after) if (after := answer.headers.get("Retry-After", "")).isdecimal() else 2**retries
        if answer.status_code not in (429, 503) or retries == RETRIES or wait > LONGEST_WAIT:
            raise ActorError(f"The endpoint answered {answer.status_code}.")
        time.sleep(wait)
        deadline, retries = deadline + wait, retries + 1
