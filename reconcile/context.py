"""A sentence in its place in a reply, and what that place lets it be about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..scoring.statements.figures import Figure
from ..scoring.statements.known import Mention
from ..scoring.statements.meaning import Scope
from ..scoring.statements.reading import Reading
from ..scoring.statements.sentence import Sentence
from .brief import Brief, ShownRow
from .passages import Passage
from .sources import Sources

# The metrics that each arm has, beside the primary one.
SECOND_METRICS = frozenset(
    {"macro_f1", "token_f1", "exact_match", "rouge_l", "mrr", "ndcg_at_k", "recall_at_k", "mean_score"}
)
_BY_ORDER = re.compile(r"\b(?:respectively|former|latter)\b")
_OTHERS = re.compile(r"\b(?:others?|rest|remaining|elsewhere|each|every|all|slices|labels|\w+est|worst)\b")
_TO_COME = re.compile(
    r"\b(?:once|until|after|as soon as) (?:both |and |r\d+,? )+(?:is|are|pass(?:es)?)\b"
    r"|\bwhile (?:both |and |r\d+,? )+(?:is|are) (?:being )?(?:fixed|repaired|mended|corrected)"
)
# In advice, what follows these is the result of a later run.
_AN_AIM = re.compile(
    r"\b(?:(?:confirm|check|verify|ensur|requir|mak\w+ sure)\w* (?:that|whether|if)|so that"
    r"|an? (?:\w+ ){0,2}(?:grader|judge|scorer|rule|rubric|check|metric) (?:that|which))\b[^;]*"
)


@dataclass(frozen=True, eq=False)
class Context:
    """A sentence's "it" can be a slice or a metric that its passage has named."""

    sentence: Sentence
    passage: Passage
    scope: Scope
    sources: Sources

    @property
    def brief(self) -> Brief:
        return self.sources.brief

    @cached_property
    def second_metrics(self) -> frozenset[str]:
        named = self.sentence.named_metrics & SECOND_METRICS
        if len(self.sentence.metrics) == 1 and self.scope.topics:
            named = named & self.scope.topics or named
        return (named or self.topics) & SECOND_METRICS & self.brief.scoring.metrics.keys()

    @cached_property
    def topics(self) -> frozenset[str]:
        """What a statement that is heard as one about the primary metric can be about."""
        primary = self.brief.scoring.primary
        if primary in self.sentence.named_metrics:
            return frozenset({primary, *(self.sentence.named_metrics - SECOND_METRICS)})
        return frozenset(
            {primary, *(self.sentence.named_metrics or self.scope.metrics), *(self.scope.topics or ())}
        )

    @cached_property
    def parts(self) -> tuple[str | None, ...]:
        """None stands for the whole run."""
        if self.scope.part:
            return (self.scope.part,)
        return (
            (None,)
            if self.sentence.terms.has("overall") and not self.sentence.parts
            else (None, *self.scope.named)
        )

    @cached_property
    def names_a_column(self) -> bool:
        return any(self.brief.known.is_column(part.name) for part in self.sentence.parts)

    @cached_property
    def names(self) -> list[Mention]:
        """Of slices and labels, but not a label like "low" where it is a word that means something."""
        plain = {term.start for term in self.sentence.terms if term("content", "verb", "part")}
        parts = (part for part in self.sentence.parts if not self.brief.known.is_column(part.name))
        return [part for part in parts if part.sure or part.start in plain]

    def parts_at(self, figure: Figure) -> Sequence[str]:
        """The slices and labels whose figure it can be: its clause's, or else its passage's, or any."""
        start, end = self.sentence.clause(figure.start)
        carried = {term.start for term in self.sentence.clause_at(figure.start).terms}
        own = [part.name for part in self.names if start <= part.start < end]
        if not own and not any(start <= part.start < end for part in self.sentence.parts):
            own = [part.name for part in self.names if part.start in carried]
        alike = [each for each in self.sentence.figures if each.unit == figure.unit != "bare"]
        if len(alike) == len(self.names) > 1 and figure in alike:
            in_turn = self.names[alike.index(figure)].name
            order = [each.start for pair in zip(self.names, alike, strict=True) for each in pair]
            if order == sorted(order):
                return [in_turn]  # "Recall: spam 70%, abuse 90%."
            if self.names[-1].start < alike[0].start:
                own.append(in_turn)  # "Store and web are at 97% and 100%."
        if own and not _BY_ORDER.search(self.sentence.low):
            return own
        if self.names and not _OTHERS.search(self.sentence.low):
            return self.scope.named
        return list(dict.fromkeys([*self.scope.named, *self.scope.sent]))

    @cached_property
    def rows(self) -> list[ShownRow]:
        return self.sources.rows_of(self.sentence, self.passage)

    @cached_property
    def awaited(self) -> list[tuple[int, int]]:
        """Where it names rows only for what is to become of them: "ship once R4 is fixed"."""
        cues = (_TO_COME, _AN_AIM) if self.passage.is_advice else (_TO_COME,)
        return [found.span() for cue in cues for found in cue.finditer(self.sentence.low)]

    def awaits(self, at: int) -> bool:
        return any(start < at < end for start, end in self.awaited)

    def reading(self, figure: Figure) -> Reading:
        """The 24 of "20 of 24" is read as the whole of it is."""
        return self._readings[figure.end]

    @cached_property
    def _readings(self) -> dict[int, Reading]:
        return {figure.end: Reading(self.sentence, figure, self.scope) for figure in self.sentence.figures}
