"""Writing to a terminal or a pipe."""

import re
from typing import Any

import click

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")


def printable(text: str) -> str:
    """A row's text on one line, with nothing that a terminal would take for a command."""
    return _CONTROL.sub(" ", text)


def print_json(value: Any) -> None:
    from ..core import jsontext

    click.echo(jsontext.dump(value, indent=True))
