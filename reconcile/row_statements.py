"""What a verdict's prose says became of a row."""

import re
from collections.abc import Iterator

from ..scoring.statements.clauses import Clause
from ..scoring.statements.outcomes import (
    EVERY,
    KEPT,
    OUTCOME_TAGS,
    PASSED,
    PASSES,
    REGRESSED,
    STUCK,
    WON,
    Cells,
    Outcome,
    outcomes,
)
from ..scoring.statements.sentence import Sentence
from ..scoring.statements.terms import Term, Terms
from .brief import ShownRow

_NOW: dict[str | None, Cells] = {"passed": PASSES, "failed": EVERY - PASSES}
_BEFORE: dict[str | None, Cells] = {"passed": PASSED, "failed": EVERY - PASSED}
# From one of these on, the words are about other rows, or about how the row was answered.
_ENDS_IT = (
    "content", "verb", "figure", "metric", "comment", "people", "scorer", "bar", "slices", "all",
    "some", "unreal",
)  # fmt: skip
# Beside a row's id, these seldom speak of its result: "R4 is a good example", "the fix for R4".
_LOOSE = (
    "good", "bad", "fine", "work", "differ", "differs", "changed", "moved", "keeps", "kept", "old", "fix",
    "fixing", "introduces", "introduced", "shared",
)  # fmt: skip
# A row whose grade is in doubt can be "right" although it failed, but it has not "passed".
_GRADED = re.compile(r"pass|fail")
_LISTED = re.compile(r",? and |, ")


def misdescribed(sentence: Sentence, rows: dict[str, ShownRow], doubts_grades: bool = False) -> Iterator[str]:
    """The truth about each row of which the sentence says something else. `rows` is by lower-case id."""
    for clause in sentence.clauses if sentence.terms.has("id") and not sentence.terms.has("revert") else ():
        for row_id, terms in _mentions(sentence, clause):
            row = rows.get(re.sub(r"^\D+", "r", row_id.text))
            if row is None or row.result not in _NOW:
                continue
            cells = _NOW[row.result] & _BEFORE.get(row.baseline_result, EVERY)
            said = [
                each for each in outcomes(terms) if each.is_a_result and _is_stated(clause, terms, each.term)
            ]
            if row.is_misgraded or doubts_grades:
                said = [
                    each for each in said if not each.term("pass", "fail") or _GRADED.match(each.term.text)
                ]
            if any(cells.isdisjoint(_could_mean(each, terms)) for each in said):
                yield f"{row.described()}."


def _mentions(sentence: Sentence, clause: Clause) -> Iterator[tuple[Term, Terms]]:
    """Each row's id, with the terms around it that can only speak of its result."""
    terms = _with_its_row(sentence, clause)
    row_id = terms.first("id")
    if row_id is None or terms.count("id") > 1 or sentence.low.startswith("'s", row_id.end):
        return
    lead, rest = terms.before(row_id), terms.after(row_id)
    if (
        lead.ends("than")
        or lead[-1:].says("unlike", "like", "as")
        or (lead.without("not").has("count", "none") and not lead.has("neither"))
    ):
        return
    if rest.negations and rest.says("only", "alone", "sole"):
        return
    around = Terms([*_of_its_result(lead[::-1])[::-1], row_id, *_closed(rest)])
    if around.negations > 1 or around.without("not").has("none"):
        return
    yield row_id, around
    # In "R4 and R7 regressed", it is said of both.
    for other in sentence.between(0, row_id.start).where(lambda term: term("id"))[::-1] if not lead else ():
        if (
            not _LISTED.fullmatch(sentence.low, other.end, row_id.start)
            or len(sentence.clause_at(other.start).terms) > 1
        ):
            break
        row_id = other
        yield row_id, around


def _with_its_row(sentence: Sentence, clause: Clause) -> Terms:
    """The id in place of the "it" of "keep R4 in the suite, since the candidate handles it"."""
    terms = clause.terms.statement
    it, row_id = terms[1:].word("it"), sentence.between(0, clause.start).first("id")
    if (
        it
        and row_id
        and sentence.terms.count("id") == 1
        and not terms.has("id")
        and terms.before(it).has("arm", "both")
    ):
        return Terms([*terms.before(it), row_id, *terms.after(it)])
    return terms


def _of_its_result(terms: Terms) -> Terms:
    return terms.until(*_ENDS_IT).before(terms.word("to"))


def _closed(rest: Terms) -> Terms:
    """Less a last word of outcome that has content as its object, as in "passes the wrong date"."""
    kept = _of_its_result(rest)
    following = rest[len(kept) :]
    if (
        not following
        or following.starts("comment")
        or (following[:1].says("to") and not kept.ends("pass", "fail"))
    ):
        return kept
    leads_on = ("definite", "indefinite", "scope", "link", "rows", "plain", *OUTCOME_TAGS)
    while kept.ends(*leads_on) and not kept[-1:].says("regressed", "regression", "regressions", "wins"):
        kept = kept[:-1]
    return kept


def _is_stated(clause: Clause, terms: Terms, word: Term) -> bool:
    """ "Start with R4 which the change broke" says so, although it is advice."""
    lead = terms.before(word)
    described = lead.has("id") and lead.has("relative", "definite") and not terms.has("modal", "maybe")
    return clause.states(word) or (described and not clause.conditional)


def _could_mean(said: Outcome, terms: Terms) -> Cells:
    word = said.term
    lead, rest = terms.before(word), terms.after(word)
    of_its_reference = (
        lead.ends("definite") and rest.starts("rows") and not lead.has("id")
    )  # "The right answer for R4".
    if word.text in _LOOSE or of_its_reference or (word("new") and not terms.has("fail")):
        return EVERY
    if not said.armed and lead.ends("indefinite") and rest.has("regress", "win"):
        return EVERY  # "A pass on R4 turned into a fail."
    if word.text == "broken":
        return EVERY if said.negated else EVERY - PASSES
    # A row that fails in both arms can still have got better or worse.
    if word("better", "worse") and not word("win", "regress") and word.text != "improved":
        return EVERY if said.negated else EVERY - (REGRESSED if said.cells == WON else WON)
    if said.armed or word.text.endswith("s") or terms.says("is", "are", "still", "gets", "does", "no longer"):
        return said.meant
    # A past tense that names no arm can be about either, unless it says "never".
    once, never = (KEPT, STUCK) if said.meant != PASSES else (STUCK, KEPT)
    return never if lead.says("never") else EVERY - once
