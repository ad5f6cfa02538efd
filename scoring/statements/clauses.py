"""A sentence's clauses: where each ends, whose it is, and whether it states anything."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .figures import Figure
from .mood import is_an_order, is_conditional, unstated
from .terms import NOUNS, WAYS, Term, Terms

Span = tuple[int, int]

ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_END = re.compile(
    r";|\?(?= )|(?<!^without exception),(?= )(?! [-+]?[\d.]+%?\s*\w*[\])])|\u2014| - (?![\d.])"
    r"|:(?:(?= +[a-z]+ [a-z]+ [a-z]| (?:yes|no|false)\W*$)|(?<=^no:)|(?<=^yes:))"
    r"|\b(?:but|while|whereas|although|(?<!as )though|so(?! that| far| does| did|\W*$)|because|despite"
    r"|however|why"
    r"|(?<!not )(?<!n't )(?<!as )yet(?! to|\W*$)|now that|the fact that|given(?= th| its| an? )"
    r"|and(?! now (?:fail|pass)| a half)|since(?! the (?:baseline|last|previous))"
    r"|as(?= (?:no|nothing|none|every|all|there)\b)|(?<=, )as(?! (?:of|well|an?|many|much|low|high)\b)"
    r"|(?<!below )(?<!above )(?<!than )(?<!from )(?<!of )(?<!rows )(?<!cases )(?<!row )(?<!case )"
    r"where(?= the (?:baseline|candidate|old|new)))\b"
)
# The "not" of "Do not release: it misses the bar" ends at the colon.
_A_DECISION = re.compile(
    r"(?:(?:\bnot|n't) (?:ready|yet|safe|(?:ship|release|merge|deploy|launch)(?: it| this| yet)*)|but no)(:) "
)
# The "and" of these ends no clause.
_PAIR = re.compile(
    r"\b(?:between [-+]?[\d.]+\s*\S* ?and|pass and fail|before and after|statistically and practically"
    r"|(?<!\d )(?:(?:wins|fixes|gains) and (?:the )?(?:regressions|losses)"
    r"|(?:regressions|losses) and (?:the )?(?:wins|fixes)))\b"
)
# "Is it significant? No." states what "it is not significant" does.
_ANSWER = re.compile(
    r"[?:] (?:a: )?(?:yes|yep|yeah|(?P<no>no|false|nope|none|not (?:yet|quite|really)))\b(?! [a-z])"
)
_CHECKS = re.compile(r"(?:check|confirm|verify|ensure|make sure) ")
_SUBJECTS = (*NOUNS, "content", "people", "slices", "test", "gate")
_STARTS_A_SUBJECT = (
    *_SUBJECTS,
    "definite",
    "indefinite",
    "figure",
    "none",
    "all",
    "some",
    "pronoun",
    "scope",
)
_OF_A_RESULT = (
    *WAYS, "figure", "pass", "fail", "regress", "win", "met", "missed", "significant", "chance", "scored",
    "unscored", "empty", "except", "exclude",
)  # fmt: skip


@dataclass(frozen=True)
class Clause:
    """`terms` include what it leaves to the last clause to name. `joint` is "" after a bare comma."""

    start: int
    end: int
    terms: Terms
    joint: str = ""
    unstated: range = range(0)
    conditional: bool = False

    def states(self, term: Term) -> bool:
        # A term carried over from the last clause is as stated as this one's start.
        return max(term.start, self.start) not in self.unstated

    def around(self, term: Term) -> tuple[Terms, Terms]:
        return self.terms.before(term), self.terms.after(term)


def clause_ends(low: str, figures: Sequence[Figure]) -> list[Span]:
    whole = [*(pair.span() for pair in _PAIR.finditer(low)), *((f.start, f.end) for f in figures)]
    ends = {end.span() for end in _END.finditer(low)} | {end.span(1) for end in _A_DECISION.finditer(low)}
    return sorted(end for end in ends if not any(a < end[0] < b for a, b in whole))


def split(low: str, terms: Terms, ends: Sequence[Span]) -> list[Clause]:
    """An aside in brackets is a clause of its own, and the clause around it goes on."""
    asides = [range(*aside.span()) for aside in ASIDE.finditer(low)]
    inside = {at for aside in asides for at in aside}
    outer = terms.where(lambda term: term.start not in inside)
    found = list(_clauses(low, outer, [end for end in ends if end[0] not in inside], range(len(low)), False))
    for aside in asides:
        supposed = any(aside.start in clause.unstated for clause in found)
        found += _clauses(low, terms, [end for end in ends if end[0] in aside], aside, supposed)
    return found


def _clauses(low: str, terms: Terms, ends: Sequence[Span], span: range, supposed: bool) -> Iterator[Clause]:
    edges = [span.start, *(at for end in ends for at in end), span.stop]
    last: Clause | None = None
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        own = Terms(term for term in terms if start <= term.start < end)
        if not own:
            continue
        joint = low[last.end : start].replace(",", " ").strip() if last else ""
        goes_on = last is not None and _goes_on(last, joint, own)
        conditional = is_conditional(low, own) or bool(goes_on and last and last.conditional)
        answer = _ANSWER.match(low, end)
        orders = (joint != "and" or _CHECKS.match(low, own.items[0].start)) and is_an_order(low, own)
        asks_or_orders = "?" in low[start:] or orders
        whole = supposed or conditional or goes_on or (asks_or_orders and not answer)
        places = range(start, end) if whole else unstated(low, own, end)
        if answer and answer["no"]:
            tag = "none" if own.has("any") or own.only("regress", "fail") else "not"
            own = Terms([Term(start, start, "no", frozenset({tag}))]) + own
        if last:
            own = Terms(_subject_carried(own, last, joint)) + own + _object_carried(own, last)
        last = Clause(start, end, own, joint, places, conditional)
        yield last


def _goes_on(last: Clause, joint: str, own: Terms) -> bool:
    """Whether a clause is part of what the last one supposed, as after "check that A and"."""
    if last.end - 1 not in last.unstated or own[:1].says("as", "which", "whose", "having", "with"):
        return False
    if _ends_a_when(last, joint, own):
        return False
    if not joint and last.terms.ends("id") and own.starts("id"):
        return True  # "Confirm that R4, R7 and R9 pass."
    if joint == ":":
        return last.terms.has("wish")  # "The goal: no regressions."
    # "If accuracy falls, ..." makes what follows a supposition, and "if you prefer, ..." does not.
    hangs_on_it = last.conditional and last.terms.has(*_OF_A_RESULT)
    purpose = joint == "so" and not last.conditional and last.start in last.unstated  # "Retry, so all pass."
    return purpose or joint in ("and", "where") or (not joint and (hangs_on_it or own[:1].says("then")))


def _ends_a_when(last: Clause, joint: str, own: Terms) -> bool:
    """As in "it errs when a price is named, and its accuracy is 70%"."""
    when = last.terms.word("when", "whenever")
    is_a_habit = when and when.start > last.start and not last.terms.has("order", "modal", "maybe", "wish")
    return bool(is_a_habit and joint == "and" and own[:4].has("metric"))


def _subject_carried(own: Terms, last: Clause, joint: str) -> Terms:
    """Of "R4, which asks for a refund, now fails", each clause is about R4."""
    head = own.without("time").where(lambda term: not term.text.endswith("ly"))[:1]
    if joint == ":" and len(last.terms) == 1 and last.terms.has("content"):
        return Terms()  # "Verdict: better than the baseline."
    apposed = not joint and last.terms.ends("id") and (head.has("indefinite") or head.says("one", "the"))
    if head.says("which") or (apposed and not own.has("aux")):
        if last.terms.ends("figure") and last.terms.has("bar", "p"):
            return Terms(filter(None, [last.terms.first("bar", "p")]))
        return last.terms[-1:] if last.terms.ends(*_SUBJECTS) else Terms(_as_content(term) for term in head)
    # As in "the baseline, at 70%, is behind" and "the baseline, which ..., scored".
    participle = own[1:].starts("link", "scope") and own.items[0].text.endswith(("ed", "ten", "ken"))
    interrupts = not joint and (
        participle
        or own.only("scope", "figure", "plain", "all")
        or head.says("scored", "scores", "when", "not", "that")
    )
    if own.starts("tally") and own[1:].starts("aux", *WAYS):
        return Terms()  # "Failures are down", where "passes R4" has no subject.
    if not head or (head.has(*_STARTS_A_SUBJECT) and not interrupts and not head.says("it", "they", "never")):
        return Terms()
    return Terms(filter(None, [last.terms.without("time", "object").first(*_SUBJECTS)]))


def _as_content(term: Term) -> Term:
    return term._replace(tags=frozenset({"content"}))


def _object_carried(own: Terms, last: Clause) -> Terms:
    """In "I looked for regressions, but there are none", none are regressions."""
    if own.starts("not") and own.ends("bar") and (verb := last.terms.first("met", "above")):
        # "It beats the baseline but not the bar."
        return Terms([verb._replace(start=own.items[-1].end, tags=frozenset({"met"}))])
    things = ("regress", "fail", "empty", "unscored", "baseline", "bar", "slices")
    elided = own[-1:].says("none", "zero") or (own[-1:].says("one", "any") and own.negations)
    thing = last.terms.last(*things) if elided and not own.has(*things) else None
    end = own.items[-1].end
    return Terms([thing._replace(start=end, end=end)] if thing else [])
