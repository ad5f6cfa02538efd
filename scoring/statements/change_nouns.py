"""A direction as a noun. "The drop" takes it for granted, even in advice; "a drop" must be stated."""

from .clauses import Clause
from .meaning import ANOTHER_MATTER, HEDGES, Movement, turned
from .terms import Term, Terms

_ENDS_A_PHRASE = (
    "scope", "link", "aux", "modal", "maybe", "not", "pronoun", "arm", "system", "set", "rows", "result",
)  # fmt: skip
# Without a metric beside them, these are as often said of one row, or of something else.
_OF_A_ROW_TOO = ("regression", "loss", "slip", "slide", "win")
_OF_ANYTHING = ("upgrade", "downgrade", "lead", "progress")


def is_a_noun(clause: Clause, word: Term) -> bool:
    """Or the adjective of one, as in "the higher accuracy"."""
    lead, rest = clause.around(word)
    determiner, modifiers = _phrase(lead)
    if not word("change"):
        is_an_adjective = word.text.endswith(("er", "ed", "worse")) and not modifiers
        return bool(is_an_adjective and determiner and determiner("definite") and rest[:2].has("metric"))
    has_a_subject = lead.has("arm", "system", "metric", "pronoun", "aux", "link")
    terse = not has_a_subject and rest.starts("scope") and rest[:3].has("metric")  # "Nice bump in accuracy."
    return determiner is not None or lead.ends("measure", "overall") or terse


def as_a_noun(clause: Clause, word: Term) -> Movement | None:
    earlier, later = clause.around(word)
    determiner, modifiers = _phrase(earlier)
    lead = earlier.statement.before(determiner)
    rest = later.until("aux", "comment", "verb", "modal", "maybe", "relative")
    complement = rest[:5].until("content") if rest.starts("scope") else rest[:5].until("content", "figure")
    metric = (modifiers + complement).first("metric")
    measured = rest.starts("overall") or (
        rest.starts("scope", "than") and rest[:4].has("overall", "measure", "baseline")
    )
    anchored = bool(metric) or modifiers.has("overall", "measure") or measured
    is_called_for = later.starts("aux") and later[1:].starts("wish")  # "No gain is needed."
    if is_called_for or clause.terms.has("unreal") or (modifiers + rest[:4]).has(*ANOTHER_MATTER, "some"):
        return None
    if (rest[:5] if metric else rest).narrows:
        return None
    described = (modifiers + rest[:1]).has("content", "rows") or later.starts("relative")
    if not anchored and (described or clause.terms.has("id")):
        return None
    said = Movement(word.way, metric=metric, loosely=not anchored)
    if determiner and not determiner("definite"):
        return _as_stated(clause, word, Terms([*lead, determiner]), said)
    if determiner is None and not modifiers and not clause.states(word):
        return None
    return _as_given(clause, word, lead, said, owned=bool(determiner and determiner.text == "'s"))


def _phrase(lead: Terms) -> tuple[Term | None, Terms]:
    """The determiner of the noun that follows some terms, and what stands between the two."""
    for term in lead[:-6:-1]:
        if term("definite", "indefinite", "any") or term.text in ("no", "some"):
            return term, lead.after(term)
        if term(*_ENDS_A_PHRASE) and not term("overall"):
            break
    return None, Terms()


def _as_given(clause: Clause, word: Term, lead: Terms, said: Movement, owned: bool) -> Movement | None:
    if (clause.conditional and not said.metric) or (
        said.loosely and word.text in _OF_A_ROW_TOO + _OF_ANYTHING
    ):
        return None
    if word.text in ("advantage", "lead", "win") and clause.terms.after(word).of_the_baseline:
        return None  # "The advantage lies with the baseline."
    if owned and not lead.ends("arm", "system", "set", "part"):
        return None
    of_the_baseline = lead.ends("baseline") if owned else not word("change") and lead.of_the_baseline
    return said._replace(way=turned(said.way, of_the_baseline))


def _as_stated(clause: Clause, word: Term, lead: Terms, said: Movement) -> Movement | None:
    metric, later = said.metric or lead.first("metric"), clause.terms.after(word)
    if not clause.states(word) or lead.has(*ANOTHER_MATTER) or lead[:-1].has("some") or lead.narrows:
        return None
    if clause.terms.has("only_wins") or (lead.negated and clause.terms.has(*HEDGES)):
        return None
    # As a subject, "a drop in accuracy" is any drop, unless it is said to have been seen.
    if (
        len(lead) == 1
        and later.has("verb", "modal", "maybe", "comment", "content")
        and not later.has("exists")
    ):
        return None
    if said.loosely and not metric and not lead.has("overall"):
        of_a_row = word.text in _OF_A_ROW_TOO and not (word.text == "win" and clause.terms.has("arm"))
        if of_a_row or lead.has("content", "rows", "fail", "regress", "win"):
            return None
    return Movement(turned(said.way, lead.of_the_baseline), lead.negated, metric)
