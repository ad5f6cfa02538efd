"""Every error as RFC 9457 problem details."""

import logging
from http import HTTPStatus
from typing import Any

from flask import Flask, Response, g, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from ..core import jsontext
from ..core.errors import EvaldeskError
from ..core.phrases import quoted

MEDIA_TYPE = "application/problem+json"
# Every other code is the caller's input, and 422.
STATUSES = {
    "bad_request": 400,
    "invalid_key": 401,
    "insufficient_credit": 402,
    "not_found": 404,
    "method_not_allowed": 405,
    "request_in_progress": 409,
    "name_taken": 409,
    "too_large": 413,
    "rate_limited": 429,
    "internal_error": 500,
    "model_error": 502,
    "reply_not_reconciled": 502,
    "collector_error": 502,
    "collector_not_configured": 503,
    "store_unavailable": 503,
    "model_not_configured": 503,
    "busy": 503,
    "ledger_unavailable": 503,
    "model_timeout": 504,
}

log = logging.getLogger("evaldesk")


def handle_errors(app: Flask) -> None:
    app.register_error_handler(EvaldeskError, as_problem)
    app.register_error_handler(HTTPException, _of_http)
    app.register_error_handler(Exception, _unexpected)


def as_problem(error: EvaldeskError) -> Response:
    response = _problem(STATUSES.get(error.code, 422), error.code, error.detail, error.extra)
    if error.code == "invalid_key":
        response.headers["WWW-Authenticate"] = "Bearer"
    if "retry_after" in error.extra or error.code == "ledger_unavailable":
        response.headers["Retry-After"] = str(error.extra.get("retry_after", 5))
    return response


def _of_http(error: HTTPException) -> Response:
    status = error.code or 400
    if isinstance(error, MethodNotAllowed):
        allowed = sorted(error.valid_methods or ())
        detail = (
            f"This route does not take {quoted(request.method)}. Use "
            f"{'POST' if 'POST' in allowed else 'GET'}."
        )
        response = _problem(status, "method_not_allowed", detail)
        response.headers["Allow"] = ", ".join(allowed)
        return response
    if status == 404:
        return _problem(
            status, "not_found", f"There is no route {quoted(request.path)}. See /docs for the routes."
        )
    code = "too_large" if status == 413 else "bad_request"
    return _problem(status, code, f"The request could not be read: {error.description} Send it again.")


def _unexpected(error: Exception) -> Response:
    log.error("The request failed.", exc_info=error)
    return _problem(500, "internal_error", "This is a fault in Evaldesk. Report it, with the request_id.")


def _problem(status: int, code: str, detail: str, extra: dict[str, Any] | None = None) -> Response:
    g.code = code
    body = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": code,
        "detail": jsontext.whole_characters(detail),
        "request_id": g.request_id,
    }
    return Response(jsontext.dump(body | (extra or {})), status, content_type=MEDIA_TYPE)
