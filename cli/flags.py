"""The arguments and flags of a command that takes a run, made from the options' one declaration."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ..core.options import DECLARED, gather_options, invalid_option, parse_options
from ..core.phrases import quoted

if TYPE_CHECKING:
    from ..scoring.evaluate import Evaluation

F = TypeVar("F", bound=Callable[..., Any])


def takes_a_run(command: F) -> F:
    for name, option in reversed(list(DECLARED.items())):
        if option.lanes_only:
            continue
        flag, kind = f"--{name.replace('_', '-')}", option.schema.get("type")
        if kind == "boolean":
            click.option(flag, is_flag=True, help=option.help)(command)
        else:
            usual = "N" if kind in ("integer", "number") else "ROLE=NAME" if name == "columns" else "TEXT"
            metavar = "|".join(option.schema.get("enum", [usual]))
            click.option(flag, multiple=True, metavar=metavar, help=option.help)(command)
    click.option("--baseline", metavar="FILE", help="The baseline's export, if it is not in FILE.")(command)
    return click.argument("file")(command)


def evaluation_of(file: str, baseline: str | None, flags: Mapping[str, Any]) -> "Evaluation":
    from ..core.settings import Limits
    from ..ingest.read import read_run
    from ..scoring.evaluate import evaluate

    options, limits = parse_options(gather_options(_pairs(flags))), Limits.from_env(os.environ)

    def source(name: str) -> Path | bytes:
        return sys.stdin.buffer.read(limits.bytes + 1) if name == "-" else Path(name)

    if file == baseline == "-":
        raise click.UsageError("Only one of FILE and --baseline can be standard input.")
    return evaluate(
        read_run(source(file), None if baseline is None else source(baseline), options, limits), options
    )


def _pairs(flags: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, given in flags.items():
        for value in ("true",) if given is True else given or ():
            if name != "columns":
                yield name, value
                continue
            role, equals, column = value.partition("=")
            if not equals:
                raise invalid_option(
                    name, f"is written ROLE=NAME, as in --columns expected=gold, not {quoted(value)}."
                )
            yield f"columns.{role.strip()}", column
