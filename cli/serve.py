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
@click.option("--store", is_flag=True, help="Also take in, keep and show production calls and runs.")
def serve(host: str, port: int, workers: int, store: bool) -> None:
    """Run the HTTP API. Its log goes to standard error, as JSON lines."""
    if store:
        require_extra("store", "sqlalchemy", "alembic", "opentelemetry")
    from ..api import server
    from ..core.settings import Settings

    settings = Settings.from_env(os.environ)

    def announce(address: str) -> None:
        lanes = settings.model.what_to_set() or f"The lanes use the model {settings.model.name}."
        click.echo(f"Evaldesk is at {address}, with its docs at {address}/docs\n{lanes}")
        if store:
            click.echo(f"Calls are stored. The viewer is at {address}/viewer")

    server.serve(settings, host, port, workers, store, announce)


@click.command()
@click.option(
    "--project",
    metavar="NAME",
    help="Also offer this project's stored calls and runs. A key's own is key:NAME.",
)
def mcp(project: str | None) -> None:
    """Offer score, gate and reconcile to a coding agent, over standard input and output."""
    require_extra("mcp", "mcp")
    from .agent_tools import server

    if project:
        from .running import open_store

        settings, store = open_store()
        from .agent_store_tools import add_store_tools

        add_store_tools(store, settings, project)
    server.run()
