"""Options from evaldesk.toml, or from [tool.evaldesk] in pyproject.toml."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .errors import EvaldeskError
from .files import read_toml
from .options import DECLARED, Use, invalid_option
from .phrases import did_you_mean, quoted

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
    if (found := _table(path)) is None:
        raise EvaldeskError("invalid_option", f"{path} has no table [tool.evaldesk]. Put the options there.")
    table = _spelled(found)
    own = {name: table.pop(name) for name in COMMANDS if isinstance(table.get(name), Mapping)}
    for name in (*table, *(name for each in own.values() for name in _spelled(each))):
        if name not in DECLARED and name != "baseline":
            hint = did_you_mean(name, [*DECLARED, "baseline", *COMMANDS])
            raise EvaldeskError("unknown_option", f"In {path}, there is no option {quoted(name)}.{hint}")
    if not all(
        isinstance(each.get("baseline", "a"), str) and each.get("baseline", "a")
        for each in (table, *own.values())
    ):
        raise EvaldeskError("invalid_option", f"In {path}, baseline must be the path of a file.")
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


def with_config(given: Mapping[str, Any], baseline: Any) -> tuple[dict[str, Any], Any]:
    """The options and the baseline that `evaldesk gate` would have here, with these as its flags."""
    path = find_config(Path.cwd())
    stored = read_config(path, "gate", "score") if path else {}
    usual = stored.pop("baseline", None)
    return overridden(stored, given), path.parent / str(
        usual
    ) if path and usual and baseline is None else baseline


def _table(path: Path) -> Mapping[str, Any] | None:
    """None for a pyproject.toml that has none. Another file is all ours, or only [tool.evaldesk]."""
    document = read_toml(path)
    tools = document.get("tool")
    found = tools.get("evaldesk") if isinstance(tools, Mapping) else None
    if path.name == "pyproject.toml" or (list(document) == ["tool"] and found):
        return found if isinstance(found, Mapping) else None
    return document


def _spelled(table: Mapping[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in table.items():
        if (key := name.replace("-", "_")) in found:
            raise invalid_option(key, "is in the options file twice, in two spellings. Keep one.")
        found[key] = value
    return found
