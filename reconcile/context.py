"""A sentence in its place in a reply, and what that place lets it be about."""

from dataclasses import dataclass
from functools import cached_property

from ..scoring.results import Slice
from ..scoring.statements.meaning import Scope
from ..scoring.statements.sentence import Sentence
from .brief import Brief, ShownRow
from .passages import Passage
from .sources import ROW_ID, Sources

# The metrics that each arm has, beside the primary one.
SECOND_METRICS = frozenset(
    {"macro_f1", "token_f1", "exact_match", "rouge_l", "mrr", "ndcg_at_k", "recall_at_k", "mean_score"}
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
    def is_of_the_run(self) -> bool:
        """Not a rubric's rule, nor what a passage says of its own rows or of its proposed bar."""
        passage = self.passage
        has_its_own_subject = passage.of_rows or passage.of_a_bar
        return not passage.is_rubric and (
            not has_its_own_subject or self.sources.names_the_run(self.sentence)
        )

    @cached_property
    def second_metrics(self) -> frozenset[str]:
        named = self.sentence.named_metrics & SECOND_METRICS or self.topics
        return named & SECOND_METRICS & self.brief.scoring.metrics.keys()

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
        return (
            (None,)
            if self.sentence.terms.has("overall") and not self.sentence.parts
            else (None, *self.scope.named)
        )

    @cached_property
    def slices(self) -> list[Slice]:
        names = {part.name for part in self.sentence.parts if part.sure}
        return [part for part in self.brief.scoring.slices if part.name in names]

    @cached_property
    def rows(self) -> list[ShownRow]:
        """Not where a word like "right" can mean a person's grade, or a judge's."""
        cited = {f"R{number}" for number in ROW_ID.findall(self.sentence.text)}
        rows = self.brief.rows if self.brief.lane == "verdict" else ()
        return [row for row in rows if row.id in cited and row.result != "unscored" and not row.is_misgraded]
