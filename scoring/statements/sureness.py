"""Whether a clause says that the change is more than chance, or that it is not.

A word of significance says so, and a word of chance denies it. Each negation, and each word like "unlikely"
or "too few", turns that around: "chance cannot be ruled out" is turned twice.
"""

from dataclasses import replace

from .clauses import Clause
from .terms import WAYS, Term, Terms

_OF_THE_CHANGE = ("gap", "change", "both", "arm", "metric", "test", "p", "measure", "statistical", *WAYS)


def sureness(clause: Clause) -> bool | None:
    """None if it says neither."""
    terms = clause.terms
    of_methods = terms.has("odds") or (terms.has("method") and not terms.has("unsure", "chance", "level"))
    of_the_scorer = terms.has("scorer") and not terms.has("gap", "change")
    if clause.conditional or terms.has("id", "people") or of_methods or of_the_scorer:
        return None
    if terms.before(terms.first("above", "below")).has("p") and terms.has("above", "below"):
        return _by_its_p_value(clause)
    if word := terms.first("unsure"):
        lead = terms.before(word)
        stated = lead.has("say") or (clause.states(word) and _is_of_the_change(*clause.around(word)))
        general = len(lead) == 1 and lead.has("indefinite") and terms.has("modal", "maybe", "say")
        turned = _is_turned(lead[-3:]) or (lead.has("say") and lead.has("unsound"))
        return turned if stated and not general and not lead[:-3].negations else None
    if (word := terms.word("rather than", "instead of")) and terms.before(word).has(
        "chance", "significant", "firm"
    ):
        return sureness(replace(clause, terms=terms.before(word)))
    if word := next((word for word in terms if _means_significant(word, *clause.around(word))), None):
        return _as_significant(clause, word)
    if word := terms.first("chance", "null"):
        return _as_chance(clause, word) if _means_chance(word, *clause.around(word)) else None
    if terms.says("statistically") and terms.has("level") and not terms.negations and not clause.unstated:
        return False
    if _is_too_little(terms):
        return False
    return _by_its_p_value(clause) if terms.has("p") and not terms.has("test") else _by_its_test(clause)


def _is_too_little(terms: Terms) -> bool:
    """As in "the sample is too small to show any difference"."""
    word = terms.first("too_little")
    lead, rest = terms.before(word), terms.after(word)
    shows = (
        word
        and rest[:1].says("to")
        and rest[2:].starts("any", "definite")
        and rest[3:].starts("gap", "change")
    )
    return (
        bool(shows)
        and lead.has("set", "rows")
        and not lead.has("not", "modal", "maybe", "part", "slices")
        and not rest.narrows
        and not terms.has("part", "slices")
    )


def _is_turned(terms: Terms) -> bool:
    return (terms.negations + terms.without("not", "none").count("too_little", "unsound", "neither")) % 2 == 1


def _is_of_the_change(lead: Terms, rest: Terms) -> bool:
    lead = lead.statement
    return (lead + rest).has(*_OF_THE_CHANGE) or not (lead + rest[:1]).has("content", "rows", "fail")


def _means_significant(word: Term, lead: Terms, rest: Terms) -> bool:
    if not word("significant", "significance", "statistical", "apart", "firm") and word.text not in (
        "apart",
        "tell",
    ):
        return False
    terms = lead + rest
    if word("significant"):
        return lead.ends("statistical") or not _means_large(lead, rest)
    if word("significance"):
        told = terms.has("met", "missed", "above", "too_little", "uphold", "not", "none", "firm")
        return (told or lead[-2:].has("aux") or rest[:1].says("yes")) and not rest.has("say")
    if word("statistical"):
        # "Statistically solid", "a statistical tie", "lacks statistical support".
        qualifies = rest[:2].has(
            "level", "firm", "hedge", "uphold", "verb", "content", "plain", "flip", *WAYS
        )
        qualifies = qualifies or lead.ends("uphold", "firm", "tie", "level")
        return qualifies and not terms.has("significant", "chance", "apart", "null")
    if word("firm"):
        return not terms.has("chance", "significant") and _means_real(word, lead, rest)
    # "The arms cannot be told apart", and not "two points separate them".
    of_the_arms = (
        terms.has("both", "chance", "statistical", "test")
        or rest.says("zero")
        or (terms.has("baseline") and terms.has("candidate", "set"))
    )
    return (
        (word("apart") or lead.says("tell", "told"))
        and of_the_arms
        and not (lead.has("measure") and not lead.negations)
        and not lead.ends("rows")
    )


def _means_large(lead: Terms, rest: Terms) -> bool:
    """As in "significant effort", "a significant number of rows" and "a significant change in wording"."""
    of_a_thing = rest.starts("content", "verb", "rows", "some", "fail") or rest[:1].says(
        "number", "problem", "issue", "concern"
    )
    of_an_edit = rest.starts("gap", "system") and rest[:5].narrows
    return of_a_thing or of_an_edit or (lead.narrows and rest.narrows) or not _is_of_the_change(lead, rest)


def _means_real(word: Term, lead: Terms, rest: Terms) -> bool:
    """As in "a real difference" and "the gain is reliable". "A real regression" can be one row."""
    of_a_row = rest[:1].says("regression", "win", "loss", "gap") and not rest.has("metric")
    before_it = rest[:2].has("gap", "change", "better", "worse", "hedge", "uphold") and not rest[:2].has(
        "content"
    )
    proves = rest.starts("relative") and rest.has(*WAYS)
    of_it = lead.has("aux") and lead.has("gap", "change") and not lead.statement.has("content", "regress")
    after_it = of_it and not rest.starts("content", "rows", "plain") and word.text != "confirmed"
    return ((before_it and not of_a_row) or proves or after_it) and not (lead.narrows or rest.narrows)


def _as_significant(clause: Clause, word: Term) -> bool | None:
    lead, rest = clause.around(word)
    turned = _is_turned(lead + rest if _is_the_subject(word, lead, rest) else lead)
    if word("statistical") and (lead[-1:] + rest[:2]).has("level"):
        turned = not turned
    if lead[-2:].has("any"):
        return False if turned and clause.states(word) else None
    if clause.states(word):
        # As a subject, "a significant drop" is any drop.
        general = (
            lead.starts("indefinite")
            and len(lead) < 3
            and rest.has("modal", "maybe", "verb", "wish", "comment")
        )
        return None if general else not turned
    # "I would not call it significant", and "more rows are needed to reach significance".
    if lead.has("wish"):
        return False if lead.has("more") and lead.has("rows", "set") and not rest.narrows else None
    if turned and lead.has("say", "unsound", "too_little", "hedge"):
        return False
    taken_as_given = lead.without("statistical").ends("definite") and rest[:2].has("change", "gap")
    return True if taken_as_given and not lead.negations else None


def _is_the_subject(word: Term, lead: Terms, rest: Terms) -> bool:
    """Then what follows can deny it: "significance was not reached", "a real drop has not been shown"."""
    if word("significance"):
        return not lead.has("met", "missed", "too_little", "uphold", "above")
    shown = any(
        t("uphold", "exists", "firm", "plain") and t.text.endswith(("ed", "n", "nd")) for t in rest[:6]
    )
    return shown and rest[:3].has("aux") and not lead.has("aux", "verb", "none")


def _means_chance(word: Term, lead: Terms, rest: Terms) -> bool:
    """Not "label noise", "less noise", "above chance" or "the errors are not noise"."""
    terms = lead + rest
    if word("null"):
        return terms.has("dismiss") and not lead.has("wish")
    another_kind = word.text in ("noise", "chance") and lead.ends("content", "rows", "indefinite")
    reduced = not lead.ends("link", "dismiss") and (
        lead[-2:].has("down", "up", "more", "fewer") or lead[-2:].says("add", "adds")
    )
    placed = rest.starts("content", "scope") and rest[:3].narrows and not lead.has(*_OF_THE_CHANGE)
    guessing = word.text == "chance" and (lead.ends("above", "below") or lead[-2:].has("better", "worse"))
    if another_kind or reduced or placed or (lead.has("wish") and not lead.says("expect", "expected")):
        return False
    if lead.has("gap", "change"):
        return True
    of_rows = lead.has("fail", "regress", "rows") and not lead.has("too_little", "test")
    of_the_change = terms.has(*_OF_THE_CHANGE, "dismiss") or terms.count("content") < 2
    return of_the_change and not (guessing or of_rows or lead.without("figure")[:3].has("interval"))


def _as_chance(clause: Clause, word: Term) -> bool | None:
    """ "It could be noise" is how a denial is worded, so it counts although it is supposed."""
    lead, rest = clause.around(word)
    # "The noise exceeds the gap" does not dismiss it, as "the gap exceeds the noise" does.
    after = rest.where(lambda term: not term("more", "above") and not term.text.endswith("than"))
    turns = clause.terms.negations + (lead + after).count("dismiss", "unsound")
    parts_them = lead.says("tell", "told", "tells") and lead[-2:].says("from")  # "Tell the gap from noise."
    turns += parts_them
    turns += lead.without("not", "none").count("too_little") if lead.has("dismiss") or parts_them else 0
    # "A rerun would rule out chance" leaves it open.
    to_be_done = not clause.states(word) and any(
        t.text.startswith(("rule", "exclude", "reject", "elimin")) for t in lead
    )
    return None if turns % 2 and to_be_done else turns % 2 == 1


def _by_its_p_value(clause: Clause) -> bool | None:
    """As in "the p-value is below the cutoff". A figure in its place is checked as a figure."""
    word = clause.terms.first("above", "below", "small", "large")
    if word is None or not clause.states(word) or clause.terms.has("interval"):
        return None
    lead, rest = clause.around(word)
    return None if rest.starts("figure") or not lead.has("p") else word("below", "small") != lead.negated


def _by_its_test(clause: Clause) -> bool | None:
    """As in "the gain survives the paired test" and "the test finds no difference"."""
    terms = clause.terms
    if (
        not terms.has("test")
        or terms.count("content") > 1
        or not terms.has("gap", "change", "pronoun", "level", *WAYS)
    ):
        return None
    nothing = terms.where(lambda term: term.text.startswith("no ")).first("level")
    word = terms.first("uphold") or terms.first("missed") or nothing
    if word is None or not clause.states(word):
        return None
    return not _is_turned(Terms([*terms.before(word), word])) and not terms.has("level")
