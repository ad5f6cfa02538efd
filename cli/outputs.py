"""What a command prints, what it writes to files, and how it exits."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from ..core.files import write_file
from .printing import print_json

EXIT_CODES = {"ship": 0, "hold": 1, "fix_eval": 3, "undecided": 4}
_BY_ENDING = {
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".xml": "junit",
    ".csv": "csv",
    ".json": "json",
}


class Outputs:
    """Made before the work, so that a wrong name is refused before anything is paid for."""

    def __init__(self, flags: Mapping[str, Any], formats: Sequence[str] = tuple(_BY_ENDING.values())) -> None:
        if flags["as_json"] and flags.get("export") not in (None, "json"):
            raise click.UsageError("Give --json or --format, not both.")
        self._printed = "json" if flags["as_json"] else flags.get("export")
        self._files = {
            Path(name): _BY_ENDING.get(Path(name).suffix.lower(), "") for name in flags.get("reports", ())
        }
        for path, kind in self._files.items():
            if kind not in formats:
                endings = ", ".join(ending for ending in _BY_ENDING if _BY_ENDING[ending] in formats)
                raise click.UsageError(
                    f"The name of --report tells its format, and must end in one of {endings}."
                )
            check_writable(path, flags)

    def give(self, answer: Any, write: Callable[[str], str | bytes], summarize: Callable[[], None]) -> None:
        from ..core import jsontext

        # An answer may have been paid for, so a closed pipe loses no file, and a full disk no output.
        try:
            self._print(answer, write, summarize)
        finally:
            for path, kind in self._files.items():
                write_file(
                    path, jsontext.dump(answer, indent=True) + b"\n" if kind == "json" else write(kind)
                )

    def _print(self, answer: Any, write: Callable[[str], str | bytes], summarize: Callable[[], None]) -> None:
        if self._printed == "json":
            print_json(answer)
        elif self._printed:
            written = write(self._printed)
            click.echo(written.encode() if isinstance(written, str) else written, nl=False)
        else:
            summarize()


def check_writable(path: Path, flags: Mapping[str, Any]) -> None:
    inputs = [flags.get("file"), flags.get("baseline"), flags.get("verdict_file"), *flags.get("graders", ())]
    if any(os.path.realpath(name) == os.path.realpath(path) for name in inputs if name and len(name) < 1000):
        raise click.UsageError(f"{path} is one of the command's inputs. Write to another file.")
    there = next(each for each in (path, *path.absolute().parents) if each.exists())
    if (there is path) == there.is_dir() or not os.access(there, os.W_OK):
        raise click.UsageError(f"{path} cannot be written. Choose another path.")


def exit_with(decision: str) -> None:
    click.get_current_context().exit(EXIT_CODES[decision])
