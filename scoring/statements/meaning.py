"""What a sentence says that a figure is a figure of, and which way it says that something moved."""

from dataclasses import dataclass
from typing import NamedTuple

from .cues import Relation
from .facts import Bound, Fact, Side
from .terms import Term

# With one of these as its subject or object, a word of direction is not about the change.
ANOTHER_MATTER = (
    "id",
    "bar",
    "gate",
    "interval",
    "p",
    "significance",
    "slices",
    "people",
    "scorer",
    "chance",
)
# "Not clearly better" and "about the same" leave the direction open.
HEDGES = ("hedge", "firm", "significant", "statistical", "apart", "unsure", "test", "too_little")
_OPPOSITE = {"up": "down", "down": "up", "better": "worse", "worse": "better"}
# A share that is no metric is not what a bare "it reaches 17%" can mean.
_ONLY_BY_NAME = frozenset(
    {
        "bar",
        "margin",
        "level",
        "planning",
        "failed",
        "wins",
        "regressions",
        "ties",
        "flips",
        "p",
        "majority_baseline",
        "width",
        "half-width",
        "passed by the human",
        "failed by the human",
    }
)


@dataclass(frozen=True)
class Scope:
    """What the text around a sentence adds: its own subject, and the parts and metrics that it has named.

    `sent` are the parts that it could name. `of_rows` marks a text about particular rows. `part` is the
    score column that the sentence is about, without naming it. `finding` is the code of one that it answers.
    """

    named: tuple[str, ...] = ()
    sent: tuple[str, ...] = ()
    topics: frozenset[str] | None = None
    side: Side = "candidate"
    metrics: frozenset[str] = frozenset()
    of_rows: bool = False
    part: str | None = None
    finding: str | None = None


@dataclass(frozen=True)
class Meaning:
    """`topics` is None where the sentence names none. A `direction` belongs to a change or a gap."""

    topics: frozenset[str] | None
    sides: frozenset[Side]
    parts: tuple[str | None, ...]
    bounds: frozenset[Bound]
    relation: Relation = "="
    direction: str | None = None

    def is_about(self, fact: Fact) -> bool:
        if fact.bound not in self.bounds or (fact.side and fact.side not in self.sides):
            return False
        if self.topics is not None:
            return fact.topic in self.topics
        if "" in self.sides or fact.kind == "count":
            return True
        return fact.topic not in _ONLY_BY_NAME and (bool(fact.side) or "change" not in self.sides)


class Movement(NamedTuple):
    """`way` is None for "unchanged". `metric` is the term that names what moved, if one does.

    `loosely`: a bare "the drop", which can be a slice's that the passage names.
    `ranks`: a word like "behind".
    """

    way: str | None
    negated: bool = False
    metric: Term | None = None
    of_failures: bool = False
    loosely: bool = False
    ranks: bool = False


def turned(way: str | None, of_the_baseline: bool) -> str | None:
    return _OPPOSITE[way] if way and of_the_baseline else way


def points_to(direction: str, fact: Fact) -> bool:
    rose = fact.value < 0 if fact.lower_is_better and direction in ("better", "worse") else fact.value > 0
    return fact.value != 0 and rose == (direction in ("up", "better"))
