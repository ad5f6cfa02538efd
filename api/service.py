"""What the routes share: the settings, the ledger, the worker's capacity, and who is calling."""

from contextlib import suppress
from typing import Any

from flask import Response, current_app, g, request

from ..core import jsontext
from ..core.errors import EvaldeskError
from ..core.settings import Settings
from ..metering.ledger import hash_key
from ..metering.stores import open_counter, open_ledger
from .capacity import Places, RateLimit, Upload
from .metrics import Metrics


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.ledger, self.metrics = settings, open_ledger(settings), Metrics()
        self.lane_calls = Places(settings.lanes_in_flight, "lane calls")
        self.large_uploads = Places(settings.uploads_in_flight, "large uploads")
        self.rate_limit = RateLimit(settings.rate, open_counter(settings)) if settings.rate else None


def service() -> Service:
    found: Service = current_app.extensions["evaldesk"]
    return found


def upload() -> Upload:
    found: Upload = g.setdefault("upload", Upload(service().large_uploads, service().settings.limits))
    return found


def caller(also: str | None = None) -> str:
    """The name of the request's key. `also` is what else stands in the way of a caller who has none."""
    name = _account()
    if name is None:
        cause = (
            "This key is unknown or revoked."
            if _key()
            else "This route needs the header Authorization: Bearer KEY."
        )
        fix = "The operator makes a key with: evaldesk keys create NAME --credit 5.00"
        raise EvaldeskError("invalid_key", " ".join(filter(None, (cause, also, fix))))
    return name


def key_or_address() -> str:
    """A made-up key counts against its address, or each new one would bring a new allowance."""
    with suppress(EvaldeskError):
        if name := _account():
            return f"key {name}"
    return f"address {request.remote_addr}"


def _key() -> str:
    scheme, _, key = request.headers.get("Authorization", "").strip().partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


def _account() -> str | None:
    if "account" not in g:
        g.account = service().ledger.account_of(hash_key(_key())) if _key() else None
    name: str | None = g.account
    return name


def as_json(value: Any) -> Response:
    return Response(jsontext.dump(value), mimetype="application/json")
