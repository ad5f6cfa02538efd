"""Webhooks, signed as the Standard Webhooks specification has it, so that its libraries can check them."""

import base64
import binascii
import hmac
import secrets
import time
from dataclasses import dataclass, field
from typing import Any, Self

from ..core import jsontext
from ..core.errors import EvaldeskError
from ..core.settings import is_http_url
from ..metering.http import direct_client
from ..metering.ledger import timestamp

WAITS = (1, 2, 4, 8)  # Seconds between the attempts of a command.
_PASSING = (408, 425, 429)


@dataclass(frozen=True)
class Webhook:
    url: str = field(repr=False)
    secret: bytes = field(repr=False)

    @classmethod
    def to(cls, url: str, secret: str | None) -> Self:
        if not is_http_url(url):
            raise EvaldeskError(
                "invalid_setting", "A webhook's address must be a URL such as https://example.com/hook."
            )
        try:
            key = (
                base64.b64decode(secret[6:], validate=True)
                if secret and secret.startswith("whsec_")
                else (secret or "").encode()
            )
        except binascii.Error:
            key = b""
        if not key:
            detail = (
                "A webhook is signed. Set EVALDESK_WEBHOOK_SECRET to any text, or to whsec_ and then base64."
            )
            raise EvaldeskError("invalid_setting", detail)
        return cls(url, key)

    def attempt(self, name: str, body: Any) -> tuple[str | None, bool]:
        """What went wrong, if anything, and whether to try again, under the same `name`."""
        import httpx2

        content, now = jsontext.dump(body), str(int(time.time()))
        signature = base64.b64encode(hmac.digest(self.secret, f"{name}.{now}.".encode() + content, "sha256"))
        headers = {
            "Content-Type": "application/json",
            "webhook-id": name,
            "webhook-timestamp": now,
            "webhook-signature": f"v1,{signature.decode()}",
        }
        try:
            with direct_client(self.url).stream(
                "POST", self.url, content=content, headers=headers, timeout=10
            ) as answer:
                status = answer.status_code
        except httpx2.HTTPError as error:
            return f"it did not answer ({type(error).__name__})", True
        return None if 200 <= status < 300 else f"it answered {status}", status >= 500 or status in _PASSING

    def send(self, body: Any) -> str | None:
        """With retries. Gives what went wrong in the end, if anything."""
        name = new_event_id()
        for wait in WAITS:
            problem, passing = self.attempt(name, body)
            if problem is None or not passing:
                return problem
            time.sleep(wait)
        return self.attempt(name, body)[0]


def new_event_id() -> str:
    return f"msg_{secrets.token_hex(12)}"


def event(kind: str, data: Any) -> dict[str, Any]:
    return {"type": kind, "timestamp": timestamp(time.time()), "data": data}
