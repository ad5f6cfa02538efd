"""Work out a figure's `Meaning` from the words around it."""

import re
from typing import Literal, TypeVar

from . import cues
from .cues import Relation
from .facts import Bound, Side
from .figures import Figure
from .meaning import OPPOSITE, Meaning, Scope
from .sentence import Sentence
from .vocabulary import A_PART, COMPARED, DEEDS, DIRECTION, NEGATION, OUTCOME, OUTCOMES, WHOLE_RUN, topics_of

T = TypeVar("T")
_NEW, _OLD = frozenset[Side]({"candidate"}), frozenset[Side]({"baseline"})
_EITHER = _NEW | _OLD
_OUTCOME = re.compile(rf"\b(?:{OUTCOME})")


class Reading:
    """One figure in its sentence. `lead` is its clause up to it; `near`, the part since the last figure."""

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
        relation: Relation = next((name for name, cue in cues.RELATIONS if cue.search(self.near)), "=")
        if re.match(r"(?: \w+)? or (?:more|higher|better)", self.after):
            relation = ">"
        if not self._is_a_change(topics):
            return Meaning(topics, self.arms(), self._parts(topics), bounds, relation)
        compared = any(a["baseline"] and self.start <= a.start() < self.stop for a in self.sentence.arms)
        gap = cues.A_GAP.search(self.sentence.low) and not compared
        sides = frozenset[Side]({"change", "gap"} if gap else {"change"})
        return Meaning(topics, sides, self._parts(topics, gap=True), bounds, relation, self._direction())

    def outcome_after(self) -> tuple[tuple[str, ...], int] | None:
        """What the words after the figure count, and where they end."""
        match = None if self._metric_after() else cues.OUTCOME_AFTER.match(self.after)
        # In "a 5% regression", the word is a direction and not a count of rows.
        if not match or (
            not self.figure.is_whole and re.search(r"(?:regression|improvement|loss|gain)$", match[0])
        ):
            return None
        return topics_of(match, OUTCOMES), self.figure.end + match.end()

    def outcome(self) -> tuple[str, ...] | None:
        """What a count or a share of rows is a count of."""
        figure = self.figure
        if figure.unit == "points" or (figure.unit == "bare" and figure.places):
            return None
        named = self._respectively(list(_OUTCOME.finditer(self.sentence.low)))
        if named and figure.is_whole:
            return topics_of(named, OUTCOMES)
        of_rows = figure.is_whole or self.after.startswith(" of") or self.near.endswith(("s at ", "ed at "))
        deed = cues.DEED_BEFORE.search(self.near) if of_rows else None
        done, after = topics_of(deed, DEEDS) if deed else None, self.outcome_after()
        # In "fixes 3 rows that the baseline failed", the verb says what is counted.
        if after and not (
            done and done[0] in ("wins", "regressions") and after[0][0] in ("passed", "failed")
        ):
            return after[0]
        tally = cues.TALLY_BEFORE.search(self.near) or cues.TALLY_MOVED.search(self.lead)
        if self.after.startswith("/") or self.before.endswith("/"):
            return None  # One of a series, as in "wins/regressions/ties: 5/2/17".
        return done or (
            topics_of(tally, OUTCOMES)
            if tally and figure.is_whole and not self._is_the_last_ones(tally)
            else None
        )

    def topics(self) -> frozenset[str] | None:
        for table, text, find in (
            (cues.NAMED_AFTER, self.after, re.match),
            (cues.NAMED_BEFORE, self.near, re.search),
        ):
            for cue, topics in table:
                if find(cue, text):
                    return self.sentence.known.topics(topics)
        if outcome := self.outcome():
            return frozenset(outcome)
        if metric := self._metric_after() or self._respectively(self.sentence.metrics):
            return self.sentence.topics(metric)
        if (
            self.figure.is_whole
            and self.figure.out_of is None
            and (cues.ROWS_AFTER.match(self.after) or self.near.endswith(("n = ", "n=")))
        ):
            sized = cues.SIZE_BEFORE.search(self.near) and not self.sentence.supposes(self.figure.start)
            return frozenset({"rows", "planning"}) if sized and self.after.find(" of the") != 0 else None
        return self._metric_before()

    def arms(self) -> frozenset[Side]:
        """The nearest cue decides: a name beside the figure, then its place in a pair, then the subject."""
        if listed := self._respectively([arm for arm in self.sentence.arms if arm.lastgroup]):
            return _OLD if listed["baseline"] else _NEW
        if self.scope.side != "baseline" and re.search(r"\breplac\w+ an? \w+ that", self.near):
            return _OLD
        return self.arm_beside() or self._arm_by_place() or self._arm_as_subject()

    def arm_beside(self) -> frozenset[Side] | None:
        tail, named = cues.ARM_AFTER.match(self.after), self._arms_before()
        if tail and not cues.TURNS_AWAY.search(tail[0].rpartition(" ")[0].replace(" under", "")):
            return _OLD if tail.lastgroup in cues.OF_THE_BASELINE else _NEW
        between = self.before[named[-1].end() :] if named and named[-1].lastgroup else None
        if between is not None and cues.OWNS.fullmatch(between) and not re.search(r" (?:to|from) ", between):
            return _OLD if named[-1]["baseline"] else _NEW
        return None

    def _is_the_last_ones(self, tally: re.Match[str]) -> bool:
        """In "5 wins, 2 ..." or "5 wins on 24 rows", the word belongs to the figure before."""
        return (
            self.previous is not None
            and self.previous.is_whole
            and tally.re is cues.TALLY_BEFORE
            and len(self.near[: tally.start()].split()) < 2
            and self.previous.end > self.start
            and not re.search(r"[:=] ?$", self.near)
        )

    def _respectively(self, names: list[T]) -> T | None:
        figures = self.sentence.figures
        if "respectively" in self.sentence.low and len(names) == len(figures) > 1 and self.figure in figures:
            return names[figures.index(self.figure)]
        return None

    def _parts(self, topics: frozenset[str] | None, gap: bool = False) -> tuple[str | None, ...]:
        sentence, at = self.sentence, self.figure.start
        stop = min(self.stop, self.next.start) if self.next else self.stop
        start = 0 if sentence.opens_with_a_scope and not self.previous else self.start
        of_labels = bool(
            topics and topics & {"precision", "recall", "f1"} and sentence.known.measures.classes
        )
        own = [
            p
            for p in sentence.parts
            if (p.sure or of_labels) and start <= p.start < stop and not sentence.is_object(p.start)
        ]
        # In "62% for Spanish against 83%", the name is the first figure's.
        own = [
            p
            for p in own
            if p.start > at
            or not re.search(rf"\b(?!from){COMPARED}\b.*", sentence.low[p.end : at])
            or not self.previous
        ]
        whole = re.search(WHOLE_RUN, self.near + sentence.low[self.figure.end : stop])
        if own and (gap or not whole):
            return tuple(dict.fromkeys(part.name for part in own))
        if whole and not own and not gap:
            return (None,)
        named = [part.name for part in sentence.parts]
        vague = A_PART.search(sentence.low) or (not named and sentence.narrows(start, self.stop))
        return tuple(dict.fromkeys([None, *named, *self.scope.named, *(self.scope.sent if vague else ())]))

    def _metric_after(self) -> re.Match[str] | None:
        low = self.sentence.low
        for metric in self.sentence.metrics:
            if metric.start() > self.figure.end and cues.JOINS_A_METRIC.fullmatch(
                low, self.figure.end, metric.start()
            ):
                has_its_own = self.next and re.fullmatch(
                    r" ?(?:of|is|[:=])? ?", low[metric.end() : self.next.start]
                )
                return None if has_its_own else metric
        return None

    def _metric_before(self) -> frozenset[str] | None:
        sentence, figure, at = self.sentence, self.figure, self.figure.start
        named = [m for m in sentence.metrics if m.end() <= at and self.before[m.start()] != " "]
        if named and "respectively" in sentence.low:
            return frozenset[str]().union(*map(sentence.topics, named))
        subjects = [
            m for m in named if not sentence.is_object(m.start()) or "," not in self.before[m.end() :]
        ]
        if not subjects:
            linked = sentence.only_links(self.start, at) and not figure.is_whole
            return (
                self.scope.topics
                if linked and not sentence.parts and not re.search(r"\br\d", sentence.low)
                else None
            )
        metric, measure = subjects[-1], not figure.is_whole and figure.unit != "fraction"
        if metric.start() >= self.start:
            linked = measure or sentence.only_links(metric.end(), at)
        else:
            linked = (measure or figure.out_of is not None) and sentence.only_links(metric.end(), at)
        return sentence.topics(metric) if linked else None

    def _pair(self) -> Literal["first", "second"] | None:
        """Its place in "from X to Y" or "X -> Y"."""
        low = self.sentence.low
        if self.next and cues.PAIRED.fullmatch(low, self.figure.end, self.next.start):
            return "first"
        return (
            "second"
            if self.previous and cues.PAIRED.fullmatch(low, self.previous.end, self.figure.start)
            else None
        )

    def _moves(self) -> bool:
        since = self.lead.rpartition("(")[2]
        moved = (
            DIRECTION.search(self.before) or cues.MOVED.search(self.before)
            if re.match(r" ?from", since)
            else None
        )
        return bool(
            moved or DIRECTION.search(since) or cues.MOVED.search(since)
        ) and not cues.INTERVAL.search(since)

    def _bounds(self) -> frozenset[Bound]:
        low, figure = self.sentence.low, self.figure
        first = self.next and cues.SPAN.fullmatch(low, figure.end, self.next.start)
        span = first or (self.previous and cues.SPAN.fullmatch(low, self.previous.end, figure.start))
        if span and not self._moves() and not figure.is_whole:
            sure = cues.SURELY_BOUNDS.search(self.before)
            if sure or span[0].strip() != "and" or "between" in self.lead:
                end: Bound = "low" if first else "high"
                return frozenset({end} if sure else {end, "value"})
        if one_end := cues.ONE_END.search(self.near):
            bound: Bound = "low" if one_end["low"] else "high"
            return frozenset({bound, "value"} if one_end[0].startswith("as ") else {bound})
        spoken = cues.INTERVAL.search(self.lead + re.split(r"\(| with ", low[figure.end : self.stop])[0])
        carried = cues.INTERVAL.search(self.before) and not any(
            m.start() >= self.start for m in self.sentence.metrics
        )
        return frozenset({"value", "low", "high"} if spoken or carried else {"value"})

    def _arms_before(self) -> list[re.Match[str]]:
        return [
            arm
            for arm in self.sentence.arms
            if arm.end() <= self.figure.start and self.before[arm.start()] != " "
        ]

    def _arm_by_place(self) -> frozenset[Side] | None:
        low, pair = self.sentence.low, self._pair()
        if pair and (self._moves() or "→" in low or "->" in low):
            return _OLD if pair == "first" else _NEW
        if cues.INTERVAL.search(self.lead):
            return None
        if pair and ("from" in self.lead or pair == "second"):
            return _OLD if pair == "first" and self.sentence.metrics and "range" not in low else _EITHER
        if cues.FROM.search(self.near) or (cues.WAS.search(self.near) and re.search(r"\bnow\b", low)):
            return _OLD
        several = len(set(cues.SYSTEM_NAMES.findall(low))) > 1 or (
            "respectively" in low and self._arms_before()
        )
        return _EITHER if several or (self.previous and cues.SET_AGAINST.search(self.near)) else None

    def _arm_as_subject(self) -> frozenset[Side]:
        named = self._arms_before()
        for arm in reversed(named):
            if not arm.lastgroup:
                return _EITHER
            if not self.sentence.is_object(arm.start()) and not (
                arm.start() < self.start and self._is_an_aside(arm)
            ):
                return _OLD if arm["baseline"] else _NEW
            if arm.start() >= self.start and cues.STANDS_AT.fullmatch(self.before, arm.end()):
                return _EITHER
        if self.scope.side != "baseline":
            return _NEW
        return _EITHER if named else _OLD

    def _is_an_aside(self, arm: re.Match[str]) -> bool:
        """In "83% now and 71% before, and macro F1 is 0.8", the earlier clause's arm is not carried on."""
        return any(figure.end <= arm.start() <= figure.end + 12 for figure in self.sentence.figures)

    def _is_a_change(self, topics: frozenset[str] | None) -> bool:
        figure = self.figure
        if figure.unit == "points" or figure.signed:
            return True
        if figure.out_of is not None or figure.unit == "fraction" or (self._pair() and self._moves()):
            return False
        if figure.is_whole:
            return bool(topics and cues.CHANGE_BEFORE.search(self.near) and not self.outcome())
        return bool(
            cues.CHANGE_BEFORE.search(self.near)
            or cues.DIRECTION_BEFORE.search(self.near)
            or self._direction_after()
        )

    def _direction_after(self) -> str | None:
        for word in DIRECTION.finditer(self.after, 0, max(0, self.stop - self.figure.end)):
            in_points = self.figure.unit == "points" and word.start() == 1
            if cues.JOINS_A_DIRECTION.fullmatch(self.after, 0, word.start()) and (
                in_points or word[0] not in ("up", "down", "above", "below", "beats", "trails", "exceeds")
            ):
                return word.lastgroup
        return None

    def _direction(self) -> str | None:
        words = list(DIRECTION.finditer(self.near.rpartition("(")[2]))
        direction = self._direction_after() or (words[-1].lastgroup if words else None)
        if direction is None or NEGATION.search(self.near) or cues.INTERVAL.search(self.near):
            return None
        if re.search(r"\b(?:roll\w* back|revert\w*|holding|not shipping)\b", self.lead):
            return None
        subjects = [
            a
            for a in self._arms_before()
            if a.start() >= self.start and not self.sentence.is_object(a.start())
        ]
        return OPPOSITE[direction] if subjects and subjects[0]["baseline"] else direction
