"""The `evaldesk` command. Each command imports what it needs when it runs, so that --help is instant."""

import traceback
from typing import Any

import click

from ..core.errors import EvaldeskError
from ..core.version import VERSION
from .graders import analyze, disagreement, grade
from .interrupts import INTERRUPTED
from .keys import keys
from .lanes import judge, verdict
from .printing import cost_line, note
from .running import run, tune, worker
from .runs import runs
from .score import gate, score
from .serve import mcp, serve

NO_DECISION = 2
COMMANDS = (
    gate,
    score,
    verdict,
    judge,
    grade,
    disagreement,
    analyze,
    run,
    runs,
    tune,
    worker,
    serve,
    keys,
    mcp,
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        """Exit 1 means hold, so no fault may end with it, as Python's and click's own would."""
        try:
            return super().invoke(ctx)
        except EvaldeskError as error:
            _explain(error)
        except (KeyboardInterrupt, BrokenPipeError):
            ctx.exit(INTERRUPTED)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except Exception:
            traceback.print_exc()
        return ctx.exit(NO_DECISION)


def _explain(error: EvaldeskError) -> None:
    from ..core.jsontext import plain

    note(f"Error ({error.code}): {error.detail}")
    for violation in plain(error.extra.get("violations", []))[:10]:
        note(f"  {violation['path'] or 'The reply'}: {violation['message']}")
    if "usage" in error.extra:
        note(cost_line(plain(error.extra["usage"])))


@click.group(cls=_Commands, commands=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="evaldesk")
def main() -> None:
    """The release gate for LLM features: ship, hold, or fix the eval first."""
