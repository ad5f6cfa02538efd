"""The checks on a reply's prose, in both lanes: its ids, its figures, and what it says without one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..core.phrases import quoted
from ..scoring.catalog import METRIC_NAMES
from ..scoring.statements.figures import plain_digits, read_figures
from .brief import Brief, Reply, Violation
from .context import Context
from .learned.opinion import opinions
from .passages import Passage, passages
from .sources import ROW_ID, Sources
from .untruths import untruths

_FINDING = re.compile(r"\bEV[- ]?(\d{1,9})\b", re.IGNORECASE)
_SNAKE_CASE = re.compile(r"\b(?:baseline\.[a-z]\w*|[a-z][a-z\d]*(?:[_.][a-z][a-z\d]*)+|mrr)\b")
_LIKE_A_METRIC = re.compile(r"baseline\..+|.+_(?:rate|f1|score|kappa|accuracy|at_k)")
_OPTIONS = {"baseline_score", "columns.baseline_score", "columns.score"}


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


def prose_is_true(reply: Reply, brief: Brief) -> Iterator[Violation]:
    """The rules read each sentence, and the learned reader all but a rubric's."""
    contexts = contexts_of(passages(reply, brief), brief)
    heard = opinions([context for context in contexts if not context.passage.is_rubric])
    for context in contexts:
        for code, message in untruths(context, heard.get(context)):
            yield Violation(code, context.passage.path, message)


def contexts_of(found: Iterable[Passage], brief: Brief) -> list[Context]:
    sources, contexts = Sources(brief), list[Context]()
    for passage in found:
        scope = sources.scope(passage)
        for sentence in sources.sentences(passage):
            # In the reading of one score column, only a sentence with no subject of its own is about it.
            has_a_subject = sentence.parts or sentence.metrics or sentence.terms.has("overall", "set", "id")
            own = replace(scope, part=None) if has_a_subject else scope
            contexts.append(Context(sentence, passage, own, sources))
    return contexts


PROSE_CHECKS = (headline_has_a_figure, ids_were_sent, prose_is_true)
