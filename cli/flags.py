"""The arguments and flags that commands share. Those for options are made from their one declaration."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import click

from ..core.options import DECLARED, Use, gather_options, invalid_option
from ..core.phrases import quoted

F = TypeVar("F", bound=Callable[..., Any])

FORMATS = ("json", "markdown", "csv", "worklist", "junit", "html")
_METAVARS = {"columns": "ROLE=NAME", "graders": "TYPE|JSON|FILE", "max_cost": "DOLLARS"}

json_flag = click.option("--json", "as_json", is_flag=True, help="Print the answer as the API gives it.")
gate_flag = click.option("--gate", "gating", is_flag=True, help="Exit as evaldesk gate does.")
estimate_flag = click.option("--estimate", is_flag=True, help="Print the most that it could cost, and stop.")


def one_value(*names: str, **settings: Any) -> Callable[[F], F]:
    """An empty value is most often a variable that was not set, and a second would drop the first."""

    def check(ctx: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> str | None:
        if len(values) > 1 or not all(values):
            raise click.BadParameter("Give it once, and not empty.")
        return values[0] if values else None

    return click.option(*names, multiple=True, callback=check, **settings)


def takes_a_run(use: Use) -> Callable[[F], F]:
    shared = (
        click.argument("file"),
        one_value("--baseline", metavar="FILE", help="The baseline's export, if it is not in FILE."),
        *(option_flag(name) for name, option in DECLARED.items() if use in option.uses),
        one_value(
            "--config",
            metavar="FILE",
            help="Options in TOML, instead of the nearest evaldesk.toml or [tool.evaldesk].",
        ),
        click.option("--no-config", is_flag=True, help="Read no options from a file."),
        click.option(
            "--server",
            metavar="URL",
            envvar="EVALDESK_URL",
            show_envvar=True,
            help="Have this server do the work. Its key is read from EVALDESK_KEY.",
        ),
    )
    return lambda command: _with_all(command, *shared)


def writes_reports(command: F) -> F:
    return _with_all(
        command,
        json_flag,
        click.option(
            "--format", "export", type=click.Choice(FORMATS), help="Print this instead of the summary."
        ),
        click.option(
            "--report",
            "reports",
            multiple=True,
            metavar="FILE",
            help="Also write a report: .html, .md, .xml (JUnit), .csv or .json.",
        ),
    )


def option_flag(name: str) -> Callable[[F], F]:
    option, flag = DECLARED[name], f"--{name.replace('_', '-')}"
    if (kind := option.schema.get("type")) == "boolean":
        return click.option(flag, is_flag=True, help=option.help)
    usual = _METAVARS.get(name, "N" if kind in ("integer", "number") else "TEXT")
    return click.option(
        flag, multiple=True, metavar="|".join(option.schema.get("enum", [usual])), help=option.help
    )


def options_in(flags: Mapping[str, Any]) -> dict[str, Any]:
    return gather_options(_pairs({name: value for name, value in flags.items() if name in DECLARED}))


def _with_all(command: F, *decorators: Callable[[F], F]) -> F:
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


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
