"""The `evaldesk` command. Each command imports what it needs when it runs, so that --help is instant."""

from typing import Any

import click

from ..core.errors import EvaldeskError
from ..core.version import VERSION
from .keys import keys
from .printing import printable
from .score import score
from .serve import serve

BAD_INPUT = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except EvaldeskError as error:
            click.echo(f"Error ({error.code}): {printable(error.detail)}", err=True)
            ctx.exit(BAD_INPUT)


@click.group(
    cls=_Commands, commands=[score, serve, keys], context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(VERSION, prog_name="evaldesk")
def main() -> None:
    """The release gate for LLM features: ship, hold, or fix the eval first."""
