"""Which rows some words speak of. A row is in one cell: its result in the baseline, and its result now.

"Rows that used to pass and no longer do", "new failures" and "breaks" all come to the same cell, so counts,
denials and statements about one row need no wordings of their own.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .facts import Fact, Side
from .terms import Term, Terms

Cells = frozenset[str]

KEPT, REGRESSED, WON, STUCK = (frozenset({name}) for name in ("kept", "regressed", "won", "stuck"))
EVERY = KEPT | REGRESSED | WON | STUCK
PASSES, PASSED, FLIPPED = KEPT | WON, KEPT | REGRESSED, WON | REGRESSED
# What can be amiss with a row beside its result, each with its opposite.
FAULTS = {"unscored": "scored", "empty": "answered", "unpaired": "paired", "flaky": "steady"}
_OPPOSITES = FAULTS | {sound: fault for fault, sound in FAULTS.items()}

# The topic and the side of the fact that counts them.
COUNTS: dict[Cells, tuple[str, Side]] = {
    REGRESSED: ("regressions", ""),
    WON: ("wins", ""),
    KEPT: ("passed in both arms", ""),
    STUCK: ("failed in both arms", ""),
    FLIPPED: ("flips", ""),
    EVERY - FLIPPED: ("ties", ""),
    PASSES: ("passed", "candidate"),
    EVERY - PASSES: ("failed", "candidate"),
    PASSED: ("passed", "baseline"),
    EVERY - PASSED: ("failed", "baseline"),
    **{frozenset({fault}): (fault, "") for fault in FAULTS},
}
_FIXED: dict[str, Cells] = {
    **{state: frozenset({state}) for state in _OPPOSITES},
    "only_wins": EVERY - REGRESSED,
    "no_worse": EVERY - REGRESSED,
    "tie": EVERY - FLIPPED,
    "flip": FLIPPED,
}
_MODIFIERS = {"new": FLIPPED, "ceased": FLIPPED, "old": EVERY - FLIPPED}
OUTCOME_TAGS = ("pass", "fail", "regress", "win", "better", "worse", *_FIXED)


class Outcome(NamedTuple):
    """`armed`: the words say which arm's result it is. `negated`: "not" stands before it."""

    term: Term
    cells: Cells
    armed: bool = True
    negated: bool = False

    @property
    def is_a_result(self) -> bool:
        return self.cells <= EVERY

    @property
    def is_a_fault(self) -> bool:
        return self.cells <= FAULTS.keys()

    @property
    def opposite(self) -> Cells:
        return EVERY - self.cells if self.is_a_result else frozenset(_OPPOSITES[name] for name in self.cells)

    @property
    def meant(self) -> Cells:
        return self.opposite if self.negated else self.cells


def outcomes(terms: Terms) -> list[Outcome]:
    """A word like "new" or "inherited" is one only beside a result."""
    return list(_outcomes(terms)) if terms.has(*OUTCOME_TAGS) else []


def _outcomes(terms: Terms) -> Iterator[Outcome]:
    since = 0
    for at, term in enumerate(terms):
        lead, rest = terms[since:at], terms[at + 1 :]
        if modifier := next((cells for tag, cells in _MODIFIERS.items() if term(tag)), None):
            denied = lead[-2:].has("not")
            # "The old failures" are the baseline's, whatever became of them.
            if not (term("already") and rest.starts("fail", "pass")):
                yield Outcome(term, modifier, negated=denied)
            since = at + 1 if denied else since
        elif term(*OUTCOME_TAGS) and at >= since:
            since, negated = at + 1, lead.has("not", "neither") or lead.ends("none")
            if fixed := next((cells for tag, cells in _FIXED.items() if term(tag)), None):
                yield Outcome(term, fixed, negated=negated)
            elif term("pass", "fail"):
                arm, used = _arm(lead, rest)
                since += used
                yield _result(term, arm, lead + rest[:used], negated)
            else:
                yield Outcome(term, _flip(term, terms[:at], lead, rest), negated=negated)


def _arm(lead: Terms, rest: Terms) -> tuple[Term | None, int]:
    """The arm whose result it is, and how many of the terms after the result say so."""
    after = rest.without("rows", "id", "figure").where(lambda term: term.text not in ("it", "them", "only"))[
        :3
    ]
    named, arms = after.first("arm", "both"), lead.without("object", "either")
    placed = after[:1].says("in", "under", "on", "by", "with", "for", "from", "at")
    if named and placed and not named("time") and after[1:].before(named).only("definite"):
        return named, len(rest.before(named)) + 1
    # A name says more than "already": "the candidate already passes".
    subject = arms.last("arm", "both") or arms.last("already")
    if named and after.starts("time") and (not subject or (named("baseline") and not subject("baseline"))):
        return named, len(rest.before(named)) + 1
    return subject, 0


def _result(term: Term, arm: Term | None, lead: Terms, negated: bool) -> Outcome:
    passes = term("pass") != lead.has("ceased")
    if arm and arm("both"):
        return Outcome(term, KEPT if passes != lead.has("not", "neither") else STUCK)
    passing = PASSED if arm and arm("baseline", "already") else PASSES
    cells = passing if passes else EVERY - passing
    alone = arm in lead.items and (lead.before(arm)[-3:].says("only") or lead.after(arm)[:1].says("alone"))
    return Outcome(term, cells & FLIPPED if alone else cells, arm is not None, negated)


def _flip(term: Term, earlier: Terms, lead: Terms, rest: Terms) -> Cells:
    """A win for the baseline, or a row where it is better, is a regression."""
    as_subject = term("better", "worse") and earlier.without("owner").of_the_baseline
    as_object = (term("favours") or rest[:1].says("for")) and rest[:3].has("baseline")
    turned = as_object or (as_subject and not lead.has("relative"))
    return WON if term("win", "better") != turned else REGRESSED


def shared(cells: Iterable[Cells]) -> Cells:
    return EVERY.intersection(*cells)


def count_of(cells: Cells, facts: Iterable[Fact], side: Side) -> Fact | None:
    """`side` is for what the cells leave open: whose empty or unscored rows are meant."""
    topic, own = COUNTS.get(cells, (None, ""))
    counts = (fact for fact in facts if fact.kind == "count" and fact.topic == topic)
    return next((fact for fact in counts if fact.side in ("", own or side)), None)
