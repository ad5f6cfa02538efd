"""The functions behind the public Python API."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

RunSource = str | os.PathLike[str] | bytes | Iterable[Mapping[str, Any]] | Mapping[str, Any]


def score(path_or_rows: RunSource, baseline: RunSource | None = None, **options: Any) -> dict[str, Any]:
    """Score an eval run, and return what `POST /v1/score` would answer.

    `path_or_rows` and `baseline` are each a path, a file's bytes, a list of rows or a data frame.
    `options` are those of the HTTP API. Bad input raises `EvaldeskError`.
    """
    # Imported here so that `import evaldesk`, and with it `evaldesk --help`, stays instant.
    from .core.jsontext import plain
    from .core.options import parse_options
    from .core.settings import Limits
    from .ingest.read import read_run
    from .scoring.evaluate import evaluate

    parsed = parse_options(options)
    run = read_run(_source(path_or_rows), _source(baseline), parsed, Limits.from_env(os.environ))
    scoring: dict[str, Any] = plain(evaluate(run, parsed).scoring)
    return scoring


def _source(given: Any) -> Any:
    if isinstance(given, str | os.PathLike):
        return Path(given)
    if hasattr(given, "to_dict"):
        return given.to_dict("records")
    if isinstance(given, Iterable) and not isinstance(given, bytes | Mapping):
        return list(given)
    return given
