"""What a sentence says that one of its figures is a figure of. Where it does not say, any reading is open."""

from dataclasses import dataclass

from .cues import Relation
from .facts import Bound, Fact, Side

OPPOSITE = {"up": "down", "down": "up", "better": "worse", "worse": "better"}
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
    }
)


@dataclass(frozen=True)
class Scope:
    """What the text around a sentence adds: the parts that it has named or was sent, and its own subject."""

    named: tuple[str, ...] = ()
    sent: tuple[str, ...] = ()
    topics: frozenset[str] | None = None
    side: Side = "candidate"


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


def points_to(direction: str, fact: Fact) -> bool:
    rose = fact.value < 0 if fact.lower_is_better and direction in ("better", "worse") else fact.value > 0
    return fact.value != 0 and rose == (direction in ("up", "better"))
