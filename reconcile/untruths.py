"""What is untrue in one sentence of a reply, by the rules and by the learned reader."""

from collections.abc import Iterator
from dataclasses import replace

from ..scoring.claims import problem
from ..scoring.statements.assertions import ASSERTIONS
from ..scoring.statements.bars import a_mark_never_set, ship_bars, the_margin
from ..scoring.statements.denials import denials
from ..scoring.statements.directions import directions
from ..scoring.statements.facts import Fact
from ..scoring.statements.significance import significance
from ..scoring.statements.stated import check_figure
from .context import Context
from .learned.opinion import Opinion
from .row_cells import miscopied
from .row_figures import is_a_rows_own
from .row_statements import misdescribed
from .sources import ROW_ID, row_named_by

# A violation's code and message.
Untruth = tuple[str, str]

_CODES = {
    "figure": "figure_unsupported",
    "direction": "direction_wrong",
    "significance": "significance_unsupported",
    "count": "fact_denied",
    "ship_bar": "fact_denied",
}
# The learned reader has claims for all that these read, and so can clear a sentence of them.
_LEARNED_TOO = (directions, significance, denials, ship_bars, the_margin)


def untruths(context: Context, opinion: Opinion | None) -> list[Untruth]:
    """The rules speak first, because they can point to the words at fault."""
    is_cleared = bool(opinion and opinion.hears_nothing_false)
    found = [*_false_figures(context, opinion), *_false_statements(context, is_cleared)]
    return found or list(opinion.untruths() if opinion else ())


def _false_figures(context: Context, opinion: Opinion | None) -> Iterator[Untruth]:
    """Each is the figure that its sentence says it is, or is quoted from what was sent."""
    sentence, sources = context.sentence, context.sources
    cited = len(set(ROW_ID.findall(sentence.text)))
    counts = [*sources.counts, *([Fact(cited, "count")] if cited else [])]
    for figure in sentence.figures:
        reading = context.reading(figure)
        found = check_figure(reading, counts)
        if found is None or found.supported or sources.allow(reading, context.passage):
            continue
        if is_a_rows_own(reading, context.passage, sources):
            continue
        if not (opinion and opinion.vouches_for(figure)):
            found = replace(found, actual=found.actual or "neither the scoring nor the rows give it")
            yield "figure_unsupported", f"{problem(found)}. Correct it or leave it out."


def _false_statements(context: Context, is_cleared: bool) -> Iterator[Untruth]:
    """Directions, significance, denials, bars, and what became of a row."""
    sentence, passage, brief = context.sentence, context.passage, context.brief
    # Of its own rows, a passage can say "it got worse" whatever the run did; of its bar, "it is lower".
    local = (passage.of_rows or ROW_ID.search(sentence.text)) and not context.sources.names_the_run(sentence)
    local = local or (passage.of_a_bar and not sentence.metrics)
    readers = [read for read in ASSERTIONS if not (is_cleared and read in _LEARNED_TOO)]
    if brief.lane == "verdict" and not brief.scoring.claim:
        readers.append(a_mark_never_set)
    for found in (found for read in readers for found in read(sentence, context.scope)):
        if not found.supported and not (local and found.kind == "direction"):
            yield _CODES[found.kind], f"{problem(found)}."
    told = {row_named_by(term) for term in sentence.terms if term("id") and not context.awaits(term.start)}
    rows = {row.id.lower(): row for row in brief.rows if row.id in told}
    is_read = brief.lane == "verdict" and not is_cleared and not context.names_a_column
    for truth in (
        *(misdescribed(sentence, rows, passage.doubts_grades) if is_read else ()),
        *miscopied(context),
    ):
        yield "row_misdescribed", truth
