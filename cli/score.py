"""`evaldesk score`."""

from typing import Any

import click

from .flags import evaluation_of, takes_a_run
from .printing import print_json

EXPORTS = ("json", "markdown", "csv", "worklist")


@click.command()
@takes_a_run
@click.option("--json", "as_json", is_flag=True, help="Print the scoring as the API gives it.")
@click.option(
    "--format", "export", type=click.Choice(EXPORTS), help="Print an export instead of the summary."
)
def score(file: str, baseline: str | None, as_json: bool, export: str | None, **flags: Any) -> None:
    """Score the eval run in FILE, or in standard input if FILE is -.

    Exits 0 whatever the decision, and 2 on bad input.
    """
    from ..reports.formats import FORMATS

    if as_json and export not in (None, "json"):
        raise click.UsageError("Give --json or --format, not both.")
    evaluation = evaluation_of(file, baseline, flags)
    if as_json or export == "json":
        print_json(evaluation.scoring)
    elif export:
        written = FORMATS[export].write(evaluation)
        click.echo(written.encode() if isinstance(written, str) else written, nl=False)
    else:
        from .summary import print_summary

        print_summary(evaluation)
