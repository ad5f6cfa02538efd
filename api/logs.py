"""The server's log: a JSON object on each line, with nothing that a caller or a provider sent."""

import logging
import traceback
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from flask import g, has_request_context

from ..core import jsontext

_OURS = ("evaldesk", "gunicorn.error")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": _message(record),
            **({"request_id": g.get("request_id")} if has_request_context() else {}),
            **getattr(record, "fields", {}),
        }
        # An exception's own words can quote a row, so only its type and its place are kept.
        if record.exc_info and record.exc_info[0]:
            frames = traceback.extract_tb(record.exc_info[2])
            line["error"] = record.exc_info[0].__name__
            line["stack"] = [f"{'/'.join(Path(f.filename).parts[-2:])}:{f.lineno} {f.name}" for f in frames]
        return jsontext.dump(line).decode()


def _message(record: logging.LogRecord) -> str:
    """gunicorn quotes the request that it could not read, which may hold a key."""
    text = record.getMessage() if record.name in _OURS else f"{record.name} reported a problem."
    for start in ("Invalid request", "Error handling request"):
        text = f"{start}." if text.startswith(start) else text
    return jsontext.whole_characters(text)


CONFIG = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": JsonLines}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"level": "WARNING", "handlers": ["stderr"]},
    "loggers": {
        "evaldesk": {"level": "INFO"},
        "gunicorn.error": {"level": "WARNING", "handlers": [], "propagate": True},
        "gunicorn.access": {"level": "ERROR", "handlers": [], "propagate": False},
    },
}
