"""What is untrue in one sentence of a reply, by the rules and by the learned reader."""

from collections.abc import Iterator
from dataclasses import replace

from ..scoring.claims import problem
from ..scoring.statements.assertions import ASSERTIONS
from ..scoring.statements.facts import Fact
from ..scoring.statements.reading import Reading
from ..scoring.statements.stated import check_figure
from .context import Context
from .learned.opinion import Opinion
from .row_statements import misdescribed
from .sources import ROW_ID

# A violation's code and message.
Untruth = tuple[str, str]

_CODES = {
    "figure": "figure_unsupported",
    "direction": "direction_wrong",
    "significance": "significance_unsupported",
    "count": "fact_denied",
    "ship_bar": "fact_denied",
}


def untruths(context: Context, opinion: Opinion | None) -> list[Untruth]:
    """The rules speak first, because they can point to the words at fault."""
    found = [*_false_figures(context, opinion), *_false_statements(context)]
    return found or list(opinion.untruths() if opinion else ())


def _false_figures(context: Context, opinion: Opinion | None) -> Iterator[Untruth]:
    """Each is the figure that its sentence says it is, or is quoted from what was sent."""
    sentence, sources = context.sentence, context.sources
    cited = len(set(ROW_ID.findall(sentence.text)))
    counts = [*sources.counts, *([Fact(cited, "count")] if cited else [])]
    for figure in sentence.figures:
        reading = Reading(sentence, figure, context.scope)
        found = check_figure(reading, counts)
        if found is None or found.supported or sources.allow(reading, context.passage):
            continue
        if not (opinion and opinion.vouches_for(figure)):
            found = replace(found, actual=found.actual or "neither the scoring nor the rows give it")
            yield "figure_unsupported", f"{problem(found)}. Correct it or leave it out."


def _false_statements(context: Context) -> Iterator[Untruth]:
    """Directions, significance, denials, bars, and what became of a row."""
    sentence, passage, brief = context.sentence, context.passage, context.brief
    # Of its own rows, a passage can say "it got worse" whatever the run did; of its bar, "it is lower".
    local = (passage.of_rows or ROW_ID.search(sentence.text)) and not context.sources.names_the_run(sentence)
    local = local or (passage.of_a_bar and not sentence.metrics)
    for found in (found for read in ASSERTIONS for found in read(sentence, context.scope)):
        if not found.supported and not (local and found.kind == "direction"):
            yield _CODES[found.kind], f"{problem(found)}."
    rows = {row.id.lower(): row for row in brief.rows}
    for truth in misdescribed(sentence, rows) if brief.lane == "verdict" else ():
        yield "row_misdescribed", truth
