"""What a sentence says that one of its figures is a figure of. Where it does not say, any reading is open."""

import re
from dataclasses import dataclass
from typing import Literal

from .facts import Bound, Fact, Side
from .figures import Figure
from .sentence import Sentence
from .vocabulary import (
    BASELINE,
    CANDIDATE,
    COMPARED,
    DEED,
    DEEDS,
    DETERMINER,
    DIRECTION,
    NEGATION,
    OUTCOME,
    OUTCOMES,
    ROWS,
    WHOLE_RUN,
    topics_of,
)

Relation = Literal["=", "~", ">", "<"]

_NEW, _OLD = frozenset[Side]({"candidate"}), frozenset[Side]({"baseline"})
_ARMS = _NEW | _OLD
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
_HEDGE = (
    r"(?:(?:about|around|roughly|approximately|nearly|almost|some|only|just|exactly|a mere|an?|all|the) |~)*"
)
_FILLER = r"(?:that|which|who|ha[sdv]e?|were|was|are|is|been|still|also|actually|clearly|even|came back|come back|returned|gave|produced|could|did|do|went|get|got|left|remain\w*|answered|classified|routed|of them)"
_OUTCOME_AFTER = re.compile(
    rf"(?: of {DETERMINER}?(?:\d+ )?)?[ -]?(?:(?!(?:and|but|or|with|to|in|on|at|for|while|against|vs|versus|of|than|from|more|fewer|other|further)\b)[a-z'-]+ ){{0,2}}?"
    rf"(?:{ROWS} (?:in {DETERMINER}?\w+ (?:slice )?)?)?(?:{_FILLER} ?){{0,3}}?(?:{OUTCOME})"
)
_DEED_BEFORE = re.compile(rf"(?:{DEED})(?: (?:on|in|for|with the humans? on))? {_HEDGE}$")
_TALLY_BEFORE = re.compile(
    rf"\b(?:{OUTCOME})(?: {ROWS}| count| tally)?(?: ?[:=(] ?| (?:is|are|was|numbers?|totals?|stands? at|comes? to) ){_HEDGE}$"
)
_TALLY_MOVED = re.compile(rf"\b(?:{OUTCOME})(?: {ROWS}| count)? (?:\w+ ){{1,2}}(?:from (?:\S+ to )?|to )$")
_SIZE_BEFORE = re.compile(
    rf"(?:\b(?:has|have|only|just|across|covers|contains|holds|with|on|size (?:is|of)|(?:run|eval|sample|set) of)|\bn ?=) ?{_HEDGE}$"
)
_ROWS_AFTER = re.compile(rf"[ -](?:(?:paired|scored|distinct|labell?ed|eval|total) )?{ROWS}\b")
_NAMED_AFTER = (
    (
        re.compile(
            r"[ -]+(?:[a-z-]+ ){0,2}?(?:bar|threshold|target|minimum|requirement|floor|mark|cut-?off)\b"
        ),
        ("bar", "scale", "level", "rule"),
    ),
    (re.compile(r"[ -]+(?:[a-z-]+ )?margin\b"), ("margin",)),
    (re.compile(r" (?:significance )?level\b"), ("level",)),
)
_NAMED_BEFORE = (
    (
        re.compile(
            r"\bp(?:[- ]value)?(?: (?:is|of|was|at))? ?(?:[=<>≤≥:≈]=?|below|under|above|over|less than|greater than)? ?"
            + _HEDGE
            + "$"
        ),
        ("p",),
    ),
    (
        re.compile(
            r"\b(?:bar|threshold|target|minimum|requirement|required|mark)(?: (?:of|is|was|is set at|set at)|:| ?\()? ?$|(?:>=|≥) ?$"
        ),
        ("bar", "scale", "level", "rule"),
    ),
    (re.compile(r"\bmargin(?: (?:of|is|was)|:)? $"), ("margin", "primary")),
    (re.compile(r"\b(?:out of|scale of(?: \S+ to)?) $|/ ?$"), ("scale", "rows")),
    (re.compile(r"\b(?:alpha ?=?|significan\w+ at(?: the)?) $"), ("level", "p")),
    (re.compile(r"\bdetect\w*\b[^,;]*$"), ("planning", "primary", "rows")),
)
_ARM_AFTER = re.compile(
    rf"[^,;.()\d]{{0,30}}?(?:\b(?:for|in|on|with|under|by|of) {DETERMINER}?(?:(?P<baseline>{BASELINE})|(?P<candidate>{CANDIDATE}))\b(?!'s| \d| of \d| \(| at \d)"
    r"|(?<!than)(?<!from) (?:(?P<then>before(?! [a-z]+ing| (?:a|you|we|it|any|release)\b)|previously|earlier|last time)|(?P<now>now|today|after(?:wards)?))(?=\W*$|[,;)]| (?:and|to|but|vs|versus|against|the change)\b))"
    r"|(?: \(| )(?:(?P<old>baseline)|(?P<new>candidate))(?=\)|\W*$|,| (?:and|to|vs|versus|accuracy|\w+ rate)\b)"
)
_TURNS_AWAY = re.compile(rf"\b(?:{COMPARED}|and|but|that|which)\b")
_OWNS = re.compile(
    rf"(?:'s(?: [\w@-]+){{0,3}}| of|:| ?=|, which(?: \w+){{1,2}}| (?:\w+ ){{0,2}}of)? {_HEDGE}"
)
_FROM = re.compile(rf"(?:\bfrom(?: an? [\w ]+ of)?|\(was) {_HEDGE}$")
_WAS = re.compile(rf"\bwas {_HEDGE}$")
_SET_AGAINST = re.compile(rf"\b(?:{COMPARED}(?<! as)|not|instead of|it was) {_HEDGE}$")
_STANDS_AT = re.compile(rf"(?: \w+){{0,3}}? ?(?:at |\(){_HEDGE}")
_PAIRED = re.compile(r"(?: \([^()]*\))?(?: [a-z0-9' ]{0,30}?)?? ?(?:\bto|→|->) (?:the \w+'s |now )?" + _HEDGE)
_SPAN = re.compile(r" ?(?:-|to|and|,) ?")
_INTERVAL = re.compile(
    r"interval|\bci\b|confiden|\bbounds?\b|between|\brang\w+|anywhere|\bspan|error bar|plausibl|uncertain|could|\bmay\b|might"
    r"|\bas (?:low|high|little|much|bad|good|large|small)\b|at (?:worst|best)|\b(?:lower|upper|low|high) (?:end|limit|edge)|consistent with|rule out"
)
_ONE_END = re.compile(
    r"\b(?:(?P<low>lower (?:bound|end|limit)|as low as|at worst)|upper (?:bound|end|limit)|as high as|at best)\b"
)
_MOVED = re.compile(r"\b(?:went|moved?|moves|changed|shifted|goes|gone|taking|takes|took)\b")
_CHANGE_BEFORE = re.compile(
    rf"(?:\bby|\b(?:change|difference|delta|gap|swing|net)\b[^,;\d]{{0,30}}|\b(?:up|down)) ?{_HEDGE}$"
)
_DIRECTION_AFTER = re.compile(r"(?: or more)?(?: (?!and|but|to|is|was|which|or)[a-z1-]+){0,2}? (?=\w)")
_RELATIONS: tuple[tuple[Relation, re.Pattern[str]], ...] = (
    (
        "<",
        re.compile(
            r"(?:\b(?:under|below|(?:less|fewer|lower) than|(?:no|not) (?:more than|above|over|exceed|reach)|at most|within|short of|up to)|<=?|≤) ?$"
        ),
    ),
    (
        ">",
        re.compile(
            r"(?:\b(?:over|above|(?:more|greater|higher|better) than|at least|exceed(?:s|ed|ing)?|upwards of)|(?<!-)>=?|≥) ?$"
        ),
    ),
    (
        "~",
        re.compile(r"(?:\b(?:about|around|roughly|approximately|nearly|almost|close to|near|some)|~|≈) ?$"),
    ),
)
_OTHER_SCOPE = re.compile(rf"\b(?:on|for|in|among|of|with) {DETERMINER}?([a-z][\w-]*)")
_A_PART = re.compile(
    r"\b(?:slices?|segments?|subsets?|categor\w+|class(?:es)?|labels?|groups?|languages?|weakest)\b"
)
_NAMES = re.compile(
    r"\b(?:gpt|claude|sonnet|opus|haiku|gemini|llama|mistral|qwen|prompt [a-z\d]\b|v(?=\d))[\w.-]*"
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


OPPOSITE = {"up": "down", "down": "up", "better": "worse", "worse": "better"}


class Reading:
    """One figure in its sentence. `lead` is its clause up to it, and `near` the part since the last figure."""

    def __init__(self, sentence: Sentence, figure: Figure, scope: Scope) -> None:
        self.sentence, self.figure, self.scope = sentence, figure, scope
        self.start, self.stop = sentence.clause(figure.start)
        self.before, self.after = sentence.before(figure.start), sentence.low[figure.end :]
        earlier = [f for f in sentence.figures if f.end <= figure.start and self.before[f.start] != " "]
        self.previous = earlier[-1] if earlier else None
        self.next = next((f for f in sentence.figures if f.start >= figure.end), None)
        self.lead = re.sub(r" +", " ", self.before[self.start :])
        self.near = re.sub(
            r" +", " ", self.before[max(self.start, self.previous.end if self.previous else 0) :]
        )

    def meaning(self) -> Meaning:
        topics, bounds = self.topics(), self._bounds()
        relation: Relation = next((name for name, cue in _RELATIONS if cue.search(self.near)), "=")
        if re.match(r"(?: \w+)? or (?:more|higher|better)", self.after):
            relation = ">"
        if not self._is_a_change(topics):
            return Meaning(topics, self._arms(), self.parts(topics), bounds, relation)
        against_baseline = any(
            a["baseline"] and self.start <= a.start() < self.stop for a in self.sentence.arms
        )
        gap = re.search(
            rf"{WHOLE_RUN}|\b(?:bar|rest|average|below|above|behind|short|gap|run's|majority|trail\w*|lags?)\b",
            self.sentence.low,
        )
        sides: frozenset[Side] = frozenset({"change", "gap"} if gap and not against_baseline else {"change"})
        return Meaning(topics, sides, self.parts(topics, gap=True), bounds, relation, self._direction())

    def outcome(self) -> tuple[str, ...] | None:
        """What a count or a share of rows is a count of."""
        if self.figure.unit == "points" or (self.figure.unit == "bare" and self.figure.places):
            return None
        match = None if self._metric_after() else _OUTCOME_AFTER.match(self.after)
        # In "a 5% regression", the word is a direction and not a count of rows.
        if match and (
            self.figure.is_whole or not re.search(r"(?:regression|improvement|loss|gain)$", match[0])
        ):
            return topics_of(match, OUTCOMES)
        if (match := _DEED_BEFORE.search(self.near)) and (
            self.figure.is_whole or self.after.startswith(" of")
        ):
            return topics_of(match, DEEDS)
        if self.figure.is_whole and (
            match := _TALLY_BEFORE.search(self.near) or _TALLY_MOVED.search(self.lead)
        ):
            return topics_of(match, OUTCOMES)
        return None

    def topics(self) -> frozenset[str] | None:
        for cues, text, find in ((_NAMED_AFTER, self.after, re.match), (_NAMED_BEFORE, self.near, re.search)):
            for cue, topics in cues:
                if find(cue, text):
                    return self.sentence.known.topics(topics)
        if outcome := self.outcome():
            return frozenset(outcome)
        if metric := self._metric_after():
            return self.sentence.topics(metric)
        if self.figure.is_whole and self.figure.out_of is None and _ROWS_AFTER.match(self.after):
            sized = _SIZE_BEFORE.search(self.near) and not re.search(r"\bon $", self.near)
            return (
                frozenset({"rows", "planning"})
                if sized and not self.sentence.supposes(self.figure.start)
                else None
            )
        return self._metric_before()

    def parts(self, topics: frozenset[str] | None, gap: bool = False) -> tuple[str | None, ...]:
        sentence, at = self.sentence, self.figure.start
        stop = min(self.stop, self.next.start) if self.next else self.stop
        of_labels = bool(
            topics and topics & {"precision", "recall", "f1"} and sentence.known.measures.classes
        )
        own = [
            p
            for p in sentence.parts
            if (p.sure or of_labels) and self.start <= p.start < stop and not sentence.is_object(p.start)
        ]
        whole = re.search(WHOLE_RUN, self.near + sentence.low[self.figure.end : stop])
        # "83%, against 62% for Spanish": a name after a figure is not that of the figure which follows it.
        own = [
            p
            for p in own
            if not (
                self.previous
                and self.previous.end <= p.start < at
                and re.search(rf"\b{COMPARED}\b", sentence.low[p.end : at])
                and not re.search(r"\bfrom\b", self.near)
            )
        ]
        if own and (gap or not whole):
            return tuple(dict.fromkeys(part.name for part in own))
        if whole and not own and not gap:
            return (None,)
        named = [part.name for part in sentence.parts]
        vague = _A_PART.search(sentence.low) or (self.has_another_scope() and not named)
        return tuple(dict.fromkeys([None, *named, *self.scope.named, *(self.scope.sent if vague else ())]))

    def has_another_scope(self) -> bool:
        """Whether the clause narrows itself in words that name no part, as in "on long tickets"."""
        found = _OTHER_SCOPE.finditer(self.sentence.low, self.start, self.stop)
        return any(not self.sentence.only_links(*m.span(1)) and not re.fullmatch(ROWS, m[1]) for m in found)

    def _metric_after(self) -> re.Match[str] | None:
        for metric in self.sentence.metrics:
            gap = self.sentence.low[self.figure.end : metric.start()]
            joined = r" (?:(?:\w+ )?(?:in|on|for|of) )?(?:(?:the|overall|baseline|candidate|higher|lower|better|worse) )*"
            if metric.start() > self.figure.end and re.fullmatch(joined, gap):
                own_figure = self.next and re.fullmatch(
                    r" ?(?:of|is|[:=])? ?", self.sentence.low[metric.end() : self.next.start]
                )
                return None if own_figure else metric
        return None

    def _metric_before(self) -> frozenset[str] | None:
        sentence, at = self.sentence, self.figure.start
        named = [m for m in sentence.metrics if m.end() <= at and self.before[m.start()] != " "]
        if named and "respectively" in sentence.low:
            return frozenset().union(*map(sentence.topics, named))
        subjects = [
            m
            for m in named
            if not sentence.is_object(m.start())
            or (sentence.only_links(m.end(), at) and "," not in self.before[m.end() :])
        ]
        if not subjects:
            linked = sentence.only_links(self.start, at) and not self.figure.is_whole
            return self.scope.topics if linked and not sentence.parts else None
        metric = subjects[-1]
        measure = not self.figure.is_whole and self.figure.unit != "fraction"
        if metric.start() >= self.start:
            linked = measure or sentence.only_links(metric.end(), at)
        else:
            linked = (measure or self.figure.out_of is not None) and sentence.only_links(metric.end(), at)
        return sentence.topics(metric) if linked else None

    def _pair(self) -> Literal["first", "second"] | None:
        """Its place in "from X to Y" or "X -> Y"."""
        low = self.sentence.low
        if self.next and _PAIRED.fullmatch(low, self.figure.end, self.next.start):
            return "first"
        return (
            "second"
            if self.previous and _PAIRED.fullmatch(low, self.previous.end, self.figure.start)
            else None
        )

    def _moves(self) -> bool:
        since = self.lead.rpartition("(")[2]
        return bool(DIRECTION.search(since) or _MOVED.search(since)) and not _INTERVAL.search(since)

    def _bounds(self) -> frozenset[Bound]:
        low, figure = self.sentence.low, self.figure
        first = self.next and _SPAN.fullmatch(low, figure.end, self.next.start)
        second = self.previous and _SPAN.fullmatch(low, self.previous.end, figure.start)
        other = self.next if first else self.previous
        if (first or second) and other and not self._moves() and not figure.is_whole:
            joined = (first or second)[0].strip()  # type: ignore[index]
            sure = re.search(
                r"(?:interval|\bci\b|anywhere)[^\d()]*[(\[]?(?:[-+]?[\d.]+\s*\w*%? ?(?:-|to|and|,) ?)?$",
                self.before,
            )
            if sure or joined != "and" or "between" in self.lead:
                end: Bound = "low" if first else "high"
                return frozenset({end} if sure else {end, "value"})
        if one_end := _ONE_END.search(self.near):
            bound: Bound = "low" if one_end["low"] else "high"
            return frozenset({bound} if "as " not in one_end[0] else {bound, "value"})
        spoken = _INTERVAL.search(
            self.lead + low[figure.end : self.stop].partition("(")[0].partition(" with ")[0]
        )
        carried = _INTERVAL.search(self.before) and not any(
            m.start() >= self.start for m in self.sentence.metrics
        )
        return frozenset({"value", "low", "high"} if spoken or carried else {"value"})

    def _arms(self) -> frozenset[Side]:
        """The nearest cue decides: a name beside the figure, then its place in a pair, then the subject."""
        named = [arm for arm in self.sentence.arms if arm.end() <= self.figure.start]
        named = [arm for arm in named if self.before[arm.start()] != " "]
        return self._arm_beside(named) or self._arm_by_place(named) or self._arm_as_subject(named)

    def _arm_beside(self, named: list[re.Match[str]]) -> frozenset[Side] | None:
        tail = _ARM_AFTER.match(self.after)
        if tail and not _TURNS_AWAY.search(tail[0].rpartition(" ")[0].replace(" under", "")):
            return _OLD if tail.lastgroup in ("baseline", "then", "old") else _NEW
        between = self.before[named[-1].end() :] if named and named[-1].lastgroup else None
        if between is not None and _OWNS.fullmatch(between) and not re.search(r" (?:to|from) ", between):
            return _OLD if named[-1]["baseline"] else _NEW
        return None

    def _arm_by_place(self, named: list[re.Match[str]]) -> frozenset[Side] | None:
        low, pair = self.sentence.low, self._pair()
        if pair and (self._moves() or "→" in low or "->" in low):
            return _OLD if pair == "first" else _NEW
        if _INTERVAL.search(self.lead):
            return None
        if pair and "from" in self.lead:
            return _ARMS
        if _FROM.search(self.near) or (_WAS.search(self.near) and re.search(r"\bnow\b", low)):
            return _OLD
        several = len(set(_NAMES.findall(low))) > 1 or ("respectively" in low and named)
        return _ARMS if several or (self.previous and _SET_AGAINST.search(self.near)) else None

    def _arm_as_subject(self, named: list[re.Match[str]]) -> frozenset[Side]:
        for arm in reversed(named):
            if not arm.lastgroup:
                return _ARMS
            if not self.sentence.is_object(arm.start()):
                return _OLD if arm["baseline"] else _NEW
            if arm.start() >= self.start and _STANDS_AT.fullmatch(self.before, arm.end()):
                return _ARMS
        if self.scope.side != "baseline":
            return _NEW
        return _ARMS if named else _OLD

    def _is_a_change(self, topics: frozenset[str] | None) -> bool:
        figure = self.figure
        if figure.unit == "points" or figure.signed:
            return True
        if (
            figure.out_of is not None
            or figure.unit == "fraction"
            or (figure.is_whole and not (topics and _CHANGE_BEFORE.search(self.near) and not self.outcome()))
        ):
            return False
        if self._pair() and self._moves():
            return False
        moved = re.search(
            rf"(?:{DIRECTION.pattern})(?<!above)(?<!below)(?<!exceeds)(?: of)? {_HEDGE}$", self.near
        )
        return bool(_CHANGE_BEFORE.search(self.near) or moved or self._direction_after())

    def _direction_after(self) -> str | None:
        for word in DIRECTION.finditer(self.after, 0, max(0, self.stop - self.figure.end)):
            if _DIRECTION_AFTER.fullmatch(self.after, 0, word.start()) and word[0] not in ("up", "down"):
                return word.lastgroup
        return None

    def _direction(self) -> str | None:
        words = list(DIRECTION.finditer(self.near.rpartition("(")[2]))
        direction = self._direction_after() or (words[-1].lastgroup if words else None)
        if direction is None or NEGATION.search(self.near) or _INTERVAL.search(self.near):
            return None
        subjects = [
            a
            for a in self.sentence.arms
            if self.start <= a.start() < self.figure.start and not self.sentence.is_object(a.start())
        ]
        return OPPOSITE[direction] if subjects and subjects[0]["baseline"] else direction
