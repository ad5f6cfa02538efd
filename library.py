"""The functions behind the public Python API."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from .core.phrases import listed

RunSource = str | os.PathLike[str] | bytes | Iterable[Mapping[str, Any]] | Mapping[str, Any]


def score(path_or_rows: RunSource, baseline: RunSource | None = None, **options: Any) -> dict[str, Any]:
    """Score an eval run, and return what `POST /v1/score` would answer.

    `path_or_rows` and `baseline` are each a path, a file's bytes, a list of rows or a data frame.
    `options` are those of the HTTP API. Bad input raises `EvaldeskError`.
    """
    # Imported here so that `import evaldesk`, and with it `evaldesk --help`, stays instant.
    from .core.jsontext import plain
    from .core.options import check_use, parse_options
    from .core.settings import Limits
    from .ingest.read import read_run
    from .scoring.evaluate import evaluate

    parsed = parse_options(options)
    check_use(parsed, "score")
    run = read_run(_source(path_or_rows), _source(baseline), parsed, Limits.from_env(os.environ))
    scoring: dict[str, Any] = plain(evaluate(run, parsed).scoring)
    return scoring


def assert_ships(
    path_or_rows: RunSource, baseline: RunSource | None = None, **options: Any
) -> dict[str, Any]:
    """As `score`, but raise `AssertionError` with the gate's reasons unless its decision is to ship.

    Like `evaldesk gate`, it also takes the options in the nearest evaldesk.toml or [tool.evaldesk].
    """
    __tracebackhide__ = True  # pytest then shows the caller's line as the one that failed.
    from .core.config import with_config

    options, baseline = with_config(options, baseline)
    scoring = score(path_or_rows, baseline, **options)
    if (gate := scoring["gate"])["decision"] != "ship":
        lines = [f"The gate's decision is {gate['decision']}.", *gate["reasons"]]
        for found in scoring["findings"]:
            if found["severity"] == "high":
                rows = f" Rows: {listed(found['row_ids'])}." if found["row_ids"] else ""
                lines.append(f"To fix {found['id']}: {found['fix']}{rows}")
        raise AssertionError("\n".join(lines))
    return scoring


def _source(given: Any) -> Any:
    if isinstance(given, str | os.PathLike):
        return Path(given)
    if hasattr(given, "to_dict"):
        return given.to_dict("records")
    if isinstance(given, Iterable) and not isinstance(given, bytes | Mapping):
        return list(given)
    return given
