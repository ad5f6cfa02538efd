"""Hold a stated figure to the facts that its sentence says it is one of."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace

from ..results import Assertion
from .cues import DENIED, REPLACED, Relation
from .facts import Fact, Side
from .figures import Figure
from .meaning import Meaning, points_to
from .reading import Reading
from .second_reading import read_again
from .sides import arm_beside
from .vocabulary import ROWS

_ANY_SIDE = frozenset[Side]({"candidate", "baseline", "change", "gap", ""})
# The decimals to which the scoring shows each kind of figure.
_SHOWN = {"percent": 1, "points": 1, "fraction": 1, "bare": 3}
_OF_A_WHOLE = re.compile(r" of (?:the|these|those|them|its)\b")
# "Half of the failures are refunds" is no rate of the run.
_OF_SOME_ROWS = re.compile(
    r" of (?:(?:these|those|them)\b(?! \d)"
    r"|(?:the|its) (?:failures|errors|misses|mistakes|regressions|wins)\b)"
)
_EACH_OF = re.compile(r"\b(?:each|every one|none) of the $")
_ON_A_SCALE = re.compile(r"scale (?:of|from) 0 to 1\b|\b0(?:-| to |-to-)1 scale")
_ABOUT_SOME = re.compile(
    r" (?:[a-z-]+ )?(?:failures?|regressions?|wins?|errors?|miss(?:es)?|(?:failing|failed|regressed) \w+"
    r"|\w+ (?:fail|regress)(?:s|es|ed)?) "
    r"(?:(?:involv|shar|concern|com|stem|mention|contain|follow|confus|look|seem|trac|belong|omit|us|ask)(?:e|es|s|ed)?"
    r"|ha(?:s|ve) (?:an?|the)|(?:is|are|was|were) (?:an?|in|on|due|caused|about|from|the same|r\d+)|because"
    r"|due to|where|when|can)\b"
)


def fits(figure: Figure, fact: Fact, relation: Relation = "=") -> bool:
    """Whether the figure is that fact's value, rounded, in any form that the value can be written in."""
    for true in _forms(figure, fact):
        size = true if figure.signed else abs(true)
        # 79.6% can be called 80%, but is not "over 80%".
        is_a_limit = relation in ("<", ">") and fact.bound == "value" and figure.places < _SHOWN[figure.unit]
        exact = is_a_limit or (fact.kind == "count" and relation != "~")
        if math.isclose(size, figure.value) if exact else figure.rounds_from(true, roughly=relation == "~"):
            return True
        if (relation == ">" and size > figure.value) or (relation == "<" and size < figure.value):
            return True
    return False


def among(facts: Iterable[Fact], figure: Figure) -> bool:
    facts = list(facts)
    whole = figure.out_of is None or any(fact.value == figure.out_of for fact in facts)
    return whole and any(fits(figure, fact) for fact in facts)


def _forms(figure: Figure, fact: Fact) -> tuple[float, ...]:
    if fact.kind == "count":
        return (fact.value,) if figure.is_whole and not figure.is_a_ratio else ()
    on_unit_scale = fact.kind in ("rate", "share")
    if figure.unit == "fraction":
        return (fact.value,) if fact.kind == "rate" else ()
    if figure.unit == "percent":
        return (100 * fact.value,) if on_unit_scale else ()
    if figure.unit == "points":
        return (100 * fact.value,) if on_unit_scale else (fact.value,) if fact.kind == "number" else ()
    # A lone 0 or 1 is not a rounding of every fraction, nor is a decimal under 1 a percentage.
    plain = (fact.value,) if figure.places or abs(fact.value) >= 1 or fact.value == 0 else ()
    in_points = abs(figure.value) > 1 or (fact.kind == "rate" and figure.signed and figure.places == 1)
    return (*plain, 100 * fact.value) if on_unit_scale and in_points and figure.out_of is None else plain


def check_figure(reading: Reading, more: Iterable[Fact] = ()) -> Assertion | None:
    """None for a number in words that counts nothing of the run: "one label", "two prompts"."""
    sentence, figure, meaning = reading.sentence, reading.figure, reading.meaning()
    of_rows = re.match(rf" (?:of )?(?:the |all |its )?(?:\w+ )?{ROWS}\b", reading.after)
    if figure.in_words and figure.unit == "fraction" and meaning.topics is None and not of_rows:
        return None
    if figure.unit == "fraction" and _OF_SOME_ROWS.match(reading.after):
        return None
    small_word = figure.in_words and figure.is_whole and figure.value <= 10 and not reading.outright
    if (
        small_word
        and not reading.counted
        and not (meaning.topics and "rows" in meaning.topics and figure.value > 2)
    ):
        return None
    if figure.out_of and figure.value == 1 and re.search(r"\b(?:is|was) $", reading.near):
        figure = replace(figure, value=figure.out_of, out_of=None)  # "It is one of 31 regressions."
    perfection = (figure.unit, figure.value) == ("percent", 100)
    just_one, lead = small_word and figure.value == 1, reading.since(reading.start)
    if figure.value in (0, 1) and figure.is_whole and _ON_A_SCALE.search(sentence.low):
        return None
    if figure.value == 0 and figure.in_words and sentence.supposes(figure.start):
        return None
    if (perfection or just_one) and lead.negations:
        return None
    if just_one and lead.has("neither") and (paired := sentence.known.measures.comparison):
        # "Neither arm passes a single row" counts the rows that both fail, and says that all do.
        figure = replace(figure, value=paired.paired)
    if (
        reading.counted
        and reading.near.endswith("none of the ")
        and re.match(rf" {ROWS} (?!that|which)", reading.after)
    ):
        figure = replace(figure, value=0, out_of=figure.value)
    if _is_supposed(reading, meaning):
        if perfection or (
            figure.in_words and figure.is_whole and not (reading.counted and figure.value > 10)
        ):
            return None
        meaning = Meaning(None, _ANY_SIDE, meaning.parts, frozenset({"value", "low", "high"}))
    facts = [*sentence.known.facts(meaning.parts), *more]
    facts += [fact for fact in sentence.known.whole if fact.topic == "bar" and None not in meaning.parts]
    thresholds = {bar.threshold for bar in sentence.bars}
    facts = [
        fact for fact in facts if fact.topic != "bar" or fact.value in thresholds or len(sentence.figures) > 2
    ]
    counted = figure.is_whole and bool(reading.counted or figure.out_of or of_rows or meaning.topics is None)
    meant = [f for f in _meant(reading, meaning, facts) if not counted or f.kind in ("count", "number")]
    true = [fact for fact in meant if fits(figure, fact, meaning.relation)]
    true = [
        fact for fact in true if not (meaning.direction and fact.side) or points_to(meaning.direction, fact)
    ]
    if _is_of_both(reading) and len({fact.side for fact in true} - {"candidate", "baseline"}) == 0:
        true = true if len({fact.side for fact in true}) == 2 else []
    if figure.out_of is not None:
        true = _out_of(figure, true, facts, meaning)
    true = true or _some_of(reading, meaning, meant) or _set_against_it(reading, meaning, facts)
    true = true or (
        [] if _is_of_both(reading) or reading.outright else read_again(reading, meaning, facts, fits)
    )
    if meaning.relation in ("<", ">") and figure.out_of is None and not figure.is_whole:
        true = [fact for fact in true if fits(figure, fact, meaning.relation)]
    shown = next(iter(true or [fact for fact in meant if (fact.kind == "count") == counted] or meant), None)
    actual = (
        shown.described()
        if shown and shown.topic and (true or meaning.topics or not figure.is_whole)
        else None
    )
    if actual and shown and not true and figure.out_of and shown.value == figure.value:
        sizes = (f for f in facts if (f.topic, f.kind, f.part) == ("rows", "count", shown.part))
        if size := next(sizes, None):
            actual += f", and {size.described()}"
    return Assertion(sentence.text[figure.start : figure.end], "figure", bool(true), actual)


def _is_of_both(reading: Reading) -> bool:
    """As in "both arms score 80%"."""
    lead = reading.since(reading.start)
    subject = lead.starts("both") and lead.items[0].text.startswith(("both", "each"))
    return (
        subject
        and not reading.figure.is_whole
        and len(reading.sentence.figures) == 1
        and not lead.has("content", "verb", "bar", "part")
        and not reading.sentence.supposes(reading.figure.start)
    )


def _meant(reading: Reading, meaning: Meaning, facts: list[Fact]) -> list[Fact]:
    figure, bounds_it = reading.figure, meaning.relation in ("<", ">")
    meant = [fact for fact in facts if meaning.is_about(fact) and _forms(figure, fact)]
    if bounds_it and meaning.topics == frozenset({"rows", "planning"}):
        return [fact for fact in meant if fact.topic == "rows"]
    if meaning.topics is not None or "" in meaning.sides:
        return meant
    # With no metric named, a figure is no mean like macro F1, unless the text around it names that one.
    named = reading.scope.metrics | (reading.scope.topics or set())
    meant = [
        fact for fact in meant if fact.kind != "share" or (figure.unit == "bare" and fact.topic in named)
    ]
    # And "over 80%" is the primary metric.
    primary = reading.sentence.known.measures.primary
    return [fact for fact in meant if not bounds_it or fact.topic == primary or fits(figure, fact)]


def _is_supposed(reading: Reading, meaning: Meaning) -> bool:
    """A figure that is wished for or denied can be any of the run's. "The 3 regressions" is neither."""
    if DENIED.search(reading.near):
        return True
    taken_as_given = (
        arm_beside(reading)
        or reading.near.endswith(("measured ", "observed ", "current "))
        or reading.after.startswith((" known ", " observed ", " outstanding "))
        or reading.sentence.low.startswith("the ", reading.figure.start)
        or (reading.near.endswith(("the ", "its ", "all ", "those ", "these ")) and meaning.topics)
        or meaning.direction
        or REPLACED.search(reading.near)
        or (
            "bar" in (meaning.topics or ())
            and reading.since(reading.start).without("definite").starts("bar", "gate", "system")
            and not reading.since(reading.start).has("modal", "maybe")
        )
    )
    return (
        reading.sentence.supposes(reading.figure.start) and meaning.bounds == {"value"} and not taken_as_given
    )


def _set_against_it(reading: Reading, meaning: Meaning, facts: list[Fact]) -> list[Fact]:
    """In "the old hand got 70%, and the candidate 80%", the 70% is not given as the candidate's."""
    sentence, figure = reading.sentence, reading.figure
    own = sentence.between(reading.start, reading.stop)
    if (
        figure.is_whole
        or meaning.sides != {"candidate"}
        or reading.counted
        or own.has("arm", "part", "overall")
    ):
        return []
    topics = meaning.topics or frozenset({sentence.known.measures.primary})
    ours = [
        f for f in sentence.known.whole if f.topic in topics and (f.side, f.bound) == ("candidate", "value")
    ]
    named = [
        other
        for other in sentence.figures[:4]
        if not other.is_whole and sentence.between(*sentence.clause(other.start)).has("candidate")
    ]
    if not any(fits(other, fact) for other in named for fact in ours):
        return []
    topics |= {"bar"} if meaning.topics else {"bar", "failed"}
    return [
        f
        for f in facts
        if f.topic in topics and f.side != "change" and f.bound == "value" and fits(figure, f)
    ]


def _out_of(figure: Figure, true: list[Fact], facts: list[Fact], meaning: Meaning) -> list[Fact]:
    """ "20 of 24" is a count and its whole, but "one in six" is a share."""
    wholes = [fact for fact in facts if fact.kind in ("count", "number") and fact.value == figure.out_of]
    if true and wholes:
        return true
    if figure.out_of is None or (figure.out_of > 10 and figure.out_of not in (20, 100)):
        return []
    share = replace(figure, value=figure.value / figure.out_of, unit="fraction", out_of=None)
    reach = 0.5 / figure.out_of if figure.out_of > 10 else 0.06 if meaning.relation == "~" else 0.025
    if any(fact.topic == "rows" for fact in wholes) and not figure.is_a_ratio:
        return []
    rates = [fact for fact in facts if meaning.is_about(fact) and fact.kind == "rate"]
    if meaning.relation in ("<", ">") and meaning.topics:
        return [fact for fact in rates if fits(share, fact, meaning.relation)]
    return [fact for fact in rates if abs(fact.value - share.value) <= reach]


def _some_of(reading: Reading, meaning: Meaning, meant: list[Fact]) -> list[Fact]:
    """ "Two of the failures are refunds" counts rows by their content, which only a reader can check."""
    figure, low = reading.figure, reading.sentence.low
    if (
        not figure.is_whole
        or meaning.topics is None
        or not meaning.topics & {"failed", "regressions", "wins", "failed in both arms", "passed"}
    ):
        return []
    if _EACH_OF.search(reading.near) and not reading.sentence.between(figure.end, reading.stop)[1:2].has(
        "scope", "relative"
    ):
        return []
    noun = re.match(
        (
            r"(?: of \w+)?(?: \d+)? (?:\w+ )?(?:failures?|regressions?|wins|errors?|misses|failing \w+"
            r"|regressed \w+)\b"
        ),
        reading.after,
    )
    partitive = noun and (_OF_A_WHOLE.match(reading.after) or figure.out_of is not None)
    if not (
        partitive
        or (reading.counted and reading.counted.described)
        or (
            _ABOUT_SOME.match(low, figure.end)
            and not re.search(r"\b(?:only|just|all|the) $", reading.near)
            and not low.startswith("the ", figure.start)
        )
    ):
        return []
    totals = [fact for fact in meant if fact.kind == "count" and figure.out_of in (None, fact.value)]
    return [fact for fact in totals if 0 < figure.value <= fact.value]
