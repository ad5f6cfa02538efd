"""A Python actor's code: importing it, and the hashes that tell when it has changed.

A worker outlives many versions of that code, so it imports them anew when their files change.
"""

import ast
import hashlib
import importlib
import inspect
import os
import sys
import sysconfig
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from ...core.phrases import cut

_NOT_THE_ACTORS = {"__main__", "__mp_main__", "evaldesk", *sys.stdlib_module_names}
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
_importing = threading.Lock()


@dataclass(frozen=True)
class Code:
    """`hashes` are of the function's own file, the project's modules that it imports, and watched files."""

    function: Callable[..., Any]
    hashes: dict[Path, str | None]

    def has_changed(self) -> bool:
        return any(_hash_of(path) != known for path, known in self.hashes.items())


_loaded: dict[tuple[str, Path, tuple[Path, ...]], Code] = {}


def load(name: str, folder: Path, watched: Sequence[Path] = (), afresh: bool = True) -> Code:
    """From "app.py:answer" or "package.module:answer". Unless `afresh`, it shares the modules of the last."""
    key = (name, folder, tuple(watched))
    with _importing:
        if not afresh or key not in _loaded or _loaded[key].has_changed():
            if afresh:
                _forget({path for each in _loaded.values() for path in each.hashes} | set(watched))
                for stale in [each for each, code in _loaded.items() if code.has_changed()]:
                    del _loaded[stale]
            _loaded[key] = _import(name, folder, watched)
        return _loaded[key]


def _hash_of(path: Path) -> str | None:
    with suppress(OSError):
        return hashlib.sha256(path.read_bytes()).hexdigest()
    return None


def _import(name: str, folder: Path, watched: Sequence[Path]) -> Code:
    where, _, attribute = name.rpartition(":")
    if not where or not attribute:
        raise ValueError('written as "app.py:answer" or "package.module:answer"')
    path = Path(os.path.normpath(folder / where))
    homes, module = [folder], where
    if where.endswith(".py"):
        # A file in a package needs its dotted name for relative imports, and may be written as a script too.
        homes = list(dict.fromkeys((_root_of(path), path.parent)))
        module = ".".join(path.relative_to(homes[0]).with_suffix("").parts)
    sys.path[:] = dict.fromkeys((*map(str, homes), *sys.path))
    before = set(sys.modules)
    try:
        found: Any = importlib.import_module(module)
        if where.endswith(".py") and Path(getattr(found, "__file__", None) or "").resolve() != path.resolve():
            raise ImportError(f"another module is called {module}")
        named = getattr(found, "__file__", None)
        for step in attribute.split("."):
            found = getattr(found, step)
    except (Exception, SystemExit) as error:
        _forget({file for each, file in _module_files().items() if each not in before})
        cause = f"{type(error).__name__}: {cut(str(error), 300)}"
        raise ValueError(f"a function that can be imported, but {cause}.") from None
    if not callable(found):
        raise ValueError("a function")
    own = getattr(inspect.getmodule(inspect.unwrap(found)), "__file__", None)
    files = {Path(each) for each in (named, own) if each}
    files |= {
        file
        for each, file in _module_files().items()
        if each not in before or any(map(file.is_relative_to, (folder, *homes)))
    }
    homes += [Path(each).absolute() for each in os.environ.get("PYTHONPATH", "").split(os.pathsep) if each]
    waiting = list(files)
    while waiting:
        more = set(filter(_is_no_library, _imported_by(waiting.pop(), homes))) - files
        files |= more
        waiting += more
    return Code(found, {file: _hash_of(file) for file in sorted({*files, *watched})})


def _root_of(file: Path) -> Path:
    """The folder from which it is imported: above every package that it is in."""
    return next((each for each in file.parents if not (each / "__init__.py").is_file()), file.parent)


def _module_files() -> dict[str, Path]:
    """Of the modules that are loaded, and are no library's."""
    files = {
        name: Path(getattr(module, "__dict__", {}).get("__file__") or "/")
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] not in _NOT_THE_ACTORS
    }
    return {name: path for name, path in files.items() if path.suffix == ".py" and _is_no_library(path)}


def _is_no_library(path: Path) -> bool:
    installed = {"site-packages", "dist-packages"}.intersection(path.parts)
    return not installed and not path.is_relative_to(_STANDARD_LIBRARY)


def _forget(files: set[Path]) -> None:
    resolved = {each.resolve() for each in files}
    for name, path in _module_files().items():
        if path.resolve() in resolved:
            del sys.modules[name]
    importlib.invalidate_caches()


def _imported_by(file: Path, homes: Sequence[Path]) -> Iterator[Path]:
    """Also inside a function, where an import has yet to run."""
    with suppress(OSError, SyntaxError, ValueError, IndexError):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                relative = isinstance(node, ast.ImportFrom) and node.level
                starts = [file.parents[relative - 1]] if relative else [*homes, _root_of(file)]
                for place, alias in product(starts, node.names):
                    dotted = f"{getattr(node, 'module', None) or ''}.{alias.name}"
                    for step in filter(None, dotted.split(".")):
                        place /= step
                        yield from filter(Path.is_file, (place.with_suffix(".py"), place / "__init__.py"))
