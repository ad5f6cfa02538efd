"""Routes that describe themselves in the spec."""

from collections.abc import Callable
from typing import Any

from flask import Response
from flask_smorest import Blueprint

from .naming import with_names

View = Callable[..., Response]


class Routes(Blueprint):  # type: ignore[misc]
    def add(self, method: str, path: str, operation: dict[str, Any]) -> Callable[[View], View]:
        def register(view: View) -> View:
            self.route(path, methods=[method])(self.doc(**with_names(operation, {}))(view))
            return view

        return register
