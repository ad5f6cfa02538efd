"""`evaldesk serve` and `evaldesk mcp`."""

import os

import click

from ..core.extras import require_extra


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 opens it to other machines.")
@click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes a free one."
)
@click.option(
    "--workers", default=2, show_default=True, type=click.IntRange(1, 256), help="Processes that score."
)
def serve(host: str, port: int, workers: int) -> None:
    """Run the HTTP API. Its log goes to standard error, as JSON lines."""
    from ..api import server
    from ..core.settings import Settings

    settings = Settings.from_env(os.environ)

    def announce(address: str) -> None:
        lanes = settings.model.what_to_set() or f"The lanes use the model {settings.model.name}."
        click.echo(f"Evaldesk is at {address}, with its docs at {address}/docs\n{lanes}")

    server.serve(settings, host, port, workers, announce)


@click.command()
def mcp() -> None:
    """Offer score, gate and reconcile to a coding agent, over standard input and output."""
    require_extra("mcp", "mcp")
    from .agent_tools import server

    server.run()
