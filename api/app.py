"""The WSGI application."""

import os
import secrets
from importlib.resources import files

from flask import Flask, Response, g
from flask_smorest import Api

from ..core.settings import Settings
from ..core.version import VERSION
from ..metering.sqlite_ledger import SqliteLedger
from .components import components
from .problems import handle_errors
from .routes import routes
from .service import Service

_SPEC = {
    "API_TITLE": "Evaldesk",
    "API_VERSION": VERSION,
    "API_SPEC_OPTIONS": {
        "info": {"description": "The release gate for LLM features: ship, hold, or fix the eval first."},
        "tags": [{"name": "Free"}, {"name": "Metered"}, {"name": "Operations"}],
    },
    "OPENAPI_VERSION": "3.1.0",
    "OPENAPI_URL_PREFIX": "/",
    "OPENAPI_SWAGGER_UI_PATH": "/docs",
    "OPENAPI_SWAGGER_UI_URL": "/static/swagger/",
    # Swagger UI would otherwise send the spec's address to an online validator.
    "OPENAPI_SWAGGER_UI_CONFIG": {"validatorUrl": None},
}
_NOTHING_FROM_OUTSIDE = "default-src 'self' 'unsafe-inline' data: blob:; frame-ancestors 'none'"


class _Api(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_env(os.environ)
    app = Flask(
        __name__, static_folder=str(files("flask_swagger_ui") / "dist"), static_url_path="/static/swagger"
    )
    app.config.update(_SPEC)
    app.extensions["evaldesk"] = Service(settings, SqliteLedger(settings.home))

    api = _Api(app)
    api.spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})
    for name, schema in components().items():
        api.spec.components.schema(name, schema)
    api.register_blueprint(routes)
    handle_errors(app)
    app.before_request(_name_the_request)
    app.after_request(_add_headers)
    return app


def _name_the_request() -> None:
    g.request_id = f"req_{secrets.token_hex(12)}"


def _add_headers(response: Response) -> Response:
    response.headers["X-Request-Id"] = g.request_id
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Content-Security-Policy"] = _NOTHING_FROM_OUTSIDE
    return response
