"""A true figure whose role the reader missed, though its sentence leaves that role open to it.

A figure is the candidate's primary metric unless the words say otherwise, and words are many. So before one
is refused, it is held to the other things that its sentence speaks of. Words that bind it still hold.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import permutations

from . import cues
from .facts import Fact
from .figures import Figure
from .meaning import Meaning
from .of_the_judge import the_correction
from .reading import Reading
from .terms import WAYS

Fits = Callable[[Figure, Fact], bool]


def read_again(reading: Reading, meaning: Meaning, facts: Sequence[Fact], fits: Fits) -> list[Fact]:
    figure = reading.figure
    if ends := _as_an_end(reading, meaning, facts, fits):
        return ends
    if (
        figure.is_whole
        or figure.unit in ("points", "fraction")
        or reading.counted
        or "change" in meaning.sides
    ):
        return []
    return _as_an_adjusted_rate(reading, meaning, facts, fits) or [
        fact
        for fact in facts
        if fits(figure, fact)
        and fact.bound in meaning.bounds
        and fact.side not in ("change", "gap")
        and (
            _can_be_the_bar(reading, fits)
            if fact.topic == "bar"
            else _can_be_its_metric(reading, meaning, fact) and _can_be_its_arm(reading, meaning, fact, fits)
        )
    ]


def _as_an_adjusted_rate(reading: Reading, meaning: Meaning, facts: Sequence[Fact], fits: Fits) -> list[Fact]:
    """The primary metric's name serves for these too: in their own readings, at worst, or once corrected."""
    sentence = reading.sentence
    topics = {"worst_case_rate", "corrected_pass_rate"} & (reading.scope.topics or set())
    unscored = sentence.terms.has("unscored")
    if "worst" in sentence.low and (unscored or sentence.known.measures.counts.unscored):
        topics.add("worst_case_rate")
    if any(the_correction(sentence, reading.scope)):
        topics.add("corrected_pass_rate")
    rates = (fact for fact in facts if fact.topic in topics and fact.bound == "value")
    return [fact for fact in rates if fact.side in meaning.sides and fits(reading.figure, fact)]


def _as_an_end(reading: Reading, meaning: Meaning, facts: Sequence[Fact], fits: Fits) -> list[Fact]:
    """Where a sentence speaks of an interval and gives both of its ends, and no word says which this is."""
    sentence, figure = reading.sentence, reading.figure
    if meaning.bounds != {"value"} or figure.is_whole or not cues.INTERVAL.search(sentence.low):
        return []
    meaning = replace(meaning, bounds=frozenset({"low", "high"}))
    ends = [fact for fact in facts if meaning.is_about(fact)]
    others = [other for other in sentence.figures[:6] if other is not figure]
    return [
        end
        for end, far in permutations(ends[:8], 2)
        if (end.topic, end.side, end.part) == (far.topic, far.side, far.part)
        and fits(figure, end)
        and any(fits(other, far) for other in others)
    ]


def _can_be_the_bar(reading: Reading, fits: Fits) -> bool:
    """As in "the bar, as a proportion, is 0.8" and "the number to hit is 80%"."""
    sentence = reading.sentence
    terms = sentence.clause_at(reading.figure.start).terms
    lead = terms.where(lambda term: term.end <= reading.figure.start)
    goal = lead.last("met")
    if goal and lead.before(goal)[-1:].says("to") and lead.after(goal).only("aux", "definite", "plain"):
        return not lead.has("up", "better") or lead.negations > 0
    if goal and lead.ends("met") and (lead.negations or sentence.supposes(goal.start)):
        return True  # "It has yet to hit 90%."
    if terms.has("arm", "metric", "part", "overall", "met", "missed", "above", "below", "interval"):
        return False
    return (terms.has("bar", "gate", "wish") and terms.count("measure") == 1) or _is_beside_ours(
        reading, sentence.known.measures.primary, fits
    )


def _can_be_its_metric(reading: Reading, meaning: Meaning, fact: Fact) -> bool:
    sentence = reading.sentence
    if fact.topic in (meaning.topics or {sentence.known.measures.primary}):
        return True
    own = [m for m in sentence.metrics if reading.start <= m.start() < reading.stop]
    alone = sentence.between(reading.start, reading.stop).count("measure") == 1
    if own:
        return alone and len(own) == 1 and fact.topic in sentence.topics(own[0])
    earlier = [m for m in sentence.metrics if m.start() < reading.start]
    if not earlier and reading.start == 0 and len(sentence.metrics) == 1 and not reading.since(0).has("aux"):
        earlier = sentence.metrics  # "Against 3.6 for the baseline, the mean score is 3.5."
    return (
        bool(earlier) and fact.topic in sentence.topics(earlier[-1]) and "bar" not in (meaning.topics or ())
    )


def _can_be_its_arm(reading: Reading, meaning: Meaning, fact: Fact, fits: Fits) -> bool:
    if not fact.side or fact.side in meaning.sides:
        return True
    terms, near = reading.sentence.clause_at(reading.figure.start).terms, reading.since(reading.near_start)
    if fact.side != "baseline" or reading.pair or terms.without("time", "object").has("candidate"):
        return False
    if terms.without("object").has("baseline", "revert") and terms.count("measure") == 1:
        return terms.has("revert") or not terms.has("candidate", "than", "above", "below", *WAYS)
    return (not terms.has("candidate") or near.has("than")) and _is_beside_ours(reading, fact.topic, fits)


def _is_beside_ours(reading: Reading, topic: str, fits: Fits) -> bool:
    """In "the old hand got 70%, and the candidate 80%", the 70% is not given as the candidate's."""
    sentence = reading.sentence
    if sentence.between(reading.start, reading.stop).has("part", "overall"):
        return False
    ours = [f for f in sentence.known.whole if (f.topic, f.side, f.bound) == (topic, "candidate", "value")]
    for other in sentence.figures[:4]:
        terms = sentence.clause_at(other.start).terms
        if other is reading.figure or other.is_whole or not any(fits(other, fact) for fact in ours):
            continue
        # With no arm named, the first figure is the candidate's where the second is set against it.
        near = reading.since(reading.near_start)
        contrasted = near.has("than") or sentence.clause_at(reading.figure.start).joint in (
            "while",
            "whereas",
        )
        first = other.start < reading.figure.start and contrasted and not terms.has("baseline", "bar")
        if first or (terms.has("candidate") and not reading.start <= other.start < reading.stop):
            return True
    return False
