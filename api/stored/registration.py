"""Adds the store and its routes to the application."""

from typing import Any

from flask import Flask

from ..naming import with_names
from . import calls, operations, proxy, traces, work
from .context import Stored


def add_store(app: Flask, api: Any) -> None:
    app.extensions["evaldesk.stored"] = Stored(app.extensions["evaldesk"])
    for name, schema in operations.schemas().items():
        if name not in api.spec.components.schemas:
            api.spec.components.schema(name, with_names(schema, {}))
    for module in (calls, work, traces, proxy):
        api.register_blueprint(module.routes)
