"""What the routes share: the settings, the ledger, and who is calling."""

from dataclasses import dataclass
from typing import Any

from flask import Response, current_app, request

from ..core import jsontext
from ..core.errors import EvaldeskError
from ..core.settings import Settings
from ..metering.ledger import Ledger, hash_key


@dataclass(frozen=True)
class Service:
    settings: Settings
    ledger: Ledger


def service() -> Service:
    found: Service = current_app.extensions["evaldesk"]
    return found


def caller(also: str | None = None) -> str:
    """The name of the request's key. `also` is what else stands in the way of a caller who has none."""
    scheme, _, key = request.headers.get("Authorization", "").strip().partition(" ")
    sent = scheme.lower() == "bearer" and key.strip()
    name = service().ledger.account_of(hash_key(key.strip())) if sent else None
    if name is None:
        cause = (
            "This key is unknown or revoked."
            if sent
            else "This route needs the header Authorization: Bearer KEY."
        )
        fix = "The operator makes a key with: evaldesk keys create NAME --credit 5.00"
        raise EvaldeskError("invalid_key", " ".join(filter(None, (cause, also, fix))))
    return name


def as_json(value: Any) -> Response:
    return Response(jsontext.dump(value), mimetype="application/json")
