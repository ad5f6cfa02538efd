"""The checks on a reply's prose, in both lanes: its ids, its figures, and what it says without one."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..core.phrases import quoted
from ..scoring.catalog import METRIC_NAMES
from ..scoring.claims import problem
from ..scoring.statements.assertions import ASSERTIONS
from ..scoring.statements.facts import Fact
from ..scoring.statements.figures import plain_digits, read_figures
from ..scoring.statements.reading import Reading
from ..scoring.statements.stated import check_figure
from .brief import Brief, Reply, Violation
from .passages import passages
from .row_statements import misdescribed
from .sources import ROW_ID, Sources

_FINDING = re.compile(r"\bEV[- ]?(\d{1,9})\b", re.IGNORECASE)
_SNAKE_CASE = re.compile(r"\b(?:baseline\.[a-z]\w*|[a-z][a-z\d]*(?:[_.][a-z][a-z\d]*)+|mrr)\b")
_LIKE_A_METRIC = re.compile(r"baseline\..+|.+_(?:rate|f1|score|kappa|accuracy|at_k)")
_OPTIONS = {"baseline_score", "columns.baseline_score", "columns.score"}
_CODES = {
    "figure": "figure_unsupported",
    "direction": "direction_wrong",
    "significance": "significance_unsupported",
    "count": "fact_denied",
    "ship_bar": "fact_denied",
}


def headline_has_a_figure(reply: Reply, brief: Brief) -> Iterator[Violation]:
    figures = read_figures(ROW_ID.sub("", reply["headline"]))
    if all(figure.in_words and figure.is_whole for figure in figures):
        name = brief.scoring.primary
        message = f"The headline must quote a figure of the run, such as its {name} of {brief.metrics[name]}."
        yield Violation("headline_lacks_figure", "headline", message)


def ids_were_sent(reply: Reply, brief: Brief) -> Iterator[Violation]:
    """An id that a row's own text holds, such as a vitamin R12, can be quoted, but not cited as a row."""
    rows = {int(row[1:]) for row in brief.row_ids}
    findings = range(1, len(brief.scoring.findings) + 1)
    words = {*brief.metrics, *_OPTIONS, *_SNAKE_CASE.findall(str(brief.scoring.run.columns))}
    words |= {name.rpartition(".")[2] for name in brief.metrics} | {f.code for f in brief.scoring.findings}
    words |= set(_SNAKE_CASE.findall(brief.given_text)) - METRIC_NAMES.keys()
    sources = Sources(brief)
    for passage in passages(reply, brief):
        text = plain_digits(passage.text)
        for match in ROW_ID.finditer(text):
            if int(match[1]) not in rows and not sources.quotes_an_id(match, passage):
                message = f"{quoted(match[0])} is not one of the rows sent."
                yield Violation("unknown_row", passage.path, message)
        for match in _FINDING.finditer(text):
            if int(match[1]) not in findings and not sources.quotes_an_id(match, passage):
                yield Violation("unknown_finding", passage.path, f"There is no finding {quoted(match[0])}.")
        for word in _SNAKE_CASE.findall(" ".join(passage.sentences())):
            if word not in words and (word in METRIC_NAMES or _LIKE_A_METRIC.fullmatch(word)):
                yield Violation("unknown_metric", passage.path, f"This run has no metric {quoted(word)}.")


def figures_are_true(reply: Reply, brief: Brief) -> Iterator[Violation]:
    """Each is the figure that its sentence says it is, or is quoted from what was sent."""
    sources = Sources(brief)
    for passage in passages(reply, brief):
        scope = sources.scope(passage)
        for sentence in sources.sentences(passage):
            cited = len(set(ROW_ID.findall(sentence.text)))
            counts = [*sources.counts, *([Fact(cited, "count")] if cited else [])]
            for figure in sentence.figures:
                reading = Reading(sentence, figure, scope)
                found = check_figure(reading, counts)
                if found is None or found.supported or sources.allow(reading, passage):
                    continue
                advice = "Correct it or leave it out."
                found = (
                    found
                    if found.actual
                    else replace(found, actual="neither the scoring nor the rows give it")
                )
                yield Violation("figure_unsupported", passage.path, f"{problem(found)}. {advice}")


def statements_are_true(reply: Reply, brief: Brief) -> Iterator[Violation]:
    """Directions, significance, denials, bars, and what became of a row."""
    sources = Sources(brief)
    rows = {row.id.lower(): row for row in brief.rows}
    for passage in passages(reply, brief):
        scope = sources.scope(passage)
        for sentence in sources.sentences(passage):
            # Of its own rows, a passage can say "it got worse" whatever the run did.
            local = (passage.of_rows or ROW_ID.search(sentence.text)) and not sources.names_the_run(sentence)
            for found in (found for read in ASSERTIONS for found in read(sentence, scope)):
                if not found.supported and not (local and found.kind == "direction"):
                    yield Violation(_CODES[found.kind], passage.path, f"{problem(found)}.")
            for truth in misdescribed(sentence, rows) if brief.lane == "verdict" else ():
                yield Violation("row_misdescribed", passage.path, truth)


PROSE_CHECKS = (headline_has_a_figure, ids_were_sent, figures_are_true, statements_are_true)
