"""The files that a caller on this machine names."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .errors import EvaldeskError
from .settings import Limits


def read_file(path: Path, limits: Limits) -> bytes:
    try:
        with path.open("rb") as file:
            limits.check_bytes(path.stat().st_size)
            return file.read(limits.bytes + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        detail = f"The file {str(path)[:200]!r} cannot be read: {reason}. Check its path."
        raise EvaldeskError("unreadable_file", detail) from None


def read_text(path: Path) -> str:
    """With the byte-order marks that editors and shells on Windows write."""
    data = read_file(path, Limits())
    try:
        return data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
    except UnicodeDecodeError:
        raise EvaldeskError("malformed_file", f"{path} is not UTF-8. Save it as that.") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise EvaldeskError("malformed_file", f"{path} is not TOML: {error}.") from None


def with_grader_files(given: Any, folder: Path) -> list[Any]:
    """Graders, with each name of a JSON or TOML file replaced by what the file holds."""
    found: list[Any] = []
    for each in given if isinstance(given, Sequence) and not isinstance(given, str) else [given]:
        if not isinstance(each, str) or each.lstrip().startswith(("{", "[")):
            found.append(each)
        elif each.lower().endswith(".toml"):
            found += with_grader_files(read_toml(folder / each).get("graders", []), (folder / each).parent)
        else:
            found.append(read_text(folder / each) if each.lower().endswith(".json") else each)
    return found


def write_file(path: Path, content: str | bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        detail = f"The file {str(path)[:200]!r} cannot be written: {error.strerror}. Choose another path."
        raise EvaldeskError("unwritable_file", detail) from None
