"""The checks on a reply's prose, in both lanes: its figures and its ids."""

import re
from collections.abc import Iterator

from ..core.phrases import quoted
from ..scoring.catalog import METRIC_NAMES
from ..scoring.facts import LEVEL, Fact, facts_for, gives
from ..scoring.figures import plain_digits, read_figures
from .brief import Brief, Reply, Violation
from .passages import passages

_ROW = re.compile(r"(?<![A-Za-z\d_])(?:[Rr]|[Rr]ow #?)(\d{1,9})(?![A-Za-z\d_%]|\.\d)")
_FINDING = re.compile(r"\bEV[- ]?(\d{1,9})\b", re.IGNORECASE)
_SNAKE_CASE = re.compile(r"\b(?:baseline\.[a-z]\w*|[a-z][a-z\d]*(?:[_.][a-z][a-z\d]*)+|mrr)\b")
_LIKE_A_METRIC = re.compile(r"baseline\..+|.+_(?:rate|f1|score|kappa|accuracy|at_k)")
_OPTIONS = {"baseline_score", "columns.baseline_score", "columns.score"}


def headline_has_a_figure(reply: Reply, brief: Brief) -> Iterator[Violation]:
    if not any(read_figures(_ROW.sub("", reply["headline"]))):
        name = brief.scoring.primary
        message = f"The headline must quote a figure of the run, such as its {name} of {brief.metrics[name]}."
        yield Violation("headline_lacks_figure", "headline", message)


def ids_were_sent(reply: Reply, brief: Brief) -> Iterator[Violation]:
    """An id that a row's own text holds, such as a vitamin R12, is a quotation and no id."""
    rows = {int(row[1:]) for row in brief.row_ids} | set(map(int, _ROW.findall(brief.given_text)))
    findings = {*range(1, len(brief.scoring.findings) + 1), *map(int, _FINDING.findall(brief.given_text))}
    words = {
        *brief.metrics,
        *_OPTIONS,
        *_SNAKE_CASE.findall(f"{brief.given_text} {brief.scoring.run.columns}"),
    }
    words |= {name.rpartition(".")[2] for name in brief.metrics} | {f.code for f in brief.scoring.findings}
    for passage in passages(reply, brief):
        text = plain_digits(passage.text)
        for match in _ROW.finditer(text):
            if int(match[1]) not in rows:
                yield Violation(
                    "unknown_row", passage.path, f"{quoted(match[0])} is not one of the rows sent."
                )
        for match in _FINDING.finditer(text):
            if int(match[1]) not in findings:
                yield Violation("unknown_finding", passage.path, f"There is no finding {quoted(match[0])}.")
        for word in _SNAKE_CASE.findall(" ".join(passage.sentences())):
            if word not in words and (word in METRIC_NAMES or _LIKE_A_METRIC.fullmatch(word)):
                yield Violation("unknown_metric", passage.path, f"This run has no metric {quoted(word)}.")


def figures_were_sent(reply: Reply, brief: Brief) -> Iterator[Violation]:
    scoring = brief.scoring
    sent = [LEVEL, *_counts_of_the_brief(brief), *_written_in(brief.given_text)]
    sent += _written_in(" ; ".join(value for row in brief.rows for value in row.values.values()))
    sent += _written_in(
        "\n".join(f"{f.message}\n{f.fix}" for f in scoring.findings if f.code != "claim_unsupported")
    )
    claimed = _written_in(scoring.claim.text if scoring.claim else "")
    for passage in passages(reply, brief):
        facts = [*passage.own, *facts_for(passage.text, scoring, scoring.ship_bars, brief.parts), *sent]
        for sentence in passage.sentences():
            # The claim's own figure may be false. It can be named only as what was claimed.
            of_the_claim = passage.finding == "claim_unsupported" or "claim" in sentence.lower()
            for figure in read_figures(_ROW.sub("", sentence)):
                if not gives(facts, figure) and not (of_the_claim and gives(claimed, figure)):
                    message = (
                        f"{quoted(figure.text)} is in neither the scoring nor the rows. Correct it or leave "
                        "it out."
                    )
                    yield Violation("figure_unsupported", passage.path, message)


def _counts_of_the_brief(brief: Brief) -> Iterator[Fact]:
    findings = brief.scoring.findings
    high = [finding for finding in findings if finding.severity == "high"]
    passing = [row for row in brief.rows if row.result == "passed"]
    groups = (brief.rows, brief.failing_ids, brief.regression_ids, passing, findings, high)
    return (Fact(len(group), "count") for group in groups)


def _written_in(text: str) -> list[Fact]:
    return list({fact for figure in read_figures(text) for fact in Fact.as_written(figure)})


PROSE_CHECKS = (headline_has_a_figure, ids_were_sent, figures_were_sent)
