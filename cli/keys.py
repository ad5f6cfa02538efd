"""`evaldesk keys`."""

import os

import click

from ..metering.ledger import LOCAL, Ledger, dollars, issue_key, read_dollars
from .printing import print_json


@click.group()
def keys() -> None:
    """Manage the keys that pay for the metered routes."""


@keys.command()
@click.argument("name")
@click.option(
    "--credit", "amount", default="0", metavar="DOLLARS", help="What the key may spend, such as 5.00."
)
@click.option(
    "--project", metavar="NAME", help="Share this project's calls and runs. Without it, the key has its own."
)
def create(name: str, amount: str, project: str | None) -> None:
    """Make a key, and print it. It is shown this once: only its hash is stored."""
    micro = read_dollars(amount)
    click.echo(issue_key(_ledger(), name, micro, project))
    click.echo(f"The key {name} has {dollars(micro)}. Keep it now: it cannot be shown again.", err=True)


@keys.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with money in micro-dollars.")
def list_keys(as_json: bool) -> None:
    """Show each key's balance, holds and spending."""
    accounts = _ledger().accounts()
    if as_json:
        print_json(accounts)
    elif not accounts:
        click.echo("There are no keys. Make one with: evaldesk keys create NAME --credit 5.00")
    else:
        lines = [["Name", "Balance", "Held", "Spent", "Excess", "Created", "Status", "Project"]]
        for key in accounts:
            money = map(
                dollars,
                (key.balance_micro_usd, key.held_micro_usd, key.spent_micro_usd, key.excess_micro_usd),
            )
            lines.append(
                [key.name, *money, key.created_at[:10], "revoked" if key.revoked else "active", key.project]
            )
            if key.name == LOCAL:
                lines[-1][1], lines[-1][-1] = "no limit", ""
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        for line in lines:
            click.echo("  ".join(map(str.ljust, line, widths)).rstrip())


@keys.command()
@click.argument("name")
@click.argument("amount")
def credit(name: str, amount: str) -> None:
    """Add AMOUNT dollars to the key called NAME."""
    account = _ledger().add_credit(name, read_dollars(amount))
    click.echo(f"The key {name} now has {dollars(account.balance_micro_usd)}.")


@keys.command()
@click.argument("name")
def revoke(name: str) -> None:
    """Refuse the key called NAME from now on. Its charges are kept."""
    _ledger().revoke(name)
    click.echo(f"The key {name} is revoked.")


def _ledger() -> Ledger:
    from ..core.settings import Settings
    from ..metering.stores import open_ledger

    return open_ledger(Settings.from_env(os.environ))
