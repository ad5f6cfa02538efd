"""The WSGI application."""

import logging
import os
import secrets
import time
from importlib.resources import files

from flask import Flask, Response, g, request
from flask_smorest import Api
from werkzeug.middleware.proxy_fix import ProxyFix

from ..core.settings import Settings
from ..core.version import VERSION
from .components import components
from .problems import handle_errors
from .routes import routes
from .service import Service, key_or_address, service, upload

_SPEC = {
    "API_TITLE": "Evaldesk",
    "API_VERSION": VERSION,
    "API_SPEC_OPTIONS": {
        "info": {"description": "The release gate for LLM features: ship, hold, or fix the eval first."},
        "tags": [
            {"name": "Free"},
            {"name": "Metered"},
            {"name": "Graders"},
            {"name": "Store", "description": "Only with evaldesk serve --store."},
            {"name": "Operations"},
        ],
    },
    "OPENAPI_VERSION": "3.1.0",
    "OPENAPI_URL_PREFIX": "/",
    "OPENAPI_SWAGGER_UI_PATH": "/docs",
    "OPENAPI_SWAGGER_UI_URL": "/static/swagger/",
    # Swagger UI would otherwise send the spec's address to an online validator.
    "OPENAPI_SWAGGER_UI_CONFIG": {"validatorUrl": None},
}
_PROBES = ("/healthz", "/readyz", "/metrics")
_NOTHING_FROM_OUTSIDE = "default-src 'self' 'unsafe-inline' data: blob:; frame-ancestors 'none'"


class _Api(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None

    def _register_responses(self) -> None:
        """The library's own Error and PaginationMetadata are no part of this API."""

    def _register_pagination_header(self) -> None:
        pass


def create_app(settings: Settings | None = None, store: bool = False) -> Flask:
    settings = settings or Settings.from_env(os.environ)
    app = Flask(
        __name__, static_folder=str(files("flask_swagger_ui") / "dist"), static_url_path="/static/swagger"
    )
    app.config.update(_SPEC)
    app.extensions["evaldesk"] = Service(settings)
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=0)  # type: ignore[method-assign]

    app.before_request(_admit)
    api = _Api(app)
    api.spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})
    for name, schema in components().items():
        api.spec.components.schema(name, schema)
    api.register_blueprint(routes)
    if store:
        from .stored.registration import add_store

        add_store(app, api)
    handle_errors(app)
    app.after_request(_add_headers)
    app.after_request(_report)
    app.teardown_request(lambda _: upload().end())
    return app


def _admit() -> None:
    g.request_id, g.started = f"req_{secrets.token_hex(12)}", time.perf_counter()
    if request.path.startswith(("/v1/", "/proxy/")) and (limit := service().rate_limit):
        limit.check(key_or_address)


def _add_headers(response: Response) -> Response:
    response.headers["X-Request-Id"] = g.request_id
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Content-Security-Policy"] = _NOTHING_FROM_OUTSIDE
    return response


def _report(response: Response) -> Response:
    """By the route's pattern: the path and the query are the caller's text."""
    route, seconds = request.url_rule.rule if request.url_rule else "other", time.perf_counter() - g.started
    service().metrics.requests.labels(route, response.status_code, g.get("code", "")).inc()
    service().metrics.seconds.labels(route).observe(seconds)
    if route not in _PROBES or response.status_code != 200:
        more = {name: g.get(name) for name in ("code", "account", "charge_id") if g.get(name)}
        fields = {"route": route, "status": response.status_code, "seconds": round(seconds, 4), **more}
        logging.getLogger("evaldesk").info("Answered.", extra={"fields": fields})
    return response
