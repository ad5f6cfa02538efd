"""The application under gunicorn."""

import importlib
import logging
import os
import shutil
import socket
import tempfile
from collections.abc import Callable
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication

from ..core.errors import EvaldeskError
from ..core.memory import settle_the_collector
from ..core.settings import Settings
from ..lanes.asking import ATTEMPTS
from ..metering.stores import open_ledger
from . import logs, metrics
from .app import create_app

SPARE_THREADS = 16  # For the other routes, while every lane call waits on the model.


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, options: dict[str, Any]) -> None:
        self.app, self.options = app, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self.app


def serve(
    settings: Settings, host: str, port: int, workers: int, store: bool, on_ready: Callable[[str], None]
) -> None:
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
        "threads": settings.lanes_in_flight + SPARE_THREADS,
        "graceful_timeout": ATTEMPTS * settings.model.timeout + 15,
        "timeout": 120,
        "limit_request_line": 8190,
        "control_socket_disable": True,
        "logconfig_dict": logs.CONFIG,
        "when_ready": lambda _: ready(),
        "child_exit": lambda _, worker: metrics.forget_worker(worker.pid),
    }
    os.environ[metrics.FOLDER] = folder = tempfile.mkdtemp(prefix="evaldesk-metrics-")
    master = os.getpid()

    def ready() -> None:
        for risk in open_ledger(settings).risks():
            logging.getLogger("evaldesk").warning(risk)
        on_ready(address)

    try:
        app = create_app(settings, store)
        if stored := app.extensions.get("evaldesk.stored"):
            stored.store.check()
            stored.store.close()
            options["post_worker_init"] = lambda _: stored.upkeep.start()
        settle_the_collector()
        _Server(app, options).run()
    finally:
        if os.getpid() == master:  # A worker leaves through here too.
            shutil.rmtree(folder, ignore_errors=True)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).split(" (while")[0]
        detail = f"Cannot listen on {host}, port {port}: {cause}. Choose another with --port or --host."
        raise EvaldeskError("invalid_setting", detail) from None
