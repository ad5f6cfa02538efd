"""The reconciler: a reply and its brief in, violations out."""

from typing import Any

from .brief import Brief, Violation
from .judge import JUDGE_CHECKS
from .prose import PROSE_CHECKS
from .shape import shape_violations
from .verdict import VERDICT_CHECKS

CHECKS = {"verdict": (*VERDICT_CHECKS, *PROSE_CHECKS), "judge": (*JUDGE_CHECKS, *PROSE_CHECKS)}


def reconcile(reply: Any, brief: Brief) -> list[Violation]:
    """The shape comes first, and alone, because every other check relies on it."""
    found = list(shape_violations(brief.lane, reply))
    found = found or [violation for check in CHECKS[brief.lane] for violation in check(reply, brief)]
    return list(dict.fromkeys(found))
