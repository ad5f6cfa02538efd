"""What a command prints, what it writes to files, and how it exits."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from ..core.errors import EvaldeskError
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
        for kind in self._files.values():
            if kind not in formats:
                endings = ", ".join(ending for ending in _BY_ENDING if _BY_ENDING[ending] in formats)
                raise click.UsageError(
                    f"The name of --report tells its format, and must end in one of {endings}."
                )
        written = [*map(Path, flags.get("reports", ())), *map(Path, filter(None, [flags.get("prompt_file")]))]
        if flags.get("estimate") and (written or flags.get("gating") or flags.get("export")):
            raise click.UsageError(
                "--estimate decides nothing and writes nothing. Give it without those flags."
            )
        if len({path.resolve() for path in written}) < len(written):
            raise click.UsageError("Two outputs have one file. Give each its own.")
        for path in written:
            check_writable(path, flags)

    def give(self, answer: Any, write: Callable[[str], str | bytes], summarize: Callable[[], None]) -> None:
        from ..core import jsontext

        # An answer may have been paid for, so a closed pipe loses no file, and a full disk no output.
        try:
            self._print(answer, write, summarize)
        except BrokenPipeError:
            # The reader has seen enough, and the exit code must still be the decision's.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            raise EvaldeskError(
                "unwritable_file", f"The output cannot be written: {error.strerror}."
            ) from None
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
