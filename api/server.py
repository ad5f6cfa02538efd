"""The application under gunicorn."""

import importlib
import socket
from collections.abc import Callable
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication

from ..core.errors import EvaldeskError
from ..core.settings import Settings
from ..lanes.asking import ATTEMPTS
from .app import create_app

THREADS = 64  # Most of a lane's time is spent waiting on the model.


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, options: dict[str, Any]) -> None:
        self.app, self.options = app, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self.app


def serve(settings: Settings, host: str, port: int, workers: int, on_ready: Callable[[str], None]) -> None:
    """Runs until it is signalled. Port 0 takes any free port; `on_ready` is told the address."""
    listener = _listen(host, port)
    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    # Before the fork, so that the workers share these pages and no request waits for an import.
    for module in (
        "scipy.special",
        "jsonschema",
        *(() if settings.model.what_to_set() else ("openai.resources",)),
    ):
        importlib.import_module(module)
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": workers,
        "worker_class": "gthread",
        "threads": THREADS,
        "graceful_timeout": ATTEMPTS * settings.model.timeout + 15,
        "timeout": 120,
        "limit_request_line": 8190,
        "control_socket_disable": True,
        "loglevel": "warning",
        "when_ready": lambda _: on_ready(address),
    }
    _Server(create_app(settings), options).run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).split(" (while")[0]
        detail = f"Cannot listen on {host}, port {port}: {cause}. Choose another with --port or --host."
        raise EvaldeskError("invalid_setting", detail) from None
