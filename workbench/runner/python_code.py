"""A Python actor's code: importing it, and the hashes that tell when it has changed.

A worker outlives many versions of that code, so it imports them anew when their files change.
"""

import ast
import hashlib
import importlib
import inspect
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...core.phrases import cut

_NOT_THE_ACTORS = {"__main__", "__mp_main__", "evaldesk", *sys.stdlib_module_names}
_importing = threading.Lock()


@dataclass(frozen=True)
class Code:
    """`hashes` are of the function's own file, and of the project's modules that it imports."""

    function: Callable[..., Any]
    hashes: dict[Path, str | None]


_loaded: dict[tuple[str, Path], Code] = {}


def load(name: str, folder: Path, afresh: bool = True) -> Code:
    """From "app.py:answer" or "package.module:answer". Unless `afresh`, it shares the modules of the last."""
    with _importing:
        code = _loaded.get((name, folder))
        if code is None or not afresh or any(hash_of(path) != known for path, known in code.hashes.items()):
            if afresh:
                _forget({path for each in _loaded.values() for path in each.hashes})
            code = _loaded[name, folder] = _import(name, folder)
        return code


def hash_of(path: Path) -> str | None:
    with suppress(OSError):
        return hashlib.sha256(path.read_bytes()).hexdigest()
    return None


def _import(name: str, folder: Path) -> Code:
    where, _, attribute = name.rpartition(":")
    if not where or not attribute:
        raise ValueError('written as "app.py:answer" or "package.module:answer"')
    path = folder / where
    home, module = (path.parent, path.stem) if where.endswith(".py") else (folder, where)
    sys.path[:] = [str(home), *(each for each in sys.path if each != str(home))]
    try:
        found: Any = importlib.import_module(module)
        if where.endswith(".py") and Path(getattr(found, "__file__", None) or "").resolve() != path.resolve():
            raise ImportError(f"another module is called {module}")
        named = getattr(found, "__file__", None)
        for step in attribute.split("."):
            found = getattr(found, step)
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {cut(str(error), 300)}"
        raise ValueError(f"a function that can be imported, but {cause}.") from None
    if not callable(found):
        raise ValueError("a function")
    own = getattr(inspect.getmodule(inspect.unwrap(found)), "__file__", None)
    files = {Path(each) for each in (named, own) if each}
    files |= {
        file for file in _module_files().values() if file.is_relative_to(folder) or file.is_relative_to(home)
    }
    waiting = list(files)
    while waiting:
        more = set(_imported_by(waiting.pop(), home)) - files
        files |= more
        waiting += more
    return Code(found, {file: hash_of(file) for file in sorted(files)})


def _module_files() -> dict[str, Path]:
    """Of the modules that are loaded, and are no library's."""
    files = {
        name: Path(getattr(module, "__dict__", {}).get("__file__") or "/")
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] not in _NOT_THE_ACTORS
    }
    return {
        name: path
        for name, path in files.items()
        if path.suffix == ".py" and {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    }


def _forget(files: set[Path]) -> None:
    for name, path in _module_files().items():
        if path in files:
            del sys.modules[name]
    importlib.invalidate_caches()


def _imported_by(file: Path, home: Path) -> Iterator[Path]:
    """Also inside a function, where an import has yet to run."""
    with suppress(OSError, SyntaxError, ValueError, IndexError):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                relative = isinstance(node, ast.ImportFrom) and node.level
                start = file.parents[relative - 1] if relative else home
                for alias in node.names:
                    place = start
                    for step in filter(
                        None, f"{getattr(node, 'module', None) or ''}.{alias.name}".split(".")
                    ):
                        place /= step
                        yield from filter(Path.is_file, (place.with_suffix(".py"), place / "__init__.py"))
