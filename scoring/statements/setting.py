"""A figure in its sentence: the words and the figures beside it."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, TypeVar

from . import cues
from .figures import Figure
from .meaning import Scope
from .sentence import Sentence
from .terms import WAYS, Term, Terms

T = TypeVar("T", Term, Figure)


class Setting:
    """`lead` is the figure's clause up to it; `near`, the part of that since the last figure."""

    def __init__(self, sentence: Sentence, figure: Figure, scope: Scope) -> None:
        self.sentence, self.figure, self.scope = sentence, figure, scope
        self.start, self.stop = sentence.clause(figure.start)
        self.before, self.after = sentence.before(figure.start), sentence.low[figure.end :]
        earlier = [f for f in sentence.figures if f.end <= figure.start and self.before[f.start] != " "]
        self.previous = earlier[-1] if earlier else None
        self.next = next((f for f in sentence.figures if f.start >= figure.end), None)
        self.near_start = max(self.start, self.previous.end if self.previous else 0)
        self.lead = re.sub(r" +", " ", self.before[self.start :])
        self.near = re.sub(r" +", " ", self.before[self.near_start :])

    def since(self, start: int) -> Terms:
        """From a place up to the figure, without the asides that have ended."""
        return self.sentence.between(start, self.figure.start).where(
            lambda term: self.before[term.start] != " "
        )

    @cached_property
    def pair(self) -> Literal["first", "second"] | None:
        """Its place in "from X to Y" or "X -> Y"."""
        low = self.sentence.low
        if self.next and cues.PAIRED.fullmatch(low, self.figure.end, self.next.start):
            return "first"
        if self.previous and cues.PAIRED.fullmatch(low, self.previous.end, self.figure.start):
            return "second"
        return None

    @cached_property
    def moves(self) -> bool:
        since = self.lead.rpartition("(")[2]
        start = 0 if re.match(r" ?from", since) else max(self.start, self.before.rfind("("))
        moved = self.since(start).has(*WAYS) or cues.MOVED.search(self.before, start)
        return bool(moved) and not cues.INTERVAL.search(since)

    def name_in_a_series(self, *tags: str) -> Term | None:
        """The figure's own, in "wins and losses: 5 and 2" and wherever "respectively" stands."""
        low, figures = self.sentence.low, self.sentence.figures
        if len(figures) < 2:
            return None
        names = [term for term in self.sentence.terms if term(*tags)]
        if "respectively" in low and len(names) == len(figures):
            return names[figures.index(self.figure)]
        series = next(run for run in _runs(low, figures) if self.figure in run)
        listed = _runs(low, [name for name in names if name.end <= series[0].start])
        named_after = _runs(low, [name for name in names if name.start > series[-1].end])[:1]
        if (
            len(series) > 1
            and not listed
            and named_after
            and low[series[-1].end : named_after[0][0].start] in (" for ", " for the ", " (")
        ):
            listed = named_after
        if len(series) < 2 or not listed or len(listed[-1]) != len(series):
            return None
        between = self.sentence.between(listed[-1][-1].end, series[0].start)
        if between.has("figure", "interval", *WAYS) or between.says("from", "between"):
            return None
        return listed[-1][series.index(self.figure)]


def _runs(low: str, items: Sequence[T]) -> list[list[T]]:
    """Those that stand side by side, as in "a, b and c" or "a/b/c"."""
    runs: list[list[T]] = []
    for item in items:
        if runs and cues.IN_A_SERIES.fullmatch(low, runs[-1][-1].end, item.start):
            runs[-1].append(item)
        else:
            runs.append([item])
    return runs
