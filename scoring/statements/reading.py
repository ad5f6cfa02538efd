"""Work out a figure's `Meaning` from the words around it."""

import re
from functools import cached_property

from . import cues
from .counted import Counted, counted
from .cues import Relation
from .facts import Bound, Side
from .meaning import Meaning, turned
from .outcomes import OUTCOME_TAGS
from .outright import named_outright
from .setting import Setting
from .sides import sides
from .terms import WAYS, Term
from .vocabulary import A_PART, COMPARED, WHOLE_RUN

_REVERSED: dict[Relation, Relation] = {"<": ">", ">": "<"}
_OF_THAT_PART = re.compile(
    r"(?:\w there|\b(?:on|in|for) (?:that|this) slice) (?:is|was|at|of) (?:only |just )?$"
)
_THE_BAR = r"(?:the|its) (?:[\d.]+%? )?(?:ship )?bar\b"
_FROM_A_MARK = re.compile(rf" (?:short of|below|under|above|over|behind) (?:{_THE_BAR}|the whole run\b)")
_PAST_THE_BAR = re.compile(r"\bbar by (?:only |just |about )?$")
_MEANS = frozenset({"macro_f1", "token_f1", "mrr", "mean_score"})


class Reading(Setting):
    def meaning(self) -> Meaning:
        topics, bounds, relation = self.topics, self._bounds(), self._relation()
        if not self._is_a_change():
            arms = sides(self, self.counted.side if self.counted else "")
            return Meaning(topics, arms, self._parts(topics), bounds, relation)
        compared = self.sentence.between(self.start, self.stop).has("baseline")
        gap = cues.A_GAP.search(self.sentence.low) and not compared
        changes = frozenset[Side]({"gap"} if self.is_a_gap else {"change", "gap"} if gap else {"change"})
        return Meaning(topics, changes, self._parts(topics, gap=True), bounds, relation, self._direction())

    @cached_property
    def counted(self) -> Counted | None:
        if self._metric_after() or self.outright:
            return None
        name = self.name_in_a_series(*OUTCOME_TAGS) if self.figure.is_whole else None
        return counted(self.sentence, self.figure, name)

    @cached_property
    def outright(self) -> frozenset[str] | None:
        return named_outright(self)

    @cached_property
    def topics(self) -> frozenset[str] | None:
        if self.outright:
            return self.outright
        for table, text, find in (
            (cues.NAMED_AFTER, self.after, re.match),
            (cues.NAMED_BEFORE, self.near, re.search),
        ):
            for cue, topics in table:
                if find(cue, text):
                    return self.sentence.known.topics(topics)
        if label := self._label():
            return frozenset({"p"} if label("p") else cues.MARKS)
        if self.counted:
            # In the reading of exact match, the rows that are right are those that match exactly.
            own = self.scope.topics if self.counted.topics == {"passed"} else None
            return self.counted.topics | ((own or frozenset()) & {"exact_match"})
        if metric := self._metric_after():
            return self.sentence.topics(metric)
        if listed := self.name_in_a_series("metric"):
            return self.sentence.topics_at(listed)
        figure, lead = self.figure, self.since(self.start)
        if figure.unit == "points" and lead.says("errors", "failures", "mistakes") and not lead.has("metric"):
            return frozenset({"failed"})
        of_rows = cues.ROWS_AFTER.match(self.after) or self.near.endswith(("n = ", "n="))
        if figure.is_whole and figure.out_of is None and of_rows:
            return frozenset({"rows", "planning"}) if self._is_the_size() else None
        return self._metric_before()

    @property
    def is_of_that_part(self) -> bool:
        """As in "es is weak, and its accuracy there is 62%"."""
        return bool((self.sentence.parts or self.scope.named) and _OF_THAT_PART.search(self.near))

    @property
    def is_a_gap(self) -> bool:
        """It is measured from the bar or the whole run, and so is not the change from the baseline."""
        is_said = _FROM_A_MARK.match(self.after) or _PAST_THE_BAR.search(self.near)
        return bool(is_said) and self.figure.unit == "points" and not self.since(self.start).has("change")

    def _is_the_size(self) -> bool:
        lead = self.since(self.start)
        of_the_set = lead.without("definite").starts("set") and not lead.has("content", "figure", "part")
        bare = self.sentence.between(self.figure.end, self.stop).only("rows", "plain")
        sized = (
            cues.SIZE_BEFORE.search(self.near) or cues.SIZE_AFTER.match(self.after) or (of_the_set and bare)
        )
        return (
            bool(sized)
            and not self.sentence.supposes(self.figure.start)
            and not self.after.startswith(" of the")
        )

    def _relation(self) -> Relation:
        relation: Relation = next((name for name, cue in cues.RELATIONS if cue.search(self.near)), "=")
        if re.match(r"(?: \w+)? or (?:more|higher|better)", self.after):
            relation = ">"
        denied = self.since(self.near_start)[:-1].has("not") and not re.search(
            r"\bnot? \w+(?: than)? $", self.near
        )
        relation = _REVERSED.get(relation, relation) if denied else relation
        # "A bar of at least 80%" is the bar itself.
        return "=" if self.topics and "bar" in self.topics and relation != "~" else relation

    def _label(self) -> Term | None:
        """The bar or the p-value, if the figure is given as its value: "the bar was set at 80%"."""
        lead = self.since(self.start)
        if not lead and self.after.startswith(","):
            lead = self.since(0)[-1:]  # "The bar, 80%, ...".
        label = lead.last("bar", "p")
        if label is None or self.figure.signed or self.figure.unit == "points":
            return None
        between = lead.after(label)
        defines = between.starts("aux") and between[-1:].says("of")  # "The bar is an accuracy of 80%."
        heading = self.near.endswith(": ") and not lead.before(label).without("definite")
        if between.has("figure", "arm", "met", "missed", "rows", "part", "interval", "gap"):
            return None
        if (between.has("content", "verb") and not heading) or (
            between.has("metric") and not between.starts("scope") and not defines
        ):
            return None
        # In "it clears the bar at 83%", the bar is the object, and the figure the metric's.
        is_object = lead.before(label).has("met", "missed", "above", "below", "than") and between
        relates = between.has("above", "below") or between.says("by", "with", "against")
        return None if label("bar") and (relates or (is_object and not between[:1].says("of"))) else label

    def _parts(self, topics: frozenset[str] | None, gap: bool = False) -> tuple[str | None, ...]:
        if self.scope.part:
            return (self.scope.part,)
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
        own = [
            p
            for p in own
            if p.start < at or not sentence.between(at, p.start).has("comment", "verb", "indefinite")
        ]
        opening = sentence.low[: self.start] if not self.previous and not sentence.parts else ""
        whole = re.search(WHOLE_RUN, opening + self.near + sentence.low[self.figure.end : stop])
        listed = "respectively" in sentence.low and re.search(WHOLE_RUN, sentence.low)
        if own and (gap or not whole) and not listed:
            return tuple(dict.fromkeys(part.name for part in own))
        if whole and not own and not gap:
            return (None,)
        named = [part.name for part in sentence.parts]
        if self.is_of_that_part and not gap:
            return tuple(dict.fromkeys([*named, *self.scope.named]))
        vague = A_PART.search(sentence.low) or (not named and sentence.between(start, self.stop).narrows)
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
        named = [m for m in named if not cues.DENIED.search(sentence.low, max(0, m.start() - 25), m.start())]
        if named and "respectively" in sentence.low:
            return frozenset[str]().union(*map(sentence.topics, named))
        subjects = [
            m for m in named if not sentence.is_object(m.start()) or "," not in self.before[m.end() :]
        ]
        if not subjects:
            linked = sentence.only_links(self.start, at) and not figure.is_whole
            return (
                self.scope.topics if linked and not sentence.parts and not sentence.terms.has("id") else None
            )
        metric, measure = subjects[-1], not figure.is_whole and figure.unit != "fraction"
        topics, linked = sentence.topics(metric), sentence.only_links(metric.end(), at)
        if metric.start() >= self.start:
            return topics if measure or linked else None
        if not linked or not (measure or figure.out_of is not None):
            return None
        # In "macro F1 is 0.7, and billing is at 62%", the later clause is back at the primary metric.
        leaves_it = sentence.between(self.start, self.stop).has("part", "flip") or (
            figure.unit == "percent" and topics & _MEANS
        )
        return topics | {sentence.known.measures.primary} if leaves_it else topics

    def _bounds(self) -> frozenset[Bound]:
        low, figure = self.sentence.low, self.figure
        opens = self.next and cues.SPAN.fullmatch(low, figure.end, self.next.start)
        span = opens or (self.previous and cues.SPAN.fullmatch(low, self.previous.end, figure.start))
        if span and not self.moves and not figure.is_whole:
            sure = cues.SURELY_BOUNDS.search(self.before)
            named_next = (
                self.next and opens and cues.INTERVAL.search(low, *self.sentence.clause(self.next.start))
            )
            if sure or named_next or span[0].strip() != "and" or "between" in self.lead:
                end: Bound = "low" if opens else "high"
                return frozenset({end} if sure else {end, "value"})
        if self.since(0).has("interval") and (runs_to := cues.RUNS_TO.search(self.near)):
            return frozenset({"low" if runs_to["low"] else "high"})
        lead = self.since(self.start)
        wholly = lead.has("interval") and (
            lead.has("entire", "all") or lead.says("entirely", "wholly", "stays", "no")
        )
        wholly = wholly or bool(cues.CONFIDENTLY.search(self.before))
        if wholly and (relation := self._relation()) in _REVERSED:
            return frozenset({"low" if relation == ">" else "high"})
        if after := cues.END_AFTER.match(self.after):
            return frozenset({"low" if after["low"] else "high"})
        # The end can be named in an opening phrase, or as what the figure is.
        opening = (
            self.before
            if not self.previous and not self.since(0).before(self.since(self.start).first("aux")).has("aux")
            else self.near
        )
        defined = (
            low[figure.end : self.next.start if self.next else None]
            if self.after.startswith((" is the", " was the", " marks the"))
            else ""
        )
        if one_end := cues.ONE_END.search(self.near) or cues.ONE_END.search(opening + defined):
            bound: Bound = "low" if one_end["low"] else "high"
            return frozenset({bound, "value"} if one_end[0].startswith("as ") else {bound})
        spoken = cues.INTERVAL.search(self.lead + re.split(r"\(| with ", low[figure.end : self.stop])[0])
        carried = cues.INTERVAL.search(self.before) and not any(
            m.start() >= self.start for m in self.sentence.metrics
        )
        return frozenset({"value", "low", "high"} if spoken or carried else {"value"})

    def _is_a_change(self) -> bool:
        figure = self.figure
        if figure.unit == "points" or figure.signed:
            return True
        if cues.OF_THE_CHANGE.search(self.lead) and not self.since(self.start).has("candidate", "time"):
            return not figure.is_whole
        if figure.out_of is not None or figure.unit == "fraction" or (self.pair and self.moves):
            return False
        if figure.is_whole:
            return bool(self.topics and cues.CHANGE_BEFORE.search(self.near) and not self.counted)
        word = self.since(self.start).last(*WAYS)
        follows_it = (
            word and not word("above", "below") and cues.AFTER_A_DIRECTION.fullmatch(self.before, word.end)
        )  # "A drop of 4%".
        return bool(cues.CHANGE_BEFORE.search(self.near) or follows_it or self._direction_after())

    def _direction_after(self) -> str | None:
        low, figure = self.sentence.low, self.figure
        for word in self.sentence.between(figure.end, self.stop)[:5]:
            rises, falls = word("above", "more") or word.text == "clear of", word("below", "fewer", "takes")
            way = word.way or ("up" if rises else "down" if falls else None)
            # "83% up from" and "83% beats" do not make 83% a change, as "4% higher" does.
            of_a_level = word.text in ("up", "down") or word.text.endswith("s") or not word.way
            in_points = figure.unit == "points" and word.start == figure.end + 1 and word.text != "over"
            if (
                way
                and (in_points or not of_a_level)
                and cues.JOINS_A_DIRECTION.fullmatch(low, figure.end, word.start)
            ):
                return way
        return None

    def _direction(self) -> str | None:
        near = self.since(max(self.near_start, self.before.rfind("(")))
        word = near.last(*WAYS)
        way = self._direction_after() or (word.way if word else None)
        way = way or ("up" if near.ends("adds") else "down" if near.ends("takes") else None)
        lead = self.sentence.clause_at(self.figure.start).terms.where(
            lambda term: term.end <= self.figure.start
        )
        if near.negations or cues.INTERVAL.search(self.near) or lead.has("wish"):
            return None
        if re.search(r"\b(?:holding|not shipping)\b", self.lead):
            return None
        # In "reverting gives up the 3 points gained", it is the candidate that gained them.
        given = lead.has("revert") and self.near.endswith("the ") and self._direction_after()
        return turned(way, lead.of_the_baseline and not given)
