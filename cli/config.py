"""Options from evaldesk.toml, or from [tool.evaldesk] in pyproject.toml."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..core.errors import EvaldeskError
from ..core.files import read_toml
from ..core.options import DECLARED, Use
from ..core.phrases import did_you_mean, quoted

COMMANDS = ("score", "gate", "verdict", "judge", "grade", "disagreement", "analyze")
# These mean something else to these commands, and so count only in the command's own table.
_NOT_SHARED = {"grade": ("pass_mark",), "disagreement": ("graders", "baseline"), "analyze": ("baseline",)}


def find_config(folder: Path) -> Path | None:
    """The nearest, up to the top of the repository."""
    for each in (folder, *folder.parents):
        if (own := each / "evaldesk.toml").is_file():
            return own
        shared = each / "pyproject.toml"
        if shared.is_file() and b"evaldesk" in shared.read_bytes() and _table(shared):
            return shared
        if (each / ".git").exists():
            break
    return None


def read_config(path: Path, command: str, use: Use) -> dict[str, Any]:
    """The options for one command, and perhaps a `baseline`. A misspelt key is an error in any table."""
    table = _spelled(_table(path))
    own = {name: table.pop(name) for name in COMMANDS if isinstance(table.get(name), Mapping)}
    for name in (*table, *(name for each in own.values() for name in _spelled(each))):
        if name not in DECLARED and name != "baseline":
            hint = did_you_mean(name, [*DECLARED, "baseline", *COMMANDS])
            raise EvaldeskError("unknown_option", f"In {path}, there is no option {quoted(name)}.{hint}")
    shared = {
        name: value
        for name, value in table.items()
        if name not in _NOT_SHARED.get(command, ()) and (name == "baseline" or use in DECLARED[name].uses)
    }
    return overridden(shared, _spelled(own.get(command, {})))


def overridden(options: Mapping[str, Any], by: Mapping[str, Any]) -> dict[str, Any]:
    """Columns are overridden role by role."""
    both = all(isinstance(each.get("columns"), Mapping) for each in (options, by))
    return {**options, **by, **({"columns": {**options["columns"], **by["columns"]}} if both else {})}


def _table(path: Path) -> Mapping[str, Any]:
    document = read_toml(path)
    if path.name == "pyproject.toml" or "tool" in document:
        tools = document.get("tool")
        found = tools.get("evaldesk") if isinstance(tools, Mapping) else None
        return found if isinstance(found, Mapping) else {}
    return document


def _spelled(table: Mapping[str, Any]) -> dict[str, Any]:
    return {name.replace("-", "_"): value for name, value in table.items()}
